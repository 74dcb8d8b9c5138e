def n_step_return(rewards, discount, last_value):
    total, weight = 0, 1
    for reward in rewards:
        total += weight * reward
        weight *= discount
    return total + weight * last_value


class NStepTD:
    def update_oldest(self):
        rewards = []
        for step in self.recent:
            rewards.append(step.reward)
        last = 0 if len(step.next_actions) == 0 else self.state_value(step.next_state)
        state, rate = self.recent[0].state, self.learning_rate
        self.values[state] = (1 - rate) * self.values[state] + rate * n_step_return(
            rewards, self.discount, last
        )
        self.recent = self.recent[1:]

    def end_episode(self):
        for _ in range(len(self.recent)):
            self.update_oldest()


class SarsaLambda:
    def update(self, transition, next_action):
        for pair in self.traces:  # fading first comes to the same
            self.traces[pair] *= self.trace_decay * self.discount
        self.traces[transition.state, transition.action] = 1
        error = transition.reward - self.table[transition.state, transition.action]
        if transition.next_actions:
            error += self.discount * self.table[transition.next_state, next_action]
        for pair in self.traces:
            self.table[pair] += self.learning_rate * error * self.traces[pair]
