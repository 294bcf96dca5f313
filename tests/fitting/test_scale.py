"""Large data: threads, memory, memory maps and a cluster."""

import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster
from threadpoolctl import threadpool_info, threadpool_limits

import emdocs
from emdocs.engine import RemainingGain, Rows, Squarem, em
from emdocs.engine.newton import QuasiNewton
from emdocs.engine.scoring import Scoring
from emdocs.families import Gaussian
from emdocs.fitting.gaussian import GaussianTask
from emdocs.fitting.job import Job
from emdocs.fitting.table import Table
from emdocs.models.mixture import Mixture


def big(n=60_000, d=3, k=3):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, d)) + 5 * rng.integers(k, size=(n, 1))


def peak(f):
    tracemalloc.start()
    try:
        return f(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def blas_threads():
    return [pool["num_threads"] for pool in threadpool_info()]


def test_the_number_of_threads_changes_no_digit(monkeypatch):
    answers = []
    for count in 1, 2, 5:
        monkeypatch.setattr(
            sys.modules["emdocs.engine.threads"], "cores", lambda count=count: count
        )
        answers.append(emdocs.fit(big(), 3).to_dict())
    assert answers[0] == answers[1] == answers[2]


def test_settings_are_left_as_found_after_overlapping_and_interrupted_fits():
    def interrupt(*_):
        raise KeyboardInterrupt

    with threadpool_limits(2):
        before = blas_threads(), np.getbufsize()
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(lambda n: emdocs.fit(big(n), 2), [500, 20_000, 3_000]))
        with pytest.raises(KeyboardInterrupt):
            emdocs.fit(big(), 3, progress=interrupt)
        assert (blas_threads(), np.getbufsize()) == before


