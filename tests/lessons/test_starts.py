import numpy as np
import pytest

import emdocs
from emdocs.datasets import faithful
from emdocs.engine import Rows, em
from emdocs.fitting.proper import find_sliver, rounding_floor
from emdocs.fitting.uncertainty import observed_information
from emdocs.lessons.starts import MODEL, basins, forty_rows, summit, three_groups


def curves_down(run, y):
    return np.linalg.eigvalsh(observed_information(MODEL, run.theta, [Rows.of(y)])).min() > 0


def test_the_poor_fit_is_a_local_maximum_and_not_a_saddle():
    assert curves_down(summit(three_groups(), [-1, 1, 12], 1), three_groups())


def test_the_map_agrees_with_full_runs_away_from_its_borders():
    grid, y = np.array([-1.5, 1.5, 9.0, 16.5]), three_groups()
    full = np.array([[summit(y, [a, b, 12], 1).log_likelihood for a in grid] for b in grid])
    apart = ~np.eye(4, dtype=bool)
    assert np.array_equal((basins(grid, 12) > -720)[apart], (full > -720)[apart])


def test_the_sliver_is_a_higher_maximum_that_the_library_discards():
    y, proper, sliver = forty_rows()
    assert sliver.reason == "converged" and curves_down(sliver, y)
    assert sliver.log_likelihood > proper.log_likelihood
    assert find_sliver(MODEL, sliver.last, [Rows.of(y)], map) == sliver.theta.weights.argmin()
    assert find_sliver(MODEL, proper.last, [Rows.of(y)], map) is None
    assert emdocs.fit(y, 2).log_likelihood == pytest.approx(proper.log_likelihood, abs=1e-4)


def test_the_collapse_is_real_and_the_floor_is_the_librarys():
    rows = Rows.of(faithful()[:, 1])
    start = MODEL.start([55, 78, 80], [36, 0.5, 36], weights=[0.35, 0.05, 0.6])
    run = em(MODEL, start, [rows])
    assert run.reason == "degenerate"
    assert run.theta.components.means[1, 0] == pytest.approx(78, abs=0.01)
    assert rounding_floor(rows) == pytest.approx(1 / (2 * np.pi))
