"""Ways to cut one component in two."""

import numpy as np
from numpy.typing import NDArray

from emdocs.engine import Array
from emdocs.families.family import TINY

MOST_AXES = 16
BINS = 32  # Over eight standard deviations.


def longest_axis(e: Array, r: Array, along: Array) -> Array:
    """Turn the projections `along` of centred rows e towards their principal axis."""
    for _ in range(3 if len(e) > 1 else 0):  # The power method.
        axis = e @ (r * along)
        along = axis / (np.linalg.norm(axis) + TINY) @ e
    return along


def clearest_gap(z: Array, r: Array) -> NDArray[np.bool_]:
    """Return one side of the cut, over the centred axes z, that two normals describe best."""
    sd = np.sqrt(z**2 @ r / r.sum())[:, None] + 1e-100
    bins = np.clip(BINS * (z / (8 * sd) + 0.5), 0, BINS - 1).astype(np.intp)
    flat = (bins + BINS * np.arange(len(z))[:, None]).ravel()
    mass = np.bincount(flat, np.tile(r, len(z)), BINS * len(z)).reshape(-1, BINS)
    sums = np.cumsum(mass * np.arange(BINS) ** np.arange(3)[:, None, None], axis=2)
    N, first, second = np.stack([sums, sums[:, :, -1:] - sums], axis=1) + 1e-9
    # A bin's own width and one row of the whole keep a side's variance from vanishing.
    variance = np.maximum(second / N - (first / N) ** 2, 0) + 1 / 12 + (BINS / 8) ** 2 / (N + 1)
    fit = (N * np.log(N / np.sqrt(variance))).sum(axis=0)
    axis, cut = np.unravel_index(np.where(N.min(axis=0) > 1.5, fit, -np.inf).argmax(), fit.shape)
    side = bins[axis] <= cut
    return side == side[0]  # The same side, whichever way the axis points.


def cuts(y: Array, r: Array, rng: np.random.Generator) -> Array:
    """Return, for each of four cuts, the share of each row that goes to one part, shape (4, n).

    Args:
        y: The component's rows, shape (d, n).
        r: How much each counts in it.
        rng: Places the last cut.
    """
    N = r.sum()
    e = y - (y @ r / N)[:, None]
    distances = np.einsum("dn,dn->n", e, e)
    along = longest_axis(e, r, e[:, (r * distances).argmax()] @ e)
    ends = np.cumsum(r * distances)
    seed = e[:, np.searchsorted(ends, rng.random() * ends[-1])]
    sides = [
        along > 0,  # Two halves.
        clearest_gap(np.vstack([along, e[:MOST_AXES]]), r),
        distances < r @ distances / N / 2,  # A core and a halo.
        seed @ e > 0.7 * (seed @ seed),  # A patch about one row, likelier an outlying one.
    ]
    # One row's worth of the whole in each part keeps it from collapsing at once.
    return (N * np.array(sides) + 1) / (N + 2)
