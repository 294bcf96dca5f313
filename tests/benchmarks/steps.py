"""Seconds per plain EM step: a whole call, preparation included, over its number of steps."""

import numpy as np
from sklearn.cluster import kmeans_plusplus

from .measure import blobs, row
from .peers import PEERS, ours, versions


def race(size, shape, steps, names):
    n, d, k = size
    y = blobs(n, d, k, apart=2 / d**0.25)
    means = 0.5 * kmeans_plusplus(y, k, random_state=0)[0] + 0.5 * y.mean(axis=0)
    programs = {"emdocs": ours} | {name: PEERS[name] for name in names if versions()[name]}
    # A shared machine has slow spells, so each program gets a second turn after the others.
    turns = [{name: f(y, means, shape, steps) for name, f in programs.items()} for _ in range(2)]
    done = {name: min(turn[name] for turn in turns) for name in programs}
    seconds, ell = done.pop("emdocs")
    times = {name: done[name][0] / steps if name in done else None for name in names}
    agree = all(np.isclose(theirs, ell, rtol=1e-6) for _, theirs in done.values())
    return row(size, seconds / steps, times, agree=agree, label=shape)


def full():
    sizes = [(20_000, 1, 2), (1_000_000, 1, 3), (200_000, 2, 5), (100_000, 3, 4), (100_000, 8, 8)]
    sizes += [(50_000, 12, 6), (50_000, 32, 10), (20_000, 48, 4), (20_000, 100, 5), (50_000, 4, 50)]
    sizes += [(30_000, 2, 2), (100_000, 8, 2), (40_000, 20, 3)]
    for size in sorted(sizes, key=lambda size: size[1]):
        yield race(size, "full", 20, PEERS)


def small():
    for size in (
        (100, 1, 2),
        (1_000, 1, 2),
        (300, 2, 2),
        (1_000, 4, 3),
        (1_000, 10, 3),
        (200, 30, 2),
    ):
        yield race(size, "full", 100, PEERS)


def shapes():
    for shape in "tied", "diag", "spherical":
        for size in (
            (1_000, 3, 3),
            (200_000, 3, 4),
            (50_000, 12, 6),
            (20_000, 48, 4),
            (20_000, 100, 5),
        ):
            yield race(size, shape, 100 if size[0] <= 1_000 else 20, ["scikit-learn"])
