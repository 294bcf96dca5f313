import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import mixture
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import emdocs
from emdocs.datasets import faithful
from emdocs.sklearn import GaussianMixture

X = faithful()
SHAPES = ["full", "tied", "diag", "spherical"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@parametrize_with_checks([GaussianMixture()])
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("reg_covar", [0, 0.01])
@pytest.mark.parametrize("shape", SHAPES)
def test_plain_steps_equal_scikit_learns(shape, reg_covar):
    precisions = {
        "full": [np.eye(2), [[2, 0.1], [0.1, 0.05]]],
        "tied": [[2, 0.1], [0.1, 0.05]],
        "diag": [[1, 0.1], [2, 0.05]],
        "spherical": [0.1, 0.02],
    }[shape]
    options = {
        "covariance_type": shape,
        "weights_init": [0.3, 0.7],
        "means_init": [[4, 75], [3, 60]],
        "precisions_init": np.array(precisions),
        "reg_covar": reg_covar,
        "tol": 0,
        "max_iter": 4,
    }
    ours = GaussianMixture(2, accelerate=False, **options).fit(X)
    theirs = mixture.GaussianMixture(2, **options).fit(X)
    assert (ours.n_iter_, ours.converged_) == (4, False)
    for name in "weights_", "means_", "covariances_", "precisions_", "precisions_cholesky_":
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), rel=1e-9, abs=1e-12)
    for name in "predict", "predict_proba", "score_samples", "score", "bic", "aic":
        assert getattr(ours, name)(X) == pytest.approx(getattr(theirs, name)(X), rel=1e-8)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_default_is_the_answer_of_fit(shape):
    estimator = GaussianMixture(3, covariance_type=shape).fit(X)
    result = emdocs.fit(X, 3, covariance=shape)
    assert estimator.converged_
    assert estimator.lower_bound_ * len(X) == pytest.approx(result.log_likelihood, abs=1e-5)
    assert estimator.bic(X) == pytest.approx(result.bic, abs=1e-4)


def test_grid_search_over_a_pipeline_finds_two_groups():
    rng = np.random.default_rng(0)
    data = rng.normal(size=(300, 2)) + 6 * rng.integers(0, 2, (300, 1))
    pipeline = make_pipeline(StandardScaler(), GaussianMixture())
    search = GridSearchCV(pipeline, {"gaussianmixture__n_components": [1, 2, 5]}, cv=3).fit(data)
    assert search.best_params_ == {"gaussianmixture__n_components": 2}


@pytest.mark.parametrize("unit", [1, 1e-4])
def test_sample_weight_repeats_rows(unit):
    w = np.random.default_rng(0).integers(0, 4, len(X))
    weighted = GaussianMixture(2).fit(X, sample_weight=unit * w)
    assert weighted.means_ == pytest.approx(GaussianMixture(2).fit(X.repeat(w, 0)).means_, 1e-5)


@pytest.mark.parametrize(
    "start", [{"means_init": [[4, 80], [2, 55]]}, {"weights_init": [0.5, 0.5]}]
)
def test_part_of_a_start_is_enough(start):
    assert GaussianMixture(2, **start).fit(X).score(X) * len(X) == pytest.approx(
        -1130.264, abs=1e-3
    )


def test_warm_start_carries_on():
    options = {"means_init": [[4, 80], [3, 75]], "tol": 0, "accelerate": False}
    twice = GaussianMixture(2, max_iter=2, warm_start=True, **options).fit(X).fit(X)
    assert twice.means_ == pytest.approx(GaussianMixture(2, max_iter=4, **options).fit(X).means_)


def test_dependent_columns_warn_and_name_the_column_unless_refused():
    frame = pd.DataFrame(X, columns=["a", "b"]).eval("total = a + b")
    with pytest.warns(UserWarning, match="total is a linear combination"):
        fitted = GaussianMixture(2).fit(frame)
    assert fitted.weights_ == pytest.approx(GaussianMixture(2).fit(X).weights_, abs=1e-3)
    with pytest.raises(ValueError, match="total"):
        GaussianMixture(2, reg_covar=0).fit(frame)


def test_a_pickle_predicts_the_same_and_holds_no_data():
    fitted = GaussianMixture(2).fit(X)
    stored = pickle.dumps(fitted)
    assert len(stored) < X.nbytes
    assert (pickle.loads(stored).predict(X) == fitted.predict(X)).all()


def test_reordering_the_attributes_reorders_the_labels():
    fitted = GaussianMixture(2).fit(X)
    before = fitted.predict(X)
    for name in "weights_", "means_", "covariances_":
        setattr(fitted, name, getattr(fitted, name)[::-1])
    assert (fitted.predict(X) == 1 - before).all()


@pytest.mark.parametrize("bad", [{"n_components": 0}, {"covariance_type": "VVV"}, {"tol": -1}])
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        GaussianMixture(**bad).fit(X)


def test_a_ridge_is_kept_in_a_large_slow_fit():
    rng = np.random.default_rng(0)
    y = rng.normal(size=(30_000, 2)) + rng.choice([0, 2.0], (30_000, 1))
    ours = GaussianMixture(2, reg_covar=0.05).fit(y)
    r = ours.predict_proba(y)
    fixed_point = [np.cov(y.T, aweights=w, bias=True) + 0.05 * np.eye(2) for w in r.T]
    assert ours.covariances_ == pytest.approx(np.array(fixed_point), abs=1e-3)
