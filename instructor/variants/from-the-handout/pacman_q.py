"""Written from the handout alone, without sight of the reference agents."""

from typing import Any

from agents.q_learning import QLearning
from pacman.core import A, S


def settings() -> dict[str, float]:
    return {"discount": 0.9, "learning_rate": 0.3, "epsilon": 0.05}


class PacmanQ(QLearning[S, A]):
    def __init__(self, **overrides: Any) -> None:
        super().__init__(**{**settings(), **overrides})
