from autograder import Mistake

COUNT = "results[next_state] = count + 1, total + reward"
TRIES = "tries = sum(count for count, _ in results.values())"
PLAN = "self.values = dict(self.planner.sweep(self.model, self.values))"
KNOWN = "known = [action for action in actions if action in self.model.actions(state)]"

MISTAKES = [
    Mistake(
        "a state that was only arrived in is missing",
        "The planner looks up every next state, even one in which nothing has been tried.",
        {"        self.seen.setdefault(next_state, {})\n": ""},
    ),
    Mistake(
        "arriving in a state wipes what is known of it",
        "A next state may have been seen before.",
        {"self.seen.setdefault(next_state, {})": "self.seen[next_state] = {}"},
    ),
    Mistake(
        "a state that was never seen is not handled",
        "The agent asks about new states too. They have no tried actions.",
        {"list(self.seen.get(state, {}))": "list(self.seen[state])"},
    ),
    Mistake(
        "counts are divided by all the tries in the state",
        "Each action's probabilities must add up to 1 by themselves.",
        {TRIES: "tries = sum(count for each in self.seen[state].values() for count, _ in each.values())"},
    ),
    Mistake(
        "counts are divided by all the steps seen",
        "Only the tries of this action in this state say where it leads.",
        {
            TRIES: "tries = sum(count for row in self.seen.values() for each in row.values() for count, _ in each.values())"
        },
    ),
    Mistake(
        "all the outcomes are equally likely",
        "An outcome that was seen twice is likelier than one seen once.",
        {"count / tries": "1 / len(results)"},
    ),
    Mistake(
        "probabilities are rounded down",
        "`//` throws the fraction away.",
        {"count / tries": "count // tries"},
    ),
    Mistake(
        "rewards are added up but not averaged",
        "Seeing an outcome more often does not make it pay more.",
        {"total / count)": "total)"},
    ),
    Mistake(
        "only the latest reward is kept",
        "One outcome can pay different amounts, and each counts toward its mean.",
        {COUNT: "results[next_state] = count + 1, (count + 1) * reward"},
    ),
    Mistake(
        "rewards are divided by all the tries of the action",
        "An outcome's mean reward is over the times that it happened.",
        {"total / count)": "total / tries)"},
    ),
    Mistake(
        "all of an action's outcomes share one reward",
        "Each next state has a mean reward of its own.",
        {"total / count)": "sum(paid for _, paid in results.values()) / tries)"},
    ),
    Mistake(
        "planning starts again from 0",
        "A few sweeps an episode are enough only if each plan builds on the last.",
        {
            "        for _ in range(self.planning_sweeps):": "        self.values = dict.fromkeys(self.values, 0.0)\n        for _ in range(self.planning_sweeps):"
        },
    ),
    Mistake(
        "only one sweep takes effect",
        "Each sweep should start from the result of the one before, as many times as the setting says.",
        {"range(self.planning_sweeps)": "range(1)"},
    ),
    Mistake(
        "an untried action wins at 0",
        "The model knows nothing of an untried action. Its 0 is for display, and is no estimate.",
        {KNOWN: "known = list(actions)"},
    ),
    Mistake(
        "the best action may be one that is not on offer",
        "Choose only among the actions that you are given.",
        {KNOWN: "known = self.model.actions(state)"},
    ),
    Mistake(
        "asking about a state adds it to the model",
        "Only `observe` should change the model. `setdefault` and a defaultdict both insert what they lack.",
        {"self.seen.get(state, {})": "self.seen.setdefault(state, {})"},
    ),
    Mistake(
        "planning sweeps in place",
        "Each sweep reads only the values from before it. Your planner's `sweep` already does that.",
        {
            PLAN: "for state in self.model.states():\n                self.values[state] = self.planner.backup(self.model, self.values, state)"
        },
    ),
]


RESTYLED = [
    Mistake(
        "counts are divided by all the steps seen",
        "",
        {"sum(self.n[key] for key in keys)": "self.n.total()"},
        "flat-counters/model_based.py",
    ),
    Mistake(
        "rewards are added up but not averaged",
        "",
        {"mean(rewards)": "sum(rewards)"},
        "a-log-of-steps/model_based.py",
    ),
]
