"""Finding the agent files in one student's upload, and saying what was done to find them."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from autograder.course.imports import imported_words
from autograder.course.submissions.archives import Item, OnDisk
from autograder.course.submissions.attempts import (
    Candidate,
    first_name,
    latest,
    likeliest_attempt,
    meant_as,
    python_stem,
)
from autograder.course.submissions.contents import Contents, Refused

NAMES_LISTED = 8
HELPER_NAME = re.compile(r"(?!__init__$)[^\W\d]\w{0,59}")


class Part(NamedTuple):
    """A file, folder or zip that was handed in."""

    item: Item
    name: str = ""  # as the student gave it; none for a folder or zip that is the whole upload
    order: int = 0  # of uploading, where the platform tells


class Upload(NamedTuple):
    files: dict[str, bytes]  # a flat folder of agents
    notes: list[str]  # all that was renamed, chosen or left out
    refusal: str = ""  # why there is nothing to grade
    doubtful: bool = False  # someone should read the notes before the grade stands


def read_upload(path: Path, expected: Collection[str]) -> Upload:
    """The agents in a folder, zip or file. `expected` holds names such as "q_learning.py"."""
    return read_parts([Part(OnDisk(path.resolve()))], expected)


def read_parts(parts: Sequence[Part], expected: Collection[str], needed: Collection[str] = ()) -> Upload:
    """Those of the `expected` files that are `needed` are missed if they are not there.

    Raises GraderFault if the upload cannot be read for a reason that is not the student's.
    """
    contents = Contents()
    try:
        for part in parts:
            contents.add(*part)
    except Refused as refusal:
        return Upload({}, [], str(refusal))
    expected = set(expected) - {"__init__.py"}
    python = [each for each in contents.python if first_name(python_stem(each.name))[0] != "__init__"]
    proper = {(each.folder, each.name): imported_words(each.text) for each in python if each.name in expected}

    def role(each: Candidate) -> str | None:
        """`puzzles_2.py` is a version of `puzzles.py`, unless that file imports it."""
        name = meant_as(each.name, expected)
        is_helper = name != each.name and python_stem(each.name) in proper.get((each.folder, name or ""), ())
        return None if is_helper else name

    agents = [(each, role(each)) for each in python]
    chosen, choices = _choose([(each, name) for each, name in agents if name])
    strangers = [each for each, name in agents if not name]
    helpers = _helpers(chosen, strangers)
    unplaced = [each.path for each in strangers if each not in helpers.values()]
    chosen |= helpers

    notes = [*contents.unopened[:NAMES_LISTED], *choices]
    if renamed := [f"{each.name} as {name}" for name, each in chosen.items() if each.name != name]:
        notes.append(f"Read {listed(renamed)}.")
    if missing := [name for name in needed if chosen and name not in chosen]:
        notes.append(f"Missing: {listed(missing)}.")
    if helpers:
        notes.append(f"Imported by the agents: {listed(list(helpers))}.")
    if unplaced:
        notes.append(f"Not graded, since no agent file has this name or imports it: {listed(unplaced)}.")
    if contents.others:
        notes.append(f"Not used: {listed(contents.others)}.")
    if contents.has_kit:
        notes.append("The copy of the kit's own files was ignored.")
    if not chosen:
        return Upload({}, notes, "No agent file was found.")
    doubtful = bool(choices or contents.unopened or (missing and (unplaced or contents.others)))
    return Upload({name: each.text for name, each in chosen.items()}, notes, doubtful=doubtful)


def _choose(agents: Sequence[tuple[Candidate, str]]) -> tuple[dict[str, Candidate], list[str]]:
    """A file for each name, and the choices that took. Two attempts that disagree are never mixed."""
    versions: dict[tuple[tuple[str, ...], str], list[Candidate]] = {}
    for each, name in agents:
        versions.setdefault((each.folder, name), []).append(each)
    folders: dict[tuple[str, ...], dict[str, Candidate]] = {}
    for (folder, name), found in versions.items():
        folders.setdefault(folder, {})[name] = latest(found)
    if not folders:
        return {}, []

    best = likeliest_attempt({folder: list(files.values()) for folder, files in folders.items()})
    chosen, choices = folders[best], []
    merged = {name: each for files in folders.values() for name, each in files.items()} | chosen
    if any(merged[name].text != each.text for files in folders.values() for name, each in files.items()):
        others = listed([_shown(folder) for folder in folders if folder != best])
        choices.append(f"There are several attempts. Graded {_shown(best)}, and not {others}.")
    elif strays := [each.path for name, each in merged.items() if name not in chosen]:
        choices.append(f"Graded {_shown(best)} together with {listed(strays)}.")
        chosen = merged
    for name, used in chosen.items():
        if rivals := [each.name for each in versions[used.folder, name] if each.text != used.text]:
            choices.append(f"There are several versions of {name}. Graded {used.name}, not {listed(rivals)}.")
    return chosen, choices


def _helpers(agents: Mapping[str, Candidate], others: Sequence[Candidate]) -> dict[str, Candidate]:
    """The student's own modules: those beside the agents that they, or other helpers, import."""
    homes = {each.folder for each in agents.values()}
    beside = [(each, python_stem(each.name)) for each in others if each.folder in homes]
    helpers: dict[str, Candidate] = {}
    new = dict(agents)
    while new:
        words = {word for each in new.values() for word in imported_words(each.text)}
        named: dict[str, list[Candidate]] = {}
        for each, stem in beside:
            module = stem if stem.isidentifier() else first_name(stem)[0]
            if module in words and HELPER_NAME.fullmatch(module) and f"{module}.py" not in helpers:
                named.setdefault(f"{module}.py", []).append(each)
        new = {name: latest(versions) for name, versions in named.items()}
        helpers |= new
    return helpers


def _shown(folder: tuple[str, ...]) -> str:
    return "/".join(folder) or "the top folder"


def listed(names: Sequence[str]) -> str:
    rest = f" and {len(names) - NAMES_LISTED:,} more" if len(names) > NAMES_LISTED else ""
    return ", ".join(f"{name:.150}" for name in names[:NAMES_LISTED]) + rest
