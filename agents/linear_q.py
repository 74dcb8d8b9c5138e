"""Question `linear-q`: describe each move by a few features, and learn a weight for each feature.

A table treats every state as new. With linear function approximation, what is learned in one state carries over
to all states like it.

    self.features(state, action)   a mapping such as {"bias": 0.1, "eats a dot": 0.1}; do not change it

A feature can be any number, and one that the mapping leaves out is 0. The names come in no special order.
`act`, `best_action` and `best_value` come from your QLearning.

    Try it:    python -m pacman watch -p linear-q -x 50
    Grade it:  python autograder.py -q linear-q
"""

from collections import defaultdict
from typing import Any

from agents.q_learning import QLearning
from pacman.core import A, Extractor, S, Transition


class LinearQ(QLearning[S, A]):
    def __init__(self, *, features: Extractor[S, A], **settings: Any) -> None:
        """The other settings are QLearning's: discount, learning_rate, epsilon, decay and seed."""
        super().__init__(**settings)
        self.features = features
        self.weights: dict[str, float] = defaultdict(float)  # by feature name; each starts at 0

    def q_value(self, state: S, action: A) -> float:
        """Q(s, a) = sum over the features i of weight[i] * feature[i](s, a)

        >>> agent = LinearQ(features=lambda state, action: {"dot": 0.5, "ghost": 1.0})
        >>> agent.weights.update(dot=4.0, ghost=-1.0)
        >>> print(agent.q_value("A", "up"))  # 4 * 0.5 - 1 * 1
        1.0
        """
        # BEGIN SOLUTION linear-q
        total = 0.0
        for name, value in self.features(state, action).items():
            total += self.weights[name] * value
        return total
        # END SOLUTION

    def learn(self, transition: Transition[S, A]) -> None:
        """Move each weight in proportion to its feature.

        difference = reward + discount * V(next_state) - Q(s, a)
        weight[i]  = weight[i] + learning_rate * difference * feature[i](s, a)

        The difference is the TD error. There is one for the whole step, worked out before any weight moves.

        >>> agent = LinearQ(features=lambda state, action: {"dot": 0.5, "ghost": 1.0}, learning_rate=0.004)
        >>> agent.weights.update(dot=4.0, ghost=-1.0)
        >>> agent.learn(Transition("A", "up", -500.0, "end", []))  # the difference is -500 - 1
        >>> print(round(agent.weights["dot"], 3), round(agent.weights["ghost"], 3))
        2.998 -3.004
        """
        # BEGIN SOLUTION linear-q
        state, action, reward, next_state, next_actions = transition
        sample = reward + self.discount * self.best_value(next_state, next_actions)
        difference = sample - self.q_value(state, action)
        for name, value in self.features(state, action).items():
            self.weights[name] += self.learning_rate * difference * value
        # END SOLUTION
