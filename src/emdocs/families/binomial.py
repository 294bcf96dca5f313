"""Successes and failures: the binomial family, and the Bernoulli family of latent classes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from emdocs.engine import Array, Rows
from emdocs.errors import InputError
from emdocs.families.counts import log_factorial, not_counts
from emdocs.families.family import Family, safe_log
from emdocs.families.quick import times

ABOVE_TRIALS = "Column {column} has {value} successes in row {row}, more than its trials."
NOT_BINARY = "Column {column} has {value} in row {row}, but Bernoulli data are 0 or 1."


class Outcomes(NamedTuple):
    """Numbers of successes and of failures."""

    successes: Array
    failures: Array


def _trials(trials: Any) -> Any:
    if trials is None:
        raise InputError("The binomial family needs the number of trials.")
    return trials


def log_coefficient(rows: Rows) -> Array:
    """Return the log of each row's binomial coefficient, shape (n,)."""
    Binomial().refuse(rows)
    m, y = _trials(rows.trials), rows.y
    return (log_factorial(m) - log_factorial(y) - log_factorial(m - y)).sum(axis=0)


@dataclass(frozen=True)
class Binomial(Family):
    """Successes out of each row's trials. `p` holds the chances of success, shape (k, d)."""

    parameter = "probabilities"
    lower = 0.0
    upper = 1.0

    def outcomes(self, rows: Rows) -> Outcomes:
        """Return the successes and failures of each cell, shape (d, n)."""
        return Outcomes(rows.y, _trials(rows.trials) - rows.y)

    def constant(self, rows: Rows) -> Array | float:
        """Return the part of the log-density that has no parameter in it."""
        return rows.once(log_coefficient)

    def log_density(self, p: Array, rows: Rows) -> Array:
        successes, failures = self.outcomes(rows)
        # log C(m, y) + y log p + (m − y) log(1 − p)
        return (
            times(safe_log(p), successes) + times(safe_log(1 - p), failures) + self.constant(rows)
        )

    def statistics(self, p: Array, r: Array, rows: Rows) -> Outcomes:
        successes, failures = self.outcomes(rows)
        return Outcomes(r @ successes.T, r @ failures.T)

    def maximize(self, p: Array, counts: Array, stats: Outcomes) -> Array:
        # p = expected successes / expected trials; with no trials, any p is as good.
        trials = stats.successes + stats.failures
        return np.divide(stats.successes, trials, out=np.full_like(trials, 0.5), where=trials > 0)

    def score(self, p: Array, counts: Array, stats: Outcomes) -> Array:
        with np.errstate(all="ignore"):  # There is no gradient at p = 0 or 1.
            return (stats.successes / p - stats.failures / (1 - p)).ravel()

    def sample(self, p: Array, z: Any, rng: np.random.Generator, trials: Any = None) -> Array:
        return rng.binomial(np.reshape(_trials(trials), (-1, 1)).astype(int), p[z]).astype(float)

    def excludes(self, p: Array, rows: Rows) -> Any:
        successes, failures = self.outcomes(rows)
        return (p == 0) @ successes + (p == 1) @ failures > 0

    def invalid(self, rows: Rows) -> list[tuple[Any, str]]:
        above = rows.y > _trials(rows.trials)
        return [*super().invalid(rows), *not_counts(rows.y), (above, ABOVE_TRIALS)]


@dataclass(frozen=True)
class Bernoulli(Binomial):
    """Independent yes-or-no items, coded 1 and 0. An empty cell is a trial that did not happen."""

    def outcomes(self, rows: Rows) -> Outcomes:
        return rows.lately(self._answers)

    def _answers(self, rows: Rows) -> Outcomes:
        yes, no = rows.y == 1, rows.y == 0
        if np.count_nonzero(yes) + np.count_nonzero(no) < rows.y.size:
            rows.once(self.refuse)
            return Outcomes(yes.astype(float), no.astype(float))
        return Outcomes(rows.y, 1 - rows.y)

    def constant(self, rows: Rows) -> float:
        return 0.0

    def sample(self, p: Array, z: Any, rng: np.random.Generator, trials: Any = None) -> Array:
        return super().sample(p, z, rng, 1)

    def invalid(self, rows: Rows) -> list[tuple[Any, str]]:
        return [((rows.y != 0) & (rows.y != 1) & ~np.isnan(rows.y), NOT_BINARY)]
