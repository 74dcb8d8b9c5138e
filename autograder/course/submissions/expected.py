"""What an assignment's handout gave the students, worked out from the master copy."""

from autograder.course.handout.markers import holes_in
from autograder.course.handout.starter import starter
from autograder.course.submissions.uploads import Expected
from autograder.grading.assignment import Assignment
from autograder.grading.presets import unmet_needs


def expected_of(assignment: Assignment) -> Expected:
    """A handout cannot be built unless it supplies the answers that its questions need and that no lab sets."""
    own = [*assignment.points, *assignment.builds_on]
    texts = starter(own, supplied=unmet_needs(own))
    agents = {
        path.removeprefix("agents/"): text
        for path, text in texts.items()
        if path.startswith("agents/") and not path.endswith("/__init__.py")
    }
    supplied = [name for name, text in agents.items() if holes_in(text).isdisjoint(own)]
    return Expected(assignment.title, list(assignment.points), agents, supplied, assignment.earlier_titles)
