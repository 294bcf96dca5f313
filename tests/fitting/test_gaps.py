"""With empty cells a spare component can flatten onto a few complete rows, and keep many others."""

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import Covariance, multivariate_normal

import emdocs


def holed(y, share, seed):
    y = np.where(np.random.default_rng(seed).random(y.shape) < share, np.nan, y)
    return y[~np.isnan(y).all(axis=1)]


def from_the_marginals(result, y):
    total, seen = 0.0, ~np.isnan(y)
    for o in np.unique(seen, axis=0):
        rows = y[(seen == o).all(axis=1)][:, o]
        pairs = zip(result.means[:, o], result.covariances[:, o][:, :, o], strict=True)
        factors = [(mean, Covariance.from_cholesky(np.linalg.cholesky(S))) for mean, S in pairs]
        log_f = np.array([np.atleast_1d(multivariate_normal.logpdf(rows, *f)) for f in factors])
        total += logsumexp(log_f, axis=0, b=result.weights[:, None]).sum()
    return total


@pytest.mark.parametrize("seed", range(4))
def test_spare_components_give_a_true_log_likelihood(blobs, seed):
    y = holed(blobs(seed, k=2, d=3), 0.2, seed)
    result = emdocs.fit(y, 4)
    assert result.converged
    assert result.log_likelihood == pytest.approx(from_the_marginals(result, y), abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_bic_chooses_the_true_k(blobs, seed):
    assert emdocs.fit(holed(blobs(seed, d=3), 0.15, seed), range(1, 7)).k == 3


def nearly_a_sum(noise):
    y = np.random.default_rng(0).normal(size=(400, 3))
    y[:, 2] = y[:, 0] + y[:, 1] + noise * y[:, 2]
    return holed(y, 0.1, 0)


@pytest.mark.parametrize("noise", [1e-2, 1e-3, 1e-4])
def test_a_column_that_is_nearly_a_sum_is_fitted_exactly(noise):
    y = nearly_a_sum(noise)
    result = emdocs.fit(y, 1)
    assert result.converged
    assert result.log_likelihood == pytest.approx(from_the_marginals(result, y), abs=1e-3)


@pytest.mark.parametrize("noise", [2e-5, 5e-6, 0])
def test_one_that_is_nearer_still_is_named(noise):
    with pytest.raises(emdocs.InputError, match="x3 is a linear combination of x1, x2"):
        emdocs.fit(nearly_a_sum(noise), 1)
