"""Plain arithmetic, in the forms that BLAS, NumPy and its threads do quickest."""

import numpy as np

from emdocs.engine import Array

LEAST = -500.0
NEGLIGIBLE = 50.0


def exp_in_place(x: Array) -> Array:
    """Return exp x, in x's own memory. x has shape (k, n), and each column's largest entry is 1.

    An entry may come out as 0 if it is below 1e-217, or too small to change the sum of either its
    row or its column.
    """
    if x.size < 4_000 or not (least := x.min()) < -NEGLIGIBLE:
        return np.exp(x, out=x)
    if len(x) > 4:  # Most of many components are far from any one row, and exp is slow.
        counted = x > x.max(axis=1, keepdims=True) - NEGLIGIBLE
        if np.count_nonzero(counted) < 0.4 * x.size:
            index = np.flatnonzero(counted)
            values = np.exp(x.take(index))
            x.fill(0)
            flat = x.ravel()
            flat[index] = values
            return flat.reshape(x.shape)
    if least > LEAST:
        return np.exp(x, out=x)
    np.exp(np.maximum(x, LEAST, out=x), out=x)  # Near underflow, exp is four times slower.
    x -= np.exp(LEAST)
    return x


def times(A: Array, B: Array) -> Array:
    """Return A B, where A has one row for each component and B may be large."""
    if len(A) <= 3 and B.size > 5_000:  # BLAS would spend longer rearranging B than multiplying.
        return (A[:, None] @ B)[:, 0]
    return A.dot(B)  # For a small result, @ would hold up other threads.


def gram(A: Array) -> Array:
    """Return Aₖ Aₖᵀ for A of shape (k, d, n)."""
    k, d, n = A.shape
    if k * d * d <= 500 and n > 2_000:  # As above.
        return np.array([np.dot(a, a.T) for a in A])
    return A @ A.mT


def invert(A: Array) -> tuple[np.ndarray, Array]:
    """Return the inverses and log-determinants of positive definite matrices (k, m, m, p).

    LAPACK takes them one by one. Many small ones are quicker swept together (Gauss–Jordan).
    """
    k, m, _, p = A.shape
    if m > 10 or k * p < 10 * m:
        A = A.transpose(0, 3, 1, 2)
        return np.linalg.inv(A).transpose(0, 2, 3, 1), np.linalg.slogdet(A).logabsdet
    A, pivots = A.copy(), np.empty((m, k, p))
    for j in range(m):
        pivots[j], column = A[:, j, j], A[:, :, j].copy()
        A[:, :, j], A[:, j, j] = 0, 1
        row = A[:, j] / pivots[j, :, None]
        A -= column[:, :, None] * row[:, None]
        A[:, j] = row
    return A, np.log(pivots).sum(axis=0)
