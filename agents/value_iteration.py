"""Question `value-iteration`: plan the best policy when the rules of the world are known.

An MDP tells you three things:

    mdp.states()                 every state, terminal ones included
    mdp.actions(state)           the legal actions; none at a terminal state
    mdp.outcomes(state, action)  what can happen, as (probability, next_state, reward) triples

`values` maps every state to a number. Read it, and never change it.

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
        """
        # BEGIN SOLUTION value-iteration
        outcomes = mdp.outcomes(state, action)
        return sum(p * (reward + self.discount * values[after]) for p, after, reward in outcomes)
        # END SOLUTION

    def backup(self, mdp: MDP[S, A], values: Values[S], state: S) -> float:
        """The state's new value: that of its best action.

        V(s) = max over the legal actions a of Q(s, a)

        A terminal state is worth 0. Any other state may be worth less than 0, with no lower limit.
        """
        # BEGIN SOLUTION value-iteration
        return max((self.q_value(mdp, values, state, action) for action in mdp.actions(state)), default=0.0)
        # END SOLUTION

    def sweep(self, mdp: MDP[S, A], values: Values[S]) -> Values[S]:
        """A new dictionary with a backup of every state, terminal ones included.

        V[k+1](s) = the backup of s from V[k]

        The sweep is synchronous: every backup reads the old values, and none reads a new one.
        """
        # BEGIN SOLUTION value-iteration
        return {state: self.backup(mdp, values, state) for state in mdp.states()}
        # END SOLUTION

    def best_action(self, mdp: MDP[S, A], values: Values[S], state: S) -> A | None:
        """The greedy policy: the legal action with the highest Q(s, a).

        When several tie, any of them will do. At a terminal state, return None.
        """
        # BEGIN SOLUTION value-iteration
        return max(
            mdp.actions(state), key=lambda action: self.q_value(mdp, values, state, action), default=None
        )
        # END SOLUTION

    def sweeps(self, mdp: MDP[S, A]) -> Iterator[Values[S]]:
        """Start every state at 0, and yield the values after each sweep. The caller decides when to stop."""
        values: Values[S] = dict.fromkeys(mdp.states(), 0.0)
        while True:
            values = self.sweep(mdp, values)
            yield values
