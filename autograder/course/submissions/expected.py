"""What an assignment's handout gave the students, worked out from the master copy."""

from collections.abc import Collection, Sequence

from autograder.course.handout.markers import holes_in
from autograder.course.handout.starter import starter
from autograder.course.submissions.uploads import Expected
from autograder.grading.assignment import Assignment
from autograder.grading.presets import unmet_needs


def expected_of(assignment: Assignment) -> Expected:
    """A handout cannot be built unless it supplies the answers that its questions need and that no lab sets."""
    own = [*assignment.points, *assignment.builds_on]
    agents = _agents(own, supplied=unmet_needs(own))
    supplied = [name for name, text in agents.items() if holes_in(text).isdisjoint(own)]
    return Expected(assignment.title, list(assignment.points), agents, supplied, assignment.earlier_titles)


def solved(assignment: Assignment) -> dict[str, str]:
    """The starter's agent files with the reference answers to this lab, and to no other."""
    own = [*assignment.points, *assignment.builds_on]
    return _agents(own, supplied=[*own, *unmet_needs(own)])


def _agents(questions: Sequence[str], supplied: Collection[str]) -> dict[str, str]:
    return {
        path.removeprefix("agents/"): text
        for path, text in starter(questions, supplied).items()
        if path.startswith("agents/") and not path.endswith("/__init__.py")
    }
