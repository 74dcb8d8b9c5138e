"""Settings near the defaults, with a decay."""


def settings():
    return {"discount": 0.8, "learning_rate": 0.3, "epsilon": 0.05, "decay": 0.001}
