import numpy as np


def expectation(outcomes, values, discount):
    odds = np.array([outcome[0] for outcome in outcomes])
    samples = np.array([reward + discount * values[after] for _, after, reward in outcomes])
    return odds @ samples
