"""The grader. Start reading at `checks.py`, and then at any file in `questions/`.

The author of a question imports from here: `from autograder import Answer, Question, Student, cases`.
So does a notebook: `from autograder import grade`.
"""

TYPE_CHECKING = False  # type checkers take this name as true, and it spares importing `typing`

if TYPE_CHECKING:
    from autograder import batch_cases, cases, games
    from autograder.cases import ACTIONS, END, VERY_LOW, amount, amounts
    from autograder.checks import Answer, Claim, Credit, Findings, Question, key_text, listed, num
    from autograder.edits import Mistake, mistake
    from autograder.notebook import grade
    from autograder.student import Remote, Student, describe, is_number
    from autograder.worker import probes, toys
    from autograder.worker.probes import array_probes, batch_probes, feature_probes

__all__ = [
    "ACTIONS",
    "END",
    "VERY_LOW",
    "Answer",
    "Claim",
    "Credit",
    "Findings",
    "Mistake",
    "Question",
    "Remote",
    "Student",
    "amount",
    "amounts",
    "array_probes",
    "batch_cases",
    "batch_probes",
    "cases",
    "describe",
    "feature_probes",
    "games",
    "grade",
    "is_number",
    "key_text",
    "listed",
    "mistake",
    "num",
    "probes",
    "toys",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import each name when it is first used. A worker imports this file too, and needs none of them."""
        from importlib import import_module

        if name in __all__:
            if name.endswith("_probes"):
                return import_module(f"autograder.worker.probes.{name}")
            if name in ("probes", "toys"):
                return import_module(f"autograder.worker.{name}")
            if name.endswith(("cases", "games")):
                return import_module(f"autograder.{name}")
            for home in ["notebook"] if name == "grade" else ["checks", "student", "cases", "edits"]:
                if hasattr(module := import_module(f"autograder.{home}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module 'autograder' has no attribute {name!r}")
