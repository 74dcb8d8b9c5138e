"""A quick part of the proof. `python -m instructor.proof` runs all of it."""

import ast

import pytest
from typer import Exit

from autograder.edits import Mistake, agents_with, edited, known_mistakes, variant_files
from autograder.questions import question_names
from instructor import proof
from instructor.mutation import mutants
from pacman.errors import InputError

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


def test_mistakes_and_variants_survive_an_edit_to_the_reference_agents():
    """Every local variable gets another name, and every file another provided function."""

    def reworded(path):
        module = ast.parse(path.read_text(encoding="utf-8"))
        for function in (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)):
            names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
            local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            for name in names:
                name.id += "_" * (name.id in local)
        return f"{ast.unparse(module)}\ndef provided(): ...\n"

    with agents_with(
        proof.AGENTS, {path.name: reworded(path) for path in proof.AGENTS.glob("*.py")}
    ) as agents:
        changed = [edited(agents, mistake) for _, mistake in MISTAKES if mistake.code]
        changed += [variant_files(agents, folder) for folder in proof.VARIANTS.iterdir()]
    assert len(changed) > 250
    for name, text in (file for files in changed for file in files.items()):
        assert "def provided" in text or not (proof.AGENTS / name).exists()
    name = "the old value is not subtracted"
    files = next(files for files, (_, each) in zip(changed, MISTAKES) if each.name == name)
    assert proof.named_in(files, "q-learning") == (True, {name})


def test_a_mistake_may_be_a_replacement_of_text():
    slip = Mistake("", "", {"def sweeps(": "def sweep_on("}, "value_iteration.py")
    assert "def sweep_on(" in edited(proof.AGENTS, slip)["value_iteration.py"]
    with pytest.raises(InputError, match="must occur once"):
        edited(proof.AGENTS, slip._replace(edits={"self": "me"}))


def test_the_proof_fails_on_a_mistake_that_gets_no_name(monkeypatch):
    unrecorded = Mistake("new", "", file="td_learning.py", code="def moving_average(*_): return 7")
    monkeypatch.setattr(proof, "known_mistakes", lambda *_: [unrecorded])
    with pytest.raises(Exit) as ending:
        proof.prove(["td-learning"], ["mistakes"])
    assert ending.value.exit_code == 1


@pytest.mark.parametrize("question", sorted({question for question, _ in MISTAKES} - {"features"}))
def test_known_mistakes_lose_points_and_are_named(question):
    for mistake in known_mistakes(proof.MASTER, question)[:: 8 if question in EXACT else 100]:
        assert proof.named_in(edited(proof.AGENTS, mistake), question) == (True, {mistake.name})


@pytest.mark.parametrize("question", EXACT)
def test_mistakes_are_named_in_another_style(question):
    name, files = proof.restyled(question)[0]
    assert proof.named_in(files, question) == (True, {name})


def test_two_mistakes_at_once_are_both_named():
    names = {"the discount is missing", "each pair is sampled only once"}
    one, other = (mistake for mistake in known_mistakes(proof.MASTER, "fitted-q") if mistake.name in names)
    both = edited(proof.AGENTS, one._replace(code=one.code + other.code))
    assert proof.named_in(both, "fitted-q") == (True, names)


@pytest.mark.parametrize(
    "body",
    [
        "self.table[step[:2]] = -step.reward",
        "state, action, reward, next_state = step",
        "state, action = step[9]",
    ],
)
def test_an_unknown_mistake_gets_no_name(body):
    slip = Mistake("", "", file="q_learning.py", code=f"class QLearning:\n def learn(self, step): {body}")
    assert proof.named_in(edited(proof.AGENTS, slip), "q-learning") == (True, set())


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
