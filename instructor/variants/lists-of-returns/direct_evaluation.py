"""Each return summed afresh, and all of them kept."""

from statistics import fmean


def returns(rewards, discount):
    return tuple(sum(r * discount**k for k, r in enumerate(rewards[t:])) for t in range(len(rewards)))


class DirectEvaluation:
    def __init__(self):
        self.seen = {}

    def end_episode(self):
        states, rewards = [step[0] for step in self.episode], [step[2] for step in self.episode]
        for state, value in zip(states, returns(rewards, self.discount)):
            self.seen.setdefault(state, []).append(value)
        self.episode.clear()

    def state_value(self, state):
        return fmean(self.seen.get(state, [0]))
