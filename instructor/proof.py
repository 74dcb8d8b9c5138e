"""The proof that the grader is strict and fair: `python -m instructor.proof`. It prints the figures."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from runpy import run_path
from typing import Annotated, Any, NamedTuple, TypeVar
from unittest.mock import patch

from typer import Exit, Option

from autograder import edits, games
from autograder.checks import Check
from autograder.course.recording import record
from autograder.edits import Mistake, agents_with, answer_files, edited, known_mistakes, mistakes_file
from autograder.grading.one_check import judge
from autograder.grading.verdicts import Verdict
from autograder.grading.whole_folder import grade
from autograder.questions import load_question, question_names
from autograder.reference.results import public_reference
from autograder.student import Student
from autograder.worker.server import Setup
from autograder.worker.watchdog import Limits
from instructor.mutation import Mutant, mutants
from pacman._internal.cores import cores
from pacman.cli.program import new_program, run_program, with_progress
from pacman.errors import unknown_name

T = TypeVar("T")
R = TypeVar("R")
MASTER = Path(__file__).parent.parent
AGENTS = MASTER / "agents"
VARIANTS = MASTER / "instructor" / "variants"
ANY_WORKING_ANSWER = ("puzzles", "pacman-q", "features")


class Part(NamedTuple):
    figures: str
    problems: list[str]


def in_parallel(work: Callable[[T], R], items: Sequence[T], label: str) -> list[R]:
    with ThreadPoolExecutor(cores()) as pool:
        return list(with_progress(pool.map(work, items), len(items), label))


def graded(files: Mapping[str, str], questions: Iterable[str]) -> list[Verdict]:
    """The verdicts on the reference agents with some files replaced."""
    with agents_with(AGENTS, files) as folder:
        return grade(folder, [check for name in questions for check in load_question(name).checks], jobs=1)


def instructor_list(question: str, name: str) -> dict[str, str] | list[Mistake]:
    path = mistakes_file(MASTER, question)
    found: dict[str, str] | list[Mistake] = run_path(str(path)).get(name, {}) if path.is_file() else {}
    return found


# Known mistakes


def named_in(files: Mapping[str, str], question: str) -> tuple[bool, set[str]]:
    """Whether these files lose points on the question, and the mistakes that the grader names."""
    verdicts = graded(files, [question])
    lost = any(verdict.status in ("wrong", "error") for verdict in verdicts)
    return lost, {verdict.mistake for verdict in verdicts if verdict.mistake}


def prove_mistakes(questions: Sequence[str]) -> Part:
    cases = [(question, mistake) for question in questions for mistake in known_mistakes(MASTER, question)]
    results = in_parallel(lambda case: named_in(edited(AGENTS, case[1]), case[0]), cases, "Mistakes")
    problems, tally = [], Counter[str]()
    for (question, mistake), (lost, names) in zip(cases, results):
        outcome = (
            "escapes"
            if not lost
            else "unnamed"
            if not names
            else "named"
            if names == {mistake.name}
            else "misnamed"
        )
        tally[outcome] += 1
        if outcome != "named":
            problems.append(f"{outcome}: {question}: {mistake.name}" + (f" (as {names})" if names else ""))
    figures = (
        f"Known mistakes: {len(cases)}; {len(cases) - tally['escapes']} lose points, "
        f"{tally['named']} are named, {tally['misnamed']} get a wrong name."
    )
    return Part(figures, problems)


def restyled(question: str) -> list[tuple[str, dict[str, str]]]:
    """Known mistakes made again in the correct variants: each one's name, and its files."""
    cases = []
    for mistake in instructor_list(question, "RESTYLED"):
        assert isinstance(mistake, Mistake)
        variant, _, file = mistake.file.partition("/")
        with agents_with(
            VARIANTS / variant, edited(VARIANTS / variant, mistake._replace(file=file))
        ) as folder:
            cases.append((mistake.name, edits.variant_files(AGENTS, folder)))
    return cases


def prove_restyled(questions: Sequence[str]) -> Part:
    cases = [(question, *case) for question in questions for case in restyled(question)]
    results = in_parallel(lambda case: named_in(case[2], case[0]), cases, "Mistakes in other styles")
    problems = [
        f"{q}: {name} in another style is named {names or 'nothing'}"
        for (q, name, _), (_, names) in zip(cases, results)
        if names != {name}
    ]
    return Part(
        f"Mistakes made in another style: {len(cases)}; {len(cases) - len(problems)} are named.", problems
    )


# Mutants


def survives(mutant: Mutant) -> bool:
    """Whether it keeps full marks on every question that is answered in its file."""
    checks = [check for name in answered_in(mutant.file) for check in load_question(name).checks]
    with (
        agents_with(AGENTS, {mutant.file: mutant.text}) as folder,
        closing(Student(Setup(folder, Limits(call_seconds=1)))) as student,
    ):
        return all(
            judge(check, student, public_reference(check.question)).status in ("passed", "grader-fault")
            for check in sorted(checks, key=lambda check: check.kind == "games")
        )


@cache
def answered_in(file: str) -> list[str]:
    return [name for name in question_names() if file in answer_files(AGENTS, name)]


