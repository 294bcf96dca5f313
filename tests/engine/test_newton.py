import numpy as np
import pytest

from emdocs.datasets import heights
from emdocs.engine import Rows, Squarem, em
from emdocs.engine.newton import QuasiNewton, corrected
from emdocs.families import Gaussian
from emdocs.models.mixture import Mixture


@pytest.mark.parametrize("m", [1, 3, 9])
def test_the_compact_form_equals_one_bfgs_update_after_another(m):
    rng = np.random.default_rng(m)
    curvature, first = (np.cov(rng.normal(size=(6, 20))) for _ in range(2))
    S, g = rng.normal(size=(m, 6)), rng.normal(size=6)
    Y, H = S @ curvature + 0.01 * rng.normal(size=(m, 6)), first
    for s, y in zip(S, Y, strict=True):
        V = np.eye(6) - np.outer(y, s) / (s @ y)
        H = V.T @ H @ V + np.outer(s, s) / (s @ y)
    assert corrected(np.array([S, Y, Y @ first]), g, first @ g) == pytest.approx(H @ g)


def test_it_reaches_squarems_maximum_in_half_the_passes():
    model, y = Mixture(Gaussian()), heights().height
    blocks, start = [Rows.of((y - y.mean()) / y.std())], model.start([-1, 1])
    slow, quick = (em(model, start, blocks, step=step) for step in (Squarem(), QuasiNewton()))
    assert quick.reason == "converged"
    assert quick.log_likelihood == pytest.approx(slow.log_likelihood, abs=1e-6)
    assert quick.last.evaluations < slow.last.evaluations / 2
