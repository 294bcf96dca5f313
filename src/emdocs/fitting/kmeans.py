"""k-means as a `Task`."""

from typing import Any

import numpy as np

from emdocs.engine import Array, Rows, State, em_step
from emdocs.engine.protocol import Step
from emdocs.families import Family
from emdocs.families.gaussian import about_means
from emdocs.fitting.normal import NormalTask, Ridged
from emdocs.fitting.survey import Survey
from emdocs.models.mixture import Mixture, Parameters, hard


class Clusters(Ridged):
    """The family behind k-means, which has no place for empty cells."""

    invalid = Family.invalid


class KMeansTask(NormalTask):
    """k-means. The one variance is estimated, so that gains in the objective have no unit."""

    # The ridge changes no assignment; it lets k equal the number of distinct rows.
    family = Clusters("isotropic", ridge=1e-24)

    def __init__(self, rows: Rows, facts: Survey, columns: list[str]) -> None:
        super().__init__(self.family, rows, facts, columns)
        self.model = Mixture(self.starter, fixed_weights=True, assign=hard)

    def step(self) -> Step:
        return em_step

    def views(self, rows: Rows) -> list[Rows]:
        return [rows]

    def trial_fits(self, q: Array, rows: Rows) -> Array:
        phi = self.start(q, rows).components
        return -1e6 * phi.covariances * self.distances(phi, rows)

    def as_mixture(self, state: State) -> Parameters:
        phi, counts = state.theta.components, state.stats.counts
        phi = self.starter.from_scatter(phi.means, counts, about_means(phi, *state.stats).scatter)
        return Parameters(counts / counts.sum(), phi)

    def has_score(self) -> bool:
        return False

    def parameters(self, theta: Parameters) -> dict[str, Any]:
        variance = max(theta.components.covariances.item() - 2 * self.family.ridge, 0.0)
        inertia = variance * self.facts.n * (self.scaling.scale**2).sum()
        return super().parameters(theta) | {"inertia": float(inertia)}

    def errors(self, x: Array, theta: Parameters) -> dict[str, Array]:
        return {"means": np.full(theta.components.means.shape, np.nan)}
