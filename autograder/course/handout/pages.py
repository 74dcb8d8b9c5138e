"""The pages of a handout: the README, and the assignment text for the questions that are set."""

import posixpath
import re
from collections.abc import Mapping

from autograder.course.handout.selection import Selection
from autograder.course.handout.starter import PAGES
from autograder.questions import question_names
from pacman.errors import InputError, unknown_name

CODE = r"^```.*?^```|^    [^\n]*|`[^`\n]*`"  # fenced, indented or inline
LINK = r"(?<!\w)(?P<picture>!?)\[(?P<text>[^\[\]]*)\]\((?P<path>[^():#\s]+)(#[^()\s]*)?\)"  # not V[k](s)
README = """\
# {title}

You need Python 3.11 or later. In this folder, install the libraries:

```sh
python -m pip install -r requirements.txt
```

If pip refuses to touch your system's Python, first run `python -m venv .venv` and then `source .venv/bin/activate`
(on Windows, `.venv\\Scripts\\activate`). On some systems `python` is called `python3` or `py`.

Read [ASSIGNMENT.md](ASSIGNMENT.md), and write your answers in `agents/`, where it says "not written yet".

```sh
python -m pacman play        # play a game yourself
python autograder.py         # see your score, and what to do next
python autograder.py submit  # write the zip to hand in
```

| Question | Points |
|---|---|
{questions}
{supplied}
Only the `.py` files in `agents/` are handed in. Marking uses the same checks, with further cases of the same kinds.
{pages}"""


def readme(selection: Selection, files: Mapping[str, str]) -> str:
    points = selection.assignment.points
    rows = [f"| q{number} `{name}` | {points[name]:g} |" for number, name in enumerate(points, start=1)]
    titles = {name: files[name].partition("\n")[0].lstrip("# ") for name in PAGES if name in files}
    links = "".join(f"- [{title}]({name})\n" for name, title in titles.items())
    return README.format(
        title=re.sub(r"([\\`*_<>\[\]&])", r"\\\1", " ".join(selection.assignment.title.split())),
        questions="\n".join(rows),
        supplied=_supplied(selection) and f"\n{_supplied(selection)}",
        pages=links and f"\nTo look things up:\n\n{links}",
    )


def assignment_text(text: str, selection: Selection) -> str:
    """The questions' sections, in the assignment's order, where the first of them stood. Other sections stay."""
    starts = [found.start() for found in re.finditer(rf"(?ms){CODE}|^## ", text) if found[0] == "## "]
    before: list[str] = []
    after: list[str] = []
    sections: dict[str, str] = {}
    for start, end in zip([0, *starts], [*starts, len(text)]):
        section = text[start:end].rstrip() + "\n"
        if heading := re.match(r"## `([^`]+)`:", section):
            if heading[1] not in question_names():
                line = text.count("\n", 0, start) + 1
                raise InputError(
                    f"ASSIGNMENT.md, line {line}: {unknown_name('question', heading[1], question_names())}"
                )
            sections[heading[1]] = sections.get(heading[1], "") + section
        else:
            (after if sections else before).append(section)
    kept = list(selection.assignment.points)
    if absent := [name for name in kept if name not in sections]:
        raise InputError(f"ASSIGNMENT.md has no section headed ## `{absent[0]}`: and a title.")
    supplied = [f"## Supplied code\n\n{_supplied(selection)}"] if selection.supplied else []
    return "\n".join([*before, *supplied, *(sections[name] for name in kept), *after])


def _supplied(selection: Selection) -> str:
    names = ", ".join(f"`{name}`" for name in selection.supplied)
    return names and f"You do not have to write {names}: that code is already in `agents/`.\n"


def without_dead_links(name: str, files: Mapping[str, str]) -> str:
    """A link to a file that students do not get becomes plain text, and a picture is left out."""

    def mended(link: re.Match[str]) -> str:
        if not link["path"]:
            return link[0]
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), link["path"]))
        if any(each == path or each.startswith(f"{path}/") for each in files):
            return link[0]
        return "" if link["picture"] else link["text"]

    return re.sub(rf"(?ms){CODE}|{LINK}", mended, files[name])
