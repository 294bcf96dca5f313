"""A normal log-density multiplied out: η · T(y), natural parameters times the terms y², y and 1.

The terms are the same for every component, so one matrix product gives all log-densities, and
another all statistics. But the terms cancel where a mean is far from the origin for its spread.
So this form is used only while it costs fewer than four of the sixteen digits, on average.
"""

from abc import ABC, abstractmethod
from functools import lru_cache
from math import log, pi
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from emdocs.engine import Array, Rows

LOG_2PI = log(2 * pi)
SAFE = 1e4


class Form(ABC):
    """The terms that one kind of covariance needs: the second-order ones, then y, then 1."""

    @abstractmethod
    def width(self, d: int) -> int:
        """Return the number of terms for d columns."""

    @abstractmethod
    def terms(self, rows: Rows) -> Array:
        """Return T(yᵢ), shape (width, n)."""

    @abstractmethod
    def eta(self, means: Array, cov: Array) -> Array | None:
        """Return η, shape (k, width), or None unless Σ is positive definite and η is safe."""

    @abstractmethod
    def second(self, sums: Array, d: int) -> Array:
        """Pick Σᵢ rₖᵢ yᵢ yᵢᵀ out of Σᵢ rₖᵢ T(yᵢ), in the layout of a component's covariance."""


class Layout(NamedTuple):
    """What `Products` needs for k components in d columns, and no parameter changes.

    Attributes:
        border: k bordered matrices, with gaps for Σ and μ.
        entries: For each component and term, its position in k matrices A, flattened.
        factors: What −½ xᵀAx multiplies those entries by.
        places: For each pair of columns, the place of its product among the terms.
        ones: d ones, since a dot product is quicker than a sum.
    """

    border: Array
    entries: NDArray[np.intp]
    factors: Array
    places: NDArray[np.intp]
    ones: Array


@lru_cache(32)
def _layout(k: int, d: int) -> Layout:
    border = np.diag(np.full(2 * d + 1, 1e300))  # So large that it never limits Σ.
    border[d:-1, :d] = np.eye(d)
    s, i = np.divmod(np.arange(d * (d + 1) // 2), d)
    i, j = np.append(i, np.arange(d + 1)), np.append((i + s) % d, np.full(d + 1, d))
    places = np.empty((d + 1, d + 1), np.intp)
    places[i, j] = places[j, i] = np.arange(len(i))
    entries = (np.arange(k)[:, None] * (d + 1) + i) * (d + 1) + j
    factors = np.tile(np.where(i == j, -0.5, np.where(j == d, 1, -1)), (k, 1))
    return Layout(np.tile(border, (k, 1, 1)), entries, factors, places[:d, :d].copy(), np.ones(d))


class Products(Form):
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
        # With B = [I, μ] and x = (y, −1), y − μ = Bx, so the distance is xᵀAx for A = Bᵀ Σ⁻¹ B.
        # The Cholesky factor of [[Σ, B], [Bᵀ, cI]] holds L, where Σ = LLᵀ, above V = Bᵀ L⁻ᵀ.
        k, d = means.shape
        border, entries, factors, _, ones = _layout(k, d)
        bordered = border.copy()
        bordered[:, :d, :d], bordered[:, -1, :d] = cov, means
        try:
            L = np.linalg.cholesky(bordered)[:, :, :d]
        except np.linalg.LinAlgError:
            return None
        V = L[:, d:]
        A = V @ V.mT
        squares = means * means + cov.diagonal(0, 1, 2)  # E[y²], which Σ⁻¹ magnifies.
        if not np.vdot(A.diagonal(0, 1, 2)[:, :d], squares) < SAFE * k * d:
            return None
        eta = A.take(entries) * factors  # −½ xᵀAx, term by term
        eta[:, -1] -= np.log(L.diagonal(0, 1, 2)).dot(ones) + d * LOG_2PI / 2  # ½ log det 2πΣ
        return eta

    def second(self, sums: Array, d: int) -> Array:
        return sums.take(_layout(len(sums), d).places, axis=1)


class Squares(Form):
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
