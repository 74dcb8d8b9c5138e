"""Frame times of each view, and the cost of scrubbing and recording, at the usual size and far beyond it.

    python benchmarks/views.py [--size 1920x1080] [--display]

Frames go through the real event loop. Without --display they are drawn but not put on a screen. Times are CPU
time, the agent's included. The exit status is 1 if more than one frame in twenty misses 60 a second.
"""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from pacman.activities.lab import Lab  # noqa: E402
from pacman.activities.menu import Menu  # noqa: E402
from pacman.activities.play import Play  # noqa: E402
from pacman.activities.playback import Playback  # noqa: E402
from pacman.activities.race import Race  # noqa: E402
from pacman.activities.recipe import Recipe  # noqa: E402
from pacman.activities.watch import Watch  # noqa: E402
from pacman.catalog import make_world  # noqa: E402
from pacman.game.replay import Replay  # noqa: E402
from pacman.game.world import Pacman  # noqa: E402
from pacman.views.desktop.recording import record_screen  # noqa: E402
from pacman.views.desktop.window import Window  # noqa: E402
from pacman.views.desktop.worker import Worker  # noqa: E402
from pacman.views.screens.base import Screen  # noqa: E402
from pacman.views.screens.lab import LabScreen  # noqa: E402
from pacman.views.screens.menu import MenuScreen  # noqa: E402
from pacman.views.screens.play import PlayScreen  # noqa: E402
from pacman.views.screens.race import RaceScreen  # noqa: E402
from pacman.views.screens.replay import ReplayScreen  # noqa: E402
from pacman.views.screens.watch import WatchScreen  # noqa: E402
from pacman.worlds.grid import parse_grid  # noqa: E402
from pacman.worlds.gridworld import Gridworld  # noqa: E402

FRAMES, BUDGET = 240, 1000 / 60
HUGE = "random:200x200,ghosts=20,capsules=20"
Case = tuple[Screen, Callable[[], object]]  # a screen, and what its user does before each frame


def recipe(name: str) -> Recipe:
    return Recipe(name, folder=ROOT / "agents")


def playing(maze: str) -> Case:
    world, rng = make_world(maze), Random(0)
    assert isinstance(world, Pacman)
    game = Play(world)
    return PlayScreen(game), lambda: game.steer(rng.choice("NSEW")) if world.state.actions else game.restart()


def watching(agent: str, world: str, *, hurry: bool = False) -> Case:
    screen = WatchScreen(Watch(partial(make_world, world), recipe(agent)))
    return screen, partial(setattr, screen.activity, "hurrying", hurry)


def long_game(maze: str, rounds: int) -> Replay:
    """The longest of a few games, up to this many rounds, by a player who has had some practice."""
    world = make_world(maze)
    agent, best = recipe("linear-q").build(world), None
    assert isinstance(world, Pacman)
    agent.weights.update({"ghosts one step away": -3000, "eats a dot": 250, "distance to a dot": -50})
    for seed in range(5):
        game, step = Replay(world.maze), world.reset(seed)
        while step.actions and len(game.rounds) < rounds:
            action = agent.best_action(step.state, step.actions)
            step = world.step(action)
            game.add_round(action, world.ghost_moves)
        best = game if best is None or len(game.rounds) > len(best.rounds) else best
        if len(best.rounds) == rounds:
            break
    assert best
    return best


def scrubbing(maze: str, rounds: int) -> Case:
    """Each frame jumps to a round at random, which is the worst that a drag can do."""
    game, rng = long_game(maze, rounds), Random(0)
    screen = ReplayScreen(Playback(game, f"({len(game.rounds):,} rounds)"))
    return screen, lambda: screen.activity.go_to(rng.randrange(len(game.rounds)))


def open_grid(side: int) -> Gridworld:
    return Gridworld(
        parse_grid("_ " * (side - 1) + "1\n" + ("_ " * side + "\n") * (side - 2) + "S" + " _" * (side - 1))
    )


