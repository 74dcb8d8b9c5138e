from autograder import Mistake, mistake


class ReplayBuffer:
    @mistake("the buffer never forgets")
    def add(self, step):
        """Once it is full, each new step takes the place of an old one."""
        self.steps.append(step)
        self.added += 1

    @mistake("the buffer holds one step too many")
    def add(self, step):
        """It is full when it has `capacity` steps."""
        if len(self.steps) <= self.capacity:
            self.steps.append(step)
        else:
            self.steps[self.added % self.capacity] = step
        self.added += 1

    @mistake("a full buffer always replaces the same place")
    def add(self, step):
        """That place now holds the newest step, and the oldest is elsewhere."""
        if len(self.steps) < self.capacity:
            self.steps.append(step)
        else:
            self.steps[0] = step
        self.added += 1

    @mistake("a full buffer drops the newest step")
    def add(self, step):
        """`pop()` takes from the end, where the newest is."""
        if len(self.steps) == self.capacity:
            self.steps.pop()
        self.steps.append(step)
        self.added += 1

    @mistake("the count goes up before it is used")
    def add(self, step):
        """It then points one place past the oldest step."""
        if len(self.steps) < self.capacity:
            self.steps.append(step)
        else:
            self.steps[(self.added + 1) % self.capacity] = step
        self.added += 1

    @mistake("the count stops when the buffer is full")
    def add(self, step):
        """`added` counts every step that has ever come."""
        if len(self.steps) < self.capacity:
            self.added += 1
        self.steps = [*self.steps, step][-self.capacity :]

    @mistake("a sample holds the latest steps")
    def sample(self, count, rng):
        """Neighbouring steps are nearly alike. The point of replay is to mix old with new."""
        return self.steps[-count:]

    @mistake("a sample never holds a step twice")
    def sample(self, count, rng):
        """Each draw is from all the steps, so a sample can be larger than the buffer."""
        return rng.sample(self.steps, min(count, len(self.steps)))

    @mistake("a sample is one step many times")
    def sample(self, count, rng):
        """Each of its steps needs a draw of its own."""
        return [rng.choice(self.steps)] * count


@mistake("the max takes in illegal actions")
def td_targets(rewards, next_q, next_legal, discount):
    """The network gives a number for every action, even one that cannot be taken."""
    best = next_q.max(axis=1)
    return rewards + discount * np.where(next_legal.any(axis=1), best, 0.0)


@mistake("illegal actions count as 0")
def td_targets(rewards, next_q, next_legal, discount):
    """Then one of them wins whenever the legal ones are all below 0."""
    best = np.where(next_legal, next_q, 0.0).max(axis=1)
    return rewards + discount * np.where(next_legal.any(axis=1), best, 0.0)


@mistake("illegal actions count as a very low number", loose=True)
def td_targets(rewards, next_q, next_legal, discount):
    """Q-values can be lower than any number that you pick. `-np.inf` is below them all."""
    best = np.where(next_legal, next_q, -1e9).max(axis=1)
    return rewards + discount * np.where(next_legal.any(axis=1), best, 0.0)


@mistake("value is counted past the end of the episode")
def td_targets(rewards, next_q, next_legal, discount):
    """With no legal next action, nothing more is earned."""
    best = np.where(next_legal, next_q, -np.inf).max(axis=1)
    return rewards + discount * np.where(next_legal.any(axis=1), best, next_q.max(axis=1))


@mistake("the max runs over the whole batch")
def td_targets(rewards, next_q, next_legal, discount):
    """Each row is a step of its own, with its own next state."""
    best = np.where(next_legal, next_q, -np.inf).max()
    return rewards + discount * np.where(next_legal.any(axis=1), best, 0.0)


@mistake("a row ends if any action is illegal")
def td_targets(rewards, next_q, next_legal, discount):
    """An episode has ended only when no action at all is legal."""
    best = np.where(next_legal, next_q, -np.inf).max(axis=1)
    return rewards + discount * np.where(next_legal.all(axis=1), best, 0.0)


@mistake("the target has no discount")
def td_targets(rewards, next_q, next_legal, discount):
    """Value that comes one step later is worth less than value now."""
    best = np.where(next_legal, next_q, -np.inf).max(axis=1)
    return rewards + np.where(next_legal.any(axis=1), best, 0.0)


@mistake("minus infinity is multiplied by 0")
def td_targets(rewards, next_q, next_legal, discount):
    """That gives NaN. Choose between the two cases with `np.where`, and not by multiplying."""
    best = np.where(next_legal, next_q, -np.inf).max(axis=1)
    return rewards + discount * best * next_legal.any(axis=1)


@mistake("the slopes have the wrong sign")
def loss_and_slopes(q, actions, targets):
    """The loss rises with a Q-value that is already above its target."""
    rows = np.arange(len(q))
    errors = targets - q[rows, actions]
    slopes = np.zeros(q.shape)
    slopes[rows, actions] = errors / len(q)
    return errors @ errors / (2 * len(q)), slopes


