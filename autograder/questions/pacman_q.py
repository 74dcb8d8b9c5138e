"""Checks of agents/pacman_q.py. Any settings that work are right."""

from random import Random

from autograder import Claim, Findings, Question, Student, describe, games, listed
from pacman.game.layout import parse_maze
from pacman.game.world import Pacman

question = Question("pacman-q", needs=["q-learning", "exploration"])

COURTYARD = """
%%%%%%%%%
%.  G   %
% %% %% %
%   P  .%
%%%%%%%%%
"""
TRAINING, GAMES, ROUNDS, ENOUGH = 800, 50, 40, 45
SETTINGS = ("discount", "learning_rate", "epsilon")


@question.check(kind="games", uses=["q-learning", "exploration/epsilon-greedy", "exploration/fair-ties"])
def mastery(student: Student, rng: Random) -> Findings:
    """With your settings, Q-learning masters a small maze."""
    chosen = student.pacman_q.settings()
    if not isinstance(chosen, dict) or not set(SETTINGS) <= chosen.keys() <= {*SETTINGS, "decay"}:
        found = f"the keys {list(chosen)!r:.100}" if isinstance(chosen, dict) else describe(chosen)
        raise student.bad_value(
            f"settings returned {found}. Expected the keys {SETTINGS}, and perhaps 'decay'."
        )
    settings = {name: student.number(value, name) for name, value in chosen.items()}
    for name, value in settings.items():
        yield Claim(
            0 <= value <= 1 or (name == "decay" and value > 0), f"{name} is {value:g}, which is out of range."
        )
    maze = parse_maze(COURTYARD)

    def attempt() -> list[games.Game]:
        agent = student.q_learning.QLearning(seed=rng.getrandbits(31), **settings)
        worlds = [Pacman(maze, step_limit=ROUNDS) for _ in range(GAMES)]
        return games.train_and_play(student, rng, agent, Pacman(maze), TRAINING, worlds)

    played = games.best_of(3, attempt, lambda played: games.wins(played) >= ENOUGH)
    wins = games.wins(played)
    yield Claim(
        wins >= ENOUGH,
        f"After {TRAINING} games on `courtyard` with {listed(settings)}, "
        f"Pacman won {wins} of {GAMES}; expected at least {ENOUGH}.\n{games.losses(played)}",
        picture=games.lost_game(played),
    )
