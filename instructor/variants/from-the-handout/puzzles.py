"""Written from the handout alone, without sight of the reference agents."""


def near_exit_risky_path():
    return Rules(0.2, 0.0, 0.0)


def near_exit_safe_path():
    return Rules(0.3, 0.2, 0.0)


def far_exit_risky_path():
    return Rules(0.9, 0.0, 0.0)


def far_exit_safe_path():
    return Rules(0.95, 0.3, 0.0)


def never_leave():
    return Rules(0.9, 0.0, 5.0)


def cross_the_bridge():
    return Rules(0.9, 0.001, 0.0)
