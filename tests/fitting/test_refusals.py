import numpy as np
import pandas as pd
import pytest

import emdocs
from emdocs.families import Gaussian

rng = np.random.default_rng(0)
A, B = rng.normal(size=(2, 60))
FRAME = pd.DataFrame({"a": A, "b": B})
COUNTS = [0, 1, 2, 5, 9]
HALVES = FRAME.assign(a=np.r_[A[:30], [np.nan] * 30], b=np.r_[[np.nan] * 30, B[30:]])

REFUSALS = [
    ([], 1, {}, "no data"),
    (3.0, 1, {}, "list of numbers"),
    (np.zeros((2, 2, 2)), 1, {}, "list of numbers"),
    ([[1, 2], [3]], 1, {}, "same length"),
    ([1, "tall", 3], 1, {}, "tall in row 2"),
    (FRAME.assign(name="Ani"), 1, {}, "name has Ani in row 1"),
    (FRAME.assign(day=pd.Timestamp("2020-01-01")), 1, {}, "day has 2020-01-01"),
    ([1j, 2, 3], 1, {}, "not a number"),
    ([1, 2, -np.inf], 1, {}, "-inf in row 3"),
    (np.r_[np.arange(200_000.0), 1e200], 1, {}, "in row 200001"),
    (FRAME.assign(c=7), 2, {}, "c is constant: every value is 7"),
    (A * 1e-200, 1, {}, "less than 1e-150"),
    (np.r_[A, 6 + B, 9999], 2, {}, "the one row with 9999.0"),
    (np.r_[rng.normal(size=20_000), 1e6], 2, {}, "the one row with 1000000.0"),
    (FRAME.assign(c=np.nan), 2, {}, "c is empty"),
    (FRAME.eval("total = a + 2 * b + 1e3"), 2, {}, "total is a linear combination of a, b"),
    (FRAME.eval("c = 3 * b").astype("float32"), 1, {}, "c is a linear combination of b"),
    (FRAME.eval("c = a - b"), range(1, 4), {"covariance": "tied"}, "c is a linear"),
    (HALVES, 1, {}, "a and b are never filled"),
    (rng.normal(size=(5, 8)), 1, {}, "8 columns need more"),
    ([1, 1, 2, 2, 3], 5, {"family": "kmeans"}, "k = 5 needs at least 5 distinct rows.* have 3"),
    (np.r_[8 + A, 12 + B, np.zeros(40)], 2, {"columns": ["paid"]}, "value 0.0 of column paid"),
    (np.r_[8 + A, 12 + B, np.zeros(40)], range(1, 5), {}, "value 0.0 of column x"),
    (FRAME.assign(c=[np.nan] + [1] * 59), 2, {"family": "kmeans"}, "c is empty in row 1"),
    ([1, None, 2], 1, {"family": "poisson"}, "empty in row 2"),
    ([1, -2, 3], 1, {"family": "poisson"}, "negative count -2 in row 2"),
    ([1, 2.5, 3], 1, {"family": "poisson"}, "2.5 in row 2"),
    ([1, 3e12], 1, {"family": "poisson"}, "in row 2.*limit"),
    ([0, 1, 2], 1, {"family": "bernoulli"}, "2 in row 3"),
    (rng.integers(2, size=(50, 2)), 2, {"family": "bernoulli"}, "not identifiable"),
    (rng.integers(2, size=(99, 4)), 3, {"family": "bernoulli"}, "not identifiable"),
    (COUNTS, 1, {"family": "binomial"}, "needs the number of trials"),
    (COUNTS, 1, {"family": "binomial", "trials": 8}, "9 successes in row 5"),
    (COUNTS, 1, {"family": "binomial", "trials": 9.5}, "trials has 9.5"),
    (COUNTS, 1, {"family": "binomial", "trials": 1e13}, "trials has .*limit"),
    ([0, 1, 2], 2, {"family": "binomial", "trials": 2}, "at least 3 trials"),
    (rng.integers(3, size=(99, 2)), 3, {"family": "binomial", "trials": 2}, "at least 3 trials"),
    (rng.integers(2, size=(99, 4)), 3, {"family": "binomial", "trials": 1}, "at least 2 trials"),
    (COUNTS, 1, {"trials": 10}, "Only the binomial"),
    (COUNTS, 1, {"weights": [1, 1]}, "one value per row"),
    (COUNTS, 1, {"weights": np.ones((5, 2))}, "weights"),
    (COUNTS, 1, {"weights": [1, 1, -1, 1, 1]}, "weights has -1.0 in row 3"),
    (COUNTS, 1, {"weights": [1, 1, None, 1, 1]}, "weights has nan in row 3"),
    (COUNTS, 1, {"weights": [0] * 5}, "weight 0"),
    (COUNTS, 1, {"weights": [0.2] * 5}, "add up to 1"),
    (FRAME, 1, {"weights": "w"}, "no column w"),
    (A, 0, {}, "k must be"),
    (A, 2.5, {}, "k must be"),
    (A, "2", {}, "k must be"),
    (A, (1, 4), {}, "or a range of them"),
    (np.c_[A + 5 * (np.arange(60) % 2), np.arange(60) % 2], 2, {}, "of column x2"),
    (A, [], {}, "k must be"),
    (A, range(1, 10**12), {}, "from 1 to 200"),
    (A, 2, {"family": "normal"}, "normal is not one of the choices"),
    (A, 2, {"covariance": "VVV"}, "VVV is not one of the choices"),
    (A, 2, {"family": Gaussian(fixed_means=True)}, "not one of the choices"),
    (A, 2, {"seed": -1}, "seed"),
    (np.zeros((3, 2001)), 1, {}, "limit is 2000"),
    (np.zeros((3, 700)), 1, {}, "limit is 200000"),
]


@pytest.mark.parametrize(
    ("data", "k", "options", "message"), REFUSALS, ids=[r[3] for r in REFUSALS]
)
def test_the_message_names_the_cause(data, k, options, message):
    with pytest.raises(emdocs.InputError, match=message):
        emdocs.fit(data, k, **options)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (None, "list of numbers"),
        ([[1, 2, 3]], "3 columns"),
        ([[1, np.inf]], "b has inf"),
        (FRAME[["b"]], "no column a"),
    ],
)
def test_new_rows_are_checked_too(rows, message):
    with pytest.raises(emdocs.InputError, match=message):
        emdocs.fit(FRAME, 1).predict(rows)


@pytest.mark.parametrize("seed", [3, 6])
def test_a_row_repeated_in_every_column_is_named(seed):
    rng = np.random.default_rng(seed)
    y = (30 * rng.normal(size=(6, 3)))[rng.integers(6, size=1500)] + rng.normal(size=(1500, 3))
    y[:300] = y[0]
    with pytest.raises(emdocs.InputError, match="which 20% of the rows have"):
        emdocs.fit(y, 6)
