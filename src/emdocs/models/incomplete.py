"""Gaussian mixtures with empty cells, which are latent variables beside the labels.

Cells are taken to be missing at random. With the precision Λ = Σ⁻¹, a row's empty cells m given
its observed cells o are normal with covariance Λₘₘ⁻¹ and mean μₘ − Λₘₘ⁻¹ Λₘₒ (yₒ − μₒ). Only a
matrix as small as the gap is inverted, and all rows with equally many gaps are done at once.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from emdocs.engine import Array, Rows
from emdocs.errors import Degenerate
from emdocs.families import Gaussian, Normals
from emdocs.families.family import safe_log
from emdocs.families.gaussian import Moments
from emdocs.families.natural import LOG_2PI
from emdocs.families.quick import invert
from emdocs.models.mixture import Mixture, Parameters, Statistics

FLATTEST = 1e9  # A column's variance, over its variance given the other columns.


class Gaps(NamedTuple):
    """The g rows that have exactly m empty cells, in p distinct patterns.

    Attributes:
        rows: Their positions in the block, shape (g,).
        patterns: The empty columns of each pattern, shape (p, m).
        pattern: The pattern of each row, shape (g,).
    """

    rows: Any
    patterns: Any
    pattern: Any


def find_gaps(rows: Rows) -> list[Gaps]:
    """Group the incomplete rows by their number of empty cells."""
    empty = np.isnan(rows.y).T
    sizes = empty.sum(axis=1)
    groups = []
    for m in np.unique(sizes[sizes > 0]):
        index = np.flatnonzero(sizes == m)
        columns = np.ascontiguousarray(empty[index].nonzero()[1].reshape(-1, m))
        keys = columns.view(f"V{columns.strides[0]}").ravel()
        _, first, pattern = np.unique(keys, return_index=True, return_inverse=True)
        groups.append(Gaps(index, columns[first], pattern))
    return groups


class Completion(NamedTuple):
    """The distribution of the empty cells, given the observed ones and the component.

    Attributes:
        residuals: The expectation of y − μₖ, shape (k, d, n).
        covariances: For each group of `Gaps`, the covariance of its patterns, (k, p, m, m).
        log_det: The log-determinant of 2π times each row's such covariance, shape (k, n).
        means: The means μₖ that the residuals are measured from.
    """

    residuals: Array
    covariances: list[Array]
    log_det: Array
    means: Array


class Posterior(NamedTuple):
    """The posterior of the labels, shape (k, n), and of the empty cells."""

    responsibilities: Array
    cells: Completion


def complete(phi: Normals, rows: Rows) -> tuple[Completion, Array]:
    """Return the distribution of the empty cells, and log f(observed cells), shape (k, n)."""
    k, d, n = len(phi.means), *rows.y.shape
    # From the factor: a general inverse would lose twice as many digits in a flat component.
    W = np.broadcast_to(phi.shape.matrices(phi.W, d), (k, d, d))
    precision = W.mT @ W
    seen = ~np.isnan(rows.y)
    e = np.subtract(np.where(seen, rows.y, 0.0), phi.means[:, :, None], order="C")
    e *= seen
    pull = precision @ e  # Λₘₒ (yₒ − μₒ) at the empty cells, where e is still zero
    covariances, log_det = [], np.zeros((k, n))
    for index, patterns, pattern in rows.once(find_gaps):
        m = patterns.T
        C, of_gap = invert(precision.reshape(k, -1).take(m[:, None] * d + m, axis=1))
        cells = m.take(pattern, axis=1) * n + index
        pulled = pull.reshape(k, -1).take(cells, axis=1)
        e.reshape(k, -1)[:, cells] = -np.einsum("kabg,kbg->kag", C.take(pattern, axis=3), pulled)
        log_det[:, index] = (len(m) * LOG_2PI - of_gap).take(pattern, axis=1)
        covariances.append(C.transpose(0, 3, 1, 2))
    # f(yₒ) = f(yₒ, yₘ) / f(yₘ | yₒ) for any yₘ, and so for its conditional mean.
    z = W @ e
    distances = np.einsum("kdn,kdn->kn", z, z)  # Not e · pull, which cancels in a flat component.
    log_f = -0.5 * (distances + (phi.log_det + d * LOG_2PI)[:, None] - log_det)
    return Completion(e, covariances, log_det, phi.means), log_f


def expected_scatter(cells: Completion, c: Array, r: Array, rows: Rows) -> tuple[Array, Array]:
    """Return the expectations of Σᵢ r (y − c) and of Σᵢ r (y − c)(y − c)ᵀ, about centres c."""
    e = cells.residuals + (cells.means - c)[:, :, None]
    A = e * np.sqrt(r)[:, None, :]
    S = A @ A.mT
    k, d, _ = S.shape
    # E[e eᵀ] = E[e] E[e]ᵀ + Cov(e). Filling in the cells would lose the second term.
    for (index, patterns, pattern), C in zip(rows.once(find_gaps), cells.covariances, strict=True):
        entries = (patterns[:, :, None] * d + patterns[:, None, :]).ravel()
        for j in range(k):
            weighted = np.bincount(pattern, r[j, index])[:, None, None] * C[j]
            S[j] += np.bincount(entries, weighted.ravel(), d * d).reshape(d, d)
    return (e @ r[:, :, None])[:, :, 0], S


@dataclass(frozen=True)
class IncompleteMixture(Mixture):
    """A Gaussian mixture for rows with NaN cells. The M-step is that of `Mixture`."""

    family: Gaussian

    def log_joint(self, theta: Parameters, rows: Rows) -> Array:
        """Return log πₖ + log f(observed cells of row i | φₖ), shape (k, n)."""
        return complete(theta.components, rows)[1] + safe_log(theta.weights)[:, None]

    def posterior(self, theta: Parameters, rows: Rows) -> tuple[Any, float]:
        """Return the posterior of labels and empty cells, and the observed log-likelihood."""
        cells, log_f = complete(theta.components, rows)
        q, log_p = self.assign(log_f + safe_log(theta.weights)[:, None])
        return Posterior(q, cells), rows.total(log_p)

    def statistics(self, theta: Parameters, q: Any, rows: Rows) -> Statistics:
        """Return the expected counts and moments."""
        r = rows.weigh(q.responsibilities)
        deviation, S = expected_scatter(q.cells, theta.components.centres, r, rows)
        return Statistics(r.sum(axis=1), Moments(deviation, self.family.shape.reduce(S)))

    def maximize(self, theta: Parameters, stats: Statistics) -> Parameters:
        """Take the usual M-step. Raise `Degenerate` if a component has gone flat.

        It can flatten onto a few complete rows and still hold any number of incomplete ones.
        Past this limit, the empty cells could not be computed.
        """
        new = super().maximize(theta, stats)
        phi = new.components
        if phi.W.ndim == 3 and ((phi.W**2).sum(axis=1) * phi.variances).max() > FLATTEST:
            raise Degenerate("a covariance is singular to within rounding")
        return new

    def expected_log_joint(self, theta: Parameters, q: Any, rows: Rows) -> float:
        """Return the expectation of the complete-data log-likelihood over labels and cells."""
        phi, r = theta.components, rows.weigh(q.responsibilities)
        S = expected_scatter(q.cells, phi.means, r, rows)[1]
        each = safe_log(theta.weights) - 0.5 * (phi.log_det + len(rows.y) * LOG_2PI)
        return float(r.sum(axis=1) @ each - 0.5 * (np.linalg.inv(phi.matrices) * S).sum())

    def entropy(self, q: Any, rows: Rows) -> float:
        """Return the entropy of the labels, plus that of the cells given the labels."""
        of_cells = 0.5 * (q.cells.log_det + np.isnan(rows.y).sum(axis=0))
        labels = q.responsibilities
        return super().entropy(labels, rows) + rows.total((labels * of_cells).sum(axis=0))
