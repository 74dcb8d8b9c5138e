"""No exploring at all: every move costs a point, so untried moves already look best."""


def settings():
    return {"epsilon": 0, "learning_rate": 0.7, "discount": 0.95}
