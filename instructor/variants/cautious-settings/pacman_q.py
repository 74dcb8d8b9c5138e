"""Less exploring and slower learning than the reference, with a decay."""


def settings():
    return {"discount": 0.98, "learning_rate": 0.6, "epsilon": 0.25, "decay": 0.0002}
