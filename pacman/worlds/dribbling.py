"""Dribbling: a soccer robot must turn to a target heading without losing the ball that it pushes.

Nothing holds the ball. It rolls freely, and the robot can only push it, with its round body and two short
fingers. To take the ball round a bend the robot has to swing out and push it from the outside.

Units are metres, seconds and radians, and left is positive. Points and velocities on the pitch are complex
numbers, x + yj, because multiplying by `rect(1, angle)` then turns them. The target heading is along x.
"""

from cmath import rect
from collections.abc import Sequence
from math import pi, radians, remainder
from types import MappingProxyType
from typing import NamedTuple

from pacman.worlds.robot import Point, Robot

ROBOT_RADIUS, BALL_RADIUS, FINGER_RADIUS = 0.25, 0.11, 0.02
FINGERS = (0.28 + 0.12j, 0.28 - 0.12j)  # as the robot sees them: ahead, and to the left
POCKET = ROBOT_RADIUS + BALL_RADIUS  # how far ahead the ball lies when it touches the body between them
BUMPERS = ((0j, POCKET), *((finger, FINGER_RADIUS + BALL_RADIUS) for finger in FINGERS))

# What each action asks of the wheels: a velocity (ahead, and to the left) and a spin.
DRIVES = {
    "straight": (1.5 + 0j, 0.0),
    "turn left": (1.0 + 0j, 2.0),
    "turn right": (1.0 + 0j, -2.0),
    "slide left": (1.0 + 1.5j, 0.0),
    "slide right": (1.0 - 1.5j, 0.0),
}
MOTOR_LAG = 0.4  # the wheels close the gap to what is asked with this time constant
ROLLING_DRAG = 0.5  # the share of its speed that the ball loses in a second, at any instant
BOUNCE = 0.2  # the share of its speed of impact with which the ball comes off the robot
SECONDS_A_STEP, SLICES = 0.2, 10

HELD, LOST = 0.1, 0.2  # distances of the ball from the pocket
ON_TARGET = radians(15)


class Dribble(NamedTuple):
    """The scene as the robot sees it. Where it stands on the pitch makes no difference."""

    heading: float  # from the target heading, between -pi and pi
    speed_ahead: float
    speed_left: float
    spin: float
    ball_ahead: float
    ball_left: float
    ball_speed_ahead: float
    ball_speed_left: float

    @property
    def gap(self) -> float:
        """How far the ball is from the pocket."""
        return abs(complex(self.ball_ahead - POCKET, self.ball_left))

    @property
    def succeeded(self) -> bool:
        return abs(self.heading) <= ON_TARGET and self.gap <= HELD

    @property
    def lost(self) -> bool:
        return self.gap > LOST


class Pitch(NamedTuple):
    """The scene from above."""

    robot: Point
    heading: float
    fingers: tuple[Point, ...]
    ball: Point


class Dribbling(Robot[Dribble]):
    """Facing the target with the ball pays 1, and losing the ball costs 1. Either ends the episode."""

    name = "dribbling"
    step_limit = 50
    steps_a_second = 1 / SECONDS_A_STEP
    all_actions = tuple(DRIVES)
    controls = MappingProxyType(
        {"↑": "straight", "←": "turn left", "→": "turn right", "A": "slide left", "D": "slide right"}
    )
    idle = ("straight",)
    suggested = MappingProxyType({"discount": 0.9, "epsilon": 0.01, "capacity": 5_000})

    def _start(self) -> Dribble:
        """Rolling straight ahead with the ball, 45 to 180 degrees off the target."""
        self._place, rng = 0j, self.rng
        heading, speed = rng.choice((-1, 1)) * rng.uniform(pi / 4, pi), rng.uniform(0.5, 1.0)
        return Dribble(
            heading, speed, 0.0, 0.0, POCKET + rng.uniform(0, 0.03), rng.uniform(-0.02, 0.02), speed, 0.0
        )

    def _move(self, action: str) -> tuple[Dribble, float]:
        state, travel = after_drive(self.state, *DRIVES[action])
        self._place += travel
        return state, float(state.succeeded - state.lost)

    def actions(self, state: Dribble) -> Sequence[str]:
        return () if state.succeeded or state.lost else self.all_actions

    def won(self) -> bool:
        return self.state.succeeded

    def vector(self, state: Dribble) -> list[float]:
        """The ball is measured from the pocket, and its speed from the pocket's speed."""
        return [
            state.heading / pi,
            state.speed_ahead - 1,
            state.speed_left,
            state.spin / 2,
            (state.ball_ahead - POCKET) / HELD,
            state.ball_left / HELD,
            2 * (state.ball_speed_ahead - state.speed_ahead),
            2 * (state.ball_speed_left - state.speed_left - state.spin * POCKET),
        ]

    def pitch(self) -> Pitch:
        """Where everything is now. The robot starts each episode at (0, 0)."""

        def on_pitch(point: complex) -> Point:
            point = self._place + point * rect(1, self.state.heading)
            return point.real, point.imag

        ball = complex(self.state.ball_ahead, self.state.ball_left)
        return Pitch(on_pitch(0), self.state.heading, tuple(map(on_pitch, FINGERS)), on_pitch(ball))


def after_drive(state: Dribble, asked_velocity: complex, asked_spin: float) -> tuple[Dribble, complex]:
    """The state one step later, and how far the robot has moved on the pitch."""
    heading, spin = state.heading, state.spin
    velocity = complex(state.speed_ahead, state.speed_left)
    ball = complex(state.ball_ahead, state.ball_left)
    ball_velocity = complex(state.ball_speed_ahead, state.ball_speed_left)
    seconds, travel = SECONDS_A_STEP / SLICES, 0j
    for _ in range(SLICES):
        velocity += (asked_velocity - velocity) * seconds / MOTOR_LAG
        spin += (asked_spin - spin) * seconds / MOTOR_LAG
        travel += velocity * rect(seconds, heading)
        heading += spin * seconds
        turn = rect(1, -spin * seconds)  # as the robot turns one way, it sees the ball turn the other
        ball = (ball + (ball_velocity - velocity) * seconds) * turn
        ball_velocity *= (1 - ROLLING_DRAG * seconds) * turn
        for centre, reach in BUMPERS:
            distance = abs(ball - centre)
            if distance < reach:  # the robot is far heavier than the ball, and smooth: it pushes straight out
                outward = (ball - centre) / distance
                ball = centre + reach * outward
                impact = ((velocity + 1j * spin * centre - ball_velocity) / outward).real
                ball_velocity += (1 + BOUNCE) * max(impact, 0.0) * outward
    robot = remainder(heading, 2 * pi), velocity.real, velocity.imag, spin
    return Dribble(*robot, ball.real, ball.imag, ball_velocity.real, ball_velocity.imag), travel