def prove_mutants(questions: Sequence[str]) -> Part:
    """A survivor must be listed in its question's `EQUIVALENT`, with the reason why it is still right."""
    cases = [
        mutant for name in questions if name not in ANY_WORKING_ANSWER for mutant in mutants(AGENTS, name)
    ]
    survivors = [mutant for mutant, alive in zip(cases, in_parallel(survives, cases, "Mutants")) if alive]
    unexplained = [
        each for each in survivors if each.label not in instructor_list(each.question, "EQUIVALENT")
    ]
    figures = (
        f"Mechanical mutants: {len(cases)}; {len(cases) - len(survivors)} lose points, "
        f"{len(survivors) - len(unexplained)} are still right answers, {len(unexplained)} escape."
    )
    return Part(figures, [f"escapes: {mutant.question}: {mutant.label}" for mutant in unexplained])


# Correct variants


def variant_files(name: str) -> dict[str, str]:
    return edits.variant_files(AGENTS, VARIANTS / name)


def touched_by(variant: str, questions: Sequence[str]) -> list[str]:
    """The questions that a variant's files answer, and those that build on them."""
    own = {name for path in (VARIANTS / variant).glob("*.py") for name in answered_in(path.name)}
    return [name for name in questions if name in own or own & set(load_question(name).needs)]


def variants_of(questions: Sequence[str]) -> list[str]:
    return [
        path.name for path in sorted(VARIANTS.iterdir()) if path.is_dir() and touched_by(path.name, questions)
    ]


def prove_variants(questions: Sequence[str]) -> Part:
    """Each must keep full marks on the public cases, and on three sets of hidden ones."""
    names = variants_of(questions)
    secrets = [{q: record(MASTER, q, f"proof {n}", with_mistakes=False) for q in questions} for n in range(3)]

    def failures(name: str) -> list[Verdict]:
        checks = [
            check for question in touched_by(name, questions) for check in load_question(question).checks
        ]
        exact = [check for check in checks if check.kind == "exact"]
        with agents_with(AGENTS, variant_files(name)) as folder:
            verdicts = grade(folder, checks, jobs=1)
            verdicts += [each for secret in secrets for each in grade(folder, exact, hidden=secret, jobs=1)]
        return [verdict for verdict in verdicts if not verdict.passed]

    results = dict(zip(names, in_parallel(failures, names, "Variants")))
    problems = [
        f"{name} fails {lost[0].id}: {' '.join(lost[0].feedback)}" for name, lost in results.items() if lost
    ]
    return Part(f"Correct variants: {len(names)}; {len(names) - len(problems)} keep full marks.", problems)


# Chance


def prove_chance(questions: Sequence[str], runs: int) -> Part:
    """Run each check that involves chance under other seeds, as a right answer with other draws would meet it.

    It also counts the single tries that fail, since a check with three tries fails only if they all do.
    """
    checks = [check for name in questions for check in load_question(name).checks if check.kind != "exact"]
    best_of, current = games.best_of, threading.local()

    def counting(attempts: int, attempt: Callable[[], Any], good: Callable[[Any], bool]) -> Any:
        def judged(played: Any) -> bool:
            current.tries.append(bool(good(played)))
            return bool(current.tries[-1])

        return best_of(attempts, attempt, judged)

    def measured(check: Check) -> tuple[int, list[bool]]:
        reference, current.tries = public_reference(check.question), []
        with closing(Student(Setup(AGENTS, Limits()))) as student:
            verdicts = [judge(check, student, reference._replace(seed=f"chance {n}")) for n in range(runs)]
        return sum(not verdict.passed for verdict in verdicts), current.tries

    with patch.object(games, "best_of", counting):
        results = dict(zip([check.id for check in checks], in_parallel(measured, checks, "Chance")))
    problems = [f"{name} fails in {lost} of {runs} runs" for name, (lost, _) in results.items() if lost]
    lines = [f"Checks with chance in them: {len(checks)}, each run {runs} times; {len(problems)} ever fail."]
    lines += [
        f"{name}: {tries.count(False)} of {len(tries)} single tries fail"
        for name, (_, tries) in results.items()
        if tries
    ]
    return Part("\n    ".join(lines), problems)


def prove(
    questions: Annotated[
        list[str] | None, Option("-q", "--question", help="Only this question. Repeatable.")
    ] = None,
    only: Annotated[list[str] | None, Option(help="mistakes, restyled, mutants, variants or chance.")] = None,
    runs: Annotated[int, Option(min=1, help="Runs of each check that involves chance.")] = 30,
) -> None:
    """Grade every known mistake, mechanical mutant and correct variant. Exits with 1 on any problem."""
    parts: dict[str, Callable[[Sequence[str]], Part]] = {
        "mistakes": prove_mistakes,
        "restyled": prove_restyled,
        "mutants": prove_mutants,
        "variants": prove_variants,
        "chance": lambda names: prove_chance(names, runs),
    }
    failed = False
    for name in only or parts:
        if name not in parts:
            raise unknown_name("part of the proof", name, parts)
        figures, problems = parts[name](questions or question_names())
        print("\n    ".join([figures, *problems]), flush=True)
        failed |= bool(problems)
    raise Exit(int(failed))


if __name__ == "__main__":
    app = new_program("")
    app.command()(prove)
    run_program(app)
