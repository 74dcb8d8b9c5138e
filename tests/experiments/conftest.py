import json
import sys
from textwrap import dedent
from types import SimpleNamespace

import pytest

from pacman.cli import main


@pytest.fixture
def pacman(monkeypatch, capsys, root, tmp_path):
    """`python -m pacman ...` in an empty folder, without the cost of a new process."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        command, *words = line.split()
        folder = [] if command == "solve" else ["--agents", str(root / "agents")]
        monkeypatch.setattr(sys, "argv", ["pacman", command, *folder, *words, *map(str, more)])
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = capsys.readouterr()
        data = json.loads(out) if "--json" in words and ending.value.code == 0 else None
        return SimpleNamespace(status=ending.value.code, out=out, err=err, json=data)

    return run


@pytest.fixture
def student(tmp_path):
    """Write a file with a class `Mine` that extends QLearning, and return its name for -p."""

    def write(body, top="", name="mine.py"):
        head = f"from agents.q_learning import QLearning\n{dedent(top)}\nclass Mine(QLearning):\n"
        lines = "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())
        (tmp_path / name).write_text(head + lines, encoding="utf-8")
        return f"{tmp_path / name}:Mine"

    return write
