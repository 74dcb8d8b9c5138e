import numpy as np


def softmax(preferences):
    h = np.array(list(preferences.values()), dtype=float)
    powers = np.exp(h - h.max())
    return dict(zip(preferences, powers / powers.sum()))


class PolicyGradient:
    def reinforce(self, steps):
        rewards = np.array([step[3] for step in steps])
        for t, (state, actions, action, _) in enumerate(steps):
            self.update(
                state, list(actions), action, rewards[t:] @ self.discount ** np.arange(len(steps) - t), t
            )
