"""A kit proves itself as it is built: the reference agents get full marks from it, and its starter gets none."""

import ast
import json
import subprocess
import sys
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from autograder.course.handout.starter import HAS_ANSWERS
from autograder.course.packing import write_folder
from autograder.edits import known_mistakes
from autograder.questions import question_names
from autograder.reference.results import RECORD_AGAIN
from pacman._internal.files import KIT, read_text
from pacman.errors import InputError

# This runs in the new kit, and may import nothing from this one.
GRADE = """
import json, pathlib, sys
kit, agents, *questions = sys.argv[1:]
sys.path.insert(1, kit)
from autograder.grading.assignment import load_assignment
from autograder.grading.whole_folder import grade
assignment = load_assignment().only(questions)
print(json.dumps([each.to_json() for each in grade(pathlib.Path(agents), assignment.checks(), assignment.limits)]))
"""


def prove(files: Mapping[str, str | bytes], questions: Collection[str], starter: str = "agents") -> None:
    """Raise InputError unless these files grade rightly. `starter` is the folder of the blank agents among them."""
    with TemporaryDirectory(prefix="pacman-proof-") as folder, ThreadPoolExecutor() as pool:
        kit = Path(folder)
        write_folder(kit, files)
        blank = pool.submit(_grade, kit, kit / starter, questions)
        if HAS_ANSWERS:
            _require_answers_marked([path.name for path in (kit / starter).glob("*.py")])
        for verdict in _grade(kit, KIT / "agents", questions) if HAS_ANSWERS else []:
            if verdict["status"] != "passed":
                raise InputError(
                    f"The reference agents fail {_told(verdict)}\nIf they and the checks are as you want them, "
                    f"the reference results are out of date. {RECORD_AGAIN}"
                )
        for verdict in blank.result():
            if verdict["status"] == "grader-fault":
                raise InputError(f"The starter cannot be graded on {_told(verdict)}")
            if verdict["credit"]:
                raise InputError(
                    f"The starter earns points for {_told(verdict)}\nSo it gives an answer away. In agents/, put "
                    "that answer between `# BEGIN SOLUTION <question>` and `# END SOLUTION`."
                )


def _require_answers_marked(files: Collection[str]) -> None:
    """An answer that calls a hole earns nothing, even if it is handed out. But it has known mistakes."""
    for question in question_names():
        for mistake in [each for each in known_mistakes(KIT, question) if each.file in files]:
            rewritten = dict(_functions(ast.parse(mistake.code)))
            for name, (line, source) in _unmarked(read_text(KIT / "agents" / mistake.file)).items():
                if name in rewritten or any(old in source for old in mistake.edits):
                    raise InputError(
                        f"agents/{mistake.file}, line {line}: students write `{name}`, and may make the mistake "
                        f"{mistake.name!r} in it, but it would be handed out. Put its answer between "
                        f"`# BEGIN SOLUTION {question}` and `# END SOLUTION`."
                    )


@cache
def _unmarked(text: str) -> dict[str, tuple[int, str]]:
    """The line and the text of each function with no hole. Students may add to a constructor, which has none."""
    lines = text.split("\n")
    sources = {
        name: (function.lineno, "\n".join(lines[function.lineno - 1 : function.end_lineno]))
        for name, function in _functions(ast.parse(text))
        if function.name != "__init__"
    }
    return {name: each for name, each in sources.items() if "BEGIN SOLUTION" not in each[1]}


def _functions(scope: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            yield from _functions(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node


def _grade(kit: Path, agents: Path, questions: Collection[str]) -> list[dict[str, Any]]:
    command = [sys.executable, "-c", GRADE, str(kit), str(agents), *questions]
    done = subprocess.run(command, cwd=kit, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise InputError(f"The new kit's grader does not run.\n{done.stderr[-2_000:]}")
    verdicts: list[dict[str, Any]] = json.loads(done.stdout.splitlines()[-1])
    return verdicts


def _told(verdict: Mapping[str, Any]) -> str:
    return "\n    ".join(
        [f"{verdict['question']}/{verdict['check']}: {verdict['title']}.", *verdict["feedback"]]
    )
