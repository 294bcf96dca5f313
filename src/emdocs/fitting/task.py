"""What a fit needs to know beyond the model, for any family whose parameters are an array."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from emdocs.engine import Array, Rows, Run, Squarem, State
from emdocs.engine.patience import WhenSlow
from emdocs.engine.protocol import Map, Step
from emdocs.errors import InputError
from emdocs.families import Bernoulli, Binomial, Family
from emdocs.families.family import TINY, safe_log
from emdocs.fitting.sample import weights_of
from emdocs.fitting.starts import views
from emdocs.fitting.survey import Survey
from emdocs.fitting.table import Scaling, block_count, block_size
from emdocs.models.mixture import Mixture, Parameters


def centre_and_spread(y: Array, w: Array) -> tuple[Array, Array]:
    """Return the weighted mean and standard deviation of each column's observed cells."""
    empty = np.isnan(y)
    if empty.any():
        y, w = np.where(empty, 0.0, y), ~empty * w
    w = w / np.maximum(w.sum(axis=-1, keepdims=True), TINY)
    centre = np.vecdot(w, y)
    return centre, np.sqrt(np.vecdot(w, (y - centre[:, None]) ** 2))


def identifiable(k: int, d: int, m: int) -> bool:
    """Tell whether k binomial components can be told apart in d columns of m trials."""
    # There cannot be more free parameters than free probabilities of outcomes. Two cases pass
    # this count and still have a flat direction; the first is Goodman's (1974).
    return k * (d + 1) <= (m + 1) ** d and (k, d, m) not in [(3, 4, 1), (3, 2, 2)]


