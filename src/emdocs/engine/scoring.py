"""Fisher scoring: a step for data so large that every pass counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from emdocs.engine.loop import e_block
from emdocs.engine.newton import Point, QuasiNewton, corrected
from emdocs.engine.protocol import Array, State

LIFE = 20  # Steps for which the information holds. Fewer than `QuasiNewton` remembers.
DAMPING = 1e-3  # Where the information is all but singular, a full step would go much too far.
UNSEEN = 20  # So many rows' worth stand in for a small component that the pieces may miss.


@dataclass(kw_only=True)
class Scoring(QuasiNewton):
    """Quasi-Newton steps that start from the information. Use a new one for each run.

    The information is the variance of the score, so a sample gives it (Berndt, Hall, Hall and
    Hausman, 1974). That saves most of the passes that learning it step by step would take.
    The model needs `room` as well as `score`.

    Attributes:
        pieces: Gives small blocks of rows drawn at random, several for each parameter.
        n: The number of rows in all the data.
        price: What a visit to all the pieces costs, in passes. No more is spent on them than on
            passes; until they are due, the steps start from EM's.
    """

    pieces: Callable[[], Sequence[Any]]
    n: float
    price: float
    _inverse: Any = None
    _visits: int = 0
    _age: int = 0

    def direction(self, model: Any, state: State, here: Point) -> Array | None:
        self._age += 1
        if self._age > LIFE:  # Along a curved ridge, an old estimate is worse than none.
            self._inverse = None
        if self._inverse is None and state.evaluations >= self.price * (self._visits + 1):
            self._visits, self._age = self._visits + 1, 0
            self._changes.clear()
            self._inverse = np.linalg.inv(self._information(model, state.theta))
        if self._inverse is None:
            return super().direction(model, state, here)
        if not self._changes:
            return self._inverse @ here.g
        S, Y, _ = np.stack(self._changes, 1)
        return corrected(np.array([S, Y, Y @ self._inverse]), here.g, self._inverse @ here.g)

    def forget(self) -> None:
        super().forget()
        self._inverse = None

    def _information(self, model: Any, theta: Any) -> Array:
        pieces = self.pieces()
        scores = np.array([model.score(theta, e_block(model, theta, p)[1]) for p in pieces])
        information = np.atleast_2d(np.cov(scores.T)) * self.n / len(pieces[0])
        extra = DAMPING * information.diagonal() + UNSEEN / model.room(theta) ** 2
        return information + np.diag(extra)