@mistake("the slopes are not divided by the batch's size")
def loss_and_slopes(q, actions, targets):
    """The loss is a mean, so each row has only its share of the slope."""
    rows = np.arange(len(q))
    errors = q[rows, actions] - targets
    slopes = np.zeros(q.shape)
    slopes[rows, actions] = errors
    return errors @ errors / (2 * len(q)), slopes


@mistake("the loss is not halved")
def loss_and_slopes(q, actions, targets):
    """The half is what leaves no factor of 2 in the slopes."""
    rows = np.arange(len(q))
    errors = q[rows, actions] - targets
    slopes = np.zeros(q.shape)
    slopes[rows, actions] = errors / len(q)
    return errors @ errors / len(q), slopes


@mistake("every action is pulled toward the target")
def loss_and_slopes(q, actions, targets):
    """A step says nothing about the actions that were not taken."""
    rows = np.arange(len(q))
    errors = q[rows, actions] - targets
    slopes = np.zeros(q.shape)
    slopes[:] = (q - targets[:, np.newaxis]) / len(q)
    return errors @ errors / (2 * len(q)), slopes


@mistake("the other actions are pulled toward 0")
def loss_and_slopes(q, actions, targets):
    """It is their slopes that are 0, and not their targets."""
    rows = np.arange(len(q))
    errors = q[rows, actions] - targets
    slopes = q / len(q)
    slopes[rows, actions] = errors / len(q)
    return errors @ errors / (2 * len(q)), slopes


@mistake("the mean is over all the Q-values")
def loss_and_slopes(q, actions, targets):
    """There is one error for each row."""
    rows = np.arange(len(q))
    errors = q[rows, actions] - targets
    slopes = np.zeros(q.shape)
    slopes[rows, actions] = errors / q.size
    return errors @ errors / (2 * q.size), slopes


class DeepQ:
    @mistake("the targets come from the network that learns")
    def train(self, batch):
        """Then every step moves the targets too. That is what the second network is for."""
        next_q = self.network.predict(batch.next_vector)
        targets = td_targets(batch.reward, next_q, batch.next_legal, self.discount)
        loss, slopes = loss_and_slopes(self.network.predict(batch.vector), batch.action, targets)
        self.network.descend(batch.vector, slopes)
        return loss

    @mistake("the loss is that of the target network")
    def train(self, batch):
        """The errors that matter are those of the network that learns."""
        next_q = self.target_network.predict(batch.next_vector)
        targets = td_targets(batch.reward, next_q, batch.next_legal, self.discount)
        loss, slopes = loss_and_slopes(self.target_network.predict(batch.vector), batch.action, targets)
        self.network.descend(batch.vector, slopes)
        return loss

    @mistake("the targets use this state's Q-values")
    def train(self, batch):
        """The future is that of the next state."""
        next_q = self.target_network.predict(batch.vector)
        targets = td_targets(batch.reward, next_q, batch.next_legal, self.discount)
        loss, slopes = loss_and_slopes(self.network.predict(batch.vector), batch.action, targets)
        self.network.descend(batch.vector, slopes)
        return loss

    @mistake("the descent is on the next states")
    def train(self, batch):
        """The slopes belong to the Q-values of the states in which the steps began."""
        next_q = self.target_network.predict(batch.next_vector)
        targets = td_targets(batch.reward, next_q, batch.next_legal, self.discount)
        loss, slopes = loss_and_slopes(self.network.predict(batch.vector), batch.action, targets)
        self.network.descend(batch.next_vector, slopes)
        return loss

    @mistake("the target network descends")
    def train(self, batch):
        """It never learns by itself. It only follows the other."""
        next_q = self.target_network.predict(batch.next_vector)
        targets = td_targets(batch.reward, next_q, batch.next_legal, self.discount)
        loss, slopes = loss_and_slopes(self.network.predict(batch.vector), batch.action, targets)
        self.target_network.descend(batch.vector, slopes)
        return loss

    @mistake("the target network becomes a copy at once")
    def update_target(self):
        """It should move only `target_rate` of the way."""
        self.target_network.parameters = self.network.parameters.copy()

    @mistake("the two networks have swapped weights in the average")
    def update_target(self):
        """A small rate should mean that the target network changes only a little."""
        gap = self.network.parameters - self.target_network.parameters
        self.target_network.parameters += (1 - self.target_rate) * gap

    @mistake("the network moves toward the target network")
    def update_target(self):
        """The network keeps what it has learned. The other one follows."""
        gap = self.network.parameters - self.target_network.parameters
        self.network.parameters -= self.target_rate * gap


RESTYLED = [
    Mistake(
        "the targets come from the network that learns",
        "",
        {"self.target_network.predict": "self.network.predict"},
        "textbook-loops/deep_q.py",
    ),
]