@pytest.mark.parametrize(("d", "k", "dtype"), [(1, 3, "f8"), (4, 12, "f8"), (8, 3, "f4")])
def test_memory_stays_within_one_and_a_half_times_the_data(monkeypatch, d, k, dtype):
    monkeypatch.setattr(sys.modules["emdocs.engine.threads"], "cores", lambda: 2)
    y = big(1_600_000 // d, d, k).astype(dtype)
    result, fitting = peak(lambda: emdocs.fit(y, k))
    assert max(fitting, peak(lambda: result.predict(y))[1]) < 1.5 * y.nbytes


def test_a_memory_map_is_not_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(sys.modules["emdocs.engine.threads"], "cores", lambda: 2)
    y = big(600_000, 5)
    np.save(tmp_path / "y.npy", y)
    mapped = np.load(tmp_path / "y.npy", mmap_mode="r")
    result, used = peak(lambda: emdocs.fit(mapped, 3))
    assert used < y.nbytes / 3
    assert result.to_dict() == emdocs.fit(y, 3).to_dict()


def test_many_rows_of_few_values_are_fitted_as_their_tally():
    y = np.random.default_rng(0).poisson(np.repeat([2, 7], 50_000))
    values, counts = np.unique(y, return_counts=True)
    tallied = emdocs.fit(values, 2, family="poisson", weights=counts)
    assert emdocs.fit(y, 2, family="poisson").to_dict() == tallied.to_dict()


@pytest.mark.parametrize("weighted", [False, True])
def test_a_digest_leaves_few_steps_on_overlapping_groups(weighted):
    rng = np.random.default_rng(0)
    y = rng.normal(np.repeat([0, 1.5], [20_000, 10_000]))
    w = rng.integers(0, 3, len(y)) if weighted else None
    result, model = emdocs.fit(y, 2, weights=w), Mixture(Gaussian())
    direct = em(model, model.start([0, 1.5]), [Rows.of(y, weights=w)], step=Squarem())
    assert result.log_likelihood > direct.log_likelihood - 1e-3
    assert result.trace[-1] - result.trace[0] < 1e-3


def test_scoring_reaches_squarems_maximum_in_far_fewer_passes():
    rng = np.random.default_rng(0)
    rows = Rows.of(rng.normal(size=(40_000, 2)) + rng.choice([0, 1.0], (40_000, 1), p=[0.7, 0.3]))
    model = Mixture(Gaussian())
    steps = Squarem(), Scoring(pieces=lambda: rows.split(100), n=rows.n, price=6)
    start, stop = model.start([[0, 0], [1, 1]]), RemainingGain(1e-5)
    slow, quick = (em(model, start, rows.split(8000), step=step, stop=stop) for step in steps)
    assert quick.log_likelihood == pytest.approx(slow.log_likelihood, abs=1e-3)
    assert quick.last.evaluations < slow.last.evaluations / 3


@pytest.mark.parametrize("seed", [1, 4])
def test_scoring_does_not_crawl_along_a_curved_ridge(seed):
    rng = np.random.default_rng(seed)
    centres = rng.normal(size=(5, 2))
    rows = Rows.of(rng.normal(size=(20_000, 2)) + rng.choice(centres, 20_000))
    model, options = Mixture(Gaussian()), {"stop": RemainingGain(1e-3), "max_steps": 600}
    steps = QuasiNewton(), Scoring(pieces=lambda: rows.split(50), n=rows.n, price=1)
    plain, scored = (em(model, model.start(centres), [rows], step=s, **options) for s in steps)
    assert scored.reason == "converged"
    assert scored.last.evaluations < 1.5 * plain.last.evaluations


def test_columns_that_meet_only_outside_the_sample_are_not_refused():
    y = big(20_000, 2)
    y[10:10_000, 0] = y[10_000:, 1] = np.nan
    job = Job(Table.of(y), Gaussian(), partial(GaussianTask, Gaussian()), 100, 0, map)
    assert np.isnan(job.task.rows.y).any(axis=0).all()
    job.task.check(1)


def test_errors_are_refused_once_large_data_have_been_overwritten():
    y = big(10_000)
    result = emdocs.fit(y, 3)
    y += 1
    with pytest.raises(emdocs.InputError, match="changed"):
        _ = result.standard_errors


def test_a_cluster_gives_the_answer_in_memory_even_when_a_worker_is_lost():
    y = big()
    y[::50, 1] = np.nan
    weights = np.random.default_rng(1).integers(1, 4, len(y))
    expected = emdocs.fit(y, 3, weights=weights)
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 60}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        remote = da.from_array(y, chunks=(13_000, 2))
        passes = []
        whole = emdocs.fit(remote, 3, weights=weights, progress=lambda k, n, _: passes.append(n))
        victim = next(iter(cluster.workers.values()))
        lost = victim.worker_address

        def lose_a_worker(k, n, _):
            if n == passes[-2]:  # During the passes over all the data.
                victim.process.process._process.kill()

        survived = emdocs.fit(remote, 3, weights=weights, progress=lose_a_worker)
        assert lost not in client.nthreads()
        assert (whole.predict(remote) == expected.predict(y)).all()
    for result in whole, survived:
        assert result.log_likelihood == pytest.approx(expected.log_likelihood, rel=1e-12)
        assert result.covariances == pytest.approx(expected.covariances, abs=1e-7)


def test_the_library_imports_only_numpy():
    code = """
import importlib, pkgutil, sys
import numpy
before = set(sys.modules)
import emdocs, emdocs.datasets, emdocs.families, emdocs.models
for package in emdocs.datasets, emdocs.families, emdocs.models:
    for module in pkgutil.iter_modules(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
new = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*sorted(n for n in new - sys.stdlib_module_names if "cython" not in n))
"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert set(printed.split()) <= {b"emdocs", b"numpy"}


@pytest.mark.parametrize("seed", range(3))
def test_a_far_group_is_fitted_though_the_sample_has_too_few_of_its_rows(seed):
    rng = np.random.default_rng(5)
    z = rng.integers(4, size=60_000)
    y = 4 * rng.normal(size=(4, 2))[z] + rng.normal(size=(60_000, 2))
    y[:40] = rng.normal(size=(40, 2)) + 60
    result = emdocs.fit(y, 5, seed=seed)
    assert result.weights[-1] == pytest.approx(40 / 60_000, rel=1e-3)
    assert result.means[-1] == pytest.approx(y[:40].mean(axis=0), abs=1e-3)
