from autograder import Mistake

STEP = "following = reward + discount * following"
RESULT = "return backwards[::-1]"
PAIRS = "zip(self.episode, returns(rewards, self.discount))"
CREDIT = "            self.totals[step.state] += earned\n            self.visits[step.state] += 1\n"
RESET = "        self.episode = []\n"

MISTAKES = [
    Mistake(
        "returns are not discounted",
        "A reward counts for less the longer one has to wait for it.",
        {STEP: "following = reward + following"},
    ),
    Mistake(
        "a step's own reward is discounted",
        "The first reward of a return comes at once, and counts in full.",
        {STEP: "following = discount * (reward + following)"},
    ),
    Mistake(
        "the discount is counted from the start of the episode",
        "Each step's return starts its own clock at 0.",
        {RESULT: "return [discount**t * value for t, value in enumerate(backwards[::-1])]"},
    ),
    Mistake(
        "every step gets the whole episode's return",
        "Rewards that came before a step say nothing about where it began.",
        {RESULT: "return [following] * len(rewards)"},
    ),
    Mistake(
        "rewards are summed from the start",
        "A return looks ahead to the end of the episode, and not back to its start.",
        {"in reversed(rewards)": "in rewards", RESULT: "return backwards"},
    ),
    Mistake(
        "the returns come out backwards",
        "The numbers are right. Working from the end leaves them in which order?",
        {RESULT: "return backwards"},
    ),
    Mistake(
        "a step's own reward is left out",
        "A step's return begins with the reward for that very step.",
        {RESULT: "return [*backwards[::-1], 0.0][1:]"},
    ),
    Mistake(
        "the rewards are reversed in place",
        "`list.reverse` changes the caller's list.",
        {"    for reward in reversed(rewards):": "    rewards.reverse()\n    for reward in rewards:"},
    ),
    Mistake(
        "only the first visit counts",
        "This is every-visit Monte Carlo: a state that comes up again gets another return.",
        {f"in {PAIRS}:": f"in {{s.state: (s, g) for s, g in reversed(list({PAIRS}))}}.values():"},
    ),
    Mistake(
        "only the last visit counts",
        "A state that comes up twice in an episode gets two returns. Is one overwriting the other?",
        {f"in {PAIRS}:": f"in {{s.state: (s, g) for s, g in {PAIRS}}}.values():"},
    ),
    Mistake(
        "the total is divided by the number of episodes",
        "A state may be visited twice in one episode, and never in the next. Count its visits.",
        {
            RESET: RESET + "        self.count = getattr(self, 'count', 0) + 1\n",
            "/ self.visits[state]": "/ self.count",
        },
    ),
    Mistake(
        "each new return is averaged with the old mean",
        "Halving the gap each time makes the last return count as much as all the others together.",
        {
            CREDIT: "            old = self.totals[step.state] if self.visits[step.state] else earned\n            self.totals[step.state], self.visits[step.state] = (old + earned) / 2, 1\n"
        },
    ),
    Mistake(
        "the episode is never cleared",
        "The last episode's steps are still there when the next one ends, so the two run together.",
        {RESET: ""},
    ),
    Mistake(
        "returns are credited to the next state",
        "A return is what follows from the state in which the step began.",
        {CREDIT: CREDIT.replace("step.state", "step.next_state")},
    ),
    Mistake(
        "a state that was never visited is not handled",
        "With no returns there is nothing to take the mean of.",
        {" if self.visits.get(state) else 0.0": ""},
    ),
    Mistake(
        "a state that was never visited is not handled",
        "With no returns there is nothing to take the mean of.",
        {"self.visits.get(state)": "dict(self.visits)[state]"},
    ),
    Mistake(
        "the returns are added up but not averaged",
        "More visits should make a value surer, and not larger.",
        {" / self.visits[state]": ""},
    ),
]


RESTYLED = [
    Mistake(
        "a step's own reward is discounted",
        "",
        {"enumerate(rewards[t:])": "enumerate(rewards[t:], 1)"},
        "lists-of-returns/direct_evaluation.py",
    ),
    Mistake(
        "the episode is never cleared",
        "",
        {"        self.steps.clear()\n": ""},
        "lists-of-returns/direct_evaluation.py",
    ),
    Mistake(
        "a state that was never visited is not handled",
        "",
        {".get(state, [0])": "[state]"},
        "lists-of-returns/direct_evaluation.py",
    ),
]
