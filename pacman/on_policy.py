"""How an on-policy learner, such as SARSA, gets the action that it takes next."""

from abc import ABCMeta, abstractmethod
from typing import Any, Generic

from pacman.core import A, S, Transition


class OnPolicy(Generic[S, A], metaclass=ABCMeta):
    """Holds each step back until the next action is known, and then calls `update`.

    Put it first among an agent's parents, as in `class Sarsa(OnPolicy, QLearning)`. The next action is the one
    that was really taken, even if a person chose it or the steps come from a recording.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.waiting: Transition[S, A] | None = None  # the step that is held back

    @abstractmethod
    def update(self, transition: Transition[S, A], next_action: A | None) -> None:
        """Learn from a step and the action that followed it, which is None after a terminal state."""

    def learn(self, transition: Transition[S, A]) -> None:
        if self.waiting:
            self.update(self.waiting, transition.action)
        self.waiting = transition if transition.next_actions else None
        if not transition.next_actions:
            self.update(transition, None)

    def end_episode(self: Any) -> None:
        """A step limit leaves one step waiting. Its next action is the one that `act` would have taken."""
        if last := self.waiting:
            self.waiting = None
            self.update(last, self.act(last.next_state, last.next_actions))
        super().end_episode()  # type: ignore[misc]  # the agent's next parent has this, and `act`
