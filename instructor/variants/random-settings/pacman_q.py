"""Nothing but exploring: Q-learning is off-policy, and nothing in this maze is left to chance."""


def settings():
    return {"epsilon": 1, "learning_rate": 1, "discount": 1}
