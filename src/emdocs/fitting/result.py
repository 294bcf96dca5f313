"""The result of a fit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import isfinite, log, nan
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from emdocs.engine import Array, Run, e_step, threads
from emdocs.errors import InputError
from emdocs.fitting.job import Job
from emdocs.fitting.predictor import Predictor
from emdocs.fitting.survey import survey
from emdocs.fitting.table import Table
from emdocs.fitting.task import Task
from emdocs.fitting.uncertainty import covariance_inside

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from emdocs.fitting.picture import Picture

Translate = Callable[[str], str]
MAX_FOR_ERRORS = 2_000


class Candidate(NamedTuple):
    """One row of the table from which BIC chose k. `problem` says why a k has no proper fit."""

    k: int
    log_likelihood: float = nan
    parameters: int = 0
    bic: float = nan
    problem: InputError | None = None

    @classmethod
    def of(cls, job: Job, run: Run) -> "Candidate":
        """Score a run on all the data."""
        theta = job.task.as_mixture(run.last)
        k = len(theta.weights)
        ell = job.log_likelihood(run) + job.task.log_jacobian()
        free = k - 1 + len(job.task.model.family.pack(theta.components))
        return cls(k, ell, free, -2 * ell + free * log(job.task.facts.n))


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Predictor):
    """A fitted mixture. Print it for a summary. Components are in the order of their first mean.

    The components' parameters are attributes with one row per component: `means` (k, d) and
    `covariances` (k, d, d), or `probabilities`, or `rates`; for k-means, `means` and `inertia`.

    Attributes:
        family: The family's name.
        covariance: The covariance shape of a Gaussian fit, otherwise None.
        k: The number of components.
        n: The number of rows, counted with their weights.
        columns: The columns' names.
        converged: Whether the estimated remaining gain fell below the tolerance.
        log_likelihood: The total, in the data's units, with all constants. For k-means, that of
            the Gaussian mixture with the clusters' means, shares and pooled variance.
        bic: −2 log-likelihood + parameters · log n. Lower is better.
        weights: The mixing weights, shape (k,).
        parameters: The components' parameters, by name.
        trace: The objective after each step of the winning run. On large data, only the steps
            taken on all rows.
        redundant: Whether a component is all but empty or repeats another.
        candidates: One `Candidate` for each k that was tried.
    """

    family: str
    covariance: str | None
    k: int
    n: float
    converged: bool
    log_likelihood: float
    bic: float
    weights: Array
    parameters: dict[str, Any]
    trace: Array
    redundant: bool
    candidates: list[Candidate]
    _task: Task
    _table: Table | None

    @classmethod
    def of(cls, job: Job, family: str, run: Run, candidates: list[Candidate]) -> "Fit":
        """Put the components in order, and everything in the data's units."""
        task = job.task
        theta = task.ordered(task.as_mixture(run.last))
        chosen = next(c for c in candidates if c.k == len(theta.weights))
        n, redundant = task.facts.n, task.is_redundant(theta)
        task.rows.forget()
        return cls(
            model=task.model,
            theta=theta,
            scaling=task.scaling,
            columns=task.columns,
            family=family,
            covariance=task.covariance,
            k=chosen.k,
            n=int(n) if n.is_integer() else n,
            converged=run.reason == "converged",
            log_likelihood=chosen.log_likelihood,
            bic=chosen.bic,
            weights=theta.weights,
            parameters=task.parameters(theta),
            trace=np.array(run.trace) + task.log_jacobian(),
            redundant=redundant,
            candidates=candidates,
            _task=task,
            _table=None if job.exact else job.table,
        )

    def __getattr__(self, name: str) -> Any:
        if name in self.__dict__.get("parameters", ()):
            return self.parameters[name]
        raise AttributeError(f"This fit has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.parameters]

    def __repr__(self) -> str:
        return self.summary()

    def to_dict(self) -> dict[str, Any]:
        """Return the fit as plain numbers and lists, ready for JSON."""

        def plain(value: Any) -> Any:
            return (
                None
                if isinstance(value, float) and not isfinite(value)
                else np.array(value).tolist()
            )

        names = "family covariance k n columns converged log_likelihood bic weights"
        fields = {name: getattr(self, name) for name in names.split()} | self.parameters
        table = [
            {"k": c.k, "log_likelihood": plain(c.log_likelihood), "bic": plain(c.bic)}
            | {"problem": c.problem and str(c.problem)}
            for c in self.candidates
        ]
        return {name: plain(value) for name, value in fields.items()} | {"candidates": table}

    @cached_property
    def standard_errors(self) -> dict[str, Array]:
        """The standard errors of `weights` and of each of `parameters`, from the information.

        NaN marks one that does not exist: for k-means, for a parameter on the edge of its range
        (the others then take it as known), and wherever the maximum is flat in some direction.
        They cost two passes over the data for each free parameter, on first use.
        """
        model, theta, task, k = self.model, self.theta, self._task, self.k
        size = k - 1 + len(model.family.pack(theta.components))
        covariance = np.full((size, size), nan)
        if self.converged and task.has_score() and not self.redundant:
            if size > MAX_FOR_ERRORS:
                raise InputError(
                    "Standard errors are limited to {limit} parameters, and this fit has {size}.",
                    limit=MAX_FOR_ERRORS,
                    size=size,
                )
            with threads() as local:
                table = self._table
                visit = table.map(local) if table else local
                blocks = (
                    table.prepared(task.block_size(k), self.scaling, local)
                    if table
                    else task.blocks(task.rows, k)
                )
                now = e_step(model, theta, blocks, visit).log_likelihood + task.log_jacobian()
                if abs(now - self.log_likelihood) > 1e-6 * (1 + self.n):
                    raise InputError("The data have changed since the fit. Fit them again.")
                covariance = covariance_inside(model, theta, blocks, visit)
        of_weights = covariance[: k - 1, : k - 1]  # The last weight is 1 minus the others.
        variances = np.append(of_weights.diagonal(), of_weights.sum())
        errors = task.errors(np.sqrt(covariance.diagonal()[k - 1 :]), theta)
        return {"weights": np.sqrt(variances), **errors}

    def errors_are_quick(self) -> bool:
        """Tell whether `standard_errors` is known already or takes at most a second or two."""
        size = len(self.model.pack(self.theta))
        rows = len(self._table or self._task.rows)
        work = size * (rows + 2_000) * self.k * (len(self.columns) + 4)
        return "standard_errors" in self.__dict__ or (work < 4e8 and size <= MAX_FOR_ERRORS)

    def summary(self, translate: Translate | None = None) -> str:
        """Return the fit as readable text. `translate` maps each English phrase to another."""
        from emdocs.fitting.summary import summary

        return summary(self, translate or str)

    def plot(
        self, data: Any = None, ax: "Axes | None" = None, translate: Translate | None = None
    ) -> "Axes":
        """Draw the fit over the data (by default, the data it was fitted to); return the axes."""
        from emdocs.fitting.plot import plot

        return plot(self.picture(data, translate), ax, translate or str)

    def picture(self, data: Any = None, translate: Translate | None = None) -> "Picture":
        """Return what `plot` draws as plain coordinates, with no need of matplotlib."""
        from emdocs.fitting.picture import picture

        rows = self._task.raw
        if data is not None:
            table = self.table(data)
            if not survey(table, self.model.family.invalid, table.map(map)).observed.all():
                raise InputError("There are no data to fit.")
            rows = table.rows(slice(None, None, 1 + len(table) // 100_000))
        return picture(self, rows, translate or str)

    def _trials(self, trials: Any) -> Any:
        # New rows have the fitted rows' number of trials, if that was the same for all.
        fitted = self._task.raw.trials
        return fitted[0] if trials is None and fitted is not None and not np.ptp(fitted) else trials
