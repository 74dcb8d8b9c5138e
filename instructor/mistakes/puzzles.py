from autograder import Mistake

MISTAKES = [
    Mistake(
        "the far exit is still too tempting",
        "The far exit pays six times as much. Something must make the extra steps cost more than that.",
        {"discount=0.4, noise=0.0": "discount=0.9, noise=0.0"},
    ),
    Mistake(
        "the cliff is not frightening enough",
        "The agent takes the long way round only if it may fall from the short one.",
        {"discount=0.4, noise=0.2": "discount=0.4, noise=0.0"},
    ),
    Mistake(
        "the short way is not worth its risk",
        "The agent walks beside the cliff only if a fall is unlikely, or if time is dear.",
        {"discount=0.9, noise=0.0, living_reward=0.0": "discount=0.95, noise=0.2, living_reward=0.0"},
    ),
    Mistake(
        "the near exit is worth more than the crossing",
        "The agent crosses only if the prize, after the discount and the chance of a fall, beats the near exit.",
        {"noise=0.01": "noise=0.1"},
    ),
]
