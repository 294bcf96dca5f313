"""The shapes that the covariances of a Gaussian mixture can have.

Each shape stores only what it needs, in a layout that broadcasts over k components:

| shape | covariances | meaning |
|---|---|---|
| `full` | (k, d, d) | each component has its own matrix |
| `tied` | (1, d, d) | all share one matrix |
| `diag` | (k, d) | each has its own variance for each column |
| `spherical` | (k, 1) | each has one variance |
| `isotropic` | (1, 1) | all share one variance, as in k-means |
"""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any

import numpy as np

from emdocs.engine import Array
from emdocs.errors import Degenerate
from emdocs.families.family import TINY
from emdocs.families.natural import SAFE, Factors, Form, Length, Products, Squares
from emdocs.families.quick import gram

PRODUCTS, FACTORS, SQUARES, LENGTH = Products(), Factors(), Squares(), Length()
KEPT = 250_000  # A block is small up to so many rows times columns squared.


class Shape(ABC):
    """The arithmetic that depends on the shape. W is a factor with Σ⁻¹ = WᵀW."""

    shared = False

    @abstractmethod
    def form(self, k: int, d: int, n: float) -> Form | None:
        """Return the quickest form for a block of n rows, or None to measure from the means."""

    @abstractmethod
    def factor(self, cov: Array, d: int) -> tuple[Array, Array]:
        """Return W and log det Σ."""

    @abstractmethod
    def distances(self, W: Array, means: Array, y: Array) -> Array:
        """Return (yᵢ − μₖ)ᵀ Σₖ⁻¹ (yᵢ − μₖ), shape (k, n)."""

    @abstractmethod
    def moments(self, means: Array, r: Array, y: Array) -> tuple[Array, Array]:
        """Return Σᵢ rₖᵢ (yᵢ − μₖ), and Σᵢ rₖᵢ (yᵢ − μₖ)(yᵢ − μₖ)ᵀ in this shape's layout."""

    @abstractmethod
    def outer(self, a: Array, b: Array) -> Array:
        """Return aₖ bₖᵀ for a and b of shape (k, d), reduced to this shape's layout."""

    @abstractmethod
    def reduce(self, S: Array) -> Array:
        """Reduce scatter matrices (k, d, d) to this shape's layout."""

    @abstractmethod
    def matrices(self, cov: Array, d: int) -> Array:
        """Return covariances as matrices, shape (k, d, d), or (1, d, d) if they are shared."""

    @abstractmethod
    def variances(self, cov: Array) -> Array:
        """Return the diagonals, in a shape that broadcasts to (k, d)."""

    @abstractmethod
    def diagonal(self, variances: Array) -> Array:
        """Return covariances with no correlation, from variances of shape (k, d) or (1, d)."""

    @abstractmethod
    def widest(self, W: Array, other: Array) -> Array:
        """Return the largest ratio, over all directions, of `other`'s variance to each one's."""

    @abstractmethod
    def gradient(self, cov: Array, deviation: Array, excess: Array) -> tuple[Array, Array]:
        """Return ∂Q/∂μ and, in the order of `pack`, ∂Q/∂Σ, from Σᵢ r (y − μ) and S − NΣ."""

    def sizes(self, counts: Array, cov: Array) -> Array:
        """Return how many rows stand behind each covariance, ready to divide it."""
        if self.shared:
            return counts.sum()
        return counts[:, None] if cov.ndim == 2 else counts[:, None, None]

    def pool(self, S: Array) -> Array:
        """Add up the components' scatters, if they share one covariance."""
        return S.sum(axis=0, keepdims=True) if self.shared else S

    def pack(self, cov: Array) -> Array:
        """Return the free entries."""
        return cov.ravel()

    def unpack(self, x: Array, like: Array) -> Array:
        """Invert `pack`."""
        return x.reshape(like.shape)


@cache
def _triangle(d: int) -> tuple[Any, Any]:
    """Return the flat positions of a lower triangle, and each entry's place among them."""
    i, j = np.tril_indices(d)
    place = np.empty((d, d), dtype=np.intp)
    place[i, j] = place[j, i] = np.arange(len(i))
    return i * d + j, place


