"""Normal log-densities and moments, with rows measured from the origin.

All components then work on the same numbers, so one matrix product serves them all. Mostly that is
η · T(y), natural parameters times the terms y², y and 1. But the terms cancel where a mean is far
from the origin for its spread. So these forms are used only while they cost fewer than four of the
sixteen digits, on average.
"""

from abc import ABC, abstractmethod
from functools import lru_cache
from itertools import pairwise
from math import log, pi
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from emdocs.engine import Array, Rows
from emdocs.families.quick import gram, times

LOG_2PI = log(2 * pi)
SAFE = 1e4
PANEL = 16  # A triangular factor is multiplied about so many columns at a time.


class Form(ABC):
    """One way to work from the origin."""

    @abstractmethod
    def cells(self, k: int, d: int) -> int:
        """Return about how many numbers the work holds for each row."""

    @abstractmethod
    def eta(self, means: Array, cov: Array) -> Any:
        """Return what `log_density` needs, or None unless Σ is positive definite and it is safe."""

    @abstractmethod
    def log_density(self, eta: Any, rows: Rows) -> Array:
        """Return log f(yᵢ | μₖ, Σₖ), shape (k, n)."""

    @abstractmethod
    def moments(self, r: Array, rows: Rows) -> tuple[Array, Array]:
        """Return Σᵢ rₖᵢ yᵢ, and Σᵢ rₖᵢ yᵢ yᵢᵀ in the layout of a component's covariance."""


class Terms(Form):
    """η · T(y). The terms of a row are the second-order ones, then y, then 1."""

    @abstractmethod
    def width(self, d: int) -> int:
        """Return the number of terms for d columns."""

    @abstractmethod
    def terms(self, rows: Rows) -> Array:
        """Return T(yᵢ), shape (width, n)."""

    @abstractmethod
    def second(self, sums: Array, d: int) -> Array:
        """Pick Σᵢ rₖᵢ yᵢ yᵢᵀ out of Σᵢ rₖᵢ T(yᵢ)."""

    def cells(self, k: int, d: int) -> int:
        return 2 * k + (d + self.width(d)) // 2

    def log_density(self, eta: Array, rows: Rows) -> Array:
        return times(eta, rows.lately(self.terms))

    def moments(self, r: Array, rows: Rows) -> tuple[Array, Array]:
        sums, d = times(r, rows.lately(self.terms).T), len(rows.y)
        return sums[:, -d - 1 : -1], self.second(sums, d)


@lru_cache(32)
def _border(k: int, d: int) -> tuple[Array, Array]:
    """Return k bordered matrices with gaps for Σ and μ, and d ones: a dot is quicker than a sum."""
    border = np.diag(np.full(2 * d + 1, 1e300))  # So large that it never limits Σ.
    border[d + 1 :, :d] = np.eye(d)
    return np.tile(border, (k, 1, 1)), np.ones(d)


def _whiten(means: Array, cov: Array) -> tuple[Array, Array, Array] | None:
    """Return V, A = VVᵀ and ½ log det 2πΣ, if they are safe. The distance is xᵀAx."""
    # With x = (−1, y) and B = [μ, I], y − μ = Bx, so A = Bᵀ Σ⁻¹ B.
    # The Cholesky factor of [[Σ, B], [Bᵀ, cI]] holds L, where Σ = LLᵀ, above V = Bᵀ L⁻ᵀ.
    k, d = means.shape
    border, ones = _border(k, d)
    bordered = border.copy()
    bordered[:, :d, :d], bordered[:, d, :d] = cov, means
    try:
        L = np.linalg.cholesky(bordered)[:, :, :d]
    except np.linalg.LinAlgError:
        return None
    V: Any = L[:, d:]
    A = V @ V.mT
    squares = means * means + cov.diagonal(0, 1, 2)  # E[y²], which Σ⁻¹ magnifies.
    if not np.vdot(A.diagonal(0, 1, 2)[:, 1:], squares) < SAFE * k * d:
        return None
    return V, A, np.log(L.diagonal(0, 1, 2)).dot(ones) + d * LOG_2PI / 2


class Layout(NamedTuple):
    """Where `Products` keeps its terms, for k components in d columns.

    Attributes:
        entries: For each component and term, its position in k matrices A, flattened.
        factors: What −½ xᵀAx multiplies those entries by.
        places: For each pair of columns, the place of its product among the terms.
    """

    entries: NDArray[np.intp]
    factors: Array
    places: NDArray[np.intp]


