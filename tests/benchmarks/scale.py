"""Memory, as a multiple of the data's size, and time from a million rows to ten million."""

import tracemalloc

from sklearn.mixture import GaussianMixture

import emdocs

from .measure import best_time, blobs, row


def peak(f, y):
    """Return the most memory that fitting and then labelling allocate, over the data's size."""
    tracemalloc.start()
    f().predict(y)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / y.nbytes


def memory():
    for size in (1_000_000, 1, 3), (1_000_000, 2, 20), (1_000_000, 8, 8), (1_000_000, 8, 50):
        y, k = blobs(*size, apart=5), size[2]
        theirs = peak(lambda y=y, k=k: GaussianMixture(k, max_iter=2, random_state=0).fit(y), y)
        yield row(size, peak(lambda y=y, k=k: emdocs.fit(y, k), y), {"scikit-learn": theirs})


def growth():
    y = blobs(10_000_000, 4, 4)
    for n in 1_000_000, 3_000_000, 10_000_000:
        yield row((n, 4, 4), best_time(lambda n=n: emdocs.fit(y[:n], 4))[0], {})
