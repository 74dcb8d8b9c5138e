"""The grader. Start reading at `checks.py`, and then at any file in `questions/`.

The author of a question imports from here: `from autograder import Answer, Question, Student, cases`.
"""

TYPE_CHECKING = False  # type checkers take this name as true, and it spares importing `typing`

if TYPE_CHECKING:
    from autograder.checks import Answer, Claim, Credit, Findings, Question, key_text, listed, num
    from autograder.edits import Mistake, mistake
    from autograder.student import Remote, Student, describe, is_number
    from autograder.worker import probes, toys

__all__ = [
    "Answer",
    "Claim",
    "Credit",
    "Findings",
    "Mistake",
    "Question",
    "Remote",
    "Student",
    "describe",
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

        if name in ("probes", "toys"):
            return import_module(f"autograder.worker.{name}")
        if name in __all__:
            for home in ("checks", "student", "edits"):
                if hasattr(module := import_module(f"autograder.{home}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module 'autograder' has no attribute {name!r}")
