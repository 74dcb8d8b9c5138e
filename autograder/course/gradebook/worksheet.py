"""Moodle's offline grading worksheet. Its headings are translated, so we fill in the one that was downloaded."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from io import StringIO
from pathlib import Path
from unicodedata import normalize

from autograder.course.gradebook.grades import Grade, Scheme
from autograder.course.gradebook.sheets import as_text, number, write_sheet
from autograder.course.submissions.submission import Person, Platform
from autograder.reports.wording import out_of
from pacman._internal.files import read_text
from pacman.errors import InputError, unknown_name

HEADINGS = {
    "identifier": "Identifier",
    "grade": "Grade",
    "maximum": "Maximum Grade",
    "comments": "Feedback comments",
    "name": "Full name",
    "email": "Email address",
    "group": "Group",
    "changeable": "Grade can be changed",
    "modified": "Last modified (grade)",
}
DELIMITERS = ",;\t"
OUR_COMMENT = "Autograder: "
TITLE_LINES = 20  # that may stand above the headings

Row = list[str]


def named_columns(choices: Sequence[str]) -> dict[str, str]:
    """From options such as `grade=Bewertung`."""
    named = {}
    for choice in choices:
        role, _, heading = choice.partition("=")
        if role.strip().lower() not in HEADINGS:
            raise unknown_name("worksheet column", role, HEADINGS)
        if not heading.strip():
            raise InputError(f"Give the column's heading too: --column {role}=HEADING.")
        named[role.strip().lower()] = heading.strip()
    return named


class Worksheet:
    """All of it is checked as it is read, so that a fault shows before the class is graded."""

    def __init__(self, path: Path, named: Mapping[str, str]) -> None:
        self._path, headings = path, HEADINGS | dict(named)
        self._delimiter, self._header, lines = _table(path, headings["identifier"])
        self._columns: dict[str, int] = {}
        for role, heading in headings.items():
            places = [n for n, cell in enumerate(self._header) if _plain(cell) == _plain(heading)]
            if len(places) > 1:
                raise InputError(f"{path} has {len(places)} columns called {heading!r}.")
            if places:
                self._columns[role] = places[0]
                self._header[places[0]] = heading  # Moodle wants its own spelling back
            elif role in named or role in ("grade", "maximum"):
                raise _no_column(path, role, heading, self._header)
        after = self._columns["identifier"] + 1  # where Moodle puts the name, in any language
        if "name" not in self._columns and "identifier" in named and after not in self._columns.values():
            self._columns["name"] = after
        self._rows = [self._checked(line, row) for line, row in lines]
        self._found: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for (line, _), row in zip(lines, self._rows):
            for role in ("name", "email", "group"):
                self._found[role, _plain(self._cell(row, role))].append(row)
            self._found["id", self._participant(row)].append(row)
            if len(self._found["id", self._participant(row)]) > 1:
                raise InputError(
                    f"{path}, line {line}: participant {self._participant(row)} has a second row."
                )

    def _checked(self, line: int, row: Row) -> Row:
        place, width = f"{self._path}, line {line}", len(self._header)
        if any(cell.strip() for cell in row[width:]):
            raise InputError(f"{place} has {len(row)} cells, but there are {width} headings.")
        row = row[:width] + [""] * (width - len(row))
        if not self._participant(row):
            found = self._cell(row, "identifier")
            raise InputError(
                f"{place}: the identifier is {found!r:.60}, but it must be like 'Participant 12'."
            )
        if not re.fullmatch(r"0*[1-9][0-9]{0,5}([.,]([0-9]{1,2}|[0-9]{4,9}))?", self._cell(row, "maximum")):
            found = self._cell(row, "maximum")
            raise InputError(
                f"{place}: the maximum grade is {found!r:.60}, but it must be like 100.00 or 100,00."
            )
        return row

    def _cell(self, row: Row, role: str) -> str:
        return "".join(row[self._columns[role] :][:1]).strip() if role in self._columns else ""

    def _participant(self, row: Row) -> str:
        found = re.fullmatch(r"[^\W\d][^0-9]*([0-9]+)", self._cell(row, "identifier"))
        return found[1] if found else ""

    def fill_in(self, path: Path, scheme: Scheme, grades: Sequence[Grade]) -> list[str]:
        """Write the filled-in copy, and return warnings."""
        warnings, matches = [], []
        for grade in grades:
            for person in grade.submission.people if grade.total is not None else []:
                rows = self._rows_of(grade.submission.platform, person)
                matches += [(row, grade) for row in rows]
                if not rows:
                    warnings.append(f"The worksheet has no row that is clearly {person.name}'s.")
        claims = Counter(id(row) for row, _ in matches)
        for row, grade in matches:
            if claims[id(row)] > 1:
                warnings.append(f"Several submissions fit {self._cell(row, 'identifier')}, who was left out.")
            else:
                warnings += self._enter(row, scheme, grade)
        if others := len(self._rows) - len(claims):
            warnings.append(
                f"Rows of the worksheet with no graded submission were left as they were: {others}."
            )
        rows = [[self._guarded(n, cell) for n, cell in enumerate(row)] for row in self._rows]
        write_sheet(path, [as_text(cell) for cell in self._header], rows, self._delimiter, "utf-8-sig")
        return list(dict.fromkeys(warnings))

    def _rows_of(self, platform: Platform, person: Person) -> list[Row]:
        name = _plain(person.name)
        if platform != "Moodle":
            by_email = self._found["email", _plain(person.email)] if person.email else []
            rows = by_email or (self._found["name", name] if name else [])
            return rows if len(rows) == 1 else []
        if name and (members := self._found["group", name]):
            return members
        return [  # a group's number may be some participant's too, so the name must agree
            row
            for row in self._found["id", person.id]
            if not self._cell(row, "name")
            or _letters(person.name) == _letters(self._cell(row, "name"))
            or _letters(person.name) == _letters(self._cell(row, "identifier").rstrip("0123456789"))
        ]

    def _enter(self, row: Row, scheme: Scheme, grade: Grade) -> list[str]:
        assert grade.total is not None
        warnings, written = [], self._cell(row, "maximum")
        maximum = float(written.replace(",", "."))
        score = number(min(maximum, grade.total * maximum / (scheme.possible or 1)), decimals=2)
        row[self._columns["grade"]] = score.replace(".", ",") if "," in written else score
        if maximum != scheme.possible:
            warnings.append(f"Moodle's grades were scaled from {scheme.possible:g} points to {maximum:g}.")
        if _plain(self._cell(row, "changeable")) == "no":
            warnings.append(f"Moodle has locked the grade of {grade.submission.title}, and will skip it.")
        comment = self._cell(row, "comments")
        if "comments" in self._columns and (not comment or comment.startswith(OUR_COMMENT)):
            scores = [
                f"{name} {out_of(grade.scores[name] or 0, most)}" for name, most in scheme.out_of.items()
            ]
            row[self._columns["comments"]] = OUR_COMMENT + ", ".join(scores)
        return warnings

    def _guarded(self, column: int, cell: str) -> str:
        """Moodle writes "-" for no date, and reads that and the instructor's own comments back."""
        return cell if cell.strip() == "-" or column == self._columns.get("comments") else as_text(cell)