@lru_cache(32)
def _layout(k: int, d: int) -> Layout:
    s, i = np.divmod(np.arange(d * (d + 1) // 2), d)
    i, j = np.r_[i + 1, 1 : d + 1, 0], np.r_[(i + s) % d + 1, [0] * (d + 1)]
    places = np.empty((d + 1, d + 1), np.intp)
    places[i, j] = places[j, i] = np.arange(len(i))
    entries = (np.arange(k)[:, None] * (d + 1) + i) * (d + 1) + j
    factors = np.tile(np.where(i == j, -0.5, np.where(j == 0, 1, -1)), (k, 1))
    return Layout(entries, factors, places[1:, 1:].copy())


class Products(Terms):
    """For covariance matrices: each column times itself, times the next, and so on, cyclically."""

    def width(self, d: int) -> int:
        return (d + 1) * (d + 2) // 2

    def terms(self, rows: Rows) -> Array:
        y, (d, n) = np.asarray(rows.y, float), rows.y.shape
        T, ring = np.empty((self.width(d), n)), np.concatenate([y, y[: d // 2]])
        shifted = as_strided(ring, (d // 2 + 1, d, n), (ring.strides[0], *ring.strides))
        np.multiply(shifted, y, out=T[: len(shifted) * d].reshape(shifted.shape))
        T[-d - 1 : -1], T[-1] = y, 1  # For even d, y overwrites the products that came twice.
        return T

    def eta(self, means: Array, cov: Array) -> Array | None:
        if not (whitened := _whiten(means, cov)):
            return None
        (_, A, constant), (entries, factors, _) = whitened, _layout(*means.shape)
        eta = A.take(entries) * factors  # −½ xᵀAx, term by term
        eta[:, -1] -= constant
        return eta

    def second(self, sums: Array, d: int) -> Array:
        return sums.take(_layout(len(sums), d).places, axis=1)


class Factors(Form):
    """For covariance matrices of so many columns that their products would be too many."""

    def cells(self, k: int, d: int) -> int:
        return k * (d + 1)

    def eta(self, means: Array, cov: Array) -> tuple[list[Array], Array] | None:
        if not (whitened := _whiten(means, cov)):
            return None
        # V is triangular, so a panel of its columns needs only the first entries of x.
        (V, _, constant), d = whitened, means.shape[1]
        count = max(1, d // PANEL)
        ends = [d * i // count for i in range(count + 1)]
        return [V.mT[:, a:b, : b + 1].reshape(-1, b + 1) for a, b in pairwise(ends)], constant

    def _x(self, rows: Rows) -> Array:
        return np.concatenate([np.full((1, len(rows)), -1.0), rows.y])

    def log_density(self, eta: tuple[list[Array], Array], rows: Rows) -> Array:
        (panels, constant), x = eta, rows.lately(self._x)
        distances: Any = 2 * constant[:, None]
        for panel in panels:
            z = (panel @ x[: panel.shape[1]]).reshape(len(constant), -1, len(rows))
            distances = distances + np.einsum("kdn,kdn->kn", z, z)
        return -0.5 * distances

    def moments(self, r: Array, rows: Rows) -> tuple[Array, Array]:
        return r.dot(rows.y.T), gram(rows.y * np.sqrt(r)[:, None])


class Squares(Terms):
    """For a variance in each column: the squares yⱼ²."""

    def width(self, d: int) -> int:
        return 2 * d + 1

    def terms(self, rows: Rows) -> Array:
        y, d = rows.y, len(rows.y)
        T = np.empty((2 * d + 1, len(rows)))
        np.multiply(y, y, out=T[:d], dtype=float)
        T[d:-1], T[-1] = y, 1
        return T

    def eta(self, means: Array, cov: Array) -> Array | None:
        # −y² / 2σ² + y μ / σ² − ½ (μ² / σ² + log 2πσ²)
        if np.count_nonzero(cov > 1e-300) < cov.size:
            return None
        pulls = means / cov
        if not np.vdot(pulls, means) < SAFE * means.size:
            return None
        constant = pulls * means + np.log(2 * pi * cov)
        constant = constant if means.shape[1] == 1 else constant.sum(axis=1, keepdims=True)
        cov = cov if len(cov) == len(means) else cov.repeat(len(means), axis=0)
        return np.concatenate([-0.5 / cov, pulls, -0.5 * constant], axis=1)

    def second(self, sums: Array, d: int) -> Array:
        return sums[:, :d]


class Length(Squares):
    """For one variance in all columns: the squared length ‖y‖²."""

    def width(self, d: int) -> int:
        return d + 2

    def terms(self, rows: Rows) -> Array:
        y = np.asarray(rows.y, float)
        return np.vstack([np.einsum("dn,dn->n", y, y), y, np.ones(len(rows))])

    def second(self, sums: Array, d: int) -> Array:
        return sums[:, :1] / d
