import json
import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

import emdocs
from emdocs.datasets import faithful, heights
from emdocs.families import Family

FRAME = pd.DataFrame(faithful(), columns=["eruptions", "waiting"])
rng = np.random.default_rng(0)
Z = rng.integers(2, size=300)
TRIALS = rng.integers(8, 20, 300)
FITS = {
    "one column": (heights().height, {}),
    "two columns": (FRAME, {}),
    "kmeans": (FRAME, {"family": "kmeans"}),
    "kmeans in one column": (FRAME.waiting, {"family": "kmeans"}),
    "poisson": (rng.poisson(3 + 9 * Z), {"family": "poisson"}),
    "binomial": (rng.binomial(TRIALS, 0.2 + 0.5 * Z), {"family": "binomial", "trials": TRIALS}),
    "bernoulli": (rng.random((300, 5)) < 0.2 + 0.6 * Z[:, None], {"family": "bernoulli"}),
}


@pytest.fixture(params=FITS)
def fitted(request):
    data, options = FITS[request.param]
    return emdocs.fit(data, 2, **options), data, {"trials": options.get("trials")}


def test_the_densities_of_the_rows_make_up_the_log_likelihood(fitted):
    result, data, trials = fitted
    assert np.log(result.density(data, **trials)).sum() == pytest.approx(result.log_likelihood)


def test_posteriors_average_to_the_weights(fitted):
    result, data, trials = fitted
    posteriors = result.predict_proba(data, **trials)
    assert posteriors.mean(axis=0) == pytest.approx(result.weights, abs=1e-4)
    assert (posteriors.argmax(axis=1) == result.predict(data, **trials)).all()


def test_samples_have_the_fitted_means(fitted):
    result, _, trials = fitted
    m = None if trials["trials"] is None else 10
    y, z = result.sample(40_000, seed=0, trials=m)
    expected = next(iter(result.parameters.values())) * (m or 1)
    for j in range(2):
        assert (abs(y[z == j].mean(axis=0) - expected[j]) < 5 * stats.sem(y[z == j])).all()


def test_the_trace_climbs(fitted):
    result = fitted[0]
    assert np.diff(result.trace).min() > -1e-9
    assert result.family == "kmeans" or result.trace[-1] == pytest.approx(result.log_likelihood)


def test_a_fit_survives_json_and_pickle(fitted):
    result = fitted[0]
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["k"] == 2
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_the_plot_shows_the_data_and_each_component(fitted):
    ax = fitted[0].plot(ax=Figure().subplots())
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert {"component 1", "component 2"} <= set(labels)
    assert ax.patches or ax.collections


def test_a_column_name_is_never_mathematics_or_an_escape():
    result = emdocs.fit(FRAME.waiting, 2, columns=["$\\bad{$ \x1b[31m"])
    ax = result.plot(ax=Figure().subplots())
    ax.figure.draw_without_rendering()
    assert "\x1b" not in str(result) + ax.get_xlabel()


def test_a_frames_columns_are_found_by_name():
    result = emdocs.fit(FRAME, 2)
    shuffled = FRAME[["waiting", "eruptions"]].assign(note="text")
    assert (result.predict(shuffled) == result.predict(FRAME.to_numpy())).all()
    assert result.predict([2.0, 55.0]).tolist() == [0]
    assert result.predict(shuffled.iloc[1]).tolist() == [0]


@pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])
def test_one_normal_has_the_textbook_errors(shape):
    y = faithful() * [1e-6, 1e-7] + [5, 0]
    result = emdocs.fit(y, 1, covariance=shape)
    S, errors, n = result.covariances[0], result.standard_errors, len(y)
    expected = np.sqrt((S**2 + np.outer(S.diagonal(), S.diagonal())) / n)
    if shape in ("diag", "spherical"):
        expected *= np.eye(2) / np.sqrt(2 if shape == "spherical" else 1)
    assert errors["means"][0] == pytest.approx(np.sqrt(S.diagonal() / n), rel=1e-5, abs=0)
    assert errors["covariances"][0] == pytest.approx(expected, rel=1e-5, abs=0)


def test_groups_far_apart_have_the_errors_of_labelled_data():
    result = emdocs.fit(rng.poisson(np.repeat([4, 400], [100, 300])), 2, family="poisson")
    errors = result.standard_errors
    assert errors["weights"] == pytest.approx([np.sqrt(0.25 * 0.75 / 400)] * 2, rel=1e-5)
    assert errors["rates"].ravel() == pytest.approx(
        np.sqrt(result.rates.ravel() / [100, 300]), 1e-5
    )


def test_rare_events_keep_their_digits_and_their_errors():
    y = rng.binomial(10**7, np.repeat([2e-6, 2e-5], 50))
    result = emdocs.fit(y, 2, family="binomial", trials=10**7)
    expected = np.sqrt(result.probabilities / (50 * 10**7))
    assert result.standard_errors["probabilities"] == pytest.approx(expected, rel=1e-3)
    assert "0.000 " not in str(result)


class UnitNormal(Family):
    def log_density(self, means, rows):
        return -0.5 * ((rows.y - means[:, :, None]) ** 2 + np.log(2 * np.pi)).sum(axis=1)

    def statistics(self, means, r, rows):
        return r @ rows.y.T

    def maximize(self, means, counts, totals):
        return totals / counts[:, None]


class Scored(UnitNormal):
    def score(self, means, counts, totals):
        return (totals - counts[:, None] * means).ravel()


def test_a_readers_own_family():
    y = rng.normal(size=(300, 2)) + 2 * Z[:, None]
    near, far = (emdocs.fit(y + offset, 2, family=Scored()) for offset in (0, 1e3))
    errors = near.standard_errors["parameters"]
    assert far.standard_errors["parameters"] == pytest.approx(errors, rel=0.01)
    plain = emdocs.fit(y, 2, family=UnitNormal())
    assert "no score method" in str(plain)
    assert [mark.kind for mark in plain.picture().marks] == ["dots", "dots"]


def test_errors_that_do_not_exist_are_said_not_to():
    y = rng.random((200, 4)) < 0.5
    y[:, 0] = False
    on_edge = emdocs.fit(y, 1, family="bernoulli")
    assert np.isnan(on_edge.standard_errors["probabilities"]).tolist() == [[1, 0, 0, 0]]
    assert "edge of its range" in str(on_edge)
    twins = emdocs.fit([3, 4, 4, 3, 5, 4, 4, 3, 5] * 10, 2, family="poisson")
    assert "No standard errors" in str(twins)
    assert "smaller k" in str(twins)
    assert "k-means has no standard errors" in str(emdocs.fit(FRAME, 2, family="kmeans"))


@pytest.mark.parametrize(("family", "value"), [("poisson", 0), ("bernoulli", 0), ("bernoulli", 1)])
def test_an_impossible_row_has_probability_zero(family, value):
    result = emdocs.fit([[value, 0], [value, 1]], 1, family=family)
    possible = np.exp(-0.5) if family == "poisson" else 0.5
    assert result.log_density([[1 - value, 0], [value, 0]]) == pytest.approx(
        [-np.inf, np.log(possible)]
    )


def test_small_posteriors_do_not_depend_on_the_other_rows():
    y = np.random.default_rng(0).normal(size=1200) + 12 * (np.arange(1200) % 6)
    result = emdocs.fit(y, 6)
    joint = result.weights * stats.norm.pdf(
        y[:, None], result.means.T, result.covariances[:, 0].T ** 0.5
    )
    exact = joint / joint.sum(axis=1, keepdims=True)
    assert result.predict_proba(y) == pytest.approx(exact, rel=1e-8, abs=1e-290)
