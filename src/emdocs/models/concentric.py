"""Normal components about one mean, fitted by ECM (Meng and Rubin, 1993).

This is a model of precise readings mixed with wild ones. Its M-step has no closed form, but the
covariances given the mean have one, and so has the mean given the covariances.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from emdocs.engine import Array
from emdocs.families import Gaussian
from emdocs.families.gaussian import about_means
from emdocs.models.mixture import Mixture, Parameters, Statistics

MEAN_HELD = Mixture(Gaussian(fixed_means=True))


def moved(theta: Parameters, mean: Array) -> Parameters:
    """Return `theta` with every component centred on `mean`."""
    means = np.tile(mean, (len(theta.weights), 1))
    return theta._replace(components=replace(theta.components, means=means))


@dataclass(frozen=True)
class Concentric:
    """A Gaussian mixture whose components share their mean. Only its M-step is new.

    >>> from emdocs.engine import Rows, em
    >>> model = Concentric()
    >>> run = em(model, model.start(5, [1, 100]), [Rows.of([1, 2, 3, 1, 2, 3, 40])])
    >>> run.theta.components.means.round(1)
    array([[2.],
           [2.]])
    """

    posterior = MEAN_HELD.posterior
    statistics = MEAN_HELD.statistics
    expected_log_joint = MEAN_HELD.expected_log_joint
    entropy = MEAN_HELD.entropy

    def start(
        self, mean: ArrayLike, covariances: ArrayLike, weights: ArrayLike | None = None
    ) -> Parameters:
        """Make parameters from the mean, and one variance or matrix for each component."""
        k = len(np.atleast_1d(covariances))
        return MEAN_HELD.start([mean] * k, covariances, weights=weights)

    def maximize(self, theta: Parameters, stats: Statistics) -> Parameters:
        """Take two conditional steps, each of which maximises Q over some of the parameters."""
        # The weights and the covariances, given the mean.
        new = MEAN_HELD.maximize(theta, stats)
        # The mean, given those: μ′ = μ + (Σₖ Nₖ Σₖ⁻¹)⁻¹ Σₖ Σₖ⁻¹ Σᵢ r (y − μ)
        precisions = np.linalg.inv(new.components.matrices)
        pull = np.einsum("kab,kb->a", precisions, about_means(theta.components, *stats).deviation)
        shift = np.linalg.solve(np.einsum("k,kab->ab", stats.counts, precisions), pull)
        return moved(new, new.components.means[0] + shift)

    def pack(self, theta: Parameters) -> Array:
        """Return the free parameters: the mean, the weights but the last, the covariances."""
        return np.concatenate([theta.components.means[0], MEAN_HELD.pack(theta)])

    def unpack(self, x: Array, like: Parameters) -> Parameters:
        """Invert `pack`."""
        d = like.components.means.shape[1]
        return moved(MEAN_HELD.unpack(x[d:], like), x[:d])
