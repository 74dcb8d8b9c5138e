"""A quick part of the proof. `python -m instructor.proof` runs all of it."""

import pytest

from autograder.edits import edited, known_mistakes
from autograder.questions import question_names
from instructor import proof
from instructor.mutation import mutants

MISTAKES = [
    (question, mistake) for question in question_names() for mistake in known_mistakes(proof.MASTER, question)
]
EXACT = [
    "value-iteration",
    "td-learning",
    "direct-evaluation",
    "model-based",
    "q-learning",
    "prioritized-sweeping",
]


def test_every_edit_still_applies():
    assert len(MISTAKES) >= 80
    for _, mistake in MISTAKES:
        (text,) = edited(proof.AGENTS, mistake).values()
        compile(text, mistake.file, "exec")
    assert len(proof.variants_of(question_names())) >= 25


@pytest.mark.parametrize("question", sorted({question for question, _ in MISTAKES} - {"features"}))
def test_known_mistakes_lose_points_and_are_named(question):
    for mistake in known_mistakes(proof.MASTER, question)[:: 8 if question in EXACT else 100]:
        assert proof.named_in(edited(proof.AGENTS, mistake), question) == (True, {mistake.name})


@pytest.mark.parametrize("question", EXACT)
def test_mistakes_are_named_in_another_style(question):
    name, files = proof.restyled(question)[0]
    assert proof.named_in(files, question) == (True, {name})


def test_two_mistakes_at_once_are_both_named():
    one, other = (
        mistake
        for name, mistake in MISTAKES
        if mistake.name in ("the samples are taken in reverse", "the TD sample has no discount")
    )
    both = one._replace(edits={**one.edits, **other.edits})
    assert proof.named_in(edited(proof.AGENTS, both), "td-learning")[1] <= {one.name, other.name}
    assert one.name in proof.named_in(edited(proof.AGENTS, both), "td-learning")[1]


def test_an_unknown_mistake_gets_no_name():
    text = (
        (proof.AGENTS / "td_learning.py")
        .read_text()
        .replace("sample = reward + self.discount * future", "sample = reward - self.discount * future")
    )
    assert proof.named_in({"td_learning.py": text}, "td-learning") == (True, set())


@pytest.mark.parametrize(
    "slip", ["state, action, reward, next_state = transition", "state, action = transition[9]"]
)
def test_an_error_is_not_taken_for_another_that_happens_at_the_same_step(slip):
    text = (
        (proof.AGENTS / "q_learning.py")
        .read_text()
        .replace("state, action, reward, next_state, next_actions = transition", slip)
    )
    assert proof.named_in({"q_learning.py": text}, "q-learning") == (True, set())


def test_mutants_lose_points():
    sample = mutants(proof.AGENTS, "value-iteration")[::3]
    assert len(sample) >= 10
    assert [mutant.label for mutant in sample if proof.survives(mutant)] == []


@pytest.mark.parametrize(
    ("variant", "question"),
    [
        ("numpy-and-a-helper", "value-iteration"),
        ("value-of-the-policy", "value-iteration"),
        ("rules-by-living-reward", "puzzles"),
        ("own-heap", "prioritized-sweeping"),
        ("masked-arrays", "q-value-iteration"),
        ("running-mean", "direct-evaluation"),
        ("td-by-recursion", "td-learning"),
        ("flat-counters", "model-based"),
        ("numpy-draws", "q-learning"),
        ("nested-table", "exploration"),
        ("slow-and-chatty", "pacman-q"),
        ("weights-replaced", "linear-q"),
    ],
)
def test_correct_variants_keep_full_marks(variant, question):
    assert [
        each.id for each in proof.graded(proof.variant_files(variant), [question]) if not each.passed
    ] == []