def _table(path: Path, identifier: str) -> tuple[str, Row, list[tuple[int, Row]]]:
    """The delimiter, the headings, and each row under them with its line number."""
    text = read_text(path)
    top = text.split("\n", TITLE_LINES)[:TITLE_LINES]
    for skipped, line in enumerate(top):
        for delimiter in DELIMITERS:
            if _plain(identifier) in map(_plain, cells := line.split(delimiter)) and len(cells) > 1:
                lines = _rows(path, text.split("\n", skipped)[-1], delimiter, skipped)
                return delimiter, [cell.strip() for cell in lines[0][1]], lines[1:]
    raise _no_column(path, "identifier", identifier, re.split(f"[{DELIMITERS}]", top[0].replace('"', "")))


def _rows(path: Path, text: str, delimiter: str, skipped: int) -> list[tuple[int, Row]]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num + skipped, row) for row in reader if any(cell.strip() for cell in row)]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num + skipped}: this is not CSV: {error}.") from None


def _no_column(path: Path, role: str, heading: str, header: Row) -> InputError:
    return InputError(
        f"{path} has no column called {heading!r}. If Moodle is in another language, name it with "
        f"--column {role}=HEADING. The headings are: {', '.join(header):.600}"
    )


def _plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).strip().strip('"').casefold().replace("_", " ").split())


def _letters(name: str) -> list[str]:
    """Moodle drops some signs from a name to make a folder's, and may put the surname first."""
    return sorted(filter(str.isalnum, normalize("NFKD", name).casefold()))
