import numpy as np
import pytest
from scipy.special import softmax

from emdocs.families.quick import invert
from emdocs.models.mixture import soft


@pytest.mark.parametrize(("m", "p"), [(1, 1), (1, 50), (4, 2), (4, 50), (10, 60), (11, 60)])
def test_many_matrices_are_inverted_at_once(m, p):
    B = np.random.default_rng(m).normal(size=(2, p, m, m + 3))
    A = B @ B.mT
    inverse, log_det = invert(A.transpose(0, 2, 3, 1))
    assert inverse.transpose(0, 3, 1, 2) @ A == pytest.approx(0 * A + np.eye(m), abs=1e-10)
    assert log_det == pytest.approx(np.log(np.linalg.eigvalsh(A)).sum(axis=2))


@pytest.mark.parametrize("n", [5, 5000])
def test_bayes_rule_keeps_small_chances_and_exact_zeros(n):
    log_joint = -1000 * np.random.default_rng(0).random((3, n))
    log_joint[0, ::2] = -np.inf
    q = soft(log_joint)[0]
    assert q == pytest.approx(softmax(log_joint, axis=0), rel=1e-12, abs=1e-216)
    assert not q[0, ::2].any()


@pytest.mark.parametrize("order", "CF")
def test_among_many_components_only_chances_that_change_no_sum_are_dropped(order):
    log_joint = np.asarray(-400 * np.random.default_rng(0).random((30, 500)), order=order)
    log_joint[0] -= 400  # A component far from every row still needs its statistics.
    q, exact = soft(log_joint)[0], softmax(log_joint, axis=0)
    assert np.count_nonzero(q) < q.size / 2
    assert q == pytest.approx(exact, rel=1e-12, abs=1e-21)
    assert q.sum(axis=1) == pytest.approx(exact.sum(axis=1), rel=1e-12, abs=0)


def test_one_nan_among_many_components_spoils_only_its_own_row():
    log_joint = -400 * np.random.default_rng(0).random((30, 500))
    log_joint[:, 0] = np.nan
    assert soft(log_joint)[0][:, 1:] == pytest.approx(softmax(log_joint[:, 1:], axis=0))
