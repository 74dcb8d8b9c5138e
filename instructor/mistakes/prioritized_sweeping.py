from autograder import Mistake

ERROR = "abs(self.backup(mdp, values, state) - values[state])"
ADD = "found[outcome.next_state].add(state)"
REQUEUE = "queue.put(earlier, self.error(mdp, values, earlier))"
FIRST_PUT = "queue.put(state, self.error(mdp, values, state))"
STORE = "            values[state] = self.backup(mdp, values, state)\n"

MISTAKES = [
    Mistake(
        "the cyclic sweep reads the old values",
        "That is value iteration's sweep. Here a backup should see the ones made just before it.",
        {"self.backup(mdp, newest, state)": "self.backup(mdp, values, state)"},
    ),
    Mistake(
        "the cyclic sweep changes the values that it was given",
        "Work in place, but on a copy: the caller still needs the old values.",
        {"newest = dict(values)": "newest = values"},
    ),
    Mistake(
        "the cyclic sweep goes backwards",
        "In place, the order of the states matters. Keep to the one that the MDP gives.",
        {
            "newest = dict(values)\n        for state in mdp.states():": "newest = dict(values)\n        for state in reversed(mdp.states()):"
        },
    ),
    Mistake(
        "successors are collected in place of predecessors",
        "The arrows point the wrong way. For each state, ask where one can come from.",
        {ADD: "found[state].add(outcome.next_state)"},
    ),
    Mistake(
        "a state is never its own predecessor",
        "If an action can leave a state where it is, a change in its value changes its own error.",
        {ADD: "found[outcome.next_state] |= {state} - {outcome.next_state}"},
    ),
    Mistake(
        "each state keeps only one predecessor",
        "Several states can lead to one. Is each new one replacing the last?",
        {ADD: "found[outcome.next_state] = {state}"},
    ),
    Mistake(
        "all the states share one set of predecessors",
        "`dict.fromkeys` gives every key the very same object.",
        {"{state: set() for state in mdp.states()}": "dict.fromkeys(mdp.states(), set())"},
    ),
    Mistake(
        "the error keeps its sign",
        "A value that is too high needs a backup as much as one that is too low.",
        {ERROR: ERROR.removeprefix("abs")},
    ),
    Mistake(
        "the error is the backup itself",
        "What matters is how far the value would move, and not where it would end up.",
        {ERROR: "abs(self.backup(mdp, values, state))"},
    ),
    Mistake(
        "the smallest error comes out first",
        "This queue gives out the highest priority first, so errors need no minus sign.",
        {
            FIRST_PUT: FIRST_PUT.replace("self.", "-self."),
            REQUEUE: REQUEUE.replace("self.", "-self."),
            "if error <= self.threshold:\n                return": "if -error <= self.threshold:\n                continue",
        },
    ),
    Mistake(
        "predecessors are not queued again",
        "A new value changes the errors of the states that lead to it.",
        {REQUEUE: "pass"},
    ),
    Mistake(
        "the threshold is ignored",
        "Errors shrink for ever. Stop once the largest is small enough.",
        {"error <= self.threshold": "error <= 0"},
    ),
    Mistake(
        "the backup has not been stored when its state is yielded",
        "Whoever gets the state looks at `values` at once, and the errors that follow depend on it.",
        {STORE + "            yield state\n": "            yield state\n" + STORE},
    ),
    Mistake(
        "every state's error is worked out after each update",
        "The order is right, but only a few errors can have changed. Skipping the rest is the point.",
        {"for earlier in predecessors[state]:": "for earlier in mdp.states():"},
    ),
]


RESTYLED = [
    Mistake("the error keeps its sign", "", {"max(gap, -gap)": "-gap"}, "own-heap/prioritized_sweeping.py"),
    Mistake(
        "successors are collected in place of predecessors",
        "",
        {"start for start, end in arrows if end": "end for start, end in arrows if start"},
        "table-of-errors/prioritized_sweeping.py",
    ),
]

EQUIVALENT = {
    "updates: while queue:  ->  while True:": "A terminal state, or a state on a cycle, is always left to stop on.",
}
