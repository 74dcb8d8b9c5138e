from autograder import Mistake

TERM = "p * (reward + self.discount * values[after])"
Q_SUM = f"sum({TERM} for p, after, reward in outcomes)"
EACH_Q = "self.q_value(mdp, values, state, action) for action in mdp.actions(state)"
BACKUP = f"return max(({EACH_Q}), default=0.0)"
SWEEP = "return {state: self.backup(mdp, values, state) for state in mdp.states()}"
POLICY = "        # BEGIN SOLUTION value-iteration\n        return max(\n            mdp.actions(state),"
POLICY_KEY = "key=lambda action: self.q_value(mdp, values, state, action)"

MISTAKES = [
    Mistake(
        "the discount is missing",
        "Value that comes one step later is worth less than value now.",
        {TERM: "p * (reward + values[after])"},
    ),
    Mistake(
        "the reward is discounted too",
        "The reward is paid on this very step. Only what comes after it is discounted.",
        {TERM: "p * self.discount * (reward + values[after])"},
    ),
    Mistake(
        "the reward is not weighted by its probability",
        "A reward belongs to one outcome, and is paid only as often as that outcome happens.",
        {TERM: "reward + p * self.discount * values[after]"},
    ),
    Mistake(
        "the next value is not weighted by its probability",
        "Check your brackets: an outcome's probability weighs both its reward and its future.",
        {TERM: "p * reward + self.discount * values[after]"},
    ),
    Mistake(
        "the probabilities are left out",
        "A Q-value is an average over the outcomes, in which likelier ones count for more.",
        {TERM: "reward + self.discount * values[after]"},
    ),
    Mistake(
        "the reward is left out",
        "An action is worth what it pays now as well as where it leads.",
        {TERM: "p * self.discount * values[after]"},
    ),
    Mistake(
        "the state's own value stands in for the next state's",
        "The future of an outcome is the value of the state that it leads to.",
        {TERM: "p * (reward + self.discount * values[state])"},
    ),
    Mistake(
        "only the last outcome counts",
        "Each outcome adds to the total. Is yours replaced each time round the loop?",
        {Q_SUM: f"[{TERM} for p, after, reward in outcomes][-1]"},
    ),
    Mistake(
        "only the first outcome counts",
        "Each outcome adds to the total. Does your loop return before it has seen them all?",
        {Q_SUM: f"[{TERM} for p, after, reward in outcomes][0]"},
    ),
    Mistake(
        "the sum starts from the state's own value",
        "A Q-value is built afresh from the outcomes. The state's old value has no part in it.",
        {Q_SUM: f"values[state] + {Q_SUM}"},
    ),
    Mistake(
        "the best outcome is taken, not the average",
        "The agent chooses its action, but chance chooses the outcome.",
        {Q_SUM: Q_SUM.replace("sum", "max")},
    ),
    Mistake(
        "the discount is written into the code",
        "Each planner has its own discount, given when it is built.",
        {TERM: "p * (reward + 0.9 * values[after])"},
    ),
    Mistake(
        "the max starts at 0",
        "When every action loses, the state is worth less than 0. Doing nothing is not on offer.",
        {BACKUP: f"return max([0.0, *({EACH_Q})])"},
    ),
    Mistake(
        "the max starts at a finite number",
        "However low a number you start from, a Q-value can be lower.",
        {BACKUP: f"return max([-99999.0, *({EACH_Q})]) if mdp.actions(state) else 0.0"},
        loose=True,
    ),
    Mistake(
        "a terminal state is not handled in the backup",
        "A terminal state has no actions, so there is nothing to take the max of.",
        {BACKUP: f"return max({EACH_Q})"},
    ),
    Mistake(
        "a terminal state is worth minus infinity",
        "The start of your search for the best action is being returned when there are no actions.",
        {BACKUP: f"return max(({EACH_Q}), default=float('-inf'))"},
    ),
    Mistake(
        "only an empty list counts as no actions",
        "Actions may come as any sequence, and an empty tuple does not equal an empty list.",
        {BACKUP: f"return 0.0 if mdp.actions(state) == [] else max({EACH_Q})"},
    ),
    Mistake(
        "only an empty tuple counts as no actions",
        "Actions may come as any sequence, and an empty list does not equal an empty tuple.",
        {BACKUP: f"return 0.0 if mdp.actions(state) == () else max({EACH_Q})"},
    ),
    Mistake(
        "a best value of 0 is taken to mean that there is none yet",
        "0 is a value like any other, but Python treats it as false.",
        {
            BACKUP: f"""best = None
        for q in ({EACH_Q}):
            if not best or q > best:
                best = q
        return best or 0.0"""
        },
    ),
    Mistake(
        "the actions' values are added up",
        "The agent takes one action, the best.",
        {BACKUP: f"return sum({EACH_Q})"},
    ),
    Mistake(
        "the old value competes in the max",
        "A backup replaces the old value, even with a lower one.",
        {BACKUP: f"return max([values[state], *({EACH_Q})])"},
    ),
    Mistake(
        "the sweep overwrites values while it still reads them",
        "Every backup in a sweep must see the values as they were before the sweep began.",
        {
            SWEEP: """new = dict(values)
        for state in mdp.states():
            new[state] = self.backup(mdp, new, state)
        return new"""
        },
    ),
    Mistake(
        "the sweep writes into the dictionary that it was given",
        "`new = values` makes a second name for one dictionary, so later backups read this sweep's values.",
        {
            SWEEP: """for state in mdp.states():
            values[state] = self.backup(mdp, values, state)
        return values"""
        },
    ),
    Mistake(
        "the sweep leaves out terminal states",
        "The next sweep will look up every state that an outcome leads to, terminal or not.",
        {SWEEP: SWEEP.replace("states()}", "states() if mdp.actions(state)}")},
    ),
    Mistake(
        "the sweep returns the old values",
        "The backups are being worked out and then thrown away, or not worked out at all.",
        {SWEEP: "return dict(values)"},
    ),
    Mistake(
        "the policy heads for the best next state and ignores rewards",
        "A good state can cost too much to reach. Compare whole Q-values.",
        {
            POLICY_KEY: "key=lambda action: sum(p * values[after] for p, after, _ in mdp.outcomes(state, action))"
        },
    ),
    Mistake(
        "the policy takes the worst action",
        "Check the direction of your comparison.",
        {POLICY_KEY: "key=lambda action: -self.q_value(mdp, values, state, action)"},
    ),
    Mistake(
        "a value of 0 is taken to mean terminal",
        "A live state can be worth exactly 0. What makes a state terminal is that it has no actions.",
        {POLICY: POLICY.replace("return max(", "return None if values[state] == 0 else max(")},
    ),
    Mistake(
        "the policy's search starts at 0",
        "When every action loses, one of them must still be chosen.",
        {
            POLICY: POLICY.replace(
                "mdp.actions(state),",
                "[a for a in mdp.actions(state) if self.q_value(mdp, values, state, a) > 0],",
            )
        },
    ),
    Mistake(
        "a terminal state is not handled in the policy",
        "A terminal state has no actions to choose among.",
        {", default=None": ""},
    ),
    Mistake(
        "the backup stores its result",
        "A backup only works a value out. Whoever calls it decides where that goes.",
        {BACKUP: BACKUP.replace("return", "values[state] =") + "\n        return values[state]"},
    ),
]


