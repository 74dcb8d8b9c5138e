class ReplayBuffer:
    def add(self, step):
        self.added += 1
        self.steps.append(step)
        if len(self.steps) > self.capacity:
            self.steps.pop(0)

    def sample(self, count, rng):
        return [self.steps[rng.randrange(len(self.steps))] for _ in range(count)]


def td_targets(rewards, next_q, next_legal, discount):
    targets = []
    for j in range(len(rewards)):
        legal = next_q[j][next_legal[j]]
        targets.append(rewards[j] + (discount * legal.max() if len(legal) else 0))
    return np.array(targets)


def loss_and_slopes(q, actions, targets):
    n, loss, slopes = len(q), 0, np.zeros_like(q)
    for j in range(n):
        error = q[j][actions[j]] - targets[j]
        loss += 0.5 * error**2 / n
        slopes[j][actions[j]] = error / n
    return loss, slopes


class DeepQ:
    def train(self, batch):
        vectors, actions, rewards, next_vectors, next_legal = batch
        q = self.network.predict(vectors)
        targets = td_targets(rewards, self.target_network.predict(next_vectors), next_legal, self.discount)
        result = loss_and_slopes(q, actions, targets)
        self.network.descend(vectors=vectors, slopes=result[1])
        return float(result[0])

    def update_target(self):
        rate, target = self.target_rate, self.target_network
        target.parameters = rate * self.network.parameters + (1 - rate) * target.parameters
