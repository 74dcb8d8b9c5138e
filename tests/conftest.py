import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from autograder.edits import known_mistakes
from autograder.questions import question_names

ROOT = Path(__file__).parent.parent
# Windows and macOS always have a display. There, asking for a driver that does not exist keeps windows shut.
NO_DISPLAY = {} if sys.platform == "linux" else {"SDL_VIDEODRIVER": "none"}

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def python():
    """Run `python ARGUMENTS...` as a user with no display would, from the repository unless told otherwise."""

    def run(*arguments, cwd=ROOT, env=None, timeout=240):
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        clean = {name: value for name, value in os.environ.items() if name not in hidden} | NO_DISPLAY
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=cwd,
            env=clean | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | (env or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )

    return run


@pytest.fixture(autouse=True)
def _reference_agents():
    """A test may bind another folder as `agents`. The next one starts with the reference agents again."""
    from pacman.student_code.loading import bind_agents

    bind_agents(ROOT / "agents")


@pytest.fixture(scope="session")
def leaks():
    """The answers and mistake edits that some texts give away, by question or by mistake."""
    secrets, public = [], ""
    for path in (ROOT / "agents").glob("*.py"):
        block = r"(?s)# BEGIN SOLUTION (\S+)\n(.*?)# END SOLUTION"
        secrets += re.findall(block, path.read_text("utf-8"))
        public += re.sub(block, "", path.read_text("utf-8"))
    for question in question_names():
        for each in known_mistakes(ROOT, question):
            secrets += [(each.name, body) for body in re.findall(r"(?s)def .*?:\n(.*)", each.code)]

    def squeezed(text):
        return "".join(text.split())

    # A short line, such as `return 0.0`, gives nothing away and is found in any program.
    telling = [(name, squeezed(code)) for name, code in secrets if len(squeezed(code)) > 45]
    telling = [(name, code) for name, code in telling if code not in squeezed(public)]

    def found_in(texts):
        whole = squeezed(b"\n".join(texts).decode(errors="replace"))
        return {name for name, code in telling if code in whole}

    return found_in
