"""Question `td-learning`: temporal-difference (TD) learning finds what a policy is worth, one step at a time.

The agent only evaluates: `act` follows a fixed policy, random by default. States and actions can be anything, the
number 0 included. The discount and the learning rate are from 0 to 1.

    Try it:    python -m pacman gridworld -l book -p td-learning -x 500
    Grade it:  python autograder.py -q td-learning
"""

from collections.abc import Sequence

from pacman.baselines import PolicyAgent
from pacman.core import A, Policy, S, Transition


def moving_average(samples: Sequence[float], learning_rate: float, start: float = 0.0) -> float:
    """The exponential moving average. Begin at `start` and, for each sample in order:

    average = (1 - learning_rate) * average + learning_rate * sample

    With no samples it is `start`. Do not divide by anything, and leave `samples` as it is.

    >>> print(moving_average([8.0, 6.0], 0.25))  # from 0 to 2, and then 0.75 * 2 + 0.25 * 6
    3.0
    """
    # BEGIN SOLUTION td-learning
    average = start
    for sample in samples:
        average = (1 - learning_rate) * average + learning_rate * sample
    return average
    # END SOLUTION


class TDLearning(PolicyAgent[S, A]):
    """The settings may be changed while the agent runs, so read them from `self` each time."""

    def __init__(
        self,
        *,
        discount: float = 0.9,
        learning_rate: float = 0.05,
        policy: Policy[S, A] | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(policy=policy, seed=seed)
        self.discount = discount
        self.learning_rate = learning_rate
        self.values: dict[S, float] = {}

    def state_value(self, state: S) -> float:
        """The current estimate of V(s). It is 0 for a state that has never been updated.

        >>> agent = TDLearning()
        >>> agent.values["B"] = 4.0
        >>> float(agent.state_value("A")), float(agent.state_value("B"))
        (0.0, 4.0)
        """
        # BEGIN SOLUTION td-learning
        return self.values.get(state, 0.0)
        # END SOLUTION

    def learn(self, transition: Transition[S, A]) -> None:
        """TD(0): V(s) is a moving average of one-step samples, or TD targets.

        sample = reward + discount * V(next_state)
        V(s)   = (1 - learning_rate) * V(s) + learning_rate * sample

        In other words, V(s) moves by learning_rate times the TD error, which is sample - V(s).
        If there are no `next_actions` the episode has terminated, and V(next_state) counts as 0.
        You may call `moving_average`, or write the formula again.

        >>> agent = TDLearning(discount=0.5, learning_rate=0.25)
        >>> agent.values["B"] = 4.0
        >>> agent.learn(Transition("A", "up", 6.0, "B", ["up"]))
        >>> print(agent.state_value("A"))  # 0.75 * 0 + 0.25 * (6 + 0.5 * 4)
        2.0
        """
        # BEGIN SOLUTION td-learning
        state, _, reward, next_state, next_actions = transition
        future = self.state_value(next_state) if next_actions else 0.0
        sample = reward + self.discount * future
        self.values[state] = moving_average([sample], self.learning_rate, start=self.state_value(state))
        # END SOLUTION
