"""Look for the highest proper maximum, with as much effort as the data call for.

A round runs from several starts, then tries split-and-merge moves from its best run. If the starts
agree and no move helps, one round is enough. Otherwise rounds go on until two end at the same top.
Many components have so many maxima that starts never agree. There the effort goes into moves, each
tried on only the rows that it concerns.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from emdocs.engine import Array, Rows, Run, em
from emdocs.engine.protocol import Map
from emdocs.errors import Degenerate
from emdocs.fitting.local import move_locally
from emdocs.fitting.moves import Memory, Move, moves, reseated
from emdocs.fitting.race import SAME, STEPS, Race, alike, follows, height
from emdocs.fitting.starts import MANY, partitions
from emdocs.fitting.task import Task
from emdocs.models.mixture import soft

AGREE = 0.6  # If this share of the first round's starts reach its top, it is the only round.
NEAR = 0.2  # A run is near the leader within this much per parameter.


class Effort(NamedTuple):
    """How hard to search.

    Attributes:
        rounds: At most so many; eight while none has found a proper fit.
        starts: In a round.
        moves: At most so many must fail for a round to end.
        worth: The least gain of a move that is followed up.
        rough: A run has arrived when a step gains less.
        reseat: Whether a run of many components is mended if one collapses. That takes memory.
    """

    rounds: int = 4
    starts: int = 6
    moves: int = 8
    worth: float = SAME
    rough: float = 0.01
    reseat: bool = True


THOROUGH = Effort()
HASTY = Effort(rounds=1, worth=3)  # For a k that may not be the one.
GLANCE = Effort(rounds=1, starts=3, moves=3, worth=10, rough=0.3)  # For one that is surely not.
WIDE = Effort(rounds=2, starts=3, moves=3, worth=2, rough=0.1)  # For `MANY` components.
LOCAL = Effort(rough=0.05)  # For one move among those.


def key(q: Array) -> bytes:
    """Return a name that memberships share with their relabellings, and with little else."""
    return np.sort(q @ np.sqrt(np.arange(q.shape[1]))).round().tobytes()


@dataclass
class Search:
    """The search for one k on some rows.

    Attributes:
        climb: Runs the loop: `climb(theta, rows, **options)`.
        found: The proper runs so far. A run that only followed another is listed as that one.
        discarded: The runs that collapsed or were spurious.
    """

    task: Task
    rows: Rows
    k: int
    rng: np.random.Generator
    climb: Callable[..., Run]
    effort: Effort = THOROUGH
    found: list[Run] = field(default_factory=list)
    discarded: list[Run] = field(default_factory=list)
    _tried: dict[bytes, Run | None] = field(default_factory=dict)
    _posterior: Any = (None, None)
    _reseatings: int = 0

    def posterior(self, run: Run) -> tuple[Array, Array]:
        """Return `Task.posterior` at the end of a run. Mostly it is the same run, the leader."""
        if self._posterior[0] is not run:
            self._posterior = run, self.task.posterior(run.theta, self.rows)
        return self._posterior[1]

    def proper(
        self,
        run: Run,
        again: Callable[[Any], Run] | None = None,
        blocks: Sequence[Rows] | None = None,
        map: Map = map,
    ) -> Run | None:
        """Return the run if it is proper. If not, reseat the culprit and climb `again`, if given.

        Among many components, one or another collapses in most runs, while the rest are sound.
        """
        blocks = blocks or self.task.blocks(self.rows, self.k)
        while (culprit := self.task.culprit(run, blocks, map)) is not None:
            self.discarded.append(run)
            if not again or self._reseatings == 2 * self.k:
                return None
            self._reseatings += 1
            q = reseated(self.task, self.rows, run.theta, culprit, self.rng)
            try:
                run = again(self.task.start(q, self.rows))
            except Degenerate:
                return None
        return run

    def race(self, theta: Any, leader: Run | None) -> Run | None:
        """Climb from theta while that may beat `leader`. Return the run if it is proper."""
        stop = Race(leader, self.effort.rough)
        climb = partial(self.climb, rows=self.rows, stop=stop, max_steps=STEPS)
        run = climb(theta)
        if run.reason != "degenerate" and follows(self.task.model, run.last, leader):
            end = leader
        else:
            ahead = height(run) > height(leader) + self.effort.worth and self._reseatings < self.k
            mend = self.effort.reseat and self.k >= MANY and (ahead or not leader)
            end = self.proper(run, climb if mend else None)
        self.found += [end] if end else []
        return end

    def attempt(self, q: Array, leader: Run | None, gently: bool = False) -> Run | None:
        """Race from the parameters that fit the memberships q, unless that has been done."""
        name = key(q) + bytes(gently)
        if name not in self._tried:
            try:
                q = self.task.eased(q, self.rows) if gently else q
                self._tried[name] = self.race(self.task.start(q, self.rows), leader)
            except Degenerate:
                self._tried[name] = None
        return self._tried[name]

    def settle(self, q: Array, leader: Run | None, gently: bool = False) -> Run | None:
        """Race from q. If that ends near the leader, free the rows that hold themselves back."""
        exact = self.task.model.assign is not soft  # Under k-means one row can change the end.
        if leader and not exact and alike(q, self.posterior(leader)[0], self.rows):
            return leader
        run, top = self.attempt(q, leader, gently), height(leader)
        near = top - NEAR * len(self.task.model.pack(run.theta)) if run else np.inf
        while run and height(run) > near and abs(height(run) - top) > SAME:
            loosened = self.task.loosened(run.last, self.rows)
            new = None if loosened is None else self.attempt(loosened, run)
            gain, run = height(new) - height(run), max(run, new, key=height)
            if gain < self.effort.worth:
                break
        return run

    def _nearby(self, q: Array, moved: Array, rows: Rows) -> Array | None:
        """Return the memberships that a move leads to on its own few rows, if they fit better."""
        task = self.task

        def climb(theta: Any, rows: Rows, **options: Any) -> Run:
            return em(task.model, theta, task.blocks(rows, len(q)), step=task.step(), **options)

        near = Search(task, rows, len(q), self.rng, climb, LOCAL)
        before = near.attempt(q, None)
        after = before and near.attempt(moved, before)
        better = after and height(after) > height(before) + 10 * SAME
        return near.posterior(after)[0] if after and better else None

    def _moves(self, best: Run, memory: Memory) -> Iterator[Array]:
        q, log_p = self.posterior(best)
        memory = memory if self.k >= MANY else Memory()  # A few are worth cutting anew each time.
        ranked: Iterable[Move] = moves(self.task, self.rows, q, log_p, self.rng, memory)
        if self.k >= MANY:
            first = list(islice(ranked, self.effort.moves))
            some = chain(first, islice(ranked, self.k))
            if (new := move_locally(q, self.rows, some, self._nearby, memory)) is not None:
                yield new
            ranked = first
        fresh = (new for move in ranked if key(new := move.applied(q)) not in self._tried)
        yield from islice(fresh, min(self.k + 2, self.effort.moves))

    def improve(self, best: Run) -> Run:
        """Take the first move that leads higher, until the most promising ones all fail."""
        memory = Memory()
        while True:
            runs = (self.settle(q, best) for q in self._moves(best, memory))
            enough = height(best) + self.effort.worth
            if not (better := next((run for run in runs if height(run) > enough), None)):
                return best
            best = better

    def explore(self, least_starts: int = 1) -> None:
        """Run rounds of starts and moves."""
        starts, effort = partitions(self.task.views(self.rows), self.k, self.rng), self.effort
        if effort in (THOROUGH, WIDE):
            least_starts = max(least_starts, self.task.least_starts(self.k))
        top = -np.inf
        for rounds in range(1, 9 + least_starts // effort.starts):
            runs: list[Run | None] = [None]
            for i in range(effort.starts):
                runs.append(self.settle(next(starts), max(runs, key=height), gently=i % 2 == 0))
            if best := max(runs, key=height):
                end = height(self.improve(best))
                there = sum(height(run) > end - SAME for run in runs)
                agreed = rounds == 1 and there >= AGREE * effort.starts
                enough = agreed or abs(end - top) <= SAME or rounds >= effort.rounds
                if enough and rounds * effort.starts >= least_starts:
                    return
                top = max(top, end)

    def finalists(self) -> list[Run]:
        """Return the distinct proper runs, best first."""
        self._posterior = None, None  # The search is over, and this is large.
        runs = sorted(self.found, key=height, reverse=True)
        above = [np.inf, *map(height, runs)]
        return [run for i, run in enumerate(runs) if above[i] - height(run) > SAME]

    def contenders(self) -> list[Run]:
        """Return the finalists that other rows might put first: those within a sample's noise."""
        runs = self.finalists()
        # A component that fits nothing but chance gains about as much as it has parameters.
        noise = 3 + 1.5 * len(self.task.model.pack(runs[0].theta)) / self.k if runs else 0
        return [run for run in runs if height(run) > height(runs[0]) - noise]
