"""The defaults reach the maximum that EM reaches from the truth, on data that trap single runs."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import multivariate_normal, norm

import emdocs
from emdocs.datasets import faithful, hasselblad, heights
from emdocs.engine import Rows, Squarem, em
from emdocs.families import Bernoulli, Gaussian, Poisson
from emdocs.fitting.proper import find_sliver
from emdocs.models.mixture import Mixture

LONG = [[12.5, 12.4], [12.4, 12.5]]
TRAPS = {
    "small groups beside a broad one": (
        [[0], [30], [32.5], [35], [37.5]],
        [[[30]], *[[[0.12]]] * 4],
        [400, 40, 40, 40, 40],
    ),
    "parallel cigars": ([[0, 0], [1.2, -1.2], [2.4, -2.4]], [LONG] * 3, [100] * 3),
    "one inside another": ([[0, 0], [0, 0]], [9 * np.eye(2), 0.3 * np.eye(2)], [200, 100]),
    "heavy overlap": ([[10], [12]], [[[1]], [[1.3]]], [600, 1400]),
    "tight and far apart": ([[0, 0], [1, 1], [5e5, 5e5]], [0.01 * np.eye(2)] * 3, [100, 50, 150]),
    "a grid": ([[6 * i, 6 * j] for i in range(4) for j in range(3)], [np.eye(2)] * 12, [50] * 12),
    "a group that a sample misses": (
        [[0, 0], [6, 0], [3, 15]],
        [np.eye(2)] * 3,
        [30000, 20000, 12],
    ),
}


def from_the_truth(model, theta, y):
    return em(model, theta, [Rows.of(y)], step=Squarem()).log_likelihood


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("trap", TRAPS)
def test_gaussian_traps(trap, seed):
    rng = np.random.default_rng(seed)
    means, covariances, sizes = TRAPS[trap]
    y = np.vstack([rng.multivariate_normal(*group) for group in zip(*TRAPS[trap], strict=True)])
    model = Mixture(Gaussian())
    truth = model.start(means, covariances, weights=np.divide(sizes, len(y)))
    result = emdocs.fit(y, len(means))
    assert result.converged
    assert result.log_likelihood == pytest.approx(from_the_truth(model, truth, y), abs=0.01)


def test_a_far_group_is_found_though_one_of_its_rows_misleads_the_sample():
    rng, means, sizes = np.random.default_rng(16), [[0, 0], [6, 0], [3, 15]], [30000, 20000, 15]
    groups = [rng.multivariate_normal(m, np.eye(2), n) for m, n in zip(means, sizes, strict=True)]
    result = emdocs.fit(rng.permutation(np.vstack(groups)), 3, seed=24)  # One seed in forty.
    assert result.means[1] == pytest.approx(groups[2].mean(axis=0))


def test_the_heights_reach_the_maximum_that_scipy_finds():
    y = heights().height

    def loss(x):
        return -np.log(x[0] * norm.pdf(y, x[1], x[3]) + (1 - x[0]) * norm.pdf(y, x[2], x[4])).sum()

    tight = {"xatol": 1e-6, "fatol": 1e-9, "maxfev": 5000}
    best = minimize(loss, [0.3, 168, 179, 6, 6], method="Nelder-Mead", options=tight)
    result = emdocs.fit(y, 2)
    assert result.log_likelihood == pytest.approx(-best.fun, abs=1e-6)
    assert result.weights == pytest.approx([0.23, 0.77], abs=0.005)


def test_published_maxima():
    assert emdocs.fit(faithful(), 3, covariance="tied").log_likelihood >= -1126.326
    deaths, days = hasselblad()
    result = emdocs.fit(deaths, 2, family="poisson", weights=days)
    assert result.rates.ravel() == pytest.approx([1.2560951, 2.6634044], abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_latent_classes(seed):
    rng = np.random.default_rng(seed)
    p = rng.beta(0.6, 0.6, (4, 7)).clip(0.02, 0.98)
    y = rng.random((250, 7)) < p[rng.integers(4, size=250)]
    model = Mixture(Bernoulli())
    reference = from_the_truth(model, model.start(p), y)
    assert emdocs.fit(y, 4, family="bernoulli").log_likelihood >= reference - 1e-3


def test_counts_whose_densities_underflow():
    y = np.random.default_rng(0).poisson(np.repeat([3, 900, 4000], 50))
    model = Mixture(Poisson())
    reference = from_the_truth(model, model.start([3, 900, 4000]), y)
    assert emdocs.fit(y, 3, family="poisson").log_likelihood == pytest.approx(reference)


@pytest.mark.parametrize("seed", range(4))
def test_k_means_finds_the_optimum_of_dynamic_programming(seed):
    rng = np.random.default_rng(seed)
    groups = [rng.normal(rng.uniform(0, 60), 1, rng.integers(8, 100)) for _ in range(8)]
    y = np.sort(np.concatenate(groups))
    s1, s2, i = np.r_[0, y.cumsum()], np.r_[0, (y * y).cumsum()], np.arange(len(y) + 1)
    size = i - i[:, None]
    cost = np.where(size > 0, s2 - s2[:, None] - (s1 - s1[:, None]) ** 2 / size.clip(1), np.inf)
    least = cost[0]
    for _ in range(7):
        least = (least[:, None] + cost).min(axis=0)
    assert emdocs.fit(y, 8, family="kmeans").inertia == pytest.approx(least[-1], rel=1e-3)


def test_k_means_with_one_cluster_for_each_distinct_row():
    result = emdocs.fit([1, 1, 4, 9, 9], 3, family="kmeans")
    assert (result.means.ravel(), result.inertia) == (pytest.approx([1, 4, 9]), 0)


def test_empty_cells_give_the_likelihood_of_the_observed_ones(blobs):
    y = blobs(0, k=2, d=3)
    y[np.random.default_rng(0).random(y.shape) < 0.25] = np.nan
    result = emdocs.fit(y, 2)

    def density(row):
        o = ~np.isnan(row)
        parts = zip(result.weights, result.means, result.covariances, strict=True)
        return sum(w * multivariate_normal.pdf(row[o], m[o], S[o][:, o]) for w, m, S in parts)

    expected = [np.log(density(row)) if np.isfinite(row).any() else 0 for row in y]
    assert result.n == len(y)
    assert result.log_density(y) == pytest.approx(expected, abs=1e-9)
    assert result.log_likelihood == pytest.approx(sum(expected))


@pytest.mark.parametrize("seed", range(3))
def test_bic_is_not_fooled_by_rounding(seed):
    y = np.random.default_rng(seed).normal(np.repeat([10, 17], [240, 360]), 1.2).round()
    result = emdocs.fit(y, range(1, 9))
    assert result.k == 2
    assert [c.k for c in result.candidates] == list(range(1, 9))
    assert any(c.problem for c in result.candidates)
    assert "no proper fit" in result.summary()


@pytest.mark.parametrize(("place", "sliver"), [(0.3, True), (40.0, False)])
def test_a_few_close_rows_are_a_sliver_only_among_others(place, sliver):
    y = np.r_[np.random.default_rng(0).normal(size=200), place + 1e-4 * np.arange(3)]
    model, blocks = Mixture(Gaussian()), [Rows.of(y)]
    run = em(model, model.start([0, place + 1e-4], [1, 1e-8], weights=[0.99, 0.01]), blocks)
    assert run.reason == "converged"
    assert (find_sliver(model, run.last, blocks, map) is not None) == sliver


@pytest.mark.parametrize("n", [50, 50_000])
def test_one_normal_fits_even_a_column_that_is_nearly_constant(n):
    y = np.column_stack([np.random.default_rng(0).normal(size=n), np.arange(n) == 7])
    assert emdocs.fit(y, 1).covariances[0] == pytest.approx(np.cov(y.T, bias=True))


@pytest.mark.parametrize("seed", range(3))
def test_few_rows_in_many_columns_give_the_groups_and_not_a_chance_maximum(seed):
    z = np.arange(300) < 120
    y = np.random.default_rng(seed).normal(size=(300, 20)) + 1.3 * z[:, None]
    assert (emdocs.fit(y, 2).predict(y) == z).mean() > 0.95


def test_converged_is_false_when_the_steps_run_out(monkeypatch):
    monkeypatch.setattr("emdocs.fitting.job.MAX_STEPS", 1)
    result = emdocs.fit(heights().height, 2)
    assert not result.converged
    assert np.isnan(result.standard_errors["means"]).all()
