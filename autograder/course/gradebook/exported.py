"""The totals that we have ever exported. Any other grade that a platform holds was entered there by a person."""

from collections.abc import Callable

from autograder.course.gradebook.grades import Grade
from autograder.course.gradebook.roster import plain_id
from autograder.course.gradebook.tables import is_rounded, read_number
from autograder.course.store import Store
from pacman.errors import InputError


class Exported:
    def __init__(self, store: Store) -> None:
        self._store = store
        # By student: each total, with what it was out of.
        self._totals: dict[str, list[list[float]]] = store.fact("exported", {})

    def add(self, handle: str, total: float, possible: float) -> None:
        if [total, possible] not in (known := self._totals.setdefault(plain_id(handle), [])):
            known.append([total, possible])

    def save(self) -> None:
        self._store.remember("exported", self._totals)

    def is_by_hand(self, grade: Grade, cell: str, scaled: Callable[[float, float], float]) -> bool:
        """Did a person enter the grade in this cell of a platform's sheet?

        `scaled` turns a total, and what it is out of, into the grade that the platform would hold.
        """
        try:
            found = read_number(cell, "the grade")
        except InputError:
            return cell not in ("", "-")  # such as Canvas's EX
        ours = [each for name in grade.student.names for each in self._totals.get(name, [])]
        return not any(is_rounded(found, scaled(total, possible)) for total, possible in ours)