class Full(Shape):
    """Each component has its own covariance matrix."""

    def form(self, k: int, d: int, n: float) -> Form | None:
        # A small block keeps its terms from step to step. A large one's must pay at each visit.
        few = d <= 40 and d <= 12 + k and (d <= 2 * k + 2 or n * d * d <= KEPT)
        return PRODUCTS if few else FACTORS

    def factor(self, cov: Array, d: int) -> tuple[Array, Array]:
        try:
            L = np.linalg.cholesky(cov)  # Σ = L Lᵀ, so W = L⁻¹
        except np.linalg.LinAlgError:
            raise Degenerate("a covariance is not positive definite") from None
        pivots = L.diagonal(axis1=1, axis2=2) ** 2
        if not (pivots > 1e-13 * self.variances(cov)).all():
            raise Degenerate("a covariance is singular to within rounding")
        return np.linalg.inv(L), np.log(pivots).sum(axis=1)

    def distances(self, W: Array, means: Array, y: Array) -> Array:
        z = W @ (y - means[:, :, None])
        return np.einsum("kdn,kdn->kn", z, z)

    def moments(self, means: Array, r: Array, y: Array) -> tuple[Array, Array]:
        A = y - means[:, :, None]
        deviation = np.vecdot(A, r[:, None, :])
        A *= np.sqrt(r)[:, None, :]
        return deviation, gram(A)

    def outer(self, a: Array, b: Array) -> Array:
        return self.pool(a[:, :, None] * b[:, None])

    def reduce(self, S: Array) -> Array:
        return self.pool(S)

    def matrices(self, cov: Array, d: int) -> Array:
        return cov

    def variances(self, cov: Array) -> Array:
        return cov.diagonal(0, 1, 2)

    def diagonal(self, variances: Array) -> Array:
        return variances[:, :, None] * np.eye(variances.shape[1])

    def widest(self, W: Array, other: Array) -> Array:
        return np.linalg.eigvalsh(W @ other @ W.mT).max(axis=1)

    def gradient(self, cov: Array, deviation: Array, excess: Array) -> tuple[Array, Array]:
        # Σ⁻¹ Σᵢ r (y − μ), and ½ Σ⁻¹ (S − NΣ) Σ⁻¹; an entry off the diagonal stands in Σ twice.
        precision = np.linalg.inv(cov)
        of_covariances = precision @ excess @ precision * (1 - np.eye(cov.shape[1]) / 2)
        return precision @ deviation[:, :, None], self.pack(of_covariances)

    def pack(self, cov: Array) -> Array:
        return cov.reshape(len(cov), -1).take(_triangle(cov.shape[1])[0], axis=1).ravel()

    def unpack(self, x: Array, like: Array) -> Array:
        return x.reshape(len(like), -1).take(_triangle(like.shape[1])[1], axis=1)


class Diagonal(Shape):
    """Within a component the columns are independent."""

    def form(self, k: int, d: int, n: float) -> Form | None:
        return SQUARES

    def factor(self, cov: Array, d: int) -> tuple[Array, Array]:
        if not cov.min() > 0:
            raise Degenerate("a variance is not positive")
        return cov**-0.5, np.log(cov).sum(axis=1) * (d // cov.shape[1])

    def distances(self, W: Array, means: Array, y: Array) -> Array:
        z = y - means[:, :, None]
        z *= W[:, :, None]
        return np.einsum("kdn,kdn->kn", z, z)

    def moments(self, means: Array, r: Array, y: Array) -> tuple[Array, Array]:
        z, r = y - means[:, :, None], r[:, None, :]
        deviation = np.vecdot(z, r)
        z *= z
        return deviation, self.pool(np.vecdot(z, r))

    def outer(self, a: Array, b: Array) -> Array:
        return self.pool(a * b)

    def reduce(self, S: Array) -> Array:
        return self.pool(S.diagonal(axis1=1, axis2=2))

    def matrices(self, cov: Array, d: int) -> Array:
        return cov[:, :, None] * np.eye(d)

    def variances(self, cov: Array) -> Array:
        return cov

    def diagonal(self, variances: Array) -> Array:
        return self.pool(variances)

    def widest(self, W: Array, other: Array) -> Array:
        return (W**2 * other).max(axis=1)

    def gradient(self, cov: Array, deviation: Array, excess: Array) -> tuple[Array, Array]:
        # Σᵢ r (y − μ) / σ², and ½ (S − Nσ²) / σ⁴ from each of the columns that have this variance.
        columns = deviation.shape[1] / cov.shape[1]
        return deviation / cov, (excess / cov / cov * (columns / 2)).ravel()


class Spherical(Diagonal):
    """Each component has one variance, for all columns."""

    def form(self, k: int, d: int, n: float) -> Form | None:
        return LENGTH

    def pool(self, S: Array) -> Array:
        """Average over the columns, too."""
        return super().pool(S if S.shape[1] == 1 else S.sum(axis=1, keepdims=True) / S.shape[1])


class Isotropic(Spherical):
    """All components and columns share one variance."""

    shared = True

    def form(self, k: int, d: int, n: float) -> Form | None:
        # In k-means by hand, rounding must not break ties.
        return LENGTH if d > 2 or k > 4 else None


class Tied(Full):
    """All components share one covariance matrix, so the costly products are needed only once."""

    shared = True

    def form(self, k: int, d: int, n: float) -> Form | None:
        return PRODUCTS if d <= min(2 * k + 2, 8) or (d <= 12 and n * d * d <= KEPT) else None

    def distances(self, W: Array, means: Array, y: Array) -> Array:
        z, centres = W[0] @ (y - means[0, :, None]), (means - means[0]) @ W[0].T
        lengths = np.vecdot(centres, centres)
        if lengths.max() > SAFE * len(y):
            return SHAPES["isotropic"].distances(np.ones((1, 1)), centres, z)
        return (-2 * centres) @ z + np.einsum("dn,dn->n", z, z) + lengths[:, None]

    def moments(self, means: Array, r: Array, y: Array) -> tuple[Array, Array]:
        y, means = y - means[0, :, None], means - means[0]
        deviation = r @ y.T - r.sum(axis=1)[:, None] * means
        # The scatter of rows about their expected means, plus that of the means about these.
        w = r.sum(axis=0)
        q = r / np.maximum(w, TINY)
        within = (y - means.T @ q) * np.sqrt(w)
        between = (means.T[:, :, None] - means.T[:, None, :]) * np.sqrt(r @ q.T / 2)
        between = between.reshape(len(y), -1)
        return deviation, (within @ within.T + between @ between.T)[None]


SHAPES: dict[str, Shape] = {
    "full": Full(),
    "tied": Tied(),
    "diag": Diagonal(),
    "spherical": Spherical(),
    "isotropic": Isotropic(),
}
