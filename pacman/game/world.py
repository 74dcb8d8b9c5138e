"""Pacman as a world that learners can play in."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from pacman._internal.tuples import build
from pacman.compass import VECTORS
from pacman.core import Step
from pacman.errors import IllegalAction, unknown_name
from pacman.game.exact import PacmanMDP
from pacman.game.ghosts import GHOST_KINDS, Ghost
from pacman.game.layout import load_maze
from pacman.game.maze import Maze
from pacman.game.rules import SCARED_ROUNDS, State, after_ghosts, after_pacman, start_state
from pacman.game.sharing import pack
from pacman.worlds.base import BaseWorld


class Pacman(BaseWorld[State, str]):
    """`Pacman("classic", ghosts="chase")`. The maze is a built-in name, a path or a `Maze`."""

    noun = "game"
    all_actions = tuple(VECTORS)

    def __init__(
        self, maze: Maze | str | Path = "classic", ghosts: str = "random", step_limit: int | None = None
    ) -> None:
        if ghosts not in GHOST_KINDS:
            raise unknown_name("kind of ghost", ghosts, GHOST_KINDS)
        self.name = "maze" if isinstance(maze, Maze) else Path(maze).stem
        self.maze = maze if isinstance(maze, Maze) else load_maze(maze)
        self.ghost_kind = ghosts
        # Clearing a maze takes at most two rounds a cell. The rest is for dodging ghosts.
        self.step_limit = step_limit or 200 + 10 * len(self.maze.place)
        self.state = self.start = start_state(self.maze)
        self.ghost_moves: Sequence[Ghost] = ()  # what the ghosts chose in the last round, for replays
        self._actions: Sequence[str] = ()
        self._rounds = 0
        self._rng = Random(0)

    def reset(self, seed: int) -> Step[State, str]:
        self._rng.seed(seed)
        self.state, self._rounds = self.start, 0
        self._actions = self.maze.actions[self.start.pacman]
        return build(Step, (self.state, self._actions, 0, False))

    def step(self, action: str) -> Step[State, str]:
        if not self._actions:
            raise IllegalAction(action, ())
        state, reward = after_pacman(self.state, action)
        moves = []
        self._actions = ()
        if not state.lost and (state.packed_dots or not state.won):  # `packed_dots` is the quicker test
            for ghost in state.ghosts:
                options = self.maze.ghost_moves[ghost]
                moves.append(options[0] if len(options) == 1 else self._choose(ghost, options, state))
            state, more = after_ghosts(state, moves)
            reward += more
            if not state.lost:
                self._actions = self.maze.actions[state.pacman]
        self.state, self.ghost_moves = state, moves
        self._rounds += 1
        truncated = self._rounds >= self.step_limit and bool(self._actions)
        return build(Step, (state, self._actions, reward, truncated))

    def _choose(self, ghost: Ghost, options: Sequence[Ghost], state: State) -> Ghost:
        if self.ghost_kind == "random":  # the same odds as below, without working them out
            return options[int(self._rng.random() * len(options))]
        return self._rng.choices(options, GHOST_KINDS[self.ghost_kind](ghost, options, state.pacman))[0]

    def won(self) -> bool:
        return self.state.won

    def mdp(self) -> PacmanMDP:
        return PacmanMDP(self.maze, self.ghost_kind)

    def layout(self) -> list[str]:
        return list(self.maze.rows)

    def vector(self, state: State) -> list[float]:
        """For each open cell, whether Pacman is there and whether a ghost is; then each dot and capsule."""
        ghosts = {ghost.cell: -ghost.timer / SCARED_ROUNDS if ghost.scared else 1.0 for ghost in state.ghosts}
        food = {*state.dots, *state.capsules}
        return [
            *(float(cell == state.pacman) for cell in self.maze.place),
            *(ghosts.get(cell, 0.0) for cell in self.maze.place),
            *(float(cell in food) for cell in self.start.dots + self.start.capsules),
        ]

    def to_json(self, state: State) -> Any:
        ghosts = [[*position, heading, timer] for position, heading, timer in state.ghosts]
        return [list(state.pacman), ghosts, hex(state.dot_bits), hex(state.capsule_bits), state.lost]

    def from_json(self, data: Any) -> State:
        (x, y), ghosts, dots, capsules, lost = data
        ghosts = tuple(Ghost((gx, gy), heading, timer) for gx, gy, heading, timer in ghosts)
        return State(self.maze, (x, y), ghosts, pack(int(dots, 16)), pack(int(capsules, 16)), lost)
