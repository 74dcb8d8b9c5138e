from functools import partial

from autograder import edits

Mistake = partial(edits.Mistake, file="q_learning.py")

COIN = "if self.rng.random() < self.epsilon:"
EXPLORE = "return self.rng.choice(actions)"
TIES = "[action for action, q in zip(actions, q_values) if q == best]"
DECAY = "return self.first_learning_rate / (1 + self.decay * self.episodes)"

MISTAKES = [
    Mistake(
        "epsilon is the wrong way round",
        "Epsilon is the chance of exploring, so a small one means mostly the best action.",
        {COIN: "if self.rng.random() > self.epsilon:"},
    ),
    Mistake("the agent always explores", "With epsilon 0, no action should be random.", {COIN: "if True:"}),
    Mistake(
        "the agent never explores", "With epsilon 1, every action should be random.", {COIN: "if False:"}
    ),
    Mistake(
        "epsilon is written into the code",
        "Each agent has its own epsilon, and it can change.",
        {COIN: "if self.rng.random() < 0.1:"},
    ),
    Mistake(
        "epsilon is copied when the agent is built",
        "Epsilon can change while the agent runs. Read it each time.",
        {
            "self.epsilon = epsilon": "self.epsilon = self.chance = epsilon",
            COIN: "if self.rng.random() < self.chance:",
        },
    ),
    Mistake(
        "exploring leaves out the best action",
        "An exploring move is any of the legal ones, and may turn out to be the best.",
        {
            EXPLORE: "best = self.best_action(state, actions)\n            return self.rng.choice([a for a in actions if a != best] or actions)"
        },
    ),
    Mistake(
        "the last action is never explored",
        "Check the ends of your range: `randrange` leaves out its upper end, and `randint` does not.",
        {EXPLORE: "return actions[self.rng.randrange(max(len(actions) - 1, 1))]"},
    ),
    Mistake(
        "one random number decides both whether and how to explore",
        "A number that is known to be below epsilon is no longer spread evenly from 0 to 1.",
        {
            COIN: "if (draw := self.rng.random()) < self.epsilon:",
            EXPLORE: "return actions[int(draw * len(actions))]",
        },
    ),
    Mistake(
        "the actions are shuffled in place",
        "The actions belong to the caller, and may come as a tuple.",
        {
            EXPLORE: "if isinstance(actions, list):\n                self.rng.shuffle(actions)\n            "
            + EXPLORE
        },
    ),
    Mistake(
        "ties always go to the first action",
        "`max` returns the first of equals, so an untrained agent keeps walking the same way.",
        {f"self.rng.choice({TIES})": f"{TIES}[0]"},
    ),
    Mistake(
        "ties always go to the last action",
        "Gather all the actions that share the highest value before you pick one.",
        {f"self.rng.choice({TIES})": f"{TIES}[-1]"},
    ),
    Mistake(
        "ties are broken by one coin toss after another",
        "With three in the tie, the last needs to win one toss and the first needs two.",
        {
            f"return self.rng.choice({TIES})": f"chosen, *others = {TIES}\n        for other in others:\n            chosen = self.rng.choice([chosen, other])\n        return chosen"
        },
    ),
    Mistake(
        "the decay builds on the current learning rate",
        "The current rate has already been decayed, so this one falls far too fast.",
        {DECAY: DECAY.replace("first_", "")},
    ),
    Mistake(
        "the decay ignores how many episodes have ended",
        "The rate should keep falling as episodes go by.",
        {DECAY: "return self.first_learning_rate / (1 + self.decay)"},
    ),
    Mistake(
        "the decay's brackets are missing",
        "Division comes before addition, so this rate rises.",
        {DECAY: "return self.first_learning_rate / 1 + self.decay * self.episodes"},
    ),
    Mistake(
        "epsilon is rounded to tenths",
        "A small epsilon, such as 0.05, must explore too.",
        {COIN: "if self.rng.randint(1, 10) <= 10 * self.epsilon:"},
    ),
    Mistake(
        "act reads the table directly",
        "Later agents inherit this method and have no table. Ask `self.best_action`.",
        {
            "return self.best_action(state, actions)": "return max(self.rng.sample(actions, len(actions)), key=lambda a: self.table.get((state, a), 0.0))"
        },
    ),
]


RESTYLED = [
    Mistake(
        "epsilon is the wrong way round",
        "",
        {"< 1 - self.epsilon": "< self.epsilon"},
        file="nested-table/q_learning.py",
    ),
    Mistake(
        "ties always go to the first action",
        "",
        {"self.rng.sample(list(actions), len(actions))": "actions"},
        file="slow-and-chatty/q_learning.py",
    ),
    Mistake(
        "ties are broken by one coin toss after another",
        "",
        {"randrange(tied)": "randrange(min(tied, 2))"},
        file="reservoir-ties/q_learning.py",
    ),
    Mistake(
        "the last action is never explored",
        "",
        {"len(actions) - 1)": "max(len(actions) - 2, 0))"},
        file="slow-and-chatty/q_learning.py",
    ),
]

EQUIVALENT = {
    "act: self.rng.random() < self.epsilon  ->  self.rng.random() <= self.epsilon": "They differ once in 2**53 draws.",
}
