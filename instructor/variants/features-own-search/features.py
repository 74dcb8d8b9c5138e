"""No helpers and no settings: a breadth-first search of its own, and small features."""

from collections import deque


def steps_to(maze, start, is_goal):
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        cell, steps = queue.popleft()
        if is_goal(cell):
            return steps
        for other in maze.neighbours[cell]:
            if other not in seen:
                seen.add(other)
                queue.append((other, steps + 1))
    return 0


def my_features(state, action):
    maze, cell = state.maze, state.cell_after(action)
    hunters = [ghost.cell for ghost in state.ghosts if ghost.timer < 2]
    prey = {ghost.cell for ghost in state.ghosts if ghost.timer >= 2}
    threatened = any(ghost == cell or ghost in maze.neighbours[cell] for ghost in hunters)
    steps = steps_to(maze, cell, prey.__contains__ if prey else state.has_dot)
    features = {"bias": 1, "threatened": threatened, "way to go": steps / 50}
    if not threatened:
        features["eats a ghost" if prey else "eats a dot"] = steps == 0
    return {name: value / 5 for name, value in features.items()}
