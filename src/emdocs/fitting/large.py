"""Data too large to search on: check a sample's answer, and make each pass over all rows count."""

from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from emdocs.engine import RemainingGain, Rows, Run, em_step
from emdocs.engine.newton import QuasiNewton
from emdocs.engine.patience import WhenSlow
from emdocs.engine.protocol import Step
from emdocs.engine.scoring import Scoring
from emdocs.fitting.proper import without
from emdocs.fitting.race import height
from emdocs.fitting.sample import pick
from emdocs.fitting.search import GLANCE, HASTY, THOROUGH, Effort, Search
from emdocs.fitting.stragglers import Stragglers
from emdocs.models.mixture import Parameters

if TYPE_CHECKING:
    from emdocs.fitting.job import Job

MOST_ROWS = 100_000  # In any sample.
FINALISTS = 5
PIECE_ROWS = 16_000  # About so many rows estimate the information.
PIECES_PER_PARAMETER = 10
LONG = 30_000  # From so many rows times components, a pass costs more than a Newton step.
VISIT = 2_500  # A visit to a block takes as long as so many more rows in it.


def rank(job: "Job", search: Search) -> list[Run]:
    """Search again on better evidence than a first sample, and rank the runs by all the data."""
    runs = _search_again(job, search)
    # One step on all the data takes out the noise of the sample, which the runs share.
    options: Any = {"step": em_step, "max_steps": int(len(runs) > 1)}
    tested = [job.climb(run.theta, **options) for run in runs[:FINALISTS]]
    return sorted(tested, key=height, reverse=True)


def _search_again(job: "Job", search: Search) -> list[Run]:
    task, runs = job.task, search.contenders()[: 1 if search.effort is GLANCE else None]
    if len(task.columns) == 1 and task.scaling and not task.facts.gaps:
        return _on_digest(job, search, runs)
    theta = runs[0].theta if runs else _without_accident(search)
    if theta is None:
        return []
    rows, n, d, k = task.rows, len(job.table), len(task.columns), search.k
    if len(runs) > 1:  # The first sample was too small to choose. Take what memory allows.
        size = max(min(8 * int(rows.n), 250_000 // (k + d)), n * d // (16 * (k + d)), int(rows.n))
        rows = pick(job.table, min(size, MOST_ROWS, n), search.rng, task.scaling)
    blocks = job.table.blocks(task.block_size(k), task.scaling)  # Not kept: the search needs room.
    stragglers = Stragglers.find(task, theta, rows, blocks, job.map)
    # On a small share of the rows, a small gain is only that sample's luck.
    effort = HASTY if search.effort is THOROUGH and 4 * rows.n < n else search.effort
    runs = _rerun(search, stragglers.added_to(rows), runs, effort).contenders() or runs
    if (size := min(n // 20, MOST_ROWS)) > 3 * rows.n:  # Most of the way is cheaper on these.
        rows = stragglers.added_to(pick(job.table, size, search.rng, task.scaling))
        third = Search(task, rows, k, search.rng, job.climb, GLANCE._replace(reseat=False))
        for run in runs[:FINALISTS]:
            third.race(run.theta, max(third.found, key=height, default=None))
        runs = third.finalists() or runs
    return runs


def _without_accident(search: Search) -> Parameters | None:
    """Return a discarded fit less its culprit, if that held only a few of the sample's rows.

    They may stand for a small far group, of which all the data have enough to fit.
    """
    task = search.task
    for run in sorted(search.discarded, key=height, reverse=True):
        j = task.culprit(run, task.blocks(search.rows, search.k))
        if j is not None and run.last.stats.counts[j] < len(task.columns) + 3:
            return without(task.model, run.theta, j)
    return None


def _rerun(search: Search, rows: Rows, runs: list[Run], effort: Effort) -> Search:
    again = Search(search.task, rows, search.k, search.rng, search.climb, effort)
    if best := max((again.race(run.theta, None) for run in runs[:3]), key=height, default=None):
        again.improve(best)
    else:  # All that the first sample showed was an accident of it.
        again.explore()
    return again


def _on_digest(job: "Job", search: Search, runs: list[Run]) -> list[Run]:
    """Go all the way on the digest of one column, which is as good as the data."""
    again = _rerun(search, job.digest, runs, search.effort)
    stop = RemainingGain(1e-2 if search.effort in (HASTY, GLANCE) else 1e-7)
    climb = partial(job.climb, rows=again.rows, stop=stop)
    ends = [climb(run.theta) for run in (again.contenders() or runs)[:2]]
    best = max((again.proper(run) for run in ends), key=height, default=None)
    return ends and [best or again.proper(ends[0], climb) or ends[0]]


def quickest_step(job: "Job", theta: Parameters, rows: Rows | None, racing: bool) -> Step:
    """Return the step for a run on some rows, or on all the data. A race is a short run."""
    task, size = job.task, len(rows or job.table)
    if not task.is_smooth() or (racing and size * len(theta.weights) < LONG):
        return task.step()
    if job.exact or size < PIECE_ROWS:
        return WhenSlow(QuasiNewton())
    count = PIECES_PER_PARAMETER * len(task.model.pack(theta))

    @cache
    def pieces() -> list[Rows]:
        rng, each = np.random.default_rng(job.seed), max(4, PIECE_ROWS // count)
        drawn = pick(job.table, count * each, rng, task.scaling)
        return drawn.take(rng.permutation(len(drawn))).split(each)

    price = (VISIT * count + PIECE_ROWS) / size if 4 * count <= MOST_ROWS / 2 else np.inf
    return WhenSlow(Scoring(pieces=pieces, n=rows.n if rows else task.facts.n, price=price))
