"""Our worlds as Gymnasium environments. Importing this module registers them.

    env = gymnasium.make("pacman.gym:PacmanRL/Pacman-v0", layout="classic")

An action is a position in `env.unwrapped.world.all_actions`, and `info["action_mask"]` has a 1 for each
legal one. An illegal action raises no error: it wastes the step.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacman._internal.cache import Cache
from pacman.catalog.worlds import WORLDS, make_world
from pacman.compass import REVERSE, STAY, beside
from pacman.core import Step
from pacman.errors import InputError, unknown_name
from pacman.game.rules import SCARED_ROUNDS, State
from pacman.game.world import Pacman
from pacman.worlds.base import BaseWorld
from pacman.worlds.gridworld import EXIT, GridState, Gridworld
from pacman.worlds.gym_world import gymnasium, spaces

PLANES = WALLS, DOTS, CAPSULES, PACMAN, GHOSTS, SCARED, TRAILS = range(7)
VECTOR_BOUND = 10.0  # far beyond any number that a world's vector reaches


class WorldEnv(gymnasium.Env[Any, Any], ABC):
    metadata = {"render_modes": ["human", "rgb_array", "ansi"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self, world: BaseWorld[Any, Any], observations: spaces.Space[Any], render_mode: str | None
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown_name("render mode", str(render_mode), self.metadata["render_modes"])
        self.world, self.render_mode = world, render_mode
        self.observation_space, self.action_space = observations, spaces.Discrete(len(world.all_actions))
        self._actions = dict(enumerate(world.all_actions))
        self._masks = Cache(self._mask)
        self._now: Step[Any, Any] = world.reset(0)
        self._steps = 0
        self._monitor: Any = None

    @abstractmethod
    def observe(self, state: Any) -> Any:
        """A new observation of the state that has just been reached."""

    def waste_step(self) -> Step[Any, Any]:
        """What an illegal action does."""
        return self._now._replace(reward=0.0)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._now, self._steps = self.world.reset(int(self.np_random.integers(2**63))), 0
        return self._report()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        name = self._actions.get(int(action))
        if name is None:
            raise InputError(
                f"An action is a number from 0 to {len(self._actions) - 1}, but this is {action}."
            )
        if name in self._now.actions:
            self._now = self.world.step(name)
        else:
            self._now = self.waste_step() if self._now.actions else self._now._replace(reward=0.0)
        self._steps += 1
        observation, info = self._report()
        terminated = not self._now.actions
        truncated = self._steps >= self.world.step_limit and not terminated
        return observation, float(self._now.reward), terminated, truncated, info

    def _report(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return self.observe(self._now.state), {"action_mask": self.action_masks()}

    def action_masks(self) -> NDArray[np.int8]:
        return self._masks[self._now.actions].copy()

    def _mask(self, legal: Sequence[Any]) -> NDArray[np.int8]:
        return np.array([action in legal for action in self.world.all_actions], dtype=np.int8)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            from pacman.views.frames import frame

            return frame(self.world, self._now.state)
        if self.render_mode == "human":
            from pacman.views.desktop.window import Monitor

            self._monitor = self._monitor or Monitor()
            self._monitor.show(self.world, self._now.state)
        return self.world.text(self._now.state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        if self._monitor:
            self._monitor.close()
            self._monitor = None


class PacmanEnv(WorldEnv):
    """An observation is `[plane, row, column]`, top row first. Walking into a wall is staying."""

    def __init__(
        self,
        layout: str | Path = "classic",
        ghosts: str = "random",
        step_limit: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        world = make_world(layout, ghosts=ghosts, step_limit=step_limit)
        if not isinstance(world, Pacman):
            raise InputError(f"{layout} is not a Pacman maze.")
        maze = world.maze
        self._start = np.zeros((len(PLANES), maze.height, maze.width), dtype=np.float32)
        self._start[WALLS] = 1
        for plane, cells in ((WALLS, maze.place), (DOTS, world.start.dots), (CAPSULES, world.start.capsules)):
            for x, y in cells:
                self._start[plane, -1 - y, x] = plane != WALLS
        self._board = self._start.copy()  # the walls, and what is left to eat
        super().__init__(world, spaces.Box(0, 1, self._start.shape, np.float32), render_mode)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        self._board = self._start.copy()
        return super().reset(seed=seed)

    def waste_step(self) -> Step[Any, Any]:
        return self.world.step(STAY)

    def observe(self, state: State) -> NDArray[np.float32]:
        x, y = state.pacman
        self._board[DOTS, -1 - y, x] = self._board[CAPSULES, -1 - y, x] = 0
        planes = self._board.copy()
        planes[PACMAN, -1 - y, x] = 1
        for ghost in state.ghosts:
            x, y = cell = ghost.cell
            planes[SCARED if ghost.timer else GHOSTS, -1 - y, x] = ghost.timer / SCARED_ROUNDS or 1
            x, y = behind = beside(cell, REVERSE[ghost.heading])  # a ghost cannot turn back, so this matters
            if behind != cell and behind in state.maze.place:
                planes[TRAILS, -1 - y, x] = 1
        return planes


class GridworldEnv(WorldEnv):
    """An observation is `row * width + column`, top row first. One more number stands for having left."""

    world: Gridworld

    def __init__(
        self,
        layout: str | Path = "book",
        noise: float = 0.2,
        living_reward: float = 0.0,
        step_limit: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        world = Gridworld(layout, noise, living_reward, step_limit)
        super().__init__(world, spaces.Discrete(world.grid.width * world.grid.height + 1), render_mode)

    def waste_step(self) -> Step[Any, Any]:
        """In an exit cell, any action leaves. Elsewhere the agent stays, and gets the living reward."""
        if EXIT in self._now.actions:
            return self.world.step(EXIT)
        return self._now._replace(reward=self.world.living_reward)

    def observe(self, state: GridState) -> int:
        width, height = self.world.grid.width, self.world.grid.height
        return width * height if isinstance(state, str) else (height - 1 - state[1]) * width + state[0]


class VectorEnv(WorldEnv):
    """An observation is the world's `vector`."""

    def __init__(self, name: str, step_limit: int | None = None, render_mode: str | None = None) -> None:
        world = make_world(name, step_limit=step_limit)
        shape = (len(world.vector(world.reset(0).state)),)
        super().__init__(world, spaces.Box(-VECTOR_BOUND, VECTOR_BOUND, shape, np.float32), render_mode)

    def observe(self, state: Any) -> NDArray[np.float32]:
        return np.array(self.world.vector(state), dtype=np.float32).clip(-VECTOR_BOUND, VECTOR_BOUND)


class StepLimit(gymnasium.Wrapper[Any, Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """`gymnasium.make` keeps `max_episode_steps` from the environment. This tells the world of it."""

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        super().__init__(env)
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        if env.spec and (limit := env.spec.max_episode_steps):
            env.get_wrapper_attr("world").step_limit = min(limit, env.spec.kwargs.get("step_limit") or limit)


def _register(title: str, kind: str, **keywords: Any) -> None:
    wrappers = (gymnasium.envs.registration.WrapperSpec("StepLimit", "pacman.gym:StepLimit", {}),)
    gymnasium.register(
        f"PacmanRL/{title}-v0", f"pacman.gym:{kind}", additional_wrappers=wrappers, kwargs=keywords
    )


_register("Pacman", "PacmanEnv")
_register("Gridworld", "GridworldEnv")
for kind in WORLDS:
    _register(kind.__name__, "VectorEnv", name=kind.name)
