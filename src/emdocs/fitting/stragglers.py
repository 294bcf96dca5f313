"""The rows that a sample missed. A small group far from the rest may deserve a component."""

from collections.abc import Sequence
from functools import partial, reduce

import numpy as np

from emdocs.engine import Rows
from emdocs.engine.loop import add
from emdocs.engine.protocol import Map
from emdocs.fitting.sample import join, weights_of
from emdocs.fitting.task import Task
from emdocs.models.mixture import Mixture, Parameters


def _below(model: Mixture, theta: Parameters, level: float, rows: Rows) -> list[Rows]:
    return [rows.take(model.log_joint(theta, rows).max(axis=0) < level)]


def with_stragglers(
    task: Task, theta: Parameters, sample: Rows, blocks: Sequence[Rows], map: Map
) -> Rows:
    """Replace the sample's worst-fitted few rows by all such rows of the data, lightly weighted."""
    parts = task.blocks(sample, len(theta.weights))
    fits = np.hstack([task.model.log_joint(theta, part).max(axis=0) for part in parts])
    level = np.sort(fits)[min(3, len(sample) - 1)] - 1e-9
    found = join(reduce(add, map(partial(_below, task.model, theta, level), blocks)))
    stride = 1 + 4 * len(found) // len(sample)
    few = found.take(slice(None, None, stride))
    light = Rows(few.y, weights_of(few) * stride * sample.n / task.facts.n, few.trials)
    return join([sample.take(fits >= level), light])
