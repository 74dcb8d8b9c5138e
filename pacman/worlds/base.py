"""What a world says about itself, so that no command, view or file format needs to know which world it is."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, Self

from pacman._internal import notebook
from pacman.core import MDP, A, S, Step, World
from pacman.errors import IllegalAction, InputError


class BaseWorld(World[S, A]):
    """Every world of the kit. The type checker names any part of `World` that a subclass leaves out."""

    state: S  # where the episode stands
    suggested: Mapping[str, Any] = MappingProxyType({})
    noun = "episode"  # what the screens call one
    steps_a_second: float = 7  # when it is watched
    # To drive it by hand: the action of each key, and those taken in turn while no key is down. With no
    # controls, the number keys pick from `all_actions`. With no idle actions, the world waits for a key.
    controls: Mapping[str, Any] = MappingProxyType({})
    idle: Sequence[Any] = ()

    @classmethod
    def for_run(cls, seed: int) -> Self:
        """The world that `-l` gives. Most are the same whatever the run's seed is."""
        return cls()

    def mdp(self) -> MDP[S, A]:
        """The rules, for a planner."""
        raise InputError(f"A planner needs a list of states, and {self.name} has none. Use a learner.")

    def classical_action(self, state: S) -> A:
        """What a controller that an engineer designed would do. It is there to compare learners with."""
        raise InputError(
            f"{self.name} has no classical controller. The worlds that do are in docs/worlds.md."
        )

    def layout(self) -> list[str]:
        """Lines that tell this world from any other, whatever its file is called."""
        return [self.name]

    def text(self, state: S) -> str:
        """The state as a terminal shows it."""
        return str(state)

    def at(self, state: S) -> Self:
        """A shallow copy that stands at the state. It can still be drawn after this world has moved on."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), state=state)
        return twin

    def to_json(self, state: S) -> Any:
        return _listed(state)

    def from_json(self, data: Any) -> S:
        state: S = _tupled(data)
        return state

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def _repr_png_(self) -> bytes | None:
        return notebook.draw(self)


class SimpleWorld(BaseWorld[S, A]):
    """A world that gives only its start, its moves and its legal actions. This class keeps count of the episode."""

    rng: Random  # the source of all chance in an episode
    steps: int  # taken in this episode

    def __init__(self) -> None:
        self.reset(0)

    @abstractmethod
    def _start(self) -> S:
        """Set the scene for an episode, and return the first state."""

    @abstractmethod
    def _move(self, action: A) -> tuple[S, float]:
        """Carry out a legal action in `self.state`, and return the next state and the reward."""

    @abstractmethod
    def actions(self, state: S) -> Sequence[A]:
        """The legal actions. A terminal state has none."""

    def reset(self, seed: int) -> Step[S, A]:
        self.rng, self.steps = Random(seed), 0
        self.state = self._start()
        self._actions = self.actions(self.state)
        return Step(self.state, self._actions, 0.0, False)

    def step(self, action: A) -> Step[S, A]:
        if action not in self._actions:
            raise IllegalAction(action, self._actions)
        self.state, reward = self._move(action)
        self.steps += 1
        self._actions = self.actions(self.state)
        return Step(self.state, self._actions, reward, self.lasted)

    @property
    def lasted(self) -> bool:
        """Whether the episode has reached the step limit without terminating."""
        return self.steps >= self.step_limit and bool(self._actions)


def _listed(state: Any) -> Any:
    return [_listed(part) for part in state] if isinstance(state, tuple) else state


def _tupled(data: Any) -> Any:
    return tuple(map(_tupled, data)) if isinstance(data, list) else data
