"""Seconds to an answer with each program's defaults, and how good the answer is."""

from sklearn import datasets
from sklearn.mixture import GaussianMixture

import emdocs
from emdocs.datasets import faithful, heights

from .measure import at_best_threads, best_time, blobs, row


def race(y, k, settings, label=""):
    seconds, result = best_time(lambda: emdocs.fit(y, k))
    times, ahead = {}, {}
    for name, options in settings.items():
        peer = GaussianMixture(k, random_state=0, **options)
        times[name] = at_best_threads(lambda peer=peer: peer.fit(y))[0]
        ahead[name] = round(result.log_likelihood - peer.score(y) * len(y), 2) + 0.0
    agree = result.converged and min(ahead.values()) > -0.01
    return row((*y.shape, k), seconds, times, ahead=ahead, agree=agree, label=label)


def careful():
    settings = {"careful": {"n_init": 10, "tol": 1e-8}, "default": {}}
    yield race(heights().height[:, None], 2, settings, "heights")
    yield race(faithful(), 2, settings, "Old Faithful")
    yield race(datasets.load_iris().data, 3, settings, "iris")
    yield race(datasets.load_wine().data, 3, settings, "wine")
    for size in (
        (500, 1, 3),
        (500, 2, 4),
        (2_000, 3, 3),
        (2_000, 6, 5),
        (20_000, 2, 4),
        (20_000, 10, 6),
    ):
        yield race(blobs(*size), size[2], settings)


def million():
    for d, k in (1, 2), (1, 3), (2, 3), (2, 5), (3, 4), (8, 8), (20, 5):
        yield race(blobs(1_000_000, d, k), k, {"default": {}})


def overlap():
    for d, k, apart in (1, 4, 1), (2, 10, 2), (3, 6, 1), (5, 12, 1), (2, 50, 10):
        yield race(blobs(1_000_000, d, k, apart), k, {"default": {}})
