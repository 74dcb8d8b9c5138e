from autograder import Mistake

EACH_Q = "[self.q_value(state, action) for action in actions]"
TERMINAL = "        if not actions:\n            return 0.0\n"
BEST_VALUE = f"return max({EACH_Q})"
SAMPLE = "sample = reward + self.discount * self.best_value(next_state, next_actions)"
UPDATE = "old + self.learning_rate * (sample - old)"
BEST = "best = max(q_values)"


def sample(formula: str) -> dict[str, str]:
    return {SAMPLE: f"sample = {formula}"}


MISTAKES = [
    Mistake(
        "untried pairs do not start at 0",
        "A pair that has never been updated is worth exactly 0.",
        {"(state, action), 0.0)": "(state, action), 1.0)"},
    ),
    Mistake(
        "the table is keyed by state alone",
        "Each action in a state has a Q-value of its own.",
        {
            "get((state, action), 0.0)": "get(state, 0.0)",
            "self.table[state, action] =": "self.table[state] =",
        },
    ),
    Mistake(
        "learning leaves every Q-value at 0",
        "Does the reward reach the new value? Is that stored in the table, under the key that `q_value` reads?",
        {"self.table[state, action] =": "self.table[action, state] ="},
    ),
    Mistake(
        "learning reads a pair that is not in the table yet",
        "The first update of a pair starts from 0. `q_value` already knows that.",
        {"old = self.q_value(state, action)": "old = self.table[state, action]"},
    ),
    Mistake(
        "best_value reads the table directly",
        "Later agents inherit this method and have no table. Ask `self.q_value`.",
        {BEST_VALUE: "return max([self.table.get((state, action), 0.0) for action in actions])"},
    ),
    Mistake(
        "best_action reads the table directly",
        "Later agents inherit this method and have no table. Ask `self.q_value`.",
        {
            "q_values = [self.q_value(state, action) for": "q_values = [self.table.get((state, action), 0.0) for"
        },
    ),
    Mistake(
        "all agents share one table",
        "A table on the class, or in the module, belongs to every agent at once.",
        {"        self.table: dict[tuple[S, A], float] = {}\n": "\n    table = {}\n"},
    ),
    Mistake(
        "the old value is not subtracted",
        "Move by a share of the gap between the sample and the old value, and not of the sample.",
        {UPDATE: "old + self.learning_rate * sample"},
    ),
    Mistake(
        "the old value and the sample have swapped weights",
        "A small learning rate should mean that each step changes the Q-value only a little.",
        {UPDATE: "self.learning_rate * old + (1 - self.learning_rate) * sample"},
    ),
    Mistake(
        "the sample replaces the old value",
        "One step may have been lucky. The learning rate says how far to trust it.",
        {UPDATE: "sample"},
    ),
    Mistake(
        "the change replaces the old value",
        "You have worked out how far to move. Where should the move start from?",
        {UPDATE: "self.learning_rate * (sample - old)"},
    ),
    Mistake(
        "the Q-value moves away from the sample",
        "Check the sign of the gap between the sample and the old value.",
        {UPDATE: "old + self.learning_rate * (old - sample)"},
    ),
    Mistake(
        "the learning rate is written into the code",
        "Each agent has its own learning rate, and it can change.",
        {UPDATE: "old + 0.5 * (sample - old)"},
    ),
    Mistake(
        "the first learning rate is used for ever",
        "The learning rate can change while the agent runs. Read the current one.",
        {UPDATE: "old + self.first_learning_rate * (sample - old)"},
    ),
    Mistake(
        "the last step of an episode is not learned from",
        "The last step often has the largest reward. It has no future, but it still counts.",
        {f"        {SAMPLE}": f"        if not next_actions:\n            return\n        {SAMPLE}"},
    ),
    Mistake(
        "the reward is discounted in the sample",
        "The reward is paid on this very step. Only what comes after it is discounted.",
        sample("self.discount * (reward + self.best_value(next_state, next_actions))"),
    ),
    Mistake(
        "the sample has no discount",
        "Value that comes one step later is worth less than value now.",
        sample("reward + self.best_value(next_state, next_actions)"),
    ),
    Mistake(
        "the sample's discount is written into the code",
        "Each agent has its own discount, and it can change.",
        sample("reward + 0.9 * self.best_value(next_state, next_actions)"),
    ),
    Mistake(
        "the sample has no future in it",
        "A step is worth where it leads as well as what it pays.",
        sample("reward"),
    ),
    Mistake(
        "the sample uses the current state's value",
        "The future of a step begins in the state that it leads to.",
        sample("reward + self.discount * self.best_value(state, next_actions)"),
    ),
    Mistake(
        "the sample assumes the same action again",
        "In the next state the agent chooses afresh. Q-learning assumes that it chooses the best.",
        sample("reward + self.discount * (self.q_value(next_state, action) if next_actions else 0.0)"),
    ),
    Mistake(
        "the sample uses an action that the agent might explore",
        "That is SARSA. Q-learning counts on the best next action, whatever the agent really does.",
        sample(
            "reward + self.discount * (self.q_value(next_state, self.act(next_state, next_actions)) if next_actions else 0.0)"
        ),
        loose=True,
    ),
    Mistake(
        "the best value starts at 0",
        "When every action loses, the state is worth less than 0.",
        {BEST_VALUE: f"return max([0.0, *{EACH_Q}])"},
    ),
    Mistake(
        "the best value starts at a finite number",
        "However low a number you start from, a Q-value can be lower.",
        {BEST_VALUE: f"return max([-99999.0, *{EACH_Q}])"},
        loose=True,
    ),
    Mistake(
        "untried actions are left out of the best value",
        "An action that was never tried is worth 0, which beats any that is known to lose.",
        {
            BEST_VALUE: "return max([self.table[state, a] for a in actions if (state, a) in self.table], default=0.0)"
        },
    ),
    Mistake(
        "the best value ignores which actions are on offer",
        "Take the max over the actions that you are given, and not over all those in the table.",
        {BEST_VALUE: f"return max({EACH_Q} + [q for (s, _), q in self.table.items() if s == state])"},
    ),
    Mistake(
        "Q-values that add up to 0 are taken for untried",
        "+1 and -1 add up to 0 as well. Untried actions need no case of their own.",
        {BEST_VALUE: f"{BEST_VALUE} if sum({EACH_Q}) else 0.0"},
    ),
    Mistake(
        "the Q-values are averaged",
        "A state is worth its best action, and not one picked at random.",
        {BEST_VALUE: f"return sum({EACH_Q}) / len(actions)"},
    ),
    Mistake(
        "a state with no actions is not handled",
        "At the end of an episode there are no next actions to take the max of.",
        {TERMINAL: ""},
    ),
    Mistake(
        "a state with no actions is worth minus infinity",
        "The start of your search for the best value is being returned when there are no actions.",
        {TERMINAL: "        if not actions:\n            return float('-inf')\n"},
    ),
    Mistake(
        "no actions is recognised only as an empty tuple",
        "Actions may come as any sequence, and an empty list does not equal an empty tuple.",
        {"if not actions:": "if actions == ():"},
    ),
    Mistake(
        "the search for the best action starts at 0",
        "When every action loses, the one that loses least is still the best.",
        {BEST: "best = max(0.0, *q_values)\n        if best not in q_values:\n            return None"},
    ),
    Mistake(
        "the worst action is chosen",
        "Check the direction of your comparison.",
        {BEST: "best = min(q_values)"},
    ),
    Mistake(
        "best_action explores",
        "Scored games use `best_action`. Exploring belongs in `act` alone.",
        {
            BEST: f"if self.rng.random() < self.epsilon:\n            return self.rng.choice(actions)\n        {BEST}"
        },
    ),
    Mistake(
        "best_action returns a position in the list",
        "You have found where the best action is. Return the action that is there.",
        {
            "return actions[q_values.index(best)]": "return q_values.index(best)",
            "[action for action, q in zip(actions, q_values) if q == best]": "[n for n, q in enumerate(q_values) if q == best]",
        },
    ),
]


