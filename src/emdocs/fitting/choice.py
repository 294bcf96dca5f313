"""The choice of k by BIC.

Components that are not needed wander for thousands of steps and gain next to nothing. So every k
first gets a short search, and only those that could win get the full one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, log
from typing import Any

from emdocs.engine import Reason, RemainingGain, Run, State
from emdocs.engine.stopping import MEMORY
from emdocs.errors import InputError
from emdocs.fitting.gaussian import Spike
from emdocs.fitting.job import Job
from emdocs.fitting.race import height
from emdocs.fitting.result import Candidate
from emdocs.fitting.search import GLANCE, HASTY

CLOSE = 20  # A k whose BIC is within this of the lowest could still win.


@dataclass(frozen=True)
class Outclassed:
    """Stop near the top, or once ten times the latest gains would not bring BIC down to `bic`."""

    job: Job
    bic: float

    def __call__(self, model: Any, recent: Sequence[State]) -> Reason | None:
        task, now = self.job.task, recent[-1]
        if len(recent) == MEMORY and not self.job.exact and task.has_score():
            hope = now.objective + 10 * (now.objective - recent[0].objective) + task.log_jacobian()
            if len(model.pack(now.theta)) * log(task.facts.n) - 2 * hope > self.bic + CLOSE:
                return "converged"
        return RemainingGain(max(1e-3, 1e-6 * task.facts.n))(model, recent)


def choose(job: Job, ks: list[int]) -> tuple[Run, list[Candidate]]:
    """Return the run with the lowest BIC, and a row of the table for each k."""
    runs: dict[int, Run] = {}
    table: dict[int, Candidate] = {}
    fine = RemainingGain(max(1e-7, 1e-9 * job.task.facts.n))

    def attempt(k: int, **options: Any) -> None:
        try:
            run = job.best(k, **options)
            if height(runs.get(k)) > height(run) + 1e-3:  # The short search was luckier.
                longer = job.finish(runs[k], **options)
                run = longer if longer.reason == "converged" else run
            runs[k], table[k] = run, Candidate.of(job, run)
        except Spike:
            raise  # It would leave BIC only the smallest k to choose, whatever the other rows hold.
        except InputError as problem:
            runs.pop(k, None)
            table[k] = Candidate(k, problem=problem)

    def lowest() -> tuple[float, int]:
        return min(((table[k].bic, k) for k in runs), default=(inf, 0))

    for k in ks if len(ks) > 1 else ():
        bic = lowest()[0]
        lost = k - 1 in runs and table[k - 1].bic > bic + CLOSE
        attempt(k, effort=GLANCE if lost else HASTY, stop=Outclassed(job, bic))
    waiting = list(ks)
    while waiting:
        bic, best = lowest()
        # One component fewer may have looked bad only because its search was short.
        due = [k for k in waiting if k == best - 1 or (k in runs and table[k].bic < bic + CLOSE)]
        if runs and not due:
            break
        k = (due or waiting)[0]
        waiting.remove(k)
        attempt(k, stop=fine)
    if not runs:
        raise table[ks[0]].problem  # type: ignore[misc]
    return runs[lowest()[1]], [table[k] for k in ks]
