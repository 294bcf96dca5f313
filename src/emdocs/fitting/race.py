"""When to give up on one of many runs: it has arrived, cannot win, or only follows the leader."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from emdocs.engine import Array, Reason, Rows, Run, State
from emdocs.engine.patience import FAST
from emdocs.fitting.sample import weights_of
from emdocs.models.mixture import soft

STEPS = 30  # At most, in one run.
PACE = 6  # A run is hopeless if so many more steps like its last would leave it behind.
PLAIN = 12  # An accelerated step may gain so many times what a slow plain one does.
SAME = 0.03  # Runs that end this close in log-likelihood count as one.
BELOW = 1.0  # So does a run this far below another, if their components have the same sizes.
FEW = 0.03  # Components that differ in this share of their rows count as the same.


def height(run: Run | None) -> float:
    """Return the objective at which a run ended; no run is lower than any."""
    return run.last.objective if run else -np.inf


def alike(q: Array, other: Array, rows: Rows) -> bool:
    """Tell whether two sets of memberships, in any order, are so near that they will end alike."""
    w, matches = weights_of(rows), (rows.weigh(q) @ other.T).argmax(axis=1)
    pairs = zip(q, matches, strict=True)
    return all(abs(ours - other[j]) @ w < FEW * (ours @ w) for ours, j in pairs)


def follows(model: Any, state: State, leader: Run | None) -> bool:
    """Tell whether a run is arriving where the leader is. Under k-means, only the end can tell."""
    if not (leader and 0 <= height(leader) - state.objective < BELOW and model.assign is soft):
        return False
    ours, theirs = (sorted(each.stats.counts.tolist()) for each in (state, leader.last))
    return all(abs(a - b) < FEW * b for a, b in zip(ours, theirs, strict=True))


@dataclass(frozen=True)
class Race:
    """A rough stopping rule. A run has arrived when a step gains less than `rough`."""

    leader: Run | None
    rough: float

    def __call__(self, model: Any, recent: Sequence[State]) -> Reason | None:
        now, top = recent[-1].objective, height(self.leader)
        gain = now - recent[-2].objective
        plain = recent[-1].evaluations - recent[-2].evaluations == 1
        fading = len(recent) > 2 and gain < FAST * (recent[-2].objective - recent[-3].objective)
        gain *= PLAIN if plain and not fading else 1
        arrived = gain < self.rough or (abs(now - top) < SAME and gain < 10 * SAME)
        hopeless = len(recent) > 2 and now + PACE * gain < top
        done = arrived or hopeless or follows(model, recent[-1], self.leader)
        return "converged" if done else None
