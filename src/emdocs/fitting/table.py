"""A caller's data, visited a block at a time: in memory, memory-mapped, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from emdocs.engine import Array, Rows
from emdocs.engine.blocks import siblings
from emdocs.engine.loop import add
from emdocs.engine.protocol import Map
from emdocs.families import Gaussian
from emdocs.fitting.inputs import as_table, is_dask, per_row
from emdocs.models.incomplete import IncompleteMixture

CELLS = 200_000  # In a working array: few enough for the cache, enough to keep threads busy.
ROOMY = 25e6  # From so many bytes of data, larger blocks add little to the memory in use.


def block_size(k: int, d: int, model: Any = None) -> int:
    """Return how many rows a block should have for k components in d dimensions."""
    family, cells = getattr(model, "family", None), k + d
    if isinstance(model, IncompleteMixture):
        cells = k * (d + 1)
    elif isinstance(family, Gaussian):
        shape = family.shape
        if form := shape.form(k, d, np.inf):
            cells = form.cells(k, d)
        elif not shape.shared or d <= 2:
            cells = k * (d + 1)
    return max(256, CELLS // cells)


def block_count(n: int, size: int) -> int:
    """Return how many blocks n rows need. An even number shares out better among threads."""
    return 1 if n <= size else 2 * -(-n // (2 * size))


class Scaling(NamedTuple):
    """Inside a fit, column j is (y − centre[j]) / scale[j]."""

    centre: Array
    scale: Array

    def __call__(self, y: Any) -> Array:
        """Scale values of shape (d, n) into a new float64 array."""
        scaled = np.subtract(y, self.centre[:, None], order="C")
        scaled *= 1 / self.scale[:, None]
        return scaled


@dataclass(frozen=True, eq=False)
class Table:
    """Values of shape (n, d), as they were given, with each row's weight and trials."""

    values: Any
    columns: list[str]
    weights: Any = None
    trials: Any = None

    @classmethod
    def of(
        cls,
        data: Any,
        columns: Sequence[str] | None = None,
        weights: Any = None,
        trials: Any = None,
    ) -> "Table":
        """Check the shapes and types of a caller's arguments."""
        values, names = as_table(data, columns)
        n = len(values)
        return cls(values, names, per_row(weights, "weights", n), per_row(trials, "trials", n))

    def __len__(self) -> int:
        return len(self.values)

    def _per_row(self, index: Any) -> list[Any]:
        return [None if a is None else a[index].astype(float) for a in (self.weights, self.trials)]

    def rows(self, index: Any, scaling: Scaling | None = None) -> Rows:
        """Load the rows at a slice or at positions."""
        y = np.asarray(self.values[index]).T
        y = scaling(y) if scaling else y.copy().astype(float, copy=False)
        return Rows(y, *self._per_row(index))

    def blocks(self, size: int, scaling: Scaling | None = None) -> "Blocks":
        """Return the rows in blocks, each made only when it is visited."""
        return Blocks(self, size, scaling)

    def prepared(self, size: int, scaling: Scaling | None, local: Map) -> Sequence[Rows]:
        """Return blocks for many visits: kept, if that is quicker and no larger than the data."""
        values = self.values
        room = values.nbytes / ROOMY  # Larger blocks keep the threads busier.
        blocks = self.blocks(int(size * min(max(room, 1), 2.5)), scaling)
        if type(values) is not np.ndarray or isinstance(values.base, np.memmap):
            return blocks
        needs_turning = values.itemsize == 8 and values.strides[0] > 8 and self.weights is None
        return blocks.kept(local) if needs_turning or len(blocks) == 1 else blocks

    def map(self, local: Map) -> Map:
        """Return the `map` for this table's blocks: `local`, unless they are on a cluster."""
        return _dask_map if is_dask(self.values) else local


@dataclass(frozen=True, eq=False)
class Blocks(Sequence[Rows]):
    """A table's rows in blocks of about equal size, at most `size`."""

    table: Table
    size: int
    scaling: Scaling | None

    def __len__(self) -> int:
        return block_count(len(self.table), self.size)

    def __getitem__(self, i: Any) -> Any:
        if not 0 <= i < len(self):
            raise IndexError(i)
        return self.table.rows(self._span(i), self.scaling)

    def _span(self, i: int) -> slice:
        n, count = len(self.table), len(self)
        return slice(i * n // count, (i + 1) * n // count)

    def kept(self, local: Map) -> list[Rows]:
        """Make all the blocks now."""
        # In one array. Left in the threads' own heaps, they can slow every later allocation there.
        space = np.empty(self.table.values.shape)

        def make(i: int) -> Rows:
            rows = self[i]
            y = space[self._span(i)].reshape(rows.y.shape)
            y[:] = rows.y
            return Rows(y, rows.weights, rows.trials)

        return siblings(list(local(make, range(len(self)))))


def _chunk_total(f: Callable[[Rows], Any], size: int, scaling: Scaling | None, *table: Any) -> Any:
    return reduce(add, map(f, Table(*table).blocks(size, scaling)))


def _dask_map(f: Callable[[Rows], Any], blocks: Blocks) -> Iterable[Any]:
    """Run f on the workers, which send back one sum for each chunk. Dask reruns what is lost."""
    import dask

    table = blocks.table
    values = table.values.rechunk({1: -1})
    ends = np.cumsum(values.chunks[0])
    total = dask.delayed(_chunk_total)
    job = dask.delayed(f, traverse=False), blocks.size, dask.delayed(blocks.scaling, traverse=False)
    tasks = [
        total(*job, chunk, table.columns, *table._per_row(slice(end - size, end)))
        for chunk, size, end in zip(
            values.to_delayed().ravel(), values.chunks[0], ends, strict=True
        )
        if size
    ]
    return dask.compute(*tasks)