def lab(agent: str, world: Gridworld, *, wedges: bool = False) -> Case:
    """A planner is scrubbed to another sweep in every fourth frame. A learner plays."""
    screen, frames = LabScreen(Lab(world, recipe(agent), wedges=wedges)), count()

    def scrub() -> None:
        if screen.activity.bench and hasattr(screen.activity.bench, "go_to"):
            screen.activity.bench.go_to(next(frames) // 4 % 20)

    return screen, scrub


def racing() -> Case:
    race, rng = Race(partial(Pacman, "arcade"), recipe("linear-q"), 0), Random(0)
    return RaceScreen(race), lambda: race.steer(rng.choice("NSEW"))


def browsing() -> Case:
    """The choice of world changes twice a second."""
    menu, frames = Menu(ROOT / "agents", Path()), count()
    menu.choose(menu.modes, menu.modes.names.index("Watch"))
    return MenuScreen(menu), lambda: menu.choose(menu.places, next(frames) // 30)


CASES: dict[str, Callable[[], Case]] = {
    "menu": browsing,
    "race linear-q, arcade": racing,
    "play, arcade": partial(playing, "arcade"),
    "play, 200x200 with 20 ghosts": partial(playing, HUGE),
    "watch linear-q, arcade": partial(watching, "linear-q", "arcade"),
    "watch linear-q, arcade, fast-forward": partial(watching, "linear-q", "arcade", hurry=True),
    "watch linear-q, 200x200": partial(watching, "linear-q", HUGE),
    "watch q-learning, crawler": partial(watching, "q-learning", "crawler"),
    "watch random, cart-pole": partial(watching, "random", "cart-pole"),
    "watch random, dribbling": partial(watching, "random", "dribbling"),
    "scrub a replay, arcade": partial(scrubbing, "arcade", 500),
    "scrub a replay, 200x200": partial(scrubbing, HUGE, 5_000),
    "lab, value-iteration, book": lambda: lab("value-iteration", Gridworld("book"), wedges=True),
    "lab, q-learning, 11x11": lambda: lab("q-learning", open_grid(11), wedges=True),
    "lab, q-value-iteration, rooms": lambda: lab("q-value-iteration", Gridworld("rooms")),
    "lab, q-value-iteration, 200x200": lambda: lab("q-value-iteration", open_grid(200)),
}


def frame_times(case: Case, size: tuple[int, int]) -> list[float]:
    screen, act = case
    screen.activity.jobs.work()
    window, times = Window(screen, Worker()), []
    window.window.size = size
    for _ in range(FRAMES + 1):
        started = process_time()
        act()
        window.frame(1 / 60)
        times.append(1000 * (process_time() - started))
    window.close()
    if screen.activity.jobs.fault:
        raise screen.activity.jobs.fault
    return times


def recordings() -> None:
    print(f"\n{'recording':<46}{'seconds':>9}{'MB':>9}")
    with TemporaryDirectory() as folder:
        for maze, rounds, suffix in (("arcade", 200, "png"), ("arcade", 200, "gif"), (HUGE, 2_000, "gif")):
            game, path = long_game(maze, rounds), Path(folder, f"game.{suffix}")
            started = process_time()
            record_screen(ReplayScreen(Playback(game, maze)), path)
            label = f"{suffix}, {len(game.rounds):,} rounds on {game.maze.width}x{game.maze.height}"
            print(f"{label:<46}{process_time() - started:>9.2f}{path.stat().st_size / 1e6:>9.2f}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--display", action="store_true")
    arguments = parser.parse_args()
    if not arguments.display:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    width, height = map(int, arguments.size.split("x"))
    print(f"{f'milliseconds a frame at {arguments.size}':<46}{'first':>9}{'median':>9}{'95%':>9}{'worst':>9}")
    met = True
    for name, case in CASES.items():
        screen, act = case()
        first, *times = frame_times((screen, act), (width, height))
        usual = quantiles(times, n=20)[-1]
        met &= usual <= BUDGET
        label = f"{name} {screen.activity.subtitle}" if isinstance(screen, ReplayScreen) else name
        print(f"{label:<46}{first:>9.1f}{median(times):>9.1f}{usual:>9.1f}{max(times):>9.1f}", flush=True)
    recordings()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
