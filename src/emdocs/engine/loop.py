"""The one EM loop."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from functools import partial, reduce
from itertools import count
from math import isfinite
from typing import Any, NamedTuple

from emdocs.engine.protocol import Expect, Map, Model, Reason, State, Step, Stop
from emdocs.engine.stopping import MEMORY, RemainingGain
from emdocs.errors import Degenerate


def add(a: Any, b: Any) -> Any:
    """Add two records of statistics, field by field."""
    if not isinstance(a, tuple):
        return a + b
    return getattr(a, "_make", tuple)(map(add, a, b))


def e_block(model: Model, theta: Any, block: Any) -> tuple[float, Any]:
    """Return one block's share of the log-likelihood and of the expected statistics."""
    q, log_likelihood = model.posterior(theta, block)
    return log_likelihood, model.statistics(theta, q, block)


def e_step(
    model: Model, theta: Any, blocks: Sequence[Any], map: Map = map, evaluations: int = 0
) -> State:
    """Run the E-step: a sum over blocks, always in the same order."""
    log_likelihood, stats = reduce(add, map(partial(e_block, model, theta), blocks))
    objective = log_likelihood + (model.log_prior(theta) if hasattr(model, "log_prior") else 0)
    if not isfinite(objective):
        raise Degenerate("the log-likelihood is not finite, or the data contain NaN")
    return State(theta, stats, float(log_likelihood), float(objective), evaluations)


def em_step(model: Model, state: State, expect: Expect) -> State:
    """Take one plain step: the M-step, then the E-step at the new parameters."""
    return expect(model.maximize(state.theta, state.stats))


def iterate(
    model: Model,
    theta: Any,
    blocks: Sequence[Any],
    *,
    step: Step = em_step,
    stop: Stop = RemainingGain(),
    max_steps: int = 10_000,
    map: Map = map,
) -> Generator[State, None, Reason]:
    """Yield the start and the state after each step, then return the reason for stopping.

    Args:
        model: The model.
        theta: The starting parameters.
        blocks: The data, as a sequence of blocks.
        step: How to get from one state to the next: `em_step` or `Squarem()`.
        stop: The stopping rule.
        max_steps: The most steps to take.
        map: How to visit the blocks: in turn, on threads or on a cluster.
    """
    passes = count()

    def expect(theta: Any) -> State:
        return e_step(model, theta, blocks, map, next(passes))

    recent = deque([expect(theta)], MEMORY)
    yield recent[-1]
    for _ in range(max_steps):
        try:
            recent.append(step(model, recent[-1], expect))
        except Degenerate:
            return "degenerate"
        yield recent[-1]
        if reason := stop(model, recent):
            return reason
    return "max_steps"


class Run(NamedTuple):
    """A finished run.

    Attributes:
        last: The final state. After a collapse, the last one that was still valid.
        trace: The objective at the start and after each step.
        reason: `"converged"`, `"max_steps"`, `"degenerate"` or `"fell"`.
    """

    last: State
    trace: list[float]
    reason: Reason

    @property
    def theta(self) -> Any:
        """The final parameters."""
        return self.last.theta

    @property
    def log_likelihood(self) -> float:
        """The log-likelihood of the final parameters."""
        return self.last.log_likelihood

    @property
    def steps(self) -> int:
        """How many steps were taken."""
        return len(self.trace) - 1


def em(
    model: Model,
    theta: Any,
    blocks: Sequence[Any],
    *,
    watch: Callable[[State], object] | None = None,
    **options: Any,
) -> Run:
    """Run `iterate` to its end, with the same options. `watch` is shown every state."""
    states = iterate(model, theta, blocks, **options)
    trace: list[float] = []
    state = next(states)
    while True:
        trace.append(state.objective)
        if watch:
            watch(state)
        try:
            state = next(states)
        except StopIteration as end:
            return Run(state, trace, end.value)
