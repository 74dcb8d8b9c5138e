"""Each return summed afresh, and all of them kept."""

from statistics import fmean

from pacman.baselines import PolicyAgent


def returns(rewards, discount):
    return tuple(sum(r * discount**k for k, r in enumerate(rewards[t:])) for t in range(len(rewards)))


class DirectEvaluation(PolicyAgent):
    def __init__(self, *, discount=0.9, policy=None, seed=0):
        super().__init__(policy=policy, seed=seed)
        self.discount, self.steps, self.seen = discount, [], {}

    def learn(self, transition):
        self.steps.append((transition.state, transition.reward))

    def end_episode(self):
        states, rewards = zip(*self.steps)
        for state, value in zip(states, returns(rewards, self.discount)):
            self.seen.setdefault(state, []).append(value)
        self.steps.clear()

    def state_value(self, state):
        return fmean(self.seen.get(state, [0]))
