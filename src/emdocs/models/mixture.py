"""Finite mixtures of any family, with soft or hard assignment."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from emdocs.engine import Array, Rows
from emdocs.errors import Degenerate, InputError
from emdocs.families import Family, Gaussian
from emdocs.families.family import safe_log
from emdocs.families.quick import exp_in_place


class Parameters(NamedTuple):
    """θ = (π, φ).

    Attributes:
        weights: The mixing weights π, shape (k,).
        components: The family's parameters φ, for all k components.
    """

    weights: Array
    components: Any


class Statistics(NamedTuple):
    """What the M-step needs from the data.

    Attributes:
        counts: The expected number of rows in each component, shape (k,).
        components: The family's statistics.
    """

    counts: Array
    components: Any


def soft(log_joint: Array) -> tuple[Array, Array]:
    """Apply Bayes' rule to log p(yᵢ, k): return the posteriors (k, n) and each log p(yᵢ)."""
    # Any shift near the top keeps exp in range. The top itself is slower: exp(0) is a special case.
    shift = log_joint.max(axis=0) - 1
    q = exp_in_place(log_joint - shift)
    total = q.sum(axis=0)
    q /= total
    return q, np.log(total) + shift


def hard(log_joint: Array) -> tuple[Array, Array]:
    """Give each row wholly to its likeliest component: return that q and maxₖ log p(yᵢ, k)."""
    top = log_joint.max(axis=0)
    q = log_joint == top
    if np.count_nonzero(q) > len(top):  # A tie goes to the first.
        q &= q.cumsum(axis=0) == 1
    return q.astype(float), top


@dataclass(frozen=True)
class Mixture:
    """Each row comes from one of k components, and nobody says which.

    Attributes:
        family: The distribution of a component.
        fixed_weights: Keep the mixing weights at their starting values.
        assign: `soft` for EM. With `hard`, the loop climbs the classification log-likelihood.

    >>> from emdocs.engine import em
    >>> from emdocs.families import Binomial
    >>> coins = Mixture(Binomial(), fixed_weights=True)
    >>> run = em(coins, coins.start([0.3, 0.6]), [Rows.of([5, 9, 8, 4, 7], trials=10)])
    >>> run.theta.components.ravel().round(4), run.reason
    (array([0.5196, 0.7968]), 'converged')
    """

    family: Family
    fixed_weights: bool = False
    assign: Callable[[Array], tuple[Array, Array]] = soft

    def start(self, *components: Any, weights: ArrayLike | None = None) -> Parameters:
        """Make parameters from what `family.components` takes. Weights are equal by default."""
        k = len(components[0])
        pi = np.ones(k) / max(k, 1) if weights is None else np.array(weights, dtype=float)
        if pi.shape != (k,) or not ((pi > 0).all() and abs(pi.sum() - 1) < 1e-6):
            raise InputError("The weights must be {k} positive numbers that add up to 1.", k=k)
        try:
            phi = self.family.components(*components)
            if not np.isfinite(self.family.pack(phi)).all():
                raise Degenerate("a value is not finite")
        except (Degenerate, ValueError) as error:
            raise InputError("These are not valid parameters: {why}.", why=error) from None
        return Parameters(pi, phi)

    def log_joint(self, theta: Parameters, rows: Rows) -> Array:
        """Return log p(yᵢ, zᵢ = k | θ) = log πₖ + log f(yᵢ | φₖ), shape (k, n)."""
        log_joint = self.family.log_density(theta.components, rows)
        log_joint += np.log(theta.weights)[:, None]
        return log_joint

    def posterior(self, theta: Parameters, rows: Rows) -> tuple[Array, float]:
        """Return the responsibilities, shape (k, n), and the log-likelihood."""
        q, log_p = self.assign(self.log_joint(theta, rows))
        return q, rows.total(log_p)

    def statistics(self, theta: Parameters, q: Array, rows: Rows) -> Statistics:
        """Count each row in each component, in proportion to its responsibility."""
        r = rows.weigh(q)
        return Statistics(r.sum(axis=1), self.family.statistics(theta.components, r, rows))

    def maximize(self, theta: Parameters, stats: Statistics) -> Parameters:
        """Return the shares of the counts, and each component's weighted fit."""
        counts, each = stats.counts, stats.counts.tolist()  # Python is quicker for so few.
        if not min(each) > 1e-100:
            raise Degenerate("a component has no rows")
        weights = theta.weights if self.fixed_weights else counts / sum(each)
        return Parameters(weights, self.family.maximize(theta.components, counts, stats.components))

    def expected_log_joint(self, theta: Parameters, q: Array, rows: Rows) -> float:
        """Return Σᵢ Σₖ qₖᵢ log p(yᵢ, k | θ)."""
        return rows.total((q * self.log_joint(theta, rows)).sum(axis=0))

    def entropy(self, q: Array, rows: Rows) -> float:
        """Return −Σᵢ Σₖ qₖᵢ log qₖᵢ."""
        return -rows.total((q * safe_log(q)).sum(axis=0))

    def _free(self, of_weights: Array, of_components: Array) -> Array:
        return np.concatenate([[] if self.fixed_weights else of_weights[:-1], of_components])

    def pack(self, theta: Parameters) -> Array:
        """Return the free parameters: all weights but the last, then the family's."""
        return self._free(theta.weights, self.family.pack(theta.components))

    def unpack(self, x: Array, like: Parameters) -> Parameters:
        """Invert `pack`, taking what is fixed from `like`."""
        weights = like.weights
        if not self.fixed_weights:
            free, x = x[: len(weights) - 1], x[len(weights) - 1 :]
            weights = np.concatenate([free, [1 - free.sum()]])
            if not weights.min() > 0:
                raise Degenerate("a weight is not positive")
        return Parameters(weights, self.family.unpack(x, like.components))

    def score(self, theta: Parameters, stats: Statistics) -> Array:
        """Return the gradient of the log-likelihood in the order of `pack`, from θ's statistics.

        By Fisher's identity it is the gradient of Q(· | θ) at θ.
        """
        ratio = stats.counts / theta.weights  # The last weight falls as any other rises.
        of_components = self.family.score(theta.components, stats.counts, stats.components)
        return self._free(ratio - ratio[-1], of_components)

    def room(self, theta: Parameters) -> Array:
        """Return how far each free parameter can move before the density changes much."""
        of_weights = np.minimum(theta.weights, theta.weights[-1])
        return self._free(of_weights, self.family.room(theta.components))


def k_means() -> Mixture:
    """Return k-means as EM: equal weights, one fixed spherical variance, and hard assignment."""
    return Mixture(Gaussian("isotropic", fixed_covariances=True), fixed_weights=True, assign=hard)
