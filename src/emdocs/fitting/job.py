"""One table, prepared once and then fitted for any k: search on few rows, finish on all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from emdocs.engine import Rows, Run, State, e_step, em
from emdocs.engine.protocol import Map
from emdocs.errors import InputError
from emdocs.families import Family
from emdocs.fitting.digest import digest
from emdocs.fitting.large import quickest_step, rank
from emdocs.fitting.race import Race, height
from emdocs.fitting.sample import draw
from emdocs.fitting.search import THOROUGH, WIDE, Effort, Search
from emdocs.fitting.starts import MANY
from emdocs.fitting.survey import Survey, survey
from emdocs.fitting.table import Table, block_size
from emdocs.fitting.task import Task
from emdocs.models.mixture import Parameters, soft

MAX_STEPS = 5_000
Progress = Callable[[int, int, float], object]


def sample_size(k: int, d: int, matrices: bool) -> int:
    """Return how many rows the search needs for k components in d columns."""
    return max(2_000, 10 * k * (4 + (d if matrices else min(d, 16))))


class Job:
    """The data and the task. The search gets `size` rows; `local` is the `map` of `threads`."""

    def __init__(
        self,
        table: Table,
        family: Family,
        make_task: Callable[[Rows, Survey, list[str]], Task],
        size: int,
        seed: int,
        local: Map,
        progress: Progress | None = None,
    ) -> None:
        self.table, self.seed, self.local, self.progress = table, seed, local, progress
        self.map = table.map(local)
        facts = survey(table, family.invalid, self.map)
        if not facts.n:
            raise InputError("Every row has the weight 0 in column {column}.", column="weights")
        for j in np.flatnonzero(facts.observed == 0)[:1]:
            raise InputError("Column {column} is empty. Leave it out.", column=table.columns[j])
        rows, self.exact = draw(table, size, np.random.default_rng(seed), self.map)
        self.map = local if self.exact else self.map
        self.task = make_task(rows, facts, table.columns)
        self.evaluations = 0
        self._blocks: dict[int, Sequence[Rows]] = {}

    def blocks(self, k: int) -> Sequence[Rows]:
        """Return all the data, scaled, in blocks that suit k components."""
        if k not in self._blocks:
            self._blocks.clear()
            if self.exact:
                self._blocks[k] = self.task.blocks(self.task.rows, k)
            else:
                size = self.task.block_size(k)
                self._blocks[k] = self.table.prepared(size, self.task.scaling, self.local)
        return self._blocks[k]

    @cached_property
    def digest(self) -> Rows:
        """A stand-in for all the data, if they are one scaled column."""
        task, scaling = self.task, self.task.scaling
        assert scaling
        span = scaling(np.column_stack([task.facts.low, task.facts.high]))[0]
        return digest(task.rows, span, self.table.blocks(block_size(4, 1), scaling), self.map)

    def climb(self, theta: Parameters, rows: Rows | None = None, **options: Any) -> Run:
        """Run the loop from theta: on some rows, or by default on all the data."""
        k, task, before = len(theta.weights), self.task, self.evaluations

        def watch(state: State) -> None:
            self.evaluations = before + state.evaluations + 1
            if self.progress:
                share = task.facts.n / rows.n if rows else 1
                self.progress(k, self.evaluations, state.objective * share + task.log_jacobian())

        blocks = task.blocks(rows, k) if rows else self.blocks(k)
        visit = self.local if rows else self.map
        step = quickest_step(self, theta, rows, isinstance(options.get("stop"), Race))
        options = {"step": step, "max_steps": MAX_STEPS} | options
        return em(task.model, theta, blocks, watch=watch, map=visit, **options)

    def finish(self, run: Run, **options: Any) -> Run:
        """Carry a run on, on all the data, with these options of the loop."""
        more = self.climb(run.theta, **options)
        return more._replace(trace=run.trace[:-1] + more.trace)

    def log_likelihood(self, run: Run) -> float:
        """Return the mixture's log-likelihood, which under k-means is not the run's objective."""
        model, theta = self.task.model, self.task.as_mixture(run.last)
        if model.assign is soft:
            return run.log_likelihood
        blocks = self.blocks(len(theta.weights))
        return e_step(replace(model, assign=soft), theta, blocks, self.map).log_likelihood

    def best(self, k: int, starts: int = 1, effort: Effort | None = None, **options: Any) -> Run:
        """Return the highest proper maximum found, or raise `InputError` with the reason."""
        task = self.task
        task.check(k)
        effort = effort or (THOROUGH if k < MANY else WIDE)
        search = Search(
            task, task.rows, k, np.random.default_rng([self.seed, k]), self.climb, effort
        )
        if k == 1:  # There is nothing to search for.
            runs = [self.climb(task.single(), max_steps=0)]
        else:
            search.explore(starts)
            runs = search.finalists() if self.exact else rank(self, search)
        winner, again = None, partial(self.climb, **options)
        for run in runs:
            if winner and (not self.exact or height(run) < height(winner) - 0.5):
                break
            mend = not winner and k > 1 and (k >= MANY or run is runs[-1])
            run = self.finish(run, **options)
            end = search.proper(run, again if mend else None, self.blocks(k), self.map)
            winner = end if height(end) > height(winner) + 1e-6 else winner
        task.vet(k, winner, search.discarded, len(search.found) + len(search.discarded))
        assert winner
        return winner
