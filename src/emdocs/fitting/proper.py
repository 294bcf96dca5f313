"""When a Gaussian fit is proper.

A Gaussian mixture's likelihood has no upper bound, so the answer is the highest *proper* maximum.
A run is discarded if a component has

- **collapsed**: its covariance is singular (with empty cells, to nine digits), or a column that is
  rounded to steps of h has a variance of at most h²/2π in it, so that it gives one recorded value
  a probability above 1; or
- become a **sliver**: it has fewer than 10(d + 1) rows, in some direction its standard deviation
  is under a tenth of the pooled one, and without it the log-likelihood falls by less than
  ν log n, for its ν parameters. Rows that happen to line up can gain about that much.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from emdocs.engine import Array, Rows, State, e_step
from emdocs.engine.protocol import Map
from emdocs.fitting.sample import weights_of
from emdocs.models.mixture import Mixture, Parameters

FEW = 10
THIN = 0.1


def rounding_floor(rows: Rows) -> Array:
    """Return h²/2π for each column, where h is the least gap between two of its values."""
    y = np.sort(rows.y, axis=1)
    gaps = y[:, 1:] - y[:, :-1]
    # Gaps near the last digit are arithmetic (0.1 + 0.2 against 0.3), not measurement.
    h = np.where(gaps > 1e-13, gaps, np.inf).min(axis=1, initial=np.inf)
    return np.where(np.isfinite(h), h, 0) ** 2 / (2 * np.pi)


def thinness(theta: Parameters) -> Array:
    """Return how many times each component's variance goes into the pooled one, at most."""
    phi = theta.components
    pooled = theta.weights @ phi.covariances.reshape(len(theta.weights), -1)
    return phi.shape.widest(phi.W, pooled.reshape(phi.covariances[:1].shape))


def without(model: Mixture, theta: Parameters, j: int) -> Parameters:
    """Return the mixture of all components but j."""
    others = np.delete(np.arange(len(theta.weights)), j)
    weights = theta.weights[others]
    return Parameters(weights / weights.sum(), model.family.take(theta.components, others))


def find_sliver(model: Mixture, state: State, blocks: Sequence[Rows], map: Map) -> int | None:
    """Return a component that is small, thin and of little use, if there is one."""
    theta, counts = state.theta, state.stats.counts
    phi = theta.components
    k, d = phi.means.shape
    small = counts < FEW * (d + 1)
    if k == 1 or phi.shape.shared or not small.any():
        return None
    for j in np.flatnonzero(small & (thinness(theta) > THIN**-2)):
        rest = e_step(model, without(model, theta, int(j)), blocks, map).log_likelihood
        free = 1 + len(model.family.pack(phi)) / k
        if state.log_likelihood - rest < free * np.log(counts.sum()):
            return int(j)
    return None


class Heap(NamedTuple):
    """A value that many rows share."""

    column: int
    value: float
    rows: float
    is_spike: bool


def heap_under(mean: Array, variances: Array, floor: Array, rows: Rows) -> Heap:
    """Return the value that a collapsing component sits on.

    It is a *spike* if a tenth of the rows have it, and ten times as many as have either of the
    next values that rounding allows, or if the column has only two values. No density describes
    such data.
    """
    j = int((variances / (floor + 1e-6)).argmin())
    y, w = rows.y[j], weights_of(rows)
    value = y[np.nanargmin(abs(y - mean[j]))]
    h = np.sqrt(2 * np.pi * floor[j])
    if abs(value - mean[j]) > max(h, 1):  # An outlier that the sample does not have.
        return Heap(j, float(mean[j]), 1.0, False)
    below, at, above = (w[abs(y - value - step * h) <= h / 2].sum() for step in (-1, 0, 1))
    two_valued = np.nanmax(y) - np.nanmin(y) < 1.5 * h
    stands_out = at >= max(rows.n / 10, 10 * max(below, above, 0.5))
    return Heap(j, float(value), float(at), bool(two_valued or stands_out))


def _r_factor(rows: Rows) -> Any:
    """Return R of the complete rows' centred columns, Y = QR, if there are enough such rows."""
    y = rows.y[:, ~np.isnan(rows.y).any(axis=0)]
    return np.linalg.qr(y.T - y.mean(axis=1), mode="r") if y.shape[1] > len(y) else None


def dependence(rows: Rows, within: float = 1e-6) -> tuple[int, Any] | None:
    """Return a column that earlier ones determine to `within` this share, and which those are."""
    if (R := rows.once(_r_factor)) is None:
        return None
    dependent = np.flatnonzero(abs(R.diagonal()) < within * np.linalg.norm(R, axis=0))
    if not len(dependent):
        return None
    j = int(dependent[0])
    return j, np.flatnonzero(abs(np.linalg.lstsq(R[:j, :j], R[:j, j])[0]) > 10 * within)
