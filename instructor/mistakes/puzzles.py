from autograder.edits import Mistake

MISTAKES = [
    Mistake(
        "nothing makes the far exit less tempting",
        "The far exit pays six times as much. Something must make the extra steps cost more than that.",
        {"discount=0.4, noise=0.0": "discount=0.9, noise=0.0"},
    ),
    Mistake(
        "nothing makes the cliff dangerous",
        "The agent takes the long way round only if it may fall from the short one.",
        {"discount=0.4, noise=0.2": "discount=0.4, noise=0.0"},
    ),
    Mistake(
        "nothing makes the risk worth taking",
        "The agent walks beside the cliff only if a fall is unlikely, or if time is dear.",
        {"discount=0.9, noise=0.0, living_reward=0.0": "discount=0.95, noise=0.2, living_reward=0.0"},
    ),
    Mistake(
        "the bridge is too likely to throw the agent off",
        "The agent crosses only if the prize, after the discount and the chance of a fall, beats the near exit.",
        {"noise=0.01": "noise=0.1"},
    ),
]
