def tiles(point, tilings, width):
    found = []
    for t in range(tilings):
        tile = [t]
        for d in range(len(point)):
            shift = t * (2 * d + 1) * width / tilings
            tile.append((point[d] + shift) // width)
        found.append(tuple(tile))
    return found


class TileCoding:
    def q_value(self, state, action):
        total = 0
        for tile in tiles(self.world.vector(state), self.tilings, self.width):
            total += self.weights.get((tile, action), 0)
        return total

    def update(self, transition, next_action):
        target = transition.reward
        if transition.next_actions:
            target += self.discount * self.q_value(transition.next_state, next_action)
        active = self.active_tiles(transition.state)
        step = self.learning_rate * (target - self.q_value(transition.state, transition.action)) / len(active)
        for tile in active:
            self.weights[tile, transition.action] += step
