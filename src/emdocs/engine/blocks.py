"""A block of independent rows: the data of every mixture."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import get_ident
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from emdocs.engine.protocol import Array
from emdocs.errors import InputError

T = TypeVar("T")
NOT_A_TABLE = "The data must be a list of numbers or a table of rows."
ONE_PER_ROW = "{column} must have one value per row."


@dataclass(frozen=True, eq=False)
class Rows:
    """n observations of d variables. The sample axis is last, where NumPy's loops are fastest.

    Attributes:
        y: The values, shape (d, n). NaN marks an empty cell.
        weights: How often each row occurs, shape (n,), or None for once each.
        trials: The number of trials of each row, shape (n,), for binomial data.

    >>> rows = Rows.of([5, 9, 8], weights=[1, 1, 2], trials=10)
    >>> rows.y, rows.n, [len(block) for block in rows.split(2)]
    (array([[5., 9., 8.]]), 4.0, [2, 1])
    """

    y: Array
    weights: Array | None = None
    trials: Array | None = None
    _derived: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)
    _latest: dict[int, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(
        cls, data: ArrayLike, *, weights: ArrayLike | None = None, trials: ArrayLike | None = None
    ) -> "Rows":
        """Make a block from a vector of n values or from a table of shape (n, d)."""
        try:
            table = np.asarray(data, dtype=float)
        except (TypeError, ValueError):
            raise InputError(NOT_A_TABLE) from None
        if table.ndim not in (1, 2) or not table.size:
            raise InputError(NOT_A_TABLE)
        n = len(table)

        def per_row(values: ArrayLike | None, name: str) -> Array | None:
            if values is None:
                return None
            if np.shape(values) not in ((), (n,)):
                raise InputError(ONE_PER_ROW, column=name)
            if not (np.asarray(values) >= 0).all():
                raise InputError("No value of {column} may be negative or empty.", column=name)
            return np.full(n, values, dtype=float)

        y = table.reshape(n, -1).T.copy()
        y.flags.writeable = False  # What `once` has worked out from it must stay true.
        return cls(y, per_row(weights, "weights"), per_row(trials, "trials"))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_derived": {}, "_latest": {}}

    def forget(self) -> None:
        """Free what `split`, `once` and `lately` have kept."""
        self._derived.clear()
        self._latest.clear()

    def __len__(self) -> int:
        return self.y.shape[1]

    @property
    def n(self) -> float:
        """The number of observations: rows, counted with their weights."""
        return float(len(self) if self.weights is None else self.weights.sum())

    def take(self, index: Any) -> "Rows":
        """Return the rows picked by a slice, a mask or an array of positions."""
        weights, trials = (None if a is None else a[index] for a in (self.weights, self.trials))
        if isinstance(index, slice):
            return Rows(self.y[:, index].copy(), weights, trials)
        # Indexing would lay the result out row by row; `take` keeps the sample axis contiguous.
        return Rows(self.y.take(np.arange(len(self))[index], axis=1), weights, trials)

    def weighted(self, shares: Array) -> "Rows":
        """Return these rows, each counted for only its share."""
        return Rows(self.y, self.weigh(shares), self.trials)

    def split(self, size: int) -> list["Rows"]:
        """Cut into blocks of at most `size` rows."""
        if len(self) <= size:
            return [self]
        if size not in self._derived:
            starts = range(0, len(self), size)
            self._derived[size] = siblings([self.take(slice(i, i + size)) for i in starts])
        return self._derived[size]

    def weigh(self, values: np.ndarray) -> Array:
        """Multiply values of shape (…, n) by the rows' weights."""
        return values if self.weights is None else values * self.weights

    def total(self, values: Array) -> float:
        """Add up one value per row, with the rows' weights."""
        return float(values.sum() if self.weights is None else values @ self.weights)

    def once(self, f: Callable[["Rows"], T]) -> T:
        """Return f(self), computed only once: for what no parameter can change."""
        if f not in self._derived:
            self._derived[f] = f(self)
        return self._derived[f]

    def lately(self, f: Callable[["Rows"], T]) -> T:
        """Like `once`, for what is too bulky to keep for all `siblings`: a thread keeps one."""
        kept = self._latest.get(get_ident())
        if not (kept and kept[0] is self.y and kept[1] == f):
            kept = self._latest[get_ident()] = None  # Frees the old one first.
            kept = self._latest[get_ident()] = self.y, f, f(self)
        return kept[2]


def siblings(blocks: list[Rows]) -> list[Rows]:
    """Make the blocks of one table share the space of `Rows.lately`, and return them."""
    for block in blocks:
        object.__setattr__(block, "_latest", blocks[0]._latest)
    return blocks
