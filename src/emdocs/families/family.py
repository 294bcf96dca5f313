"""What a mixture asks of its components' distribution."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from emdocs.engine import Array, Rows
from emdocs.errors import Degenerate, InputError

TINY = float(np.finfo(float).tiny)


def safe_log(x: Array) -> Array:
    """Return log x, kept finite at zero so that 0 · log 0 comes out as 0."""
    return np.log(np.maximum(x, TINY))


def first_invalid(rows: Rows, checks: Sequence[tuple[Any, str]]) -> tuple[Any, ...] | None:
    """Return the message, row, column and value of the first cell that a check marks."""
    for mask, template in checks:
        if mask.any():
            i, j = np.argwhere(mask.T)[0]
            return template, int(i), int(j), float(rows.y[j, i])
    return None


class Family(ABC):
    """A family is a log-density and a weighted fit. The first three methods are all it needs.

    `phi` holds the parameters of all k components. The other methods take it to be one array of
    shape (k, d) with values from `lower` to `upper`; a family with more structure overrides them.

    Attributes:
        parameter: What a fit calls `phi`.
        lower: The least value of a parameter.
        upper: The greatest value of a parameter.
    """

    parameter = "parameters"
    lower = -np.inf
    upper = np.inf

    @abstractmethod
    def log_density(self, phi: Any, rows: Rows) -> Array:
        """Return log f(yᵢ | φₖ) as a new array of shape (k, n)."""

    @abstractmethod
    def statistics(self, phi: Any, r: Array, rows: Rows) -> Any:
        """Return the sufficient statistics, where row i counts r[k, i] times in component k."""

    @abstractmethod
    def maximize(self, phi: Any, counts: Array, stats: Any) -> Any:
        """Return the parameters that fit the statistics best. `counts` holds the row sums of r."""

    def components(self, values: Any) -> Any:
        """Make `phi` from values of shape (k,) or (k, d)."""
        phi = np.array(values, dtype=float).reshape(len(values), -1)
        return self.unpack(phi, phi)

    def estimate(self, r: Array, rows: Rows) -> Any:
        """Fit the components to given memberships, with no earlier parameters to go by."""
        return self.maximize(None, r.sum(axis=1), self.statistics(None, r, rows))

    def pack(self, phi: Any) -> Array:
        """Return the free parameters as a vector."""
        return phi.ravel()

    def unpack(self, x: Array, like: Any) -> Any:
        """Invert `pack`. Raise `Degenerate` if a value is out of range."""
        if not self.lower <= x.min() <= x.max() <= self.upper:
            raise Degenerate(f"{self.parameter} must lie from {self.lower} to {self.upper}")
        return x.reshape(like.shape)

    def take(self, phi: Any, order: Any) -> Any:
        """Return the components listed in `order`."""
        return phi[order]

    def score(self, phi: Any, counts: Array, stats: Any) -> Array:
        """Return the gradient of Q at `phi`, in the order of `pack`. Standard errors need it."""
        raise NotImplementedError(f"{type(self).__name__} has no score")

    def room(self, phi: Any) -> Array:
        """Return how far each free parameter can move before the density changes much."""
        to_edge = np.minimum(phi - self.lower, self.upper - phi)
        return np.where(np.isfinite(to_edge), to_edge, 1 + 1e-6 * abs(phi)).ravel()

    def sample(self, phi: Any, z: Any, rng: np.random.Generator, trials: Any = None) -> Array:
        """Draw one row from component z[i] for each i. The result has shape (n, d)."""
        raise NotImplementedError(f"{type(self).__name__} cannot be sampled")

    def invalid(self, rows: Rows) -> Sequence[tuple[Any, str]]:
        """List the cells that cannot occur: pairs of a mask (d, n) and a message about one."""
        return [(np.isnan(rows.y), EMPTY_CELL)]

    def excludes(self, phi: Any, rows: Rows) -> Any:
        """Mark where f(yᵢ | φₖ) = 0, shape (k, n), if `safe_log` keeps `log_density` finite."""
        return np.zeros((1, len(rows)), bool)

    def refuse(self, rows: Rows) -> None:
        """Raise `InputError` at the first cell that `invalid` lists."""
        if found := first_invalid(rows, self.invalid(rows)):
            template, i, j, value = found
            raise InputError(template, column=j + 1, row=i + 1, value=value)


EMPTY_CELL = (
    "Column {column} is empty in row {row}. Only Gaussian and Bernoulli fits allow empty cells."
)
