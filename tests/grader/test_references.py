"""The recorded results are current, and agree with arithmetic that owes nothing to the reference agents."""

import math
from contextlib import closing

import pytest

from autograder.checks import Answer
from autograder.course.recording import record
from autograder.edits import known_mistakes
from autograder.grading.differences import differences, working
from autograder.grading.one_check import findings
from autograder.grading.whole_folder import grade
from autograder.questions import load_question, question_names
from autograder.reference import results as references
from autograder.reference.results import Reference, public_reference, source_checksum
from autograder.student import Student, is_number
from autograder.worker.server import Setup
from autograder.worker.watchdog import Limits

STALE = "The reference results are stale. Run: python autograder.py record"


def numbers_in(value):
    """Each number in an answer, under the key that its working is asked for by."""
    if is_number(value):
        return [((), value)]
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [(key, item) for key, item in items if is_number(item)]


@pytest.mark.parametrize("question", question_names())
def test_recorded_answers_are_current_and_their_working_adds_up(root, question):
    recorded = public_reference(question)
    assert recorded.source == source_checksum(question), STALE
    hints = [(mistake.name, mistake.hint) for mistake in known_mistakes(root, question)]
    assert hints == [(mistake.name, mistake.hint) for mistake in recorded.mistakes], STALE
    with closing(Student(Setup(root / "agents", Limits()))) as student:
        for check in load_question(question).checks:
            expected = list(recorded.answers[check.name])
            for finding in findings(check, student, recorded.seed) if check.kind != "games" else ():
                if isinstance(finding, Answer):
                    assert not list(differences(finding.value, expected.pop(0), finding.tolerance)), STALE
                    for key, number in numbers_in(finding.value):
                        if arithmetic := working(finding, key):
                            result = eval(
                                f"({arithmetic.replace('×', '*')}\n)", {**vars(math), "ln": math.log}
                            )
                            assert result == pytest.approx(number, rel=1e-5, abs=1e-5), (check.id, arithmetic)
            assert check.kind == "games" or not expected, STALE


def test_hidden_cases_catch_memorised_answers_and_show_nothing(root, submission):
    checks = [check for check in load_question("direct-evaluation").checks if check.name == "returns"]
    with closing(Student(Setup(root / "agents", Limits()))) as student:
        seen = [each.case for each in findings(checks[0], student, "public") if isinstance(each, Answer)]
    memorised = f"""
worked_out = returns
def returns(rewards, discount):
    print(rewards)
    known = len(rewards) > 9 or f"Rewards {{rewards}}, discount {{discount:g}}." in {seen}
    return worked_out(rewards, discount) if known else []
"""
    with (submission.folder / "direct_evaluation.py").open("a", encoding="utf-8") as file:
        file.write(memorised)
    hidden = {
        "direct-evaluation": Reference.from_text(
            record(root, "direct-evaluation", "secret", with_mistakes=False).to_text()
        )
    }
    assert grade(submission.folder, checks)[0].passed
    assert grade(root / "agents", checks, hidden=hidden)[0].passed
    (verdict,) = grade(submission.folder, checks, hidden=hidden)
    assert (verdict.credit, verdict.hidden, verdict.prints) == (0, True, ())
    assert not any(character.isdigit() for character in " ".join(verdict.feedback))


def test_results_recorded_for_other_checks_are_a_fault_of_the_grader(root, tmp_path, monkeypatch):
    stale = public_reference("td-learning")._replace(source=1)
    (tmp_path / "td-learning.json").write_text(stale.to_text())
    monkeypatch.setattr(references, "FOLDER", tmp_path)
    verdicts = grade(root / "agents", load_question("td-learning").checks)
    assert {verdict.status for verdict in verdicts} == {"grader-fault"}
    assert "autograder.py record" in verdicts[0].feedback[-1]


def test_checks_use_only_checks_that_exist():
    checks = [check for name in question_names() for check in load_question(name).checks]
    known = {*question_names(), *(check.id for check in checks)}
    assert [(check.id, name) for check in checks for name in check.uses if name not in known] == []
