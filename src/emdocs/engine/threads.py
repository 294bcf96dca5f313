"""A `map` that visits blocks on all cores."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import numpy as np

from emdocs.engine.protocol import Map

BUFFER = 256  # NumPy copies rows shorter than its buffer when it broadcasts, at twice the cost.

# Once glibc has freed an array this large, it keeps smaller ones' memory for reuse. Until then it
# may hand a block's arrays back to the system after each step, which doubles the step's time.
np.empty(1 << 20)

_lock = threading.Lock()
_holders: list[None] = []
_limit = ExitStack()


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    # The setting belongs to the process, so of fits that overlap, the last one restores it.
    with _lock:
        if not _holders:
            _limit.enter_context(_blas().limit(limits=1, user_api="blas"))
        _holders.append(None)
    try:
        yield
    finally:
        with _lock:
            _holders.pop()
            if not _holders:
                _limit.close()


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def threads(count: int | None = None) -> Iterator[Map]:
    """Give a `map` that runs on `count` threads (default: one per core), with BLAS held to one.

    Results come back in the order of the blocks, so sums do not depend on `count`.

    >>> with threads(2) as threaded_map:
    ...     list(threaded_map(abs, [-1, 2, -3]))
    [1, 2, 3]
    """
    if sys.platform == "emscripten":  # A browser has no threads.
        yield map
        return
    from concurrent.futures import ThreadPoolExecutor

    workers = count or cores()

    def threaded_map(f: Callable[[Any], Any], blocks: Sequence[Any]) -> Iterator[Any]:
        return map(f, blocks) if workers == 1 or len(blocks) == 1 else share_out(f, blocks)

    def share_out(f: Callable[[Any], Any], blocks: Sequence[Any]) -> Iterator[Any]:
        n = len(blocks)

        def task(part: list[int]) -> list[Any]:
            return [f(blocks[i]) for i in part]

        # Several blocks to a task save hand-overs; few enough that Ctrl-C is felt at once.
        # The threads get equally many tasks, the larger first, so that they end together.
        tasks = min(n, workers * -(-n // (4 * workers)))
        waiting: deque[Any] = deque()
        for part in np.array_split(np.arange(n), tasks):
            waiting.append(pool.submit(task, part.tolist()))
            if len(waiting) > 2 * workers:  # Results must not pile up unread.
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()

    with _one_blas_thread(), np.errstate():  # Which also restores the buffer's size.
        np.setbufsize(BUFFER)
        pool = ThreadPoolExecutor(workers, initializer=np.setbufsize, initargs=(BUFFER,))
        try:
            yield threaded_map
        finally:
            pool.shutdown(cancel_futures=True)
