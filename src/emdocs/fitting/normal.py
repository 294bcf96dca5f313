"""What Gaussian fits and k-means share: standardised data, and means to report."""

from dataclasses import dataclass

import numpy as np

from emdocs.engine import Array, Rows, State
from emdocs.families import Gaussian, Normals
from emdocs.families.family import safe_log
from emdocs.families.natural import LOG_2PI
from emdocs.fitting.sample import weights_of
from emdocs.fitting.survey import Survey
from emdocs.fitting.table import Scaling
from emdocs.fitting.task import Task, centre_and_spread
from emdocs.models.mixture import Parameters


@dataclass(frozen=True, eq=False)
class Ridged(Gaussian):
    """A Gaussian family that adds `ridge`, one value or one per column, to each variance."""

    ridge: Array | float = 0.0

    def from_scatter(self, means: Array, counts: Array, scatter: Array) -> Normals:
        ridge = self.shape.diagonal(np.full((1, means.shape[1]), self.ridge))
        return super().from_scatter(
            means, counts, scatter + ridge * self.shape.sizes(counts, scatter)
        )


def standardise(rows: Rows, facts: Survey, together: bool) -> Scaling:
    """Return the scaling to mean 0 and variance 1: of each column, or of all `together`."""
    centre, spread = centre_and_spread(rows.y, weights_of(rows))
    spread = np.where(spread > 0, spread, facts.high - facts.low)
    if together:
        spread = np.full_like(spread, spread.max())
    return Scaling(centre, np.where(spread > 0, spread, 1.0))


def filled(rows: Rows) -> Rows:
    """Return scaled rows with each empty cell at its column's mean: good enough for a start."""
    return Rows(np.where(np.isnan(rows.y), 0.0, rows.y), rows.weights)


class NormalTask(Task):
    """A task whose components are normal."""

    scaling: Scaling
    blur = 1e-16  # More would swell a tight group far from the rest.

    def __init__(self, family: Gaussian, rows: Rows, facts: Survey, columns: list[str]) -> None:
        self.shape = family.shape
        self.scaling = standardise(rows, facts, family.covariance in ("spherical", "isotropic"))
        w = weights_of(rows)
        scaled = Rows(self.scaling(rows.y), None if (w == 1).all() else w)
        # In an order that no change of units or of sign can alter, so neither can the starts.
        order = (filled(scaled).y ** 2).sum(axis=0).round(5).argsort(kind="stable")
        super().__init__(family, scaled.take(order), facts, columns)
        self.raw, self.starter = rows, family

    def points(self, rows: Rows) -> Rows:
        return rows.once(filled) if self.facts.gaps else rows

    def estimate(self, r: Array, rows: Rows) -> Normals:
        return self.starter.estimate(r, self.points(rows))

    def single(self) -> Parameters:
        return self.model.start(np.zeros((1, len(self.columns))))

    def trial_fits(self, q: Array, rows: Rows) -> Array:
        return super().trial_fits(q, self.points(rows))

    def distances(self, phi: Normals, x: Rows) -> Array:
        """Return the squared Mahalanobis distances, shape (k, n)."""
        return -2 * self.starter.log_density(phi, x) - (phi.log_det + len(x.y) * LOG_2PI)[:, None]

    def loosened(self, state: State, rows: Rows) -> Array | None:
        # A row draws its own component's mean and covariance towards itself, and so stays. Judge
        # it instead by the exact change in fit if it left or joined (Hartigan's idea for k-means).
        theta, phi, x = state.theta, state.theta.components, self.points(rows)
        rows_per_column = state.stats.counts.min() / (len(x.y) + 1)
        if rows_per_column > 30 or len(x) > 4 * self.block_size(len(phi.means)):
            return None  # Among so many, one row's pull is slight.
        if rows_per_column < 3 and self.covariance == "full":
            return None  # Among so few, this would only pick out rows that happen to lie flat.
        q, loosened, N = self.posterior(theta, rows)[0], [], state.stats.counts[:, None] + 1e-9
        size = self.block_size(len(q)) // 2  # To bound the memory.
        for part in (slice(i, i + size) for i in range(0, len(x), size)):
            D = self.distances(phi, x if len(x) <= size else x.take(part))
            loosened.append(self._judged(theta, N, q[:, part], D))
        q -= (new := np.hstack(loosened))
        return new if max(q.max(), -q.min()) > 0.3 else None

    def _judged(self, theta: Parameters, N: Array, q: Array, D: Array) -> Array:
        phi = theta.components
        left, joined = q * D / np.maximum(N - q, 0.5), (1 - q) * D / (N + 1 - q)
        # So many squares stand behind a variance that a row can swell.
        M = (N.sum() if self.shape.shared else N) * (1 if phi.W.ndim == 3 else len(self.columns))
        change = M * (np.log1p(joined * N / M) - np.log(np.maximum(1 - left * N / M, 0.05)))
        log_joint = (safe_log(theta.weights) - phi.log_det / 2)[:, None] - change / 2
        return self.model.assign(log_joint)[0]

    def parameters(self, theta: Parameters) -> dict[str, Array]:
        centre, scale = self.scaling
        return {"means": centre + scale * theta.components.means}
