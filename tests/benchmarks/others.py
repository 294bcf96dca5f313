"""Seconds for everything else that a user waits for, small and large."""

import dataclasses
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.mixture import GaussianMixture

import emdocs
from emdocs.cli.reading.table import read_table
from emdocs.datasets import faithful
from emdocs.engine import em, never, threads
from emdocs.models import plsa
from emdocs.models.counts import Counts

from .measure import at_best_threads, best_time, blobs, row
from .peers import versions

SCRIPT = """
import sys, numpy
from sklearn.mixture import GaussianMixture
print(GaussianMixture(2).fit(numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1)).means_)
"""


def timed(label, size, ours, peer=None, theirs=None):
    seconds = best_time(ours)[0]
    return row(
        size, seconds, {peer: theirs and at_best_threads(theirs)[0]} if peer else {}, label=label
    )


def files():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        np.savetxt(path, faithful(), "%g", ",", header="eruptions,waiting", comments="")

        def python(*arguments):
            return lambda: subprocess.run(
                [sys.executable, *arguments], capture_output=True, check=True
            )

        command, script = python("-m", "emdocs", "fit", path, "-k", "2"), python("-c", SCRIPT, path)
        yield timed("the whole command", (272, 2, 2), command, "scikit-learn", script)
        np.savetxt(path, blobs(1_000_000, 3, 3), "%.4f", ",", header="a,b,c", comments="")
        pandas = versions()["pandas"] and (lambda: __import__("pandas").read_csv(path))
        ours = lambda: read_table(path.read_bytes())  # noqa: E731
        yield timed("reading a CSV", (1_000_000, 3, None), ours, "pandas", pandas)


def k_means(size):
    y, k = blobs(*size), size[2]
    seconds, result = best_time(lambda: emdocs.fit(y, k, family="kmeans"))
    for starts in 1, 10:
        theirs, peer = at_best_threads(
            lambda starts=starts: KMeans(k, n_init=starts, random_state=0).fit(y)
        )
        agree = bool(result.inertia <= peer.inertia_ * (1 + 1e-6))
        yield row(size, seconds, {f"KMeans(n_init={starts})": theirs}, label="k-means", agree=agree)


def counts(n):
    rng = np.random.default_rng(n)
    z, trials = rng.integers(3, size=n), rng.integers(5, 40, n)
    y = rng.poisson(np.array([2, 9, 30])[z])
    yield timed("Poisson", (n, 1, 3), lambda: emdocs.fit(y, 3, family="poisson"))
    y = rng.binomial(trials, np.array([0.1, 0.4, 0.8])[z])
    yield timed("binomial", (n, 1, 3), lambda: emdocs.fit(y, 3, family="binomial", trials=trials))
    y = rng.random((n, 20)) < rng.beta(1, 1, (3, 20))[z]
    yield timed("Bernoulli", (n, 20, 3), lambda: emdocs.fit(y, 3, family="bernoulli"))


def gaussians(n):
    y = blobs(n, 10, 3)
    holed = np.where(np.random.default_rng(n).random(y.shape) < 0.2, np.nan, y)
    yield timed("a fifth of the cells empty", (n, 10, 3), lambda: emdocs.fit(holed, 3))
    y = blobs(n, 3, 4)

    def sweep():
        return min(GaussianMixture(k, random_state=0).fit(y).bic(y) for k in range(1, 10))

    yield timed(
        "a sweep over K", (n, 3, "1–9"), lambda: emdocs.fit(y, range(1, 10)), "scikit-learn", sweep
    )
    result = emdocs.fit(y, 4)
    yield timed("standard errors", (n, 3, 4), lambda: dataclasses.replace(result).standard_errors)


def many_components(size):
    y, k = blobs(*size, apart=10), size[2]
    seconds, result = best_time(lambda: emdocs.fit(y, k))
    for starts in (1, 10) if len(y) < 10_000 else (1,):
        peer = GaussianMixture(k, n_init=starts, random_state=0)
        theirs = {f"scikit-learn (n_init={starts})": at_best_threads(partial(peer.fit, y))[0]}
        agree = bool(result.log_likelihood > peer.score(y) * len(y) - 0.01)
        yield row(size, seconds, theirs, label="many components", agree=agree)


def topics(n, k=10, steps=10):
    rng = np.random.default_rng(n)
    users, items = n // 20, n // 100
    pairs = rng.permutation(np.arange(n) % users), rng.permutation(np.arange(n) % items)
    table = sparse.coo_array((np.ones(n), pairs)).tocsr()
    data = Counts.of(table)
    theta = plsa.random_start(data, k)

    def ours():
        with threads() as visit:
            em(plsa.PLSA(), theta, plsa.blocks(data), stop=never, max_steps=steps, map=visit)

    def theirs():
        peer = NMF(
            k, init="custom", solver="mu", beta_loss="kullback-leibler", tol=0, max_iter=steps
        )
        peer.fit_transform(table, W=theta.tastes.copy(), H=theta.items.T.copy())

    yield timed("pLSA, ten steps", (n, None, k), ours, "NMF", theirs)


def others():
    yield from files()
    for size in (1_000, 2, 5), (5_000, 8, 50), (1_000_000, 8, 8):
        yield from k_means(size)
    for n in 1_000, 1_000_000:
        yield from counts(n)
    for n in 1_000, 100_000:
        yield from gaussians(n)
    for size in (5_000, 2, 50), (200_000, 4, 50):
        yield from many_components(size)
    for n in 10_000, 1_000_000:
        yield from topics(n)
