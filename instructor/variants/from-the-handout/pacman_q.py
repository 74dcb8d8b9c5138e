"""Written from the handout alone, without sight of the reference agents."""


def settings():
    return {"discount": 0.9, "learning_rate": 0.3, "epsilon": 0.05}
