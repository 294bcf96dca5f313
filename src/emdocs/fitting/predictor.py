"""What fitted parameters say about new rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from emdocs.engine import Array, Rows, threads
from emdocs.errors import InputError
from emdocs.families import Gaussian
from emdocs.fitting.inputs import names_of, per_row
from emdocs.fitting.survey import survey
from emdocs.fitting.table import Scaling, Table, block_size
from emdocs.models.incomplete import IncompleteMixture
from emdocs.models.mixture import Mixture, Parameters, soft


def _is_flat(data: Any, d: int) -> bool:
    return isinstance(data, list | tuple | np.ndarray) and len(data) == d and np.isscalar(data[0])


def _labels(model: Mixture, theta: Parameters, rows: Rows) -> list[Any]:
    return [model.log_joint(theta, rows).argmax(axis=0)]


def _posteriors(model: Mixture, theta: Parameters, rows: Rows) -> list[Any]:
    log_joint = model.log_joint(theta, rows)
    if model.assign is not soft:
        return [model.assign(log_joint)[0].T]
    q = np.exp(log_joint - log_joint.max(axis=0))  # `soft` drops chances too small to sway a fit.
    return [(q / q.sum(axis=0)).T]


def _log_densities(log_scale: Any, model: Mixture, theta: Parameters, rows: Rows) -> list[Any]:
    log_p = soft(model.log_joint(theta, rows))[1]
    log_p[model.family.excludes(theta.components, rows).all(axis=0)] = -np.inf
    return [log_p if log_scale is None else log_p - log_scale @ ~np.isnan(rows.y)]


@dataclass(frozen=True, repr=False, eq=False)
class Predictor:
    """A model with its parameters, which apply to rows after `scaling`."""

    model: Mixture
    theta: Parameters
    scaling: Scaling | None
    columns: list[str]

    def predict(self, data: Any, *, trials: Any = None) -> Any:
        """Return each row's likeliest component, numbered from 0, shape (n,)."""
        return self._each_row(_labels, self._deciding(), data, trials)

    def predict_proba(self, data: Any, *, trials: Any = None) -> Array:
        """Return each row's posterior probabilities, shape (n, k)."""
        return self._each_row(_posteriors, self._deciding(), data, trials)

    def log_density(self, data: Any, *, trials: Any = None) -> Array:
        """Return the log of the mixture's density, or probability, at each row, shape (n,)."""
        log_scale = np.log(self.scaling.scale) if self.scaling else None
        return self._each_row(partial(_log_densities, log_scale), self.theta, data, trials)

    def density(self, data: Any, *, trials: Any = None) -> Array:
        """Return the mixture's density, or probability, at each row, shape (n,)."""
        return np.exp(self.log_density(data, trials=trials))

    def sample(self, n: int, *, trials: Any = None, seed: Any = None) -> tuple[Array, Any]:
        """Draw n rows. Return them, shape (n, d), and the component of each, shape (n,)."""
        if not isinstance(n, Integral) or n < 1:
            raise InputError("The number of rows to draw must be a whole number, 1 or more.")
        rng, trials = np.random.default_rng(seed), per_row(self._trials(trials), "trials", n)
        z = rng.choice(len(self.theta.weights), n, p=self.theta.weights)
        y = self.model.family.sample(self.theta.components, z, rng, trials)
        return (self.scaling.centre + self.scaling.scale * y if self.scaling else y), z

    def _trials(self, trials: Any) -> Any:
        return trials

    def _deciding(self) -> Parameters:
        # k-means goes by distance alone, whatever the clusters' shares.
        k = len(self.theta.weights)
        return (
            self.theta._replace(weights=np.full(k, 1 / k))
            if self.model.fixed_weights
            else self.theta
        )

    def table(self, data: Any, trials: Any = None) -> Table:
        """Read new rows. A data frame's columns are found by name, if the fit's had names."""
        if len(self.columns) > 1 and hasattr(data, "to_frame"):  # A series is one row here.
            data = data.to_frame().T
        if hasattr(data, "columns"):
            labels = dict(zip(names_of(data) or (), data.columns, strict=True))
            trials = (
                data[labels[trials]] if isinstance(trials, str) and trials in labels else trials
            )
            missing = [name for name in self.columns if name not in labels]
            if not missing:
                data = data[[labels[name] for name in self.columns]]
            elif self.columns[0] not in ("x", "x1", "0"):
                raise InputError("The data have no column {column}.", column=missing[0])
        elif np.isscalar(data) or (len(self.columns) > 1 and _is_flat(data, len(self.columns))):
            data = [data]  # One row.
        return Table.of(data, self.columns, trials=self._trials(trials))

    def _each_row(self, f: Callable[..., Any], theta: Parameters, data: Any, trials: Any) -> Any:
        table, model = self.table(data, trials), self.model
        with threads() as local:
            visit = table.map(local)
            if survey(table, model.family.invalid, visit).gaps and isinstance(
                model.family, Gaussian
            ):
                model = IncompleteMixture(model.family, assign=model.assign)
            blocks = table.blocks(
                block_size(len(theta.weights), len(self.columns), model) // 3, self.scaling
            )
            out, done = None, 0
            for parts in visit(partial(f, model, theta), blocks):
                for part in parts:
                    if out is None:
                        out = np.empty((len(table), *part.shape[1:]), part.dtype)
                    out[done : done + len(part)] = part
                    done += len(part)
        return out