class Task:
    """One family on one table: its model, its starts, and the fits that it refuses.

    Attributes:
        model: The mixture, which sees the data through `scaling`.
        scaling: The change of units, if any.
        raw: The distinct rows that the search works on.
        rows: The same, scaled.
        columns: The columns' names.
        facts: What the survey of all the data found.
    """

    scaling: Scaling | None = None
    covariance: str | None = None
    blur = 0.5  # So many rows' worth of all the data keep each component of a start off the edge.

    def __init__(self, family: Family, rows: Rows, facts: Survey, columns: list[str]) -> None:
        self.model = Mixture(family)
        self.raw = self.rows = rows
        self.facts, self.columns = facts, columns

    def step(self) -> Step:
        """Return the step for one run, unless it is a long one and `is_smooth`."""
        return WhenSlow(Squarem())

    def is_smooth(self) -> bool:
        """Tell whether runs end where the score is zero, as Newton's method needs."""
        return False  # A probability or a rate may end at the edge of its range.

    def least_starts(self, k: int) -> int:
        """Return how many starts to make even if they agree."""
        # Latent classes have many maxima of nearly equal height, and their steps are cheap.
        return min(6 * k, 30) if len(self.columns) > 1 and not self.scaling else 1

    def fewest_rows(self, k: int) -> int:
        """Return how many distinct rows k components need."""
        return k

    def check(self, k: int) -> None:
        """Raise `InputError` if k components cannot be told apart in these data."""
        if len(self.rows) < self.fewest_rows(k):
            raise InputError(
                "k = {k} needs at least {needed} distinct rows, and the data have {distinct}.",
                k=k,
                needed=self.fewest_rows(k),
                distinct=len(self.rows),
            )
        if isinstance(self.model.family, Binomial) and k > 1:
            self._check_identifiable(k)

    def _check_identifiable(self, k: int) -> None:
        if isinstance(self.model.family, Bernoulli):
            d = int((self.facts.high > self.facts.low).sum())
            if not identifiable(k, d, 1):
                raise InputError(
                    "k = {k} is not identifiable from {d} yes-or-no columns that vary: many "
                    "different answers fit equally well. Use a smaller k, or more columns.",
                    k=k,
                    d=d,
                )
        else:
            d, m = len(self.columns), int(np.asarray(self.rows.trials).max())
            if not identifiable(k, d, m):
                raise InputError(
                    "k = {k} is not identifiable: it needs rows with at least {needed} trials, "
                    "and the most in column {column} is {trials}.",
                    k=k,
                    column="trials",
                    trials=m,
                    needed=next(t for t in range(2 * k) if identifiable(k, d, t)),
                )

    def points(self, rows: Rows) -> Rows:
        """Return the rows as points whose distances mean something, for starts and splits."""
        return rows.once(self._points)

    def _points(self, rows: Rows) -> Rows:
        y = rows.y if rows.trials is None else (rows.y + 0.5) / (rows.trials + 1)
        y = np.sqrt(y) if self.facts.low.min() >= 0 else y  # Evens out the variance of counts.
        centre, spread = centre_and_spread(y, weights_of(rows))
        return Rows(np.nan_to_num(y - centre[:, None]) / (spread.max() or 1), rows.weights)

    def views(self, rows: Rows) -> list[Rows]:
        """Return the views of `points` that the starts go round."""
        return views(self.points(rows))

    def estimate(self, r: Array, rows: Rows) -> Any:
        """Fit one component to each row of weighted memberships."""
        return self.model.family.estimate(r, rows)

    def start(self, q: Array, rows: Rows) -> Parameters:
        """Return the parameters that fit memberships q, shape (k, n)."""
        r = q + self.blur / rows.n
        if rows.weights is not None:  # `weigh` would hold a second array this large.
            r *= rows.weights
        counts = np.ones(len(q)) if self.model.fixed_weights else r.sum(axis=1)
        return Parameters(counts / counts.sum(), self.estimate(r, rows))

    def single(self) -> Parameters:
        """Return a start for one component."""
        return self.start(np.ones((1, len(self.rows))), self.rows)

    def trial_fits(self, q: Array, rows: Rows) -> Array:
        """Return log π + log f for components fitted to q, whose rows may overlap."""
        log_f = self.model.family.log_density(self.start(q, rows).components, rows)
        return log_f + safe_log(rows.weigh(q).sum(axis=1))[:, None]

    def block_size(self, k: int) -> int:
        """Return how many rows a block should have."""
        return block_size(k, len(self.columns), self.model)

    def blocks(self, rows: Rows, k: int) -> list[Rows]:
        """Return rows in equal blocks. A few small ones are quicker as one than on threads."""
        n, size = len(rows), self.block_size(k)
        whole = n <= min(3 * size, 10_000)
        return [rows] if whole else rows.split(-(-n // block_count(n, size)))

    def posterior(self, theta: Parameters, rows: Rows) -> tuple[Array, Array]:
        """Return each row's memberships, shape (k, n), and how well it is fitted, shape (n,)."""
        blocks = self.blocks(rows, len(theta.weights))
        return self.model.assign(np.hstack([self.model.log_joint(theta, b) for b in blocks]))

    def eased(self, q: Array, rows: Rows) -> Array:
        """Return memberships after a few steps of a simpler model, if there is one."""
        return q

    def loosened(self, state: State, rows: Rows) -> Array | None:
        """Return memberships in which no row's own pull holds it in place, if they are known."""
        return None

    def culprit(self, run: Run, blocks: Sequence[Rows], map: Map = map) -> int | None:
        """Return a component that collapsed or is an accident of a few rows, if there is one."""
        return int(run.last.stats.counts.argmin()) if run.reason == "degenerate" else None

    def vet(self, k: int, winner: Run | None, discarded: list[Run], tried: int) -> None:
        """Raise `InputError` if the search shows that there is no answer to give."""
        if winner is None:
            raise self.no_fit(k)

    def no_fit(self, k: int) -> InputError:
        """Return the refusal for a k at which every run was discarded."""
        return InputError(
            "k = {k} has no proper fit: in every run a component emptied, collapsed or "
            "clung to a few rows. Use a smaller k or a simpler model.",
            k=k,
        )

    def as_mixture(self, state: State) -> Parameters:
        """Return the parameters to report."""
        return state.theta

    def ordered(self, theta: Parameters) -> Parameters:
        """Sort the components by their first parameter in the first column, then the second…"""
        first = next(iter(self.parameters(theta).values()))
        order = np.lexsort(first.T[::-1])
        return Parameters(theta.weights[order], self.model.family.take(theta.components, order))

    def is_redundant(self, theta: Parameters) -> bool:
        """Tell whether a component is all but empty, or repeats another."""
        some = self.rows.take(slice(None, None, 1 + len(self.rows) // 256))
        log_f = self.model.log_joint(theta._replace(weights=np.ones_like(theta.weights)), some)
        twins = any(abs(a - b).max() < 0.02 for a, b in combinations(log_f, 2))
        return bool(twins or theta.weights.min() * self.facts.n < 0.01)

    def has_score(self) -> bool:
        """Tell whether the objective has a gradient that the model can compute."""
        return type(self.model.family).score is not Family.score

    def parameters(self, theta: Parameters) -> dict[str, Array]:
        """Return the components' parameters by name, in the data's units."""
        return {self.model.family.parameter: theta.components}

    def errors(self, x: Array, theta: Parameters) -> dict[str, Array]:
        """Lay out the standard errors x of the family's free parameters as `parameters` does."""
        return {self.model.family.parameter: x.reshape(theta.components.shape)}

    def log_jacobian(self) -> float:
        """Return what must be added to a log-likelihood to put it in the data's units."""
        return -float(self.facts.observed @ np.log(self.scaling.scale)) if self.scaling else 0.0
