"""The rows that a sample missed. A small group far from the rest may deserve a component."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from emdocs.engine import Array, Rows
from emdocs.engine.loop import add
from emdocs.engine.protocol import Map
from emdocs.fitting.sample import join, weights_of
from emdocs.fitting.task import Task
from emdocs.models.mixture import Mixture, Parameters


def _fits(task: Task, theta: Parameters, rows: Rows) -> Array:
    parts = task.blocks(rows, len(theta.weights))
    fits = np.hstack([task.model.log_joint(theta, part).max(axis=0) for part in parts])
    rows.forget()
    return fits


def _below(model: Mixture, theta: Parameters, level: float, rows: Rows) -> list[Rows]:
    return [rows.take(model.log_joint(theta, rows).max(axis=0) < level)]


@dataclass(frozen=True)
class Stragglers:
    """All the rows of the data that `theta` fits as badly as a sample's worst few."""

    task: Task
    theta: Parameters
    level: float
    rows: Rows

    @classmethod
    def find(
        cls, task: Task, theta: Parameters, sample: Rows, blocks: Sequence[Rows], map: Map
    ) -> "Stragglers":
        """Collect them in one pass."""
        level = np.sort(_fits(task, theta, sample))[min(3, len(sample) - 1)] - 1e-9
        found = reduce(add, map(partial(_below, task.model, theta, level), blocks))
        return cls(task, theta, level, join(found))

    def added_to(self, sample: Rows) -> Rows:
        """Replace such rows of a sample by these, lightly weighted."""
        stride = 1 + 4 * len(self.rows) // len(sample)
        few = self.rows.take(slice(None, None, stride))
        light = Rows(few.y, weights_of(few) * stride * sample.n / self.task.facts.n, few.trials)
        return join([sample.take(_fits(self.task, self.theta, sample) >= self.level), light])
