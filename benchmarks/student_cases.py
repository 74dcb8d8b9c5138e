"""How often the grader catches, locates and names the faults in a folder of labelled solutions.

    python benchmarks/student_cases.py FOLDER [--only WORD] [--show]

FOLDER has an `index.jsonl`, and for each of its lines a folder of files to lay over `agents/`.
docs/grading.md describes the fields, and what each count means.
"""

import ast
import json
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from statistics import median
from time import perf_counter

from autograder.edits import agents_with
from autograder.grading.locating.explaining import explained
from autograder.grading.verdicts import Place, Verdict
from autograder.grading.whole_folder import grade
from autograder.questions import load_question
from autograder.reports.wording import explanation
from autograder.worker.confinement import confinement_for, unconfinable_reason
from autograder.worker.server import Setup
from autograder.worker.watchdog import Limits

AGENTS = Path(__file__).parent.parent / "agents"
NARROW = 3  # lines: a longer span shows a function, and not a line


def graded(folder: Path, questions: list[str]) -> list[Verdict]:
    confine = None if unconfinable_reason(folder) else confinement_for(folder)
    checks = [check for name in questions for check in load_question(name).checks]
    return explained(Setup(folder, Limits(), confine=confine), grade(folder, checks, confine=confine, jobs=1))


def function_around(folder: Path, file: str, line: int) -> tuple[str, int]:
    """The file and first line of the outermost function that holds a line. Outside any, the line is 0."""
    try:
        nodes = list(ast.walk(ast.parse((folder / file).read_bytes())))
    except SyntaxError:
        nodes = []
    starts = [
        n.lineno for n in nodes if isinstance(n, ast.FunctionDef) and n.lineno <= line <= (n.end_lineno or 0)
    ]
    return file, min(starts, default=0)


def findings(folder: Path, failed: list[Verdict], labels: list[tuple[str, int]]) -> set[str]:
    """What the first place of each failure achieves. A failure that follows from another shows none."""
    faulty = {function_around(folder, *label) for label in labels}
    found = {"caught", "named"} if any(verdict.mistake for verdict in failed) else {"caught"}
    places: list[Place] = [verdict.where[0] for verdict in failed if verdict.where and not verdict.cause]
    for place in places:
        file, first, last = Path(place["file"]).name, place["first"], place["last"]
        narrow = last - first < NARROW
        if narrow and any(name == file and first - 1 <= line <= last + 1 for name, line in labels):
            found |= {"function", "line"}
        elif function_around(folder, file, first) in faulty:
            found.add("function")
        elif narrow:
            found.add("misled")
    return found | {"line or name"} if found & {"line", "named"} else found


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", metavar="WORD", help="the cases with this in their id")
    parser.add_argument("--show", action="store_true", help="print the feedback, to check the names by")
    options = parser.parse_args()
    cases = map(json.loads, (options.folder / "index.jsonl").read_text(encoding="utf-8").splitlines())
    counts, seconds = Counter[str](), []
    for case in (case for case in cases if options.only in case["id"]):
        files = {
            path.name: path.read_text(encoding="utf-8") for path in (options.folder / case["id"]).glob("*.py")
        }
        with agents_with(AGENTS, files) as folder:
            start = perf_counter()
            failed = [verdict for verdict in graded(folder, case["questions"]) if not verdict.passed]
            taken = (perf_counter() - start) / len(case["questions"])
            if case["right"]:
                found = {"right"} if failed else {"right", "kept"}
            elif failed:
                found = {"wrong", *findings(folder, failed, case["lines"])}
                seconds.append(taken)
            else:
                found = set() if case["harmless"] else {"wrong"}
        counts.update(found)
        print(f"{case['id']:<28}{taken:5.1f} s  {', '.join(sorted(found - {'line or name'}))}", flush=True)
        for verdict in failed if options.show else ():
            print(f"  {verdict.id}", *explanation(verdict), sep="\n      ")

    print(f"\nRight solutions that keep full marks: {counts['kept']} of {counts['right']}")
    print(f"Wrong solutions that lose points: {counts['caught']} of {counts['wrong']}. Of those:")
    for name in ("function", "line", "named", "line or name", "misled"):
        print(f"    {name:<14}{counts[name]:>4}{counts[name] / max(counts['caught'], 1):>6.0%}")
    if seconds:
        print(f"Seconds for a question with a failure: median {median(seconds):.1f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    main()
