"""A scikit-learn estimator on the same loop. It needs the extra `sklearn`."""

import warnings
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, DensityMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from emdocs.engine import Array, RemainingGain, Run, SmallGain, em_step, never, threads
from emdocs.errors import Degenerate, InputError
from emdocs.families import Gaussian
from emdocs.fitting.fit import COVARIANCES, MAX_K, check_size
from emdocs.fitting.gaussian import Flat, GaussianTask
from emdocs.fitting.inputs import per_row
from emdocs.fitting.job import MAX_STEPS, Job, sample_size
from emdocs.fitting.predictor import Predictor
from emdocs.fitting.table import Table
from emdocs.models.mixture import Mixture, Parameters

FLAT_RIDGE = 1e-6
INIT_PARAMS = ("kmeans", "k-means++", "random", "random_from_data")
_DATA: dict[str, Any] = {"dtype": [np.float64, np.float32], "ensure_all_finite": "allow-nan"}


def _weights(sample_weight: Any, n: int) -> Array:
    weights = per_row(np.asarray(1 if sample_weight is None else sample_weight), "sample_weight", n)
    if not weights.any():
        raise InputError("Every sample weight is zero.")
    return weights


class GaussianMixture(DensityMixin, BaseEstimator):
    """A Gaussian mixture with scikit-learn's interface and the search of `emdocs.fit`.

    NaN cells are handled by EM. Fitted attributes are named and shaped as in scikit-learn.

    Args:
        n_components: The number of components.
        covariance_type: `"full"`, `"tied"`, `"diag"` or `"spherical"`.
        tol: Stop when the gain still to come, per row, is estimated to be below this. With 0,
            take exactly `max_iter` steps.
        reg_covar: Added to every variance. By default nothing is added, unless columns are
            constant or dependent, as after one-hot encoding: no density exists then, so a
            millionth of each column's variance is added, with a warning.
        max_iter: The most steps of the final run.
        n_init: The least number of starts. The search makes several in any case.
        init_params: Accepted for compatibility: the search always mixes its kinds of start.
        weights_init: Starting weights, shape (k,).
        means_init: Starting means, shape (k, d). Given any start, one run replaces the search.
        precisions_init: Starting precisions, shaped as `precisions_`.
        random_state: Seeds the starts, which None leaves the same every time, and `sample`.
        warm_start: Start each fit but the first from the one before.
        verbose: If positive, print the log-likelihood after every `verbose_interval` passes.
        verbose_interval: See `verbose`.
        accelerate: Speed up the final run where EM is slow; otherwise take plain EM steps.

    >>> GaussianMixture(2).fit([[0], [1], [2], [10], [11], [12]]).means_.round(6)
    array([[ 1.],
           [11.]])
    """

    weights_: Array
    means_: Array
    precisions_: Array

    def __init__(
        self,
        n_components: int = 1,
        *,
        covariance_type: str = "full",
        tol: float = 1e-9,
        reg_covar: float | None = None,
        max_iter: int = MAX_STEPS,
        n_init: int = 1,
        init_params: str = "kmeans",
        weights_init: Any = None,
        means_init: Any = None,
        precisions_init: Any = None,
        random_state: Any = None,
        warm_start: bool = False,
        verbose: int = 0,
        verbose_interval: int = 10,
        accelerate: bool = True,
    ) -> None:
        self.n_components = n_components
        self.covariance_type = covariance_type
        self.tol = tol
        self.reg_covar = reg_covar
        self.max_iter = max_iter
        self.n_init = n_init
        self.init_params = init_params
        self.weights_init = weights_init
        self.means_init = means_init
        self.precisions_init = precisions_init
        self.random_state = random_state
        self.warm_start = warm_start
        self.verbose = verbose
        self.verbose_interval = verbose_interval
        self.accelerate = accelerate

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> "GaussianMixture":
        """Fit the mixture. `sample_weight` says how often each row occurs."""
        self._check_parameters()
        X = validate_data(self, X, ensure_min_samples=2, **_DATA)
        if sample_weight is not None:
            sample_weight = _weights(sample_weight, len(X))
            # Shares fit as counts do, but the search judges small components by their rows.
            sample_weight = sample_weight / min(sample_weight[sample_weight > 0].mean(), 1)
        table = Table.of(X, getattr(self, "feature_names_in_", None), sample_weight)
        try:
            self._fit(table, ridge=self.reg_covar or 0.0)
        except Flat as flat:
            if self.reg_covar is not None:
                raise
            warnings.warn(
                f"{flat} For now, a millionth of each column's variance is added.", stacklevel=2
            )
            self._fit(table, share=FLAT_RIDGE)
        if self.tol and self.max_iter and not self.converged_:
            warnings.warn("EM has not converged: raise max_iter.", ConvergenceWarning, stacklevel=2)
        return self

    def _check_parameters(self) -> None:
        check_scalar(self.n_components, "n_components", Integral, min_val=1, max_val=MAX_K)
        for name, least in ("max_iter", 0), ("n_init", 1), ("verbose_interval", 1):
            check_scalar(getattr(self, name), name, Integral, min_val=least)
        check_scalar(self.tol, "tol", Real, min_val=0)
        check_scalar(self.reg_covar or 0, "reg_covar", Real, min_val=0)
        check_random_state(self.random_state)
        for name, choices in ("covariance_type", COVARIANCES), ("init_params", INIT_PARAMS):
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be one of {choices}, not {getattr(self, name)!r}.")

    def _fit(self, table: Table, **ridge: Any) -> None:
        k, family = self.n_components, Gaussian(self.covariance_type)
        seed: Any = self.random_state or 0
        seed = int(seed) if isinstance(seed, Integral) else int(seed.randint(2**31 - 1))
        start = self.weights_init, self.means_init, self.precisions_init
        if self.warm_start and hasattr(self, "means_"):
            start = self.weights_, self.means_, self.precisions_
        searching = all(part is None for part in start)
        d, matrices = len(table.columns), self.covariance_type in ("full", "tied")
        check_size(d, k, matrices)
        size = sample_size(k, d, matrices)
        if all(part is not None for part in start):  # The sample serves only to check and scale.
            size = max(1_000, size // 5)
        with threads() as local:
            make_task = partial(GaussianTask, family, **ridge)
            job = Job(
                table, family, make_task, size, seed, local, self._say if self.verbose else None
            )
            task, n = job.task, job.task.facts.n
            # With a ridge the likelihood may fall a little, so gains cannot be extrapolated.
            rule = SmallGain if any(ridge.values()) else RemainingGain
            options: dict[str, Any] = {
                "stop": rule(self.tol * n) if self.tol else never,
                "max_steps": self.max_iter,
            } | ({} if self.accelerate else {"step": em_step})
            run = (
                job.best(k, self.n_init, **options) if searching else self._run(job, start, options)
            )
        theta = task.ordered(run.theta) if searching else run.theta
        self.weights_, self.means_ = theta.weights, task.parameters(theta)["means"]
        self._set_covariances(theta, task.scaling.scale)  # type: ignore[union-attr]
        self.converged_, self.n_iter_ = run.reason == "converged", min(run.steps, self.max_iter)
        bounds = ((np.array(run.trace) + task.log_jacobian()) / n).tolist()
        self.lower_bounds_, self.lower_bound_ = bounds[1:], bounds[-1]

    def _say(self, k: int, passes: int, log_likelihood: float) -> None:
        if passes % self.verbose_interval == 0:
            print(f"Pass {passes}: log-likelihood {log_likelihood:.4f}")

    def _run(self, job: Job, start: Any, options: dict[str, Any]) -> Run:
        """Climb from the parts of a start that were given; the nearest rows supply the others."""
        task, k, d = job.task, self.n_components, self.n_features_in_
        assert isinstance(task, GaussianTask)
        task.check(k)
        shape = {"full": (k, d, d), "tied": (d, d), "diag": (k, d), "spherical": (k,)}
        shapes = {"weights": (k,), "means": (k, d), "precisions": shape[self.covariance_type]}
        for (name, expected), part in zip(shapes.items(), start, strict=True):
            if part is not None and np.shape(part) != expected:
                source = f"{name}_init" if part is getattr(self, f"{name}_init") else "warm_start"
                raise ValueError(
                    f"{source} needs {name} of shape {expected}, not {np.shape(part)}."
                )
        weights, means, precisions = (None if a is None else np.asarray(a, float) for a in start)
        centre, scale = task.scaling
        means = None if means is None else (means - centre) / scale
        if weights is None or means is None or precisions is None:
            guess = task.guess(k, means, np.random.default_rng(job.seed))
            weights = guess.weights if weights is None else weights
            means = guess.components.means if means is None else means
        if precisions is None:
            covariances = guess.components.covariances
        elif self.covariance_type in ("full", "tied"):
            covariances = np.linalg.inv(precisions.reshape(-1, d, d) * np.outer(scale, scale))
        else:
            covariances = 1 / (precisions.reshape(k, -1) * scale**2)
        try:
            run = job.climb(task.model.start(means, covariances, weights=weights), **options)
        except Degenerate:
            raise task.no_fit(k) from None
        if run.reason == "degenerate":
            task.vet(k, None, [run], 1)
        return run

    def _set_covariances(self, theta: Parameters, scale: Array) -> None:
        phi = theta.components
        if self.covariance_type in ("full", "tied"):
            d = len(scale)
            root = (phi.W.reshape(-1, d, d) / scale).mT
            arrays = (
                phi.covariances.reshape(-1, d, d) * np.outer(scale, scale),
                root @ root.mT,
                root,
            )
        else:
            variances = phi.variances * scale**2
            arrays = variances, 1 / variances, variances**-0.5
        index = {"tied": 0, "spherical": (slice(None), 0)}.get(self.covariance_type, ...)
        self.covariances_, self.precisions_, self.precisions_cholesky_ = (a[index] for a in arrays)

    @property
    def _predictor(self) -> Predictor:
        # Made from the public attributes, which people reorder or restore by hand.
        model, d = Mixture(Gaussian(self.covariance_type)), np.shape(self.means_)[1]
        names = getattr(self, "feature_names_in_", [f"x{j + 1}" for j in range(d)])
        theta = model.start(self.means_, self.covariances_, weights=self.weights_)
        return Predictor(model, theta, None, list(names))

    def _rows(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, **_DATA)

    def predict(self, X: Any) -> Any:
        """Return each row's likeliest component."""
        rows = self._rows(X)
        return self._predictor.predict(rows)

    def fit_predict(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """Fit, and return each row's likeliest component."""
        return self.fit(X, y, sample_weight).predict(X)

    def predict_proba(self, X: Any) -> Array:
        """Return each row's posterior probabilities."""
        rows = self._rows(X)
        return self._predictor.predict_proba(rows)

    def score_samples(self, X: Any) -> Array:
        """Return the log-density at each row."""
        rows = self._rows(X)
        return self._predictor.log_density(rows)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Return the mean log-density of the rows."""
        return float(np.average(self.score_samples(X), weights=sample_weight))

    def sample(self, n_samples: int = 1) -> tuple[Array, Any]:
        """Draw rows, and return them with their components."""
        check_is_fitted(self)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        return self._predictor.sample(n_samples, seed=seed)

    def _criterion(self, X: Any, sample_weight: Any, penalty: Any) -> float:
        log_p = self.score_samples(X)
        w = _weights(sample_weight, len(log_p))
        free = len(self._predictor.model.pack(self._predictor.theta))
        return float(-2 * w @ log_p + free * penalty(w.sum()))

    def bic(self, X: Any, sample_weight: Any = None) -> float:
        """Return the Bayesian information criterion on X. Lower is better."""
        return self._criterion(X, sample_weight, np.log)

    def aic(self, X: Any, sample_weight: Any = None) -> float:
        """Return Akaike's information criterion on X. Lower is better."""
        return self._criterion(X, sample_weight, lambda n: 2)