RESTYLED = [
    Mistake(
        "the discount is missing", "", {"later * self.discount": "later"}, "explicit-loops/value_iteration.py"
    ),
    Mistake(
        "the reward is discounted too",
        "",
        {"reward + discount * values[after]": "discount * (reward + values[after])"},
        "numpy-and-a-helper/bellman.py",
    ),
    Mistake(
        "the max starts at 0",
        "",
        {'        best = float("-inf")\n': "        best = 0\n"},
        "explicit-loops/value_iteration.py",
    ),
    Mistake(
        "the max starts at a finite number",
        "",
        {'        best = float("-inf")\n': "        best = -1e9\n"},
        "explicit-loops/value_iteration.py",
    ),
    Mistake(
        "the sweep overwrites values while it still reads them",
        "",
        {"backup(mdp, values, state)\n        return new": "backup(mdp, new, state)\n        return new"},
        "explicit-loops/value_iteration.py",
    ),
    Mistake(
        "a terminal state is not handled in the backup",
        "",
        {"q.max() if q.size else np.int64(0)": "q.max()"},
        "numpy-and-a-helper/value_iteration.py",
    ),
    Mistake(
        "the reward is not weighted by its probability",
        "",
        {"p * reward": "reward"},
        "value-of-the-policy/value_iteration.py",
    ),
    Mistake(
        "the policy's search starts at 0",
        "",
        {'None, float("-inf")': "None, 1e-9"},
        "explicit-loops/value_iteration.py",
    ),
]
