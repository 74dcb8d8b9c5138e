from autograder import Mistake

TERM = "total += self.weights[name] * value"
SAMPLE = "sample = reward + self.discount * self.best_value(next_state, next_actions)"
DIFFERENCE = "difference = sample - self.q_value(state, action)"
LOOP = "for name, value in self.features(state, action).items():\n            self.weights"
STEP = "self.weights[name] += self.learning_rate * difference * value"

MISTAKES = [
    Mistake(
        "only the last feature counts",
        "Each feature adds to the total. Is yours replaced each time round the loop?",
        {TERM: TERM.replace("+=", "=")},
    ),
    Mistake(
        "only the first feature counts",
        "Each feature adds to the total. Does your loop return before it has seen them all?",
        {TERM: TERM + "\n            return total"},
    ),
    Mistake(
        "the Q-value leaves out the features' values",
        "A weight counts only as much as its feature is present.",
        {TERM: "total += self.weights[name]"},
    ),
    Mistake(
        "weights and features are paired by position",
        "The two mappings need not have the same names, or have them in the same order.",
        {
            f"for name, value in self.features(state, action).items():\n            {TERM}": "for weight, value in zip(self.weights.values(), self.features(state, action).values()):\n            total += weight * value"
        },
    ),
    Mistake(
        "weights start at 1",
        "A feature that has not been learned about yet adds nothing.",
        {"defaultdict(float)": "defaultdict(lambda: 1.0)"},
    ),
    Mistake(
        "the difference is worked out again for each weight",
        "Moving one weight changes Q(s, a), so the later weights get another difference than the first.",
        {STEP: f"{SAMPLE}\n            {DIFFERENCE}\n            {STEP}"},
    ),
    Mistake(
        "Q(s, a) is read again for each weight",
        "Moving one weight changes Q(s, a), so the later weights get another difference than the first.",
        {STEP: f"{DIFFERENCE}\n            {STEP}"},
    ),
    Mistake(
        "the difference uses the state's best value",
        "The step is evidence about the action that was taken, best or not.",
        {
            DIFFERENCE: "difference = sample - max(self.q_value(state, a) for s, a in self.features.table if s == state) if hasattr(self.features, 'table') else sample - self.best_value(state, [action, *next_actions])"
        },
    ),
    Mistake(
        "the difference does not subtract Q(s, a)",
        "Weights should stop moving once the Q-value agrees with the sample.",
        {DIFFERENCE: "difference = sample"},
    ),
    Mistake(
        "the difference has the wrong sign",
        "After a nasty surprise, the weights of the features that were present should fall.",
        {DIFFERENCE: "difference = self.q_value(state, action) - sample"},
    ),
    Mistake(
        "the difference has no discount",
        "Value that comes one step later is worth less than value now.",
        {SAMPLE: "sample = reward + self.best_value(next_state, next_actions)"},
    ),
    Mistake(
        "the discount applies to Q(s, a) too",
        "Check your brackets: only the next state's value is discounted.",
        {DIFFERENCE: "difference = sample - self.discount * self.q_value(state, action)"},
    ),
    Mistake(
        "the step replaces the weight",
        "You have worked out how far to move. Where should the move start from?",
        {STEP: STEP.replace("+=", "=")},
    ),
    Mistake(
        "the update leaves out the feature's value",
        "A feature that was barely present deserves little of the blame, and a negative one the opposite.",
        {STEP: STEP.removesuffix(" * value")},
    ),
    Mistake(
        "the update leaves out the learning rate",
        "One step may have been lucky. The learning rate says how far to trust it.",
        {STEP: "self.weights[name] += difference * value"},
    ),
    Mistake(
        "the old weight is scaled down as in the table's update",
        "The difference already takes the old Q-value away. The weight needs no (1 - learning_rate).",
        {
            STEP: "self.weights[name] = (1 - self.learning_rate) * self.weights[name] + self.learning_rate * difference * value"
        },
    ),
    Mistake(
        "the extractor's mapping is changed in place",
        "An extractor may hand out the same mapping again. Read it, and keep your results elsewhere.",
        {
            f"{LOOP}[name] += self.learning_rate * difference * value": """features = self.features(state, action)
        for name in features:
            features[name] *= self.learning_rate * difference
            self.weights[name] += features[name]"""
        },
    ),
]


RESTYLED = [
    Mistake(
        "the difference has no discount",
        "",
        {"self.discount * ahead": "ahead"},
        "weights-replaced/linear_q.py",
    ),
    Mistake(
        "the step replaces the weight",
        "",
        {"w - self.learning_rate": "-self.learning_rate"},
        "weights-by-numpy/linear_q.py",
    ),
    Mistake(
        "the difference has the wrong sign",
        "",
        {"w - self.learning_rate": "w + self.learning_rate"},
        "weights-by-numpy/linear_q.py",
    ),
]
