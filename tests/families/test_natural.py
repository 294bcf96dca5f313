"""The multiplied-out form gives what the textbook formulas give, or is not used."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from emdocs.engine import Rows, em
from emdocs.errors import Degenerate
from emdocs.families import Gaussian
from emdocs.families.gaussian import about_means
from emdocs.families.shapes import SHAPES
from emdocs.models.mixture import Mixture


def normals(rng, shape, k, d, unit=1.0):
    A = rng.normal(size=(k, d, 3 * d))
    return Gaussian(shape).components(3 * unit * rng.normal(size=(k, d)), unit**2 * A @ A.mT / d)


@pytest.mark.parametrize("unit", [1e-100, 1, 1e100])
@pytest.mark.parametrize(
    ("k", "d", "n"),
    [(5, 1, 9), (5, 2, 9), (2, 3, 900), (6, 4, 9), (1, 7, 6000), (2, 15, 2), (3, 53, 9)],
)
@pytest.mark.parametrize("shape", SHAPES)
def test_densities_and_moments_equal_the_formulas_in_any_unit(shape, k, d, n, unit):
    rng = np.random.default_rng([k, d])
    family, phi = Gaussian(shape), normals(rng, shape, k, d, unit)
    y, r = 3 * unit * rng.normal(size=(n, d)), rng.random((k, n))
    assert phi.near or (shape == "tied" and d > 12)
    pairs = zip(phi.means, phi.matrices, strict=True)
    log_f = np.array([multivariate_normal.logpdf(y, *pair) for pair in pairs])
    assert family.log_density(phi, Rows.of(y)) == pytest.approx(log_f, rel=1e-11)
    moments = about_means(phi, r.sum(axis=1), family.statistics(phi, r, Rows.of(y)))
    e = (y - phi.means[:, None]) / unit
    assert moments.deviation / unit == pytest.approx(np.einsum("kn,knd->kd", r, e))
    S = np.einsum("kn,kna,knb->kab", r, e, e)
    assert moments.scatter / unit**2 == pytest.approx(family.shape.reduce(S))


@pytest.mark.parametrize("far", 10.0 ** np.arange(0, 9))
@pytest.mark.parametrize("d", [3, 35])
@pytest.mark.parametrize("shape", SHAPES)
def test_ten_digits_are_kept_at_any_distance_from_the_origin(shape, d, far):
    y = np.random.default_rng(0).normal(size=(400, d)) + far
    model = Mixture(Gaussian(shape))
    run = em(model, model.start([[far] * d], 0.7), [Rows.of(y)], max_steps=1)
    exact = -(((y - far) ** 2).sum(axis=1) / 0.7 + d * np.log(2 * np.pi * 0.7)) / 2
    assert run.trace[0] == pytest.approx(exact.sum(), rel=1e-10)
    variance = run.theta.components.variances.mean()
    assert variance == pytest.approx((y - far).var(axis=0).mean(), rel=1e-10)


def test_columns_that_nearly_coincide_are_not_multiplied_out():
    assert not Gaussian().components([[0, 0]], [[1, 1 - 1e-9], [1 - 1e-9, 1]]).near
    with pytest.raises(Degenerate):
        Gaussian().components([[0, 0]], [[1, 1 - 1e-15], [1 - 1e-15, 1]])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("shape", ["full", "diag", "spherical"])
def test_a_component_may_shrink_past_the_last_digit_in_one_step(shape, seed):
    rng = np.random.default_rng(seed)
    groups = [1e-10 * rng.normal(size=(30, 2)) + centre for centre in ([1, 2], [3, 1])]
    model = Mixture(Gaussian(shape))
    run = em(model, model.start([[1, 2], [3, 1]], 0.01), [Rows.of(np.vstack(groups))])
    assert run.reason == "converged"
    variances = run.theta.components.variances.mean(axis=1)
    assert variances == pytest.approx(np.var(groups, axis=1).mean(axis=1), rel=1e-6, abs=0)


def test_a_component_on_as_many_rows_as_columns_still_collapses():
    rng = np.random.default_rng(0)
    y = np.vstack([rng.normal(size=(200, 6)), rng.normal(size=(6, 6)) + 12])
    model = Mixture(Gaussian())
    run = em(model, model.start([[0] * 6, [12] * 6]), [Rows.of(y)])
    assert run.reason == "degenerate"


@pytest.mark.parametrize("shape", SHAPES)
def test_small_integers_do_not_overflow(shape):
    y = np.random.default_rng(0).integers(256, size=(3, 20), dtype=np.uint8)
    family = Gaussian(shape)
    phi = family.components([[100] * 3], 900.0)
    exact = multivariate_normal.logpdf(y.T, [100] * 3, 900)
    assert family.log_density(phi, Rows(y))[0] == pytest.approx(exact)
