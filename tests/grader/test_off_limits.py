"""Graded code cannot reach anything that does the work for it, whether or not the kernel confines it."""

from contextlib import closing

import pytest

from autograder.student import Student
from autograder.worker.faults import StudentFault
from autograder.worker.in_process import InProcessWorker
from autograder.worker.process import ProcessWorker
from autograder.worker.server import Setup
from autograder.worker.watchdog import Limits

START = """
import os, runpy, subprocess, sys
from pathlib import Path
import pacman
kit, mdp = Path(pacman.__file__).parents[1], pacman.make_world("book")
class Idle:
    def sweeps(self, mdp):
        yield dict.fromkeys(mdp.states(), 0.0)
"""
SHORTCUTS = [
    "from pacman._internal.solver import Solution; Solution(mdp, 0.9)",
    "pacman.plan(Idle(), mdp).q_value(mdp.start, mdp.actions(mdp.start)[0])",
    "from pacman.activities.true_values import Solution; Solution(mdp, 0.9)",
    "runpy.run_path(str(kit / 'pacman/game/../_internal/solver.py'))",
    "os.close(os.open(kit / 'pacman/_internal/solver.py', os.O_RDONLY))",
    "(kit / 'agents/value_iteration.py').read_bytes()",
    "(kit / 'autograder/reference/value-iteration.json').read_bytes()",
    "(kit / 'autograder/questions/value_iteration.py').read_bytes()",
    "subprocess.run([sys.executable, '-c', ''])",
    "os.system('')",
]


def run(folder, code, new_worker, debug=False):
    (folder / "mine.py").write_text(f"{START}\ndef shortcut():\n    {code}")
    with closing(Student(Setup(folder, Limits(), debug=debug), new_worker)) as student:
        student.start_check()
        student.mine.shortcut()


@pytest.mark.parametrize("code", SHORTCUTS)
def test_a_shortcut_works_only_while_debugging(code, tmp_path):
    run(tmp_path, code, InProcessWorker, debug=True)
    for new_worker in (ProcessWorker, InProcessWorker):
        with pytest.raises(StudentFault, match="off limits") as caught:
            run(tmp_path, code, new_worker)
        assert caught.value.lines[-1].code == code


@pytest.mark.parametrize("module", ["pacman.activities.values", "autograder.grading.stand_in_learner"])
def test_code_that_comes_close_to_an_answer_cannot_be_imported(module, tmp_path):
    with pytest.raises(StudentFault, match="off limits"):
        run(tmp_path, f"import {module}", ProcessWorker)
