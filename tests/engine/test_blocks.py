import pickle

import numpy as np
import pytest

from emdocs.engine import Rows


def test_blocks_of_one_table_keep_the_terms_of_only_the_latest():
    made = []

    def terms(rows):
        made.append(rows.y[0, 0])
        return rows.y + 1

    a, b = Rows.of([1, 2]).split(1)
    assert [block.lately(terms).item() for block in (a, a, b, b, a)] == [2, 2, 3, 3, 2]
    assert made == [1, 2, 1]


def test_what_was_worked_out_is_not_pickled():
    rows = Rows.of(np.arange(1000))
    before = len(pickle.dumps(rows))
    rows.split(10), rows.lately(lambda rows: rows.y**2)
    assert len(pickle.dumps(rows)) == before
    assert (pickle.loads(pickle.dumps(rows)).split(10)[1].y == np.arange(10, 20)).all()


def test_the_values_cannot_change_under_what_was_worked_out():
    y = np.arange(3.0)
    rows = Rows.of(y)
    y[0] = 9
    assert rows.y.tolist() == [[0, 1, 2]]
    with pytest.raises(ValueError, match="read-only"):
        rows.y[0, 0] = 9
