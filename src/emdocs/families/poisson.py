"""The Poisson family."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from emdocs.engine import Array, Rows
from emdocs.families.counts import log_factorial, not_counts
from emdocs.families.family import Family, safe_log


def log_factorials(rows: Rows) -> Array:
    """Return the sum of log y! over each row, shape (n,)."""
    Poisson().refuse(rows)
    return log_factorial(rows.y).sum(axis=0)


@dataclass(frozen=True)
class Poisson(Family):
    """Independent counts. `rates` holds their means, shape (k, d)."""

    parameter = "rates"
    lower = 0.0

    def log_density(self, rates: Array, rows: Rows) -> Array:
        # y log λ − λ − log y!
        return safe_log(rates) @ rows.y - rates.sum(axis=1)[:, None] - rows.once(log_factorials)

    def statistics(self, rates: Array, r: Array, rows: Rows) -> Array:
        return r @ rows.y.T

    def maximize(self, rates: Array, counts: Array, totals: Array) -> Array:
        return totals / counts[:, None]

    def score(self, rates: Array, counts: Array, totals: Array) -> Array:
        with np.errstate(all="ignore"):  # There is no gradient at λ = 0.
            return (totals / rates - counts[:, None]).ravel()

    def sample(self, rates: Array, z: Any, rng: np.random.Generator, trials: Any = None) -> Array:
        return rng.poisson(rates[z]).astype(float)

    def excludes(self, rates: Array, rows: Rows) -> Any:
        return (rates == 0) @ rows.y > 0

    def invalid(self, rows: Rows) -> list[tuple[Any, str]]:
        return [*super().invalid(rows), *not_counts(rows.y)]
