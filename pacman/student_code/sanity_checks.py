"""Checks on what an agent hands back. Each names the cause, where Python would name only a later symptom."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import isfinite
from typing import Any, NamedTuple

from pacman.errors import AgentError, Diverged, IllegalAction
from pacman.student_code.loading import is_student_module

DIVERGED = 1e12  # a weight that is converging never comes near this


class Term(NamedTuple):
    name: str
    feature: float
    weight: float


def finite(value: Any, what: str, source: object = None) -> float:
    """The value, if it is a number and neither infinite nor NaN. `source` is the function that gave it."""
    try:
        if isfinite(value):
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise AgentError(f"{what} should be a finite number, but it is {value!r:.60}.", source)


def q_values(agent: Any, state: Any, actions: Iterable[Any]) -> dict[Any, float]:
    """The agent's Q-value for each action, or nothing if it has none."""
    if not hasattr(agent, "q_value"):
        return {}
    source = _method(agent, "q_value")
    return {action: finite(agent.q_value(state, action), "A Q-value", source) for action in actions}


def terms_of(agent: Any, state: Any, actions: Sequence[Any]) -> dict[Any, list[Term]]:
    """A linear agent's features for each action, each beside its weight."""
    weights = getattr(agent, "weights", None)
    if not (isinstance(weights, Mapping) and callable(getattr(agent, "features", None))):
        return {}
    return {
        action: [
            Term(str(name), finite(value, f"The feature {name!r}"), finite(weights.get(name, 0), "A weight"))
            for name, value in agent.features(state, action).items()
        ]
        for action in actions
    }


def check_estimates(world: Any, agent: Any) -> None:
    """After a run, look at a learner's Q-values at the start. If they are NaN, its moves mean nothing."""
    if not _is_plan(agent):
        state, actions, _, _ = world.reset(0)
        check_features(agent, state)
        q_values(agent, state, actions)


def check_weights(agent: Any) -> None:
    """Raise Diverged if the agent has `weights` and one of them has run away."""
    weights = getattr(agent, "weights", None)
    if weights is None or not isinstance(weights, Mapping):
        return
    try:
        if sum(map(abs, weights.values())) < DIVERGED:
            return
    except (TypeError, ValueError):  # they are not plain numbers, so they cannot be checked
        return
    for name, weight in weights.items():
        if not abs(weight) < DIVERGED:
            raise Diverged(
                f"The weights are diverging: {name!r} has reached {weight:.3g}. Try a lower learning_rate "
                "or discount, or scale each feature to lie between -1 and 1."
            ) from None


def check_features(agent: Any, state: Any) -> None:
    """Raise AgentError if the agent's extractor gives anything but finite numbers in a Pacman state."""
    described = []
    with suppress(Exception):  # there is no extractor, or it raises an error, which is reported anyway
        described = [agent.features(state, action) for action in state.actions]
    for features in described:
        if not isinstance(features, Mapping):
            message = f"An extractor should return a dictionary of features, but it gave {features!r:.60}."
            raise AgentError(message, agent.features)
        for name, value in features.items():
            finite(value, f"The feature {name!r}", agent.features)


def diagnose(error: Exception, world: Any, agent: Any, *, learning: bool) -> None:
    """After an episode has failed, raise the deeper cause, if there is one.

    A bad feature spoils the weights, those spoil the Q-values, and those crash the agent. So look in that order.
    """
    for moment in ("state", "start"):
        check_features(agent, getattr(world, moment, None))
    check_weights(agent)
    _check_q_values_now(world, agent)
    if isinstance(error, IllegalAction):
        error.culprit = _method(agent, "act" if learning else "best_action")


def _check_q_values_now(world: Any, agent: Any) -> None:
    found = []
    with suppress(Exception):  # there are none, or `q_value` raises an error, which is reported anyway
        actions = world.actions(world.state) if hasattr(world, "actions") else world.state.actions
        found = [agent.q_value(world.state, action) for action in actions]
    for q in found:
        finite(q, "A Q-value", _method(agent, "q_value"))


def check_sweep(planner: object, states: Sequence[Any], values: Any, *, thorough: bool = True) -> None:
    """Raise AgentError unless every state has a finite value. Unless `thorough`, the keys are only counted."""
    source = getattr(planner, "sweep", None) or getattr(planner, "sweeps", None)
    if not isinstance(values, Mapping):
        message = f"A sweep should give a dictionary of values, but it gave {values!r:.60}."
        raise AgentError(f"{message} Is a `return` missing?" if values is None else message, source)
    if hasattr(values, "array"):
        if getattr(values.array, "shape", None) != (len(states),):
            message = (
                f"A sweep should give an array of {len(states):,} values, but it gave {values.array!r:.60}."
            )
            raise AgentError(message, source)
        if isfinite(values.array.sum()):
            return
    with suppress(TypeError, OverflowError):
        if not thorough and len(values) == len(states) and isfinite(sum(values.values())):
            return
    for state in states:
        try:
            value = values[state]
        except KeyError:
            raise AgentError(
                f"A sweep should give every state a value, but {state!r} has none.", source
            ) from None
        if type(value) is not float or not isfinite(value):
            finite(value, f"The value of {state!r}", source)


def _is_plan(agent: object) -> bool:
    return hasattr(agent, "planner") and not is_student_module(type(agent).__module__)


def _method(agent: Any, name: str) -> object:
    """A learner's method. A plan passes each of its questions on to its planner."""
    if _is_plan(agent):
        return getattr(agent.planner, "best_action" if name == "act" else name, None)
    return getattr(agent, name, None)
