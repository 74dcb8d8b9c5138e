from autograder import Mistake

BLEND = "        average = (1 - learning_rate) * average + learning_rate * sample\n    return"
START = "    average = start\n"
FUTURE = "self.state_value(next_state) if next_actions else 0.0"
SAMPLE = "sample = reward + self.discount * future"
STORE = "self.values[state] = moving_average([sample], self.learning_rate, start=self.state_value(state))"


def blend(formula: str) -> dict[str, str]:
    return {BLEND: f"        average = {formula}\n    return"}


MISTAKES = [
    Mistake(
        "the old average and the sample have swapped weights",
        "A small learning rate should mean that each sample changes the average only a little.",
        blend("learning_rate * average + (1 - learning_rate) * sample"),
    ),
    Mistake(
        "the old average is not scaled down",
        "The two weights must add up to 1, or the average grows without end.",
        blend("average + learning_rate * sample"),
    ),
    Mistake(
        "the average starts at the first sample",
        "It starts at `start`, and even the first sample only pulls it part of the way.",
        {
            START
            + "    for sample in samples:": "    average = samples[0] if samples else start\n    for sample in samples[1:]:"
        },
    ),
    Mistake(
        "the start is ignored", "The average does not always begin at 0.", {START: "    average = 0.0\n"}
    ),
    Mistake(
        "the samples are taken in reverse",
        "The last sample is the newest, and should count most.",
        {"for sample in samples:": "for sample in reversed(samples):"},
    ),
    Mistake(
        "an average of 0 is taken to mean not started",
        "0 is an average like any other, but Python treats it as false.",
        blend("(1 - learning_rate) * average + learning_rate * sample if average else sample"),
    ),
    Mistake(
        "the average is divided by the sum of its weights",
        "That is the lecture's first formula. The running form, which is asked for, agrees with it only in the limit.",
        {
            "    return average\n": "    return average / (1 - (1 - learning_rate) ** len(samples)) if samples else average\n"
        },
    ),
    Mistake(
        "the TD sample has no discount",
        "Value that comes one step later is worth less than value now.",
        {SAMPLE: "sample = reward + future"},
    ),
    Mistake(
        "the TD sample discounts the reward",
        "The reward is paid on this very step. Only what comes after it is discounted.",
        {SAMPLE: "sample = self.discount * (reward + future)"},
    ),
    Mistake(
        "the TD update goes to the next state",
        "A step is evidence about the state in which it began.",
        {STORE: STORE.replace("[state]", "[next_state]").replace("(state)", "(next_state)")},
    ),
    Mistake(
        "value is counted past the end of the episode",
        "Once there are no next actions nothing more is earned, whatever the next state's value is.",
        {FUTURE: "self.state_value(next_state)"},
    ),
    Mistake(
        "the TD error has the wrong sign",
        "The value is moving away from the sample.",
        {
            STORE: "self.values[state] = self.state_value(state) + self.learning_rate * (self.state_value(state) - sample)"
        },
    ),
    Mistake(
        "the TD update does not subtract the old value",
        "Move by a share of the gap between the sample and the old value, and not of the sample.",
        {STORE: "self.values[state] = self.state_value(state) + self.learning_rate * sample"},
    ),
    Mistake(
        "the old value is shrunk before the next state is read",
        "A step can lead back to its own state. Work out the sample before changing anything.",
        {
            f"future = {FUTURE}": f"self.values[state] = (1 - self.learning_rate) * self.state_value(state)\n        future = {FUTURE}",
            STORE: "self.values[state] += self.learning_rate * sample",
        },
    ),
    Mistake(
        "the TD update forgets the old value",
        "Each update should start from what the state was worth before.",
        {", start=self.state_value(state)": ""},
    ),
    Mistake(
        "a step with no reward is not learned from",
        "A step that pays nothing still leads somewhere, and that is how value travels back.",
        {f"future = {FUTURE}": f"if not reward:\n            return\n        future = {FUTURE}"},
    ),
]


RESTYLED = [
    Mistake(
        "the TD update does not subtract the old value",
        "",
        {"t.reward - self.v[t.state]": "t.reward"},
        "td-error-form/td_learning.py",
    ),
    Mistake(
        "value is counted past the end of the episode", "", {"alive * ": ""}, "td-by-recursion/td_learning.py"
    ),
    Mistake(
        "the samples are taken in reverse", "", {"samples[::-1]": "samples"}, "td-error-form/td_learning.py"
    ),
]
