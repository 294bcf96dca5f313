"""The Gaussian family."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from emdocs.engine import Array, Rows
from emdocs.errors import Degenerate, InputError
from emdocs.families.family import Family
from emdocs.families.natural import LOG_2PI, Form, Terms
from emdocs.families.shapes import SHAPES, Shape

COLUMNS_DIFFER = "The data have {d} columns, and the means have {expected}."


@dataclass(frozen=True, eq=False)
class Normals:
    """The parameters of k normal distributions. Making invalid ones raises `Degenerate`.

    Attributes:
        means: Shape (k, d).
        covariances: In the layout of `shape`; `matrices` gives them as (k, d, d).
        shape: The shape of the covariances.
        near: Whether rows are measured from the origin, which is quicker but must be safe.
    """

    means: Array
    covariances: Array
    shape: Shape = field(repr=False)
    near: bool = field(init=False, repr=False)
    _etas: dict[Form, Any] = field(init=False, repr=False)

    def __init__(self, means: Array, covariances: Array, shape: Shape) -> None:
        k, d = means.shape
        form = shape.form(k, d, 0)
        eta = form.eta(means, covariances) if form else None
        vars(self).update(
            means=means,
            covariances=covariances,
            shape=shape,
            near=eta is not None,
            _etas={form: eta},
        )
        if eta is None:
            _ = self.W  # Factoring checks the covariances.

    def form(self, n: int) -> Form | None:
        """Return the quickest safe form for a block of n rows, if there is one."""
        k, d = self.means.shape
        return self.shape.form(k, d, n) if self.near else None

    def eta(self, form: Form) -> Any:
        """Return these parameters as `form` needs them."""
        if form not in self._etas:
            self._etas[form] = form.eta(self.means, self.covariances)
        return self._etas[form]

    @cached_property
    def _factors(self) -> tuple[Array, Array]:
        return self.shape.factor(self.covariances, self.means.shape[1])

    @property
    def W(self) -> Array:
        """A factor of each precision, Σ⁻¹ = WᵀW."""
        return self._factors[0]

    @property
    def log_det(self) -> Array:
        """The logarithm of each covariance's determinant."""
        return self._factors[1]

    @property
    def centres(self) -> Array:
        """The points c that rows are measured from: the origin if it is near, or else the means."""
        return np.zeros(self.means.shape) if self.near else self.means

    @property
    def matrices(self) -> Array:
        """The covariance matrices, shape (k, d, d)."""
        k, d = self.means.shape
        return np.broadcast_to(self.shape.matrices(self.covariances, d), (k, d, d))

    @property
    def variances(self) -> Array:
        """The variance of each column in each component, shape (k, d)."""
        return np.broadcast_to(self.shape.variances(self.covariances), self.means.shape)


class Moments(NamedTuple):
    """Weighted sums about the `centres` c of the current parameters.

    Attributes:
        deviation: Σᵢ rₖᵢ (yᵢ − cₖ), shape (k, d).
        scatter: Σᵢ rₖᵢ (yᵢ − cₖ)(yᵢ − cₖ)ᵀ, in the layout of the covariances.
    """

    deviation: Array
    scatter: Array


def about_means(phi: Normals, counts: Array, stats: Moments) -> Moments:
    """Return the sums about the means of `phi`, from those about its centres."""
    offset = phi.means - phi.centres
    deviation = stats.deviation - counts[:, None] * offset
    cross = phi.shape.outer(stats.deviation, offset) + phi.shape.outer(offset, deviation)
    return Moments(deviation, stats.scatter - cross)


def cancelled(phi: Normals, stats: Moments) -> Array | float:
    """Return how much scatter the sums about the origin may have lost to rounding.

    A component that shrinks so far in one step is measured from its mean in the next, exactly.
    """
    return 1e-14 * phi.shape.diagonal(phi.shape.variances(stats.scatter)) if phi.near else 0


