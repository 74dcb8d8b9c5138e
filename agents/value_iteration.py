"""Question `value-iteration`: plan the best policy when the rules of the world are known.

An MDP tells you three things:

    mdp.states()                 every state, terminal ones included
    mdp.actions(state)           the legal actions; none at a terminal state
    mdp.outcomes(state, action)  what can happen, as (probability, next_state, reward) triples

`values` maps every state to a number, in no special order. Read it, and never change it. States and actions can
be anything, the number 0 included. The discount is from 0 to 1. One planner may be handed several MDPs.

The examples use `Gamble`. In A, "safe" pays 3 and ends. "risky" pays 2 and leads to B with probability 0.75, or
else pays -4 and ends. In B, "exit" pays 10 and ends.

    Try it:    python -m pacman gridworld -l book -p value-iteration -i 5
    Grade it:  python autograder.py -q value-iteration
"""

from collections.abc import Iterator
from typing import Generic

from pacman.core import MDP, A, S, Values


class ValueIteration(Generic[S, A]):
    def __init__(self, *, discount: float = 0.9, seed: int = 0) -> None:
        self.discount = discount  # planning involves no chance, so the seed goes unused

    def q_value(self, mdp: MDP[S, A], values: Values[S], state: S, action: A) -> float:
        """What the action is worth, if `values` says what each next state is worth.

        Q(s, a) = sum over the outcomes of probability * (reward + discount * V(next_state))

        Two outcomes may share a next state and differ in reward.

        >>> from pacman.example import Gamble
        >>> values = {"A": 0.0, "B": 10.0, "end": 0.0}
        >>> print(ValueIteration(discount=0.5).q_value(Gamble(), values, "A", "risky"))  # 0.75 * (2 + 5) + 0.25 * -4
        4.25
        """
        # BEGIN SOLUTION value-iteration
        outcomes = mdp.outcomes(state, action)
        return sum(p * (reward + self.discount * values[after]) for p, after, reward in outcomes)
        # END SOLUTION

    def backup(self, mdp: MDP[S, A], values: Values[S], state: S) -> float:
        """The Bellman backup. The state's new value is that of its best action.

        V(s) = max over the legal actions a of Q(s, a)

        A terminal state is worth 0. Any other state may be worth less than 0, with no lower limit.

        >>> from pacman.example import Gamble
        >>> values = {"A": 0.0, "B": 10.0, "end": 0.0}
        >>> print(ValueIteration(discount=0.5).backup(Gamble(), values, "A"))  # max(3, 4.25)
        4.25
        """
        # BEGIN SOLUTION value-iteration
        return max((self.q_value(mdp, values, state, action) for action in mdp.actions(state)), default=0.0)
        # END SOLUTION

    def sweep(self, mdp: MDP[S, A], values: dict[S, float]) -> dict[S, float]:
        """A new dictionary with a backup of every state, terminal ones included.

        V[k+1](s) = the backup of s from V[k]

        The sweep is synchronous: every backup reads the old values, and none reads a new one.

        >>> from pacman.example import Gamble
        >>> new = ValueIteration(discount=0.5).sweep(Gamble(), {"A": 0.0, "B": 0.0, "end": 0.0})
        >>> print(new["A"], new["B"])  # A does not know yet what B is worth
        3.0 10.0
        """
        # BEGIN SOLUTION value-iteration
        return {state: self.backup(mdp, values, state) for state in mdp.states()}
        # END SOLUTION

    def best_action(self, mdp: MDP[S, A], values: Values[S], state: S) -> A | None:
        """The greedy policy: the legal action with the highest Q(s, a).

        When several tie exactly, any of them will do. At a terminal state, return None.

        >>> from pacman.example import Gamble
        >>> ValueIteration(discount=0.5).best_action(Gamble(), {"A": 0.0, "B": 10.0, "end": 0.0}, "A")
        'risky'
        """
        # BEGIN SOLUTION value-iteration
        return max(
            mdp.actions(state), key=lambda action: self.q_value(mdp, values, state, action), default=None
        )
        # END SOLUTION

    def sweeps(self, mdp: MDP[S, A]) -> Iterator[Values[S]]:
        """Start every state at 0, and yield the values after each sweep.

        This is a generator: each `yield` hands one result to the caller, and waits until the caller wants another.
        """
        values = dict.fromkeys(mdp.states(), 0.0)
        while True:
            values = self.sweep(mdp, values)
            yield values
