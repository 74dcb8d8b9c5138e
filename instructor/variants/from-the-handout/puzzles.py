"""Written from the handout alone, without sight of the reference agents."""

from typing import NamedTuple


class Rules(NamedTuple):
    discount: float  # from 0 to 1; with 1, a positive living reward would make values infinite
    noise: float  # from 0 to 1
    living_reward: float


def near_exit_risky_path() -> Rules:
    return Rules(0.2, 0.0, 0.0)


def near_exit_safe_path() -> Rules:
    return Rules(0.3, 0.2, 0.0)


def far_exit_risky_path() -> Rules:
    return Rules(0.9, 0.0, 0.0)


def far_exit_safe_path() -> Rules:
    return Rules(0.95, 0.3, 0.0)


def never_leave() -> Rules:
    return Rules(0.9, 0.0, 5.0)


def cross_the_bridge() -> Rules:
    return Rules(0.9, 0.001, 0.0)