@dataclass(frozen=True, eq=False)
class Gaussian(Family):
    """Normal components.

    Attributes:
        covariance: `"full"`, `"tied"`, `"diag"`, `"spherical"` or `"isotropic"`.
        fixed_means: Keep the means at their starting values.
        fixed_covariances: Keep the covariances at their starting values.
        floor: With several components, a variance at or below this, one value or one per
            column, is a collapse.
    """

    covariance: str = "full"
    fixed_means: bool = False
    fixed_covariances: bool = False
    floor: Array | float = 0.0

    def __post_init__(self) -> None:
        if self.covariance not in SHAPES:
            raise InputError(
                "There is no covariance shape {value}. Choose from {choices}.",
                value=self.covariance,
                choices=", ".join(SHAPES),
            )

    @cached_property
    def shape(self) -> Shape:
        """The arithmetic of the covariance shape."""
        return SHAPES[self.covariance]

    def log_density(self, phi: Normals, rows: Rows) -> Array:
        d, n = rows.y.shape
        if d != phi.means.shape[1]:
            raise InputError(COLUMNS_DIFFER, d=d, expected=phi.means.shape[1])
        if form := phi.form(n):
            return form.log_density(phi.eta(form), rows)
        # −½ [(y − μ)ᵀ Σ⁻¹ (y − μ) + log det Σ + d log 2π]
        log_f = phi.shape.distances(phi.W, phi.means, rows.y)
        log_f += (phi.log_det + d * LOG_2PI)[:, None]
        log_f *= -0.5
        return log_f

    def statistics(self, phi: Normals, r: Array, rows: Rows) -> Moments:
        if form := phi.form(r.shape[1]):
            first, second = form.moments(r, rows)
            return Moments(first, phi.shape.pool(second))
        return Moments(*phi.shape.moments(phi.centres, r, rows.y))

    def maximize(self, phi: Normals, counts: Array, stats: Moments) -> Normals:
        # μ′ = c + Σ r (y − c) / N
        shift = stats.deviation / counts[:, None]
        means = phi.centres + shift
        # Σ′ = [S − N (μ′ − c)(μ′ − c)ᵀ] / N: the scatter, moved to the new mean.
        scatter = stats.scatter - self.shape.outer(stats.deviation, shift)
        if self.fixed_means:
            means, scatter = phi.means, about_means(phi, counts, stats).scatter
        if self.fixed_covariances:
            return Normals(means, phi.covariances, self.shape)
        try:
            return self.from_scatter(means, counts, scatter)
        except Degenerate:  # A collapse, unless it was only the subtraction that cancelled.
            return self.from_scatter(means, counts, scatter + cancelled(phi, stats))

    def from_scatter(self, means: Array, counts: Array, scatter: Array) -> Normals:
        """Turn the scatter about `means` into covariances. Raise `Degenerate` on a collapse."""
        shape = self.shape
        phi = Normals(means, scatter / shape.sizes(counts, scatter), shape)
        floor = self.floor if len(means) > 1 else 0
        if not phi.near:  # A spread near the last digit of its mean is rounding error.
            floor = floor + 1e-30 * means**2
        if np.count_nonzero(shape.variances(phi.covariances) <= floor):
            raise Degenerate("a component has collapsed onto one value")
        return phi

    def components(self, values: Any, covariances: ArrayLike = 1.0) -> Normals:
        """Make parameters from means, (k,) or (k, d), and covariances.

        Covariances are one variance for all, variances (k,) or (k, d), matrices (k, d, d), or for
        the full and tied shapes one symmetric matrix. What the shape has no place for is averaged.

        >>> Gaussian("tied").components([170, 180], 36.0)
        Normals(means=array([[170.],
               [180.]]), covariances=array([[[36.]]]))
        """
        means = np.array(values, dtype=float).reshape(len(values), -1)
        k, d = means.shape
        S = np.asarray(covariances, dtype=float)
        square = S.shape == (d, d) and self.covariance in ("full", "tied")
        if S.ndim < 3 and not (square and np.allclose(S, S.T, atol=0)):
            S = np.atleast_2d(S.T).T[:, :, None] * np.eye(d)
        pooled = self.shape.reduce(np.broadcast_to(S, (k, d, d)))
        return Normals(means, pooled / self.shape.sizes(np.ones(k), pooled), self.shape)

    def estimate(self, r: Array, rows: Rows) -> Normals:
        counts, shape = r.sum(axis=1), self.shape
        if isinstance(form := shape.form(len(r), *rows.y.shape), Terms):
            first, second = form.moments(r, rows)
            means, second = first / counts[:, None], shape.pool(second)
            with suppress(Degenerate):
                phi = self.from_scatter(means, counts, second - shape.outer(first, means))
                if phi.near:  # So little has cancelled.
                    return phi
        means = r @ rows.y.T / counts[:, None]
        parts = [slice(i, i + 1024) for i in range(0, len(rows), 1024)]  # To bound the memory.
        scatter: Any = sum(self.shape.moments(means, r[:, s], rows.y[:, s])[1] for s in parts)
        return self.from_scatter(means, counts, scatter)

    def _free(self, of_means: Any, of_covariances: Array) -> Array:
        means: Any = [] if self.fixed_means else of_means.ravel()
        return np.concatenate([means, [] if self.fixed_covariances else of_covariances])

    def pack(self, phi: Normals) -> Array:
        return self._free(phi.means, self.shape.pack(phi.covariances))

    def unpack(self, x: Array, like: Normals) -> Normals:
        means, covariances = like.means, like.covariances
        if not self.fixed_means:
            means, x = x[: means.size].reshape(means.shape), x[means.size :]
        if not self.fixed_covariances:
            covariances = self.shape.unpack(x, covariances)
        return Normals(means, covariances, self.shape)

    def take(self, phi: Normals, order: Any) -> Normals:
        covariances = phi.covariances if self.shape.shared else phi.covariances[order]
        return Normals(phi.means[order], covariances, self.shape)

    def score(self, phi: Normals, counts: Array, stats: Moments) -> Array:
        deviation, scatter = about_means(phi, counts, stats)
        excess = scatter - self.shape.sizes(counts, scatter) * phi.covariances
        return self._free(*self.shape.gradient(phi.covariances, deviation, excess))

    def room(self, phi: Normals) -> Array:
        # Each column's standard deviation given the others: small where they are correlated.
        sd = np.linalg.inv(phi.matrices).diagonal(axis1=1, axis2=2) ** -0.5
        return self._free(sd, self.shape.pack(self.shape.outer(sd, sd)))

    def invalid(self, rows: Rows) -> Sequence[tuple[Any, str]]:
        return []  # `IncompleteMixture` handles empty cells.

    def sample(self, phi: Normals, z: Any, rng: np.random.Generator, trials: Any = None) -> Array:
        y = rng.standard_normal((len(z), phi.means.shape[1]))
        for j, L in enumerate(np.linalg.cholesky(phi.matrices)):
            y[z == j] = phi.means[j] + y[z == j] @ L.T
        return y
