"""One slip is paid for once, and what makes that possible is no answer."""

import inspect
from textwrap import indent

import pytest

from autograder.course.recording import record
from autograder.edits import agents_with, overlaid
from autograder.grading import stand_ins
from autograder.grading.whole_folder import grade
from autograder.questions import load_question

TIE_LIST = """
def best_action(self, state, actions):
    best, ties = float("-inf"), []
    for action in actions:
        if self.q_value(state, action) >= best:
            best = self.q_value(state, action)
            ties.append(action)
    return self.rng.choice(ties)
"""
ALWAYS_HOPEFUL = (
    "def best_value(self, state, actions): return max([0, *(self.q_value(state, a) for a in actions)])"
)


@pytest.fixture
def failed(root):
    def run(methods, question, also=None, **options):
        source = (root / "agents" / "q_learning.py").read_text(encoding="utf-8")
        files = {"q_learning.py": overlaid(source, f"class QLearning:\n{indent(methods, ' ')}")} | (
            also or {}
        )
        with agents_with(root / "agents", files) as folder:
            return [
                each.check
                for each in grade(folder, load_question(question).checks, **options)
                if not each.passed
            ]

    return run


@pytest.mark.parametrize("slip", [TIE_LIST, ALWAYS_HOPEFUL])
def test_a_slip_costs_points_in_its_own_question_only_at_home_and_in_marking(root, failed, slip):
    hidden = {"linear-q": record(root, "linear-q", "a secret", with_mistakes=False)}
    assert failed(slip, "q-learning")
    assert failed(slip, "linear-q", hidden=hidden) == []


def test_a_slip_excuses_no_other_fault(root, failed):
    source = (root / "agents" / "linear_q.py").read_text(encoding="utf-8")
    idle = {"linear_q.py": overlaid(source, "class LinearQ:\n def learn(self, transition): pass")}
    assert {"update", "pacman"} <= set(failed(TIE_LIST, "linear-q", idle))


def test_the_stand_ins_are_not_right_answers(failed):
    choosing = inspect.getsource(stand_ins.best_action) + inspect.getsource(stand_ins.best_value)
    untyped = choosing.replace("Any", "object")
    assert {"best-action", "best-value"} <= set(failed(untyped, "q-learning"))
    assert "epsilon-greedy" in failed(
        inspect.getsource(stand_ins.act).replace("Any", "object"), "exploration"
    )
