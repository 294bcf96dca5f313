"""Moves among many components. Each concerns few of them, so it is tried on only their rows."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from emdocs.engine import Array, Rows
from emdocs.fitting.moves import Memory, Move
from emdocs.fitting.starts import MANY

CROWD = 0.003  # A component is left out of a local move if the changed ones hold less of it.

Trial = Callable[[Array, Array, Rows], Array | None]


def move_locally(
    q: Array, rows: Rows, ranked: Iterable[Move], trial: Trial, memory: Memory
) -> Array | None:
    """Return the memberships q after all the moves that succeed, or None if none does.

    `trial(before, after, rows)` returns where a move leads on some rows, if that is higher.
    """
    shared = q @ rows.weigh(q).T
    crowds = shared > CROWD * shared.sum(axis=0)  # Whether i holds a fair share of the rows of j.
    new, taken = q.copy(), np.zeros(len(q), bool)
    for move in ranked:
        near: Any = crowds[move.changed].any(axis=0)
        near[move.changed] = False
        others = np.flatnonzero(near).tolist()
        group = [*move.changed, *others]
        if len(group) >= MANY or taken[group].any() or tuple(group) in memory.failures:
            continue
        share = q[group].sum(axis=0)
        index = np.flatnonzero(share > 1e-3)
        cells, share = np.ix_(np.array(group), index), share[index]
        moved = np.vstack([move.q[:, index], q[cells][len(move.q) :]])
        better = trial(q[cells] / share, moved / share, rows.take(index).weighted(share))
        if better is None:
            memory.failures.add(tuple(group))
        else:
            new[cells], taken[group] = better * share, True
    return new if taken.any() else None
