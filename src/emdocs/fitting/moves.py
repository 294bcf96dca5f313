"""Split and merge (after Ueda, Nakano, Ghahramani and Hinton, 2000): ways out of a local maximum.

A poor maximum has too many components in one place and too few in another. A move merges two
and splits one. There are about k³ moves, so they are ranked by a cheap estimate of their gain.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from emdocs.engine import Array, Rows
from emdocs.errors import Degenerate
from emdocs.families.family import TINY
from emdocs.fitting.cuts import cuts
from emdocs.fitting.proper import without
from emdocs.fitting.race import FEW
from emdocs.fitting.starts import MANY
from emdocs.fitting.task import Task
from emdocs.models.mixture import Parameters, soft

MISFITS = 0.1  # The share of rows that start a component for whatever fits nowhere.


class Split(NamedTuple):
    """A group of rows, the ways to cut it, and what each is estimated to gain."""

    rows: Any
    shares: Array
    gains: Array


class Move(NamedTuple):
    """The components that a move changes, and their new memberships."""

    changed: list[int]
    q: Array

    def applied(self, q: Array) -> Array:
        """Return all the memberships after the move."""
        new = q.copy()
        new[self.changed] = self.q
        return new


class Memory:
    """What earlier moves found out about groups of components, while those keep their rows."""

    def __init__(self) -> None:
        self.splits: dict[tuple[int, ...], Split] = {}
        self.failures: set[tuple[int, ...]] = set()
        self._q: list[Array] = []

    def update(self, q: Array) -> None:
        """Forget each group that has changed by the time the memberships are q."""
        self._q = self._q or [np.zeros(1)] * len(q)
        changed = {j for j, old in enumerate(self._q) if abs(q[j] - old).sum() >= FEW * old.sum()}
        for j in changed:
            self._q[j] = q[j].astype(np.float32)
        self.splits = {g: split for g, split in self.splits.items() if changed.isdisjoint(g)}
        self.failures = {group for group in self.failures if changed.isdisjoint(group)}


def neighbours(q: Array, x: Rows) -> list[tuple[int, ...]]:
    """Pair each component with the one that it overlaps most or, failing that, the nearest."""
    unit = q / (np.linalg.norm(q, axis=1, keepdims=True) + TINY)
    r = x.weigh(q)
    centres = r @ x.y.T / (r.sum(axis=1, keepdims=True) + TINY)
    closeness = unit @ unit.T - 1e-9 * np.array([((c - centres) ** 2).sum(1) for c in centres])
    np.fill_diagonal(closeness, -np.inf)
    return sorted({tuple(sorted([i, int(j)])) for i, j in enumerate(closeness.argmax(axis=1))})


def appraise(task: Task, rows: Rows, members: Array, rng: np.random.Generator) -> Split:
    """Estimate the gain of cutting the union of `members`: each new way, and last as it is now."""
    whole = members.sum(axis=0)
    index = np.flatnonzero(whole >= 1e-3 * whole.max())
    some, whole = rows.take(index), whole[index] + TINY
    r = some.weigh(whole)
    points = task.points(rows).y.take(index, axis=1)
    shares = np.vstack([cuts(points, r, rng), members[0, index] / whole])
    shares = shares[: 3 + len(members)]
    try:
        scores = task.trial_fits(
            whole * np.vstack([shares, 1 - shares, np.ones(len(r))]) + TINY, some
        )
    except Degenerate:
        return Split(index, shares, np.zeros(len(shares)))
    halves = np.logaddexp(*scores[:-1].reshape(2, *shares.shape))
    return Split(index, shares, (halves - scores[-1]) @ r)


def reseated(task: Task, rows: Rows, theta: Parameters, j: int, rng: np.random.Generator) -> Array:
    """Dissolve component j among the others, and give it half of a large one."""
    new = np.insert(task.posterior(without(task.model, theta, j), rows)[0], j, 0, axis=0)
    sizes = rows.weigh(new).sum(axis=1) ** 3
    large = rng.choice(len(new), p=sizes / sizes.sum())
    new[j] = new[large] * cuts(task.points(rows).y, rows.weigh(new[large]), rng)[0]
    new[large] -= new[j]
    return new


def moves(
    task: Task, rows: Rows, q: Array, log_p: Array, rng: np.random.Generator, memory: Memory
) -> Iterator[Move]:
    """Yield the moves from memberships q, shape (k, n), the most promising first."""
    pairs = neighbours(q, task.points(rows))
    singles = [(j,) for j in range(len(q)) if any(j not in pair for pair in pairs)]
    memory.update(q)
    # Fresh random cuts help normal components out of more maxima. They do not help k-means.
    splits = {} if task.model.assign is soft else memory.splits
    for group in singles + pairs:
        if group not in splits:
            splits[group] = appraise(task, rows, q[list(group)], rng)
    options = [
        (pair, group)
        for pair in pairs
        for group in [*(single for single in singles if single[0] not in pair), pair]
    ]
    if len(q) < MANY:
        ranked = sorted(
            (splits[pair].gains[-1] - splits[group].gains[cut], pair, group, cut)
            for pair, group in options
            for cut in range(4)
        )
    else:  # Spread the tries: only halve, and cut a pair anew only if that promises a gain.
        best = {group: float(split.gains[:4].max()) for group, split in splits.items()}
        costs = (float(splits[pair].gains[-1]) - best[group] for pair, group in options)
        ranked = sorted(
            (cost, pair, group, 0)
            for cost, (pair, group) in zip(costs, options, strict=True)
            if cost < 0 or group != pair
        )

    def move(pair: tuple[int, ...], source: list[int], index: Any, share: Any) -> Move:
        # Merging frees a component, which then takes a share of some rows from the source.
        changed = [pair[1], pair[0], *(j for j in source if j not in pair)]
        new, places = q[changed], [changed.index(j) for j in source]
        new[1] += new[0]
        new[0] = 0
        cells = np.ix_(places, index)
        taken = new[cells] * share
        new[cells] -= taken
        new[0, index] = taken.sum(axis=0)
        return Move(changed, new)

    regular = (
        move(pair, [group[0]], splits[group].rows, splits[group].shares[cut])
        for _, pair, group, cut in ranked
    )
    yield from islice(regular, 2)
    misfits = log_p.argsort()[: int(MISFITS * len(rows)) + 1]
    yield move(ranked[0][1], list(range(len(q))), misfits, 0.99)
    yield from regular
