"""A Gaussian mixture as a `Task`: shapes, empty cells, and likelihoods with no maximum."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from emdocs.engine import Array, Rows, Run, SmallGain, em
from emdocs.engine.protocol import Map
from emdocs.errors import InputError
from emdocs.families import Gaussian
from emdocs.fitting.normal import NormalTask, Ridged
from emdocs.fitting.proper import (
    Heap,
    dependence,
    find_sliver,
    heap_under,
    rounding_floor,
    thinness,
)
from emdocs.fitting.starts import cells, clusters
from emdocs.fitting.survey import LARGEST, Survey
from emdocs.models.incomplete import IncompleteMixture
from emdocs.models.mixture import Mixture, Parameters

HEAP = (
    "k = {k} has no maximum: a component collapses onto the value {value} of column {column}, "
    "which {share:.0f}% of the rows have. Fit those rows apart, leave the column out, or use a "
    "family for counts."
)
OUTLIER = (
    "k = {k} has no proper fit: a component collapses onto the one row with {value} in column "
    "{column}. If that is an error, correct it; if not, try the tied shape or another k."
)


class Spike(InputError):
    """So many rows share one value that no density describes the data."""


class Flat(InputError):
    """The data have no spread in some direction, so no normal density fits them."""


class GaussianTask(NormalTask):
    """A Gaussian mixture of one covariance shape.

    Nothing is added to the variances unless asked: `ridge` in the data's units, or a `share` of
    each column's variance. The likelihood is then bounded, and no column is refused.
    """

    def __init__(
        self,
        family: Gaussian,
        rows: Rows,
        facts: Survey,
        columns: list[str],
        ridge: float = 0.0,
        share: float = 0.0,
    ) -> None:
        self.covariance = family.covariance
        if len(columns) == 1:  # The same model, with no matrices to factor.
            family = Gaussian("isotropic" if family.shape.shared else "diag")
        super().__init__(family, rows, facts, columns)
        self.correlated = family.covariance in ("full", "tied")
        self.floor = rounding_floor(self.rows)
        floor = self.floor.min() if family.covariance == "spherical" else self.floor
        family = replace(family, floor=floor)
        self.ridged = bool(ridge or share)
        if self.ridged:
            added = share + ridge / self.scaling.scale**2
            self.starter = family = Ridged(family.covariance, ridge=added)
        self.model = (IncompleteMixture if facts.gaps else Mixture)(family)

    def is_smooth(self) -> bool:
        return not self.ridged

    def fewest_rows(self, k: int) -> int:
        d = len(self.columns) if self.correlated else 1
        return k if self.ridged else k + d if self.shape.shared else k * (d + 1)

    def check(self, k: int) -> None:
        if self.ridged:
            return super().check(k)
        for name, low, high in zip(self.columns, self.facts.low, self.facts.high, strict=True):
            if 4e-16 * abs(high) < high - low < 1 / LARGEST:
                raise InputError(
                    "Column {column} varies by less than 1e-150. Change its unit.", column=name
                )
            if high - low <= 4e-16 * abs(high):
                raise Flat(
                    "Column {column} is constant: every value is {value}. Leave it out.",
                    column=name,
                    value=float(low),
                )
        if self.correlated and len(self.rows) <= len(self.columns):
            raise Flat(
                "{d} columns need more than {d} distinct rows, and the data have {distinct}. "
                "Use fewer columns, or the diag shape.",
                d=len(self.columns),
                distinct=len(self.rows),
            )
        super().check(k)
        if self.facts.gaps and self.correlated:
            for i, j in np.argwhere(~self.facts.together)[:1]:
                raise InputError(
                    "Columns {column} and {other} are never filled in the same row, so their "
                    "covariance is not identifiable. Leave one out, or use the diag shape.",
                    column=self.columns[i],
                    other=self.columns[j],
                )

    def eased(self, q: Array, rows: Rows) -> Array:
        # A shared covariance has far fewer local maxima, so let it move the groups first.
        if self.shape.shared or not 1 < len(rows.y) < min(len(rows) / 2, 200):
            return q
        tied, x = Mixture(Ridged("tied", ridge=1e-20)), self.points(rows)
        r = x.weigh(q + self.blur / x.n)
        theta = Parameters(r.sum(axis=1) / r.sum(), tied.family.estimate(r, x))
        return tied.posterior(em(tied, theta, [x], stop=SmallGain(1.0), max_steps=4).theta, x)[0]

    def guess(self, k: int, means: Array | None, rng: np.random.Generator) -> Parameters:
        """Return one start: from the rows nearest to `means`, or else from k-means."""
        x = self.points(self.rows)
        return self.start(clusters(x, k, rng) if means is None else cells(x, means), self.rows)

    def culprit(self, run: Run, blocks: Sequence[Rows], map: Map = map) -> int | None:
        if run.reason != "degenerate":
            return find_sliver(self.model, run.last, blocks, map)
        if self.shape.shared or run.last.stats.counts.min() < 1:
            return super().culprit(run, blocks, map)
        return int(thinness(run.theta).argmax())

    def vet(self, k: int, winner: Run | None, discarded: list[Run], tried: int) -> None:
        within = 1e-4 if self.facts.gaps and not winner else 1e-6  # Filling in cells costs digits.
        if self.correlated and not self.ridged and (found := dependence(self.rows, within)):
            j, others = found
            # Tight groups far apart also lie along a line, but not within each group.
            phi = winner.theta.components if winner else None
            if not phi or (phi.W[:, j, j] ** 2 * phi.variances[:, j]).max() > 1e6:
                raise Flat(
                    "Column {column} is a linear combination of {others}. Leave one of them out.",
                    column=self.columns[j],
                    others=", ".join(self.columns[i] for i in others),
                )
        heaps = Counter(self._heap(run) for run in discarded if run.reason == "degenerate")
        for heap, _ in heaps.most_common():
            runs = sum(count for other, count in heaps.items() if other.column == heap.column)
            where = {"k": k, "column": self.columns[heap.column], "value": self._in_units(heap)}
            if heap.is_spike and (runs >= tried / 2 or not winner):
                raise Spike(HEAP, **where, share=100 * heap.rows / self.rows.n)
            if not winner and heap.rows > 1:
                raise InputError(HEAP, **where, share=100 * heap.rows / self.rows.n)
            if not winner and abs(heap.value) > 4:  # In standard deviations.
                raise InputError(OUTLIER, **where)
        super().vet(k, winner, discarded, tried)

    def _in_units(self, heap: Heap) -> float:
        """Return the heap's value as the data have it."""
        j, (centre, scale) = heap.column, self.scaling
        known = np.append(self.raw.y[j], [self.facts.low[j], self.facts.high[j]])
        return float(known[np.nanargmin(abs(known - centre[j] - scale[j] * heap.value))])

    def _heap(self, run: Run) -> Heap:
        """Return the value that the step after the run's last would have collapsed onto."""
        theta, (counts, moments) = run.theta, run.last.stats
        counts = counts + 1e-100
        shift = moments.deviation / counts[:, None]
        scatter = moments.scatter - self.shape.outer(moments.deviation, shift)
        variances = self.shape.variances(scatter / self.shape.sizes(counts, scatter))
        noise = 1e-13 * shift**2  # Below this, rounding would pick the column.
        variances = np.where(variances > noise, variances, 0.0)
        j = (variances / (self.floor + 1e-6)).min(axis=1).argmin()
        mean = (theta.components.centres + shift)[j]
        return heap_under(mean, variances[j], self.floor, self.rows)

    def parameters(self, theta: Parameters) -> dict[str, Array]:
        scale = self.scaling.scale
        covariances = theta.components.matrices * np.outer(scale, scale)
        return super().parameters(theta) | {"covariances": covariances}

    def errors(self, x: Array, theta: Parameters) -> dict[str, Array]:
        phi, scale = theta.components, self.scaling.scale
        k, d = phi.means.shape
        of_matrices = self.shape.matrices(self.shape.unpack(x[k * d :], phi.covariances), d)
        return {
            "means": x[: k * d].reshape(k, d) * scale,
            "covariances": np.broadcast_to(of_matrices, (k, d, d)) * np.outer(scale, scale),
        }