RESTYLED = [
    Mistake(
        "the best value starts at 0",
        "",
        {
            "best = None\n": "best = 0\n",
            "best = self.best_value(state, actions)": "best = max(self.q_value(state, a) for a in actions)",
        },
        "nested-table/q_learning.py",
    ),
    Mistake(
        "the old value and the sample have swapped weights",
        "",
        {"[1 - self.learning_rate, self.learning_rate]": "[self.learning_rate, 1 - self.learning_rate]"},
        "numpy-draws/q_learning.py",
    ),
    Mistake(
        "the sample has no discount", "", {"self.discount * future": "future"}, "reservoir-ties/q_learning.py"
    ),
    Mistake(
        "the old value is not subtracted",
        "",
        {"keep = 1 - self.learning_rate": "keep = 1"},
        "nested-table/q_learning.py",
    ),
    Mistake(
        "a state with no actions is not handled",
        "",
        {"[-1] if actions else 0": "[-1]"},
        "slow-and-chatty/q_learning.py",
    ),
    Mistake(
        "the worst action is chosen", "", {"max(shuffled": "min(shuffled"}, "slow-and-chatty/q_learning.py"
    ),
]

_SHORT_CUT = "The short cut for a single best action only saves a random draw."
EQUIVALENT = {
    "best_action: if q_values.count(best) == 1:  ->  if False:": _SHORT_CUT,
    "best_action: return actions[q_values.index(best)]  ->  pass": _SHORT_CUT,
    "best_action: 1  ->  0": _SHORT_CUT,
    "best_action: q_values.count(best) == 1  ->  q_values.count(best) <= 1": "The count is never 0.",
}
