from collections import deque


class ReplayBuffer:
    def __init__(self):
        self.steps = deque(maxlen=self.capacity)

    def add(self, step):
        self.steps.append(step)
        self.added += 1

    def sample(self, count, rng):
        return [self.steps[n] for n in np.random.randint(len(self.steps), size=count)]


def td_targets(rewards, next_q, next_legal, discount):
    return rewards + discount * np.ma.masked_array(next_q, ~next_legal).max(axis=1).filled(0)


def loss_and_slopes(q, actions, targets):
    errors = np.eye(q.shape[1], dtype=np.float32)[actions] * (q - targets[:, None]).astype(np.float32)
    return np.square(errors).sum(axis=1).mean() / 2, errors / len(q)
