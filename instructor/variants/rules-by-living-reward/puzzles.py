"""Other answers, which lean on the living reward, as plain tuples and dictionaries."""


def near_exit_risky_path():
    return 1, 0.1, -4


def near_exit_safe_path():
    return {"discount": 0.3, "noise": 0.1, "living_reward": -0.5}


def far_exit_risky_path():
    return 1, 0, -0.1


def far_exit_safe_path():
    return 0.99, 0.3, -0.02


def never_leave():
    return 0.5, 0.2, 100


def cross_the_bridge():
    return 1, 0, -1
