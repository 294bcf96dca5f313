"""Many components, and many values of k."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture

import emdocs
from emdocs.engine import Rows, Squarem, em
from emdocs.families import Bernoulli, Gaussian
from emdocs.fitting.cuts import cuts
from emdocs.models.mixture import Mixture


def grid(seed, side, apart):
    rng = np.random.default_rng(seed)
    means = apart * np.indices((side, side)).reshape(2, -1).T
    y = np.repeat(means, rng.integers(30, 120, len(means)), axis=0)
    return y + rng.normal(size=y.shape), means


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", ["full", "tied", "spherical"])
def test_a_grid_of_close_groups_is_fitted_as_well_as_from_the_truth(shape, seed):
    y, means = grid(seed, 5, 5)
    model = Mixture(Gaussian(shape))
    truth = em(model, model.start(means), [Rows.of(y)], step=Squarem())
    result = emdocs.fit(y, 25, covariance=shape)
    assert result.converged
    assert result.log_likelihood > truth.log_likelihood - 0.01


def test_k_means_with_many_clusters_matches_ten_starts_of_scikit_learn():
    y = grid(0, 5, 4)[0]
    theirs = KMeans(25, n_init=10, random_state=0).fit(y).inertia_
    assert emdocs.fit(y, 25, family="kmeans").inertia <= theirs * (1 + 1e-9)


def test_many_latent_classes_are_fitted_as_well_as_from_the_truth():
    rng = np.random.default_rng(0)
    p = rng.choice([0.1, 0.9], (16, 30))
    y = rng.random((800, 30)) < p[rng.integers(16, size=800)]
    model = Mixture(Bernoulli())
    truth = em(model, model.start(p), [Rows.of(y)], step=Squarem())
    assert emdocs.fit(y, 16, family="bernoulli").log_likelihood > truth.log_likelihood - 0.01


@pytest.mark.parametrize("seed", range(3))
def test_one_collapse_among_many_components_does_not_lose_the_fit(seed):
    rng = np.random.default_rng(seed)
    y = 10 * rng.normal(size=(30, 2))[rng.integers(30, size=500)] + rng.normal(size=(500, 2))
    result = emdocs.fit(y, 30)
    assert result.converged
    assert np.linalg.eigvalsh(result.covariances).min() > 1e-4
    assert result.weights.min() * 500 > 2.5  # A covariance in two columns needs three rows.


@pytest.mark.parametrize("seed", range(3))
def test_a_range_finds_groups_that_only_a_large_k_reveals(seed):
    y = grid(seed, 3, 5)[0]
    result = emdocs.fit(y, range(1, 12))
    assert result.k == 9
    for row in result.candidates:
        theirs = GaussianMixture(row.k, random_state=0).fit(y).score(y) * len(y)
        assert row.log_likelihood > theirs - 0.01


@pytest.mark.parametrize("seed", range(5))
def test_cuts_do_not_depend_on_which_way_a_column_points(seed):
    y, r = np.random.default_rng(seed).gamma(2, size=(3, 80)), np.ones(80)
    plain, flipped = (cuts(x, r, np.random.default_rng(0)) for x in (y, -y))
    assert plain == pytest.approx(flipped)


@pytest.mark.parametrize("tails", ["lognormal", "cauchy"])
def test_long_tails_are_fitted_though_k_means_would_isolate_single_rows(tails):
    rng = np.random.default_rng(int(tails == "lognormal"))
    y = rng.lognormal(0, 1.5, (2000, 2)) if tails == "lognormal" else rng.standard_cauchy((3000, 2))
    assert emdocs.fit(y, 16).log_likelihood > emdocs.fit(y, 6).log_likelihood
