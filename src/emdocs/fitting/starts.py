"""Varied starts, each given as memberships of the rows, from which any family can be fitted."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from emdocs.engine import Array, Rows, em
from emdocs.families import Normals
from emdocs.families.shapes import SHAPES
from emdocs.fitting.cuts import longest_axis
from emdocs.fitting.sample import weights_of
from emdocs.models.mixture import Parameters, k_means

MANY = 16  # Among so many components, a start that is not carefully spread seldom wins.


def kmeans_plus_plus(x: Rows, k: int, rng: np.random.Generator, tries: int = 1) -> Array:
    """Pick k rows as centres, shape (k, d), each likelier the farther it is from those before.

    Of several `tries` for each centre, the one that lowers the inertia most is kept
    (Arthur and Vassilvitskii, 2007).
    """
    w = weights_of(x)
    nearest = np.full(len(x), np.inf)
    chosen = []
    for j, u in enumerate(rng.random((k, tries))):
        ends = np.cumsum(w * nearest if j else w)
        picks = np.searchsorted(ends, (u if j else u[:1]) * ends[-1])
        gaps = x.y - x.y.T[picks, :, None]
        distances = np.minimum(nearest, np.einsum("kdn,kdn->kn", gaps, gaps))
        best = (distances @ w).argmin()
        chosen.append(picks[best])
        nearest = distances[best]
    return x.y.T[chosen]


def cells(x: Rows, centres: Array, steps: int = 0) -> Array:
    """Give each row to the nearest centre, after so many steps of k-means."""
    model, k = k_means(), len(centres)
    theta = Parameters(np.full(k, 1 / k), Normals(centres, np.ones((1, 1)), SHAPES["isotropic"]))
    if steps:
        theta = em(model, theta, [x], max_steps=steps).theta
    return model.posterior(theta, x)[0]


def clusters(x: Rows, k: int, rng: np.random.Generator) -> Array:
    """Partition by k-means from carefully spread centres."""
    return cells(x, kmeans_plus_plus(x, k, rng, tries=2 + int(np.log(k))), steps=2)


def spread(x: Rows, k: int, rng: np.random.Generator) -> Array:
    """Partition about roughly spread centres, which often find small outlying groups."""
    return cells(x, kmeans_plus_plus(x, k, rng))


def blind(x: Rows, k: int, rng: np.random.Generator) -> Array:
    """Partition about rows picked at random, which fall where the data are dense."""
    return cells(x, x.y.T[rng.choice(len(x), k, replace=False, p=weights_of(x) / x.n)])


def slices(x: Rows, k: int, rng: np.random.Generator) -> Array:
    """Cut the rows into k equal shares along their longest axis, or along one near it."""
    w = weights_of(x)
    order = longest_axis(x.y, w, x.y[:, rng.integers(len(x))] @ x.y).argsort(kind="stable")
    middle = np.empty(len(x))
    middle[order] = np.cumsum(w[order]) - w[order] / 2
    return (np.arange(k)[:, None] == np.floor(k * middle / x.n)).astype(float)


def views(x: Rows) -> list[Rows]:
    """Return the rows as given, half whitened and whitened: groups may stand out in any one."""
    if not 1 < len(x.y) <= 200:
        return [x]
    values, vectors = np.linalg.eigh(x.weigh(x.y) @ x.y.T)
    values = np.maximum(values / (values[-1] or 1), 1e-12)
    return [x, *(Rows((vectors * values**-power).T @ x.y, x.weights) for power in (0.25, 0.5))]


def partitions(spaces: list[Rows], k: int, rng: np.random.Generator) -> Iterator[Array]:
    """Yield memberships (k, n) without end, going round the views and the kinds of start."""
    kinds = [clusters] * 3 + [slices, spread, blind, clusters] + [blind, spread] * 2
    if k >= MANY:  # The others are the fallback for long tails, where clusters get single rows.
        kinds = [clusters] * 6 + [slices, blind] * 9
    for kind, x in zip(cycle(kinds), cycle(spaces)):
        yield kind(x, k, rng)
