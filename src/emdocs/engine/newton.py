"""Quasi-Newton steps (BFGS) that start from EM's own step, and never lower the objective."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from emdocs.engine.protocol import Array, Expect, State
from emdocs.engine.stopping import ROUNDING
from emdocs.errors import Degenerate

MEMORY = 30
TRIES = 5


class Point(NamedTuple):
    """Free parameters x, the score g there, and the EM step e from there; or a change in them."""

    x: Array
    g: Array
    e: Array


def corrected(changes: Array, g: Array, e: Array) -> Array:
    """Return Hg, for the BFGS inverse curvature H that the changes imply, if H₀g = e.

    `changes` has shape (3, m, p): m steps s, the falls y of the score, and H₀y. This is the
    compact form of the m updates, which never builds H.
    """
    S, Y, E = changes
    R = np.triu(S @ Y.T)
    inverse = np.linalg.inv(R)
    a = inverse @ (S @ g)
    z = e - a @ E
    return z + (R.diagonal() * a - Y @ z) @ inverse @ S


@dataclass
class QuasiNewton:
    """A step for slow runs of a model with `score`. Use a new one for each run.

    An EM step is nearly the score times the inverse of the complete-data information. How the
    score changes from step to step shows the missing information, and so corrects it. Where
    components overlap, this takes about a third of SQUAREM's passes.
    """

    _last: Point | None = None
    _changes: deque[Point] = field(default_factory=lambda: deque(maxlen=MEMORY))

    def __call__(self, model: Any, state: State, expect: Expect) -> State:
        plain, x = model.maximize(state.theta, state.stats), model.pack(state.theta)
        here = Point(x, model.score(state.theta, state.stats), model.pack(plain) - x)
        if last := self._last:
            change = Point(x - last.x, last.g - here.g, last.e - here.e)
            if change.x @ change.g > 0:  # Only where the objective is concave.
                self._changes.append(change)
        self._last = here
        with suppress(np.linalg.LinAlgError):
            d = self.direction(model, state, here)
            if d is not None and (new := self._search(model, state, expect, here, d)):
                return new
        self.forget()
        return expect(plain)

    def direction(self, model: Any, state: State, here: Point) -> Array | None:
        """Return the proposed change in the free parameters, if it differs from EM's."""
        return corrected(np.stack(self._changes, 1), here.g, here.e) if self._changes else None

    def forget(self) -> None:
        """Start afresh, since what was learnt no longer leads uphill."""
        self._changes.clear()

    def _search(
        self, model: Any, state: State, expect: Expect, here: Point, d: Array
    ) -> State | None:
        """Try d, and then points nearer to the EM step, until one is valid and no lower."""
        t = 1.0
        for _ in range(TRIES if d @ here.g > 0 else 0):
            step = here.e + t * (d - here.e)
            try:
                new = expect(model.unpack(here.x + step, state.theta))
            except Degenerate:
                t /= 3
                continue
            if (gain := new.objective - state.objective) >= 0:
                return new
            slope = float(step @ here.g)
            if slope < ROUNDING * abs(state.objective):
                break
            t *= max(0.1, slope / (slope - gain) / 2)  # The top of a parabola.
        return None
