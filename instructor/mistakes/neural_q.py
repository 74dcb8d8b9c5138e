from autograder import Mistake

WORTH = "np.where(terminal, rewards, rewards / (1 - discount))"
ENDS = "float(worth.min()), float(worth.max())"
SWITCHES = "*[float(switch == action) for switch in switches]"
ROWS = f"return [[*vector, {SWITCHES}] for action in actions]"
OUTPUTS = "2 * (targets - self.low) / (self.high - self.low) - 1"
CLIPPED = "np.clip(outputs, -1, 1)"
VALUES = f"self.low + ({CLIPPED} + 1) / 2 * (self.high - self.low)"

MISTAKES = [
    Mistake(
        "the range is that of single rewards",
        "A Q-value adds up the rewards of many steps, so it can be far larger than any one of them.",
        {WORTH: "rewards"},
    ),
    Mistake(
        "a last reward is paid for ever",
        "A reward that ends the episode cannot be earned again.",
        {WORTH: "rewards / (1 - discount)"},
    ),
    Mistake(
        "the terminal flag is inverted",
        "Which rewards can be paid again and again: those that end the episode, or the others?",
        {WORTH: WORTH.replace("terminal", "~terminal")},
    ),
    Mistake(
        "the rewards are divided by the discount",
        "What does 1 + discount + discount² + ... add up to?",
        {WORTH: WORTH.replace("(1 - discount)", "discount")},
    ),
    Mistake(
        "the ends of the range are swapped",
        "The lowest value comes first.",
        {ENDS: "float(worth.max()), float(worth.min())"},
    ),
    Mistake(
        "the search for the range starts at 0",
        "The range need not include 0: every worth may lie on one side of it.",
        {ENDS: "float(worth.min(initial=0)), float(worth.max(initial=0))"},
    ),
    Mistake(
        "the ends are chosen by reward and not by worth",
        "A small reward that is paid for ever can be worth more than a large one that is paid once.",
        {ENDS: "float(worth[rewards.argmin()]), float(worth[rewards.argmax()])"},
    ),
    Mistake(
        "the switches follow the legal actions",
        "An input must mean the same in every state, whichever actions are on offer there.",
        {"self.world.vector(state), self.world.all_actions": "self.world.vector(state), actions"},
    ),
    Mistake(
        "the action is left out of the inputs",
        "With the same inputs for every action, the network cannot prefer one.",
        {ROWS: "return [list(vector) for action in actions]"},
    ),
    Mistake(
        "the action is one number",
        "Numbering the actions would suggest that they lie in some order. Each gets an input of its own.",
        {SWITCHES: "switches.index(action)"},
    ),
    Mistake(
        "the switches come before the state",
        "The network would not mind, but the order is fixed: the state's numbers come first.",
        {f"*vector, {SWITCHES}": f"{SWITCHES}, *vector"},
    ),
    Mistake(
        "a switch is chosen by the place among the given actions",
        "The first of the given actions need not be the first of the world's actions.",
        {SWITCHES: "*[float(n == actions.index(action)) for n in range(len(switches))]"},
    ),
    Mistake(
        "there is a row for every action of the world",
        "The caller matches your rows with the actions that it gave you, one by one.",
        {ROWS: ROWS.replace("in actions]", "in switches]")},
    ),
    Mistake(
        "a switch is never turned off",
        "Each row starts again with every switch at 0.",
        {ROWS: "return [[*vector, *[s in actions[: n + 1] for s in switches]] for n in range(len(actions))]"},
    ),
    Mistake(
        "the outputs run from 0 to 1",
        "The bottom of the range should come out as -1.",
        {OUTPUTS: "(targets - self.low) / (self.high - self.low)"},
    ),
    Mistake(
        "the range is taken to start at 0",
        "Measure each target from the bottom of the range.",
        {OUTPUTS: OUTPUTS.replace("(targets - self.low)", "targets")},
    ),
    Mistake(
        "the targets are scaled in place",
        "On a numpy array, -= changes the array itself, and it belongs to the caller.",
        {f"return {OUTPUTS}": "targets -= self.low\n        return 2 * targets / (self.high - self.low) - 1"},
    ),
    Mistake(
        "a range of no width divides by zero",
        "While every reward has been the same, low equals high.",
        {"if self.low == self.high:": "if False:"},
    ),
    Mistake(
        "the outputs are not clipped",
        "A value outside the range is certainly an error, and the next round's targets would feed on it.",
        {CLIPPED: "outputs"},
    ),
    Mistake(
        "the outputs are clipped only from above",
        "The range has two ends.",
        {CLIPPED: "np.minimum(outputs, 1)"},
    ),
    Mistake(
        "the outputs are clipped to the value range",
        "Until they are scaled, the outputs are not Q-values, and their limits are not low and high.",
        {CLIPPED: "np.clip(outputs, self.low, self.high)"},
    ),
    Mistake(
        "the outputs are clipped in place",
        "The array belongs to the caller. Return a new one.",
        {CLIPPED: "np.clip(outputs, -1, 1, out=outputs)"},
    ),
    Mistake(
        "the outputs are read as running from 0 to 1",
        "An output of -1 stands for the bottom of the range, and 0 for its middle.",
        {f"({CLIPPED} + 1) / 2": CLIPPED},
    ),
    Mistake(
        "the values are spread twice too wide",
        "From -1 to 1 is a distance of 2.",
        {f"({CLIPPED} + 1) / 2": f"({CLIPPED} + 1)"},
    ),
    Mistake(
        "the values do not start from low",
        "An output of -1 stands for the bottom of the range, which need not be 0.",
        {VALUES: VALUES.removeprefix("self.low + ")},
    ),
]

LOOPS, MASKS = "batch-loops/neural_q.py", "batch-masks/neural_q.py"
RESTYLED = [
    Mistake("a last reward is paid for ever", "", {"if not last:": "if True:"}, LOOPS),
    Mistake("the search for the range starts at 0", "", {'float("inf"), float("-inf")': "0, 0"}, LOOPS),
    Mistake("the outputs are not clipped", "", {"min(max(output, -1), 1)": "output"}, LOOPS),
    Mistake("the terminal flag is inverted", "", {"worth[~terminal]": "worth[terminal]"}, MASKS),
]
