"""The arcade game: lives, and levels that get harder. Each round follows the learners' rules, unchanged."""

from pathlib import Path
from random import Random

from pacman.activities.best_scores import Entry, add_score, best_scores
from pacman.activities.pace import Pace
from pacman.activities.play import Game, Life
from pacman.errors import InputError
from pacman.game.generator import generate_maze
from pacman.game.rules import DEATH_REWARD, MOVE_REWARD
from pacman.game.world import Pacman

LIVES = 3
FIRST_LEVELS = (
    ("small", "random"),
    ("classic", "random"),
    ("rings", "random"),
    ("classic", "chase"),
    ("arcade", "chase"),
)
MOST_GHOSTS = 8
FIRST_SPEED, SPEED_A_LEVEL, TOP_SPEED = 0.8, 0.08, 1.6
INTERVAL_SECONDS = 2.0  # between two lives or two levels


class Arcade(Game):
    """`scores` is the file that holds the best scores."""

    def __init__(self, scores: Path, seed: int = 0) -> None:
        super().__init__("Arcade", "", Pace(Pacman.steps_a_second))
        self._file, self._rng = scores, Random(seed)
        self.table: list[Entry] = []
        try:
            self.table = best_scores(scores)
        except InputError as error:
            self.notify(str(error))
        self._new_game()

    def restart(self) -> None:
        self._keep_score()
        self._new_game()

    def close(self) -> None:
        self._keep_score()
        super().close()

    def _new_game(self) -> None:
        self.lives, self.score = LIVES, 0
        self.entry: Entry | None = None  # this game's, once it has been kept
        self._new_level(1)

    def _new_level(self, level: int) -> None:
        """After the first few, each level is a new maze with one more ghost."""
        if level <= len(FIRST_LEVELS):
            world = Pacman(*FIRST_LEVELS[level - 1])
        else:
            maze = generate_maze(self._rng.getrandbits(31), 27, 17, min(level - 1, MOST_GHOSTS), capsules=4)
            world = Pacman(maze, "chase")
        self.level, self.subtitle = level, f"level {level}, {world.ghost_kind} ghosts"
        self.pace.speed = min(FIRST_SPEED + SPEED_A_LEVEL * (level - 1), TOP_SPEED)
        self._new_life(world)

    def _new_life(self, world: Pacman) -> None:
        self.life, self.pace.phase = Life(world, self._rng.getrandbits(31)), 0.0

    def after_round(self, action: str, reward: float) -> None:
        """Time and being caught cost no points here. All else pays as usual, times the level."""
        lost = self.life.state.lost
        self.score += self.level * round(reward - MOVE_REWARD - (DEATH_REWARD if lost else 0))
        if lost:
            self.lives -= 1
        if not self.lives:
            self._keep_score()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        world, state = self.life.world, self.life.state
        if self.lives and self.life.seconds_over > INTERVAL_SECONDS:
            if state.lost:  # everyone goes home, and what was eaten stays eaten
                world.start = world.start.with_food(state.dot_bits, state.capsule_bits)
                self._new_life(world)
            else:
                self._new_level(self.level + 1)

    def _keep_score(self) -> None:
        if self.score and not self.entry:
            self.entry = Entry.today(self.score, self.level)
            try:
                self.table = add_score(self._file, self.entry)
            except InputError as error:
                self.notify(str(error))
