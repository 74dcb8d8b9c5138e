"""Copies its table at every update, and prints all the time."""

import sys


class QLearning:
    def q_value(self, state, action):
        print("looking up", state, action)
        return self.table.get((action, state), 0)

    def best_value(self, state, actions):
        return sorted(self.q_value(state, action) for action in actions)[-1] if actions else 0

    def best_action(self, state, actions):
        shuffled = self.rng.sample(list(actions), len(actions))
        return max(shuffled, key=lambda action: self.q_value(state, action))

    def learn(self, transition):
        state, action, reward, next_state, next_actions = transition
        difference = (
            reward + self.discount * self.best_value(next_state, next_actions) - self.q_value(state, action)
        )
        self.table = {
            **self.table,
            (action, state): self.q_value(state, action) + self.learning_rate * difference,
        }
        print("the table is now", self.table)
        sys.stderr.write(f"difference {difference}\n")

    def act(self, state, actions):
        if self.rng.uniform(0, 1) >= self.epsilon:
            return self.best_action(state, actions)
        return actions[self.rng.randint(0, len(actions) - 1)]

    def decayed_learning_rate(self):
        return self.first_learning_rate / (self.decay * self.episodes + 1)
