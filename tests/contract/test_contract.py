"""What every model and variant must satisfy. `conftest.py` says how to add one."""

import numpy as np
import pytest
from scipy.optimize import minimize

from emdocs.engine import Squarem, e_step, em, iterate, lower_bound, never, threads
from emdocs.engine.newton import QuasiNewton
from emdocs.engine.scoring import Scoring
from emdocs.errors import Degenerate

needs = pytest.mark.needs


def packed(case):
    return hasattr(case.model, "pack")


def bounded(case):
    return hasattr(case.model, "expected_log_joint")


def objectives(case, blocks, **options):
    return em(case.model, case.theta, blocks, stop=never, max_steps=8, **options).trace


def one_step(case):
    state = e_step(case.model, case.theta, case.blocks)
    return case.model.maximize(state.theta, state.stats)


def test_the_objective_never_falls(case):
    trace = objectives(case, case.blocks)
    assert len(trace) == 9
    assert trace[1] > trace[0]
    assert np.diff(trace).min() >= -1e-10


@needs(when=packed)
def test_the_objective_never_falls_under_squarem(case):
    assert np.diff(objectives(case, case.blocks, step=Squarem())).min() >= -1e-10


@needs(when=lambda case: case.smooth and case.split and hasattr(case.model, "score"))
def test_the_objective_never_falls_under_scoring_even_from_poor_pieces(case):
    step = Scoring(pieces=lambda: case.split[:-1], n=60, price=0)
    assert np.diff(objectives(case, case.blocks, step=step)).min() >= -1e-10


@needs(when=lambda case: case.smooth and hasattr(case.model, "score"))
def test_the_objective_never_falls_under_quasi_newton_steps(case):
    assert np.diff(objectives(case, case.blocks, step=QuasiNewton())).min() >= -1e-10


def test_each_state_has_the_objective_of_its_own_parameters(case):
    for state in iterate(case.model, case.theta, case.blocks, max_steps=3):
        assert state.objective == e_step(case.model, state.theta, case.blocks).objective


@needs(when=lambda case: case.split)
def test_blocked_equals_whole_on_any_number_of_threads(case):
    serial = objectives(case, case.split)
    assert serial == pytest.approx(objectives(case, case.blocks), rel=1e-10)
    with threads(3) as threaded_map:
        assert objectives(case, case.split, map=threaded_map) == serial


@needs(when=lambda case: case.weighted)
def test_weights_equal_repeated_rows(case):
    assert objectives(case, case.weighted) == pytest.approx(objectives(case, case.repeated), 1e-10)


@needs(when=bounded)
def test_the_bound_touches_the_log_likelihood_and_stays_below(case):
    model, theta, blocks = case.model, case.theta, case.blocks
    here = e_step(model, theta, blocks).log_likelihood
    assert lower_bound(model, theta, theta, blocks) == pytest.approx(here, rel=1e-10)
    new = one_step(case)
    there = e_step(model, new, blocks).log_likelihood
    assert lower_bound(model, new, theta, blocks) <= there + 1e-10


@needs(when=packed)
def test_unpack_inverts_pack(case):
    new = one_step(case)
    again = case.model.unpack(case.model.pack(new), case.theta)
    expected = e_step(case.model, new, case.blocks).objective
    assert e_step(case.model, again, case.blocks).objective == pytest.approx(expected, rel=1e-12)


@needs(when=lambda case: case.exact and packed(case) and bounded(case))
def test_maximize_agrees_with_a_numerical_optimiser(case):
    model, theta = case.model, case.theta
    posteriors = [(model.posterior(theta, block)[0], block) for block in case.blocks]
    log_prior = getattr(model, "log_prior", lambda theta: 0.0)

    def loss(x):
        try:
            new = model.unpack(x, theta)
        except Degenerate:
            return 1e6
        return -log_prior(new) - sum(model.expected_log_joint(new, *pair) for pair in posteriors)

    ours = model.pack(one_step(case))
    begin = 0.8 * ours + 0.2 * model.pack(theta)
    found = minimize(loss, begin, method="SLSQP", options={"ftol": 1e-11, "maxiter": 500})
    assert loss(ours) <= found.fun + 1e-9
    assert ours == pytest.approx(found.x, rel=2e-3, abs=2e-3)


@needs(when=lambda case: case.smooth and hasattr(case.model, "score"))
def test_the_score_is_the_gradient_of_the_objective(case):
    model, theta = case.model, one_step(case)
    x = model.pack(theta)

    def ell(x):
        return e_step(model, model.unpack(x, theta), case.blocks).objective

    numerical = [(ell(x + h) - ell(x - h)) / 2e-6 for h in 1e-6 * np.eye(len(x))]
    score = model.score(theta, e_step(model, theta, case.blocks).stats)
    assert score == pytest.approx(numerical, rel=1e-5, abs=1e-5)
