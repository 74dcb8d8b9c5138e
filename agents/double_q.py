"""Question `double-q`: do not let the same estimates both choose an action and say what it is worth.

The highest of several noisy estimates is probably too high, so the max in Q-learning's target is biased upward.
Double Q-learning keeps two tables, which learn from different steps. One picks the best next action, and the
other gives its value. `act` and `best_action` come from your QLearning.

    Try it:    python -m pacman watch -l max-bias -p double-q -x 30
    Grade it:  python autograder.py -q double-q
"""

from collections import defaultdict
from typing import Any

from agents.q_learning import QLearning
from pacman.core import A, S, Transition

Table = dict[tuple[S, A], float]  # by state and action; each value starts at 0


class DoubleQ(QLearning[S, A]):
    def __init__(self, **settings: Any) -> None:
        """The settings are QLearning's: discount, learning_rate, epsilon, decay and seed."""
        super().__init__(**settings)
        self.first: Table[S, A] = defaultdict(float)
        self.second: Table[S, A] = defaultdict(float)

    def q_value(self, state: S, action: A) -> float:
        """The estimate that the agent acts on: the mean of the two tables' values.

        >>> agent = DoubleQ()
        >>> agent.first["A", "left"] = 3.0
        >>> print(agent.q_value("A", "left"))
        1.5
        """
        # BEGIN SOLUTION double-q
        return (self.first[state, action] + self.second[state, action]) / 2
        # END SOLUTION

    def update(self, learner: Table[S, A], judge: Table[S, A], transition: Transition[S, A]) -> None:
        """Change one table, the learner. It picks the next action, and the judge says what that is worth.

        pick          = the one of next_actions with the highest learner[next_state, pick]
        td_error      = reward + discount * judge[next_state, pick] - learner[s, a]
        learner[s, a] = learner[s, a] + learning_rate * td_error

        If several tie, any one of them will do. With no next actions, the judge's value counts as 0.

        >>> agent = DoubleQ(discount=0.5, learning_rate=0.25)
        >>> agent.first["B", "left"] = 9.0
        >>> agent.second["B", "left"], agent.second["B", "right"] = 4.0, 100.0
        >>> agent.update(agent.first, agent.second, Transition("A", "up", 1.0, "B", ["left", "right"]))
        >>> print(agent.first["A", "up"])  # 0 + 0.25 * (1 + 0.5 * 4 - 0)
        0.75
        """
        # BEGIN SOLUTION double-q
        state, action, reward, next_state, next_actions = transition
        future = 0.0
        if next_actions:
            pick = max(next_actions, key=lambda each: learner[next_state, each])
            future = judge[next_state, pick]
        td_error = reward + self.discount * future - learner[state, action]
        learner[state, action] += self.learning_rate * td_error
        # END SOLUTION

    def learn(self, transition: Transition[S, A]) -> None:
        """Toss a fair coin, with `self.rng`, for which table learns from this step. The other is the judge.

        >>> agent = DoubleQ(learning_rate=0.25)
        >>> agent.learn(Transition("A", "up", 8.0, "end", []))
        >>> print(*sorted([agent.first["A", "up"], agent.second["A", "up"]]))
        0.0 2.0
        """
        # BEGIN SOLUTION double-q
        if self.rng.random() < 0.5:
            self.update(self.first, self.second, transition)
        else:
            self.update(self.second, self.first, transition)
        # END SOLUTION
