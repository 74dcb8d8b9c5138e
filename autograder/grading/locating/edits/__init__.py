"""Small edits to try on a student's function. Each is a general idea, and none knows any question's answer.

A rule looks at one node of the function, and yields what might have been meant instead. To add an idea, write
a rule in whichever file here suits it.
"""

from autograder.grading.locating.edits import arithmetic, conditions, names, statements  # noqa: F401
from autograder.grading.locating.edits.rules import Edit, edits_of
from autograder.grading.locating.edits.scope import Scope

__all__ = ["Edit", "Scope", "edits_of"]
