"""The starter: what a student gets besides the engine and the grader.

It is made from the master copy. A wheel carries it ready-made, and so holds no answer.
"""

import ast
import posixpath
import re
import tomllib
from collections.abc import Collection, Iterable
from pathlib import Path
from urllib.parse import unquote

from autograder.course.handout.markers import holes_in, require_no_marker, without_answers
from autograder.course.imports import imported_siblings
from autograder.questions import question_names
from pacman._internal.files import KIT, read_text
from pacman.errors import InputError

HAS_ANSWERS = (KIT / "instructor").is_dir()
PACKAGED = KIT / "autograder" / "starter"
PAGES = [
    f"docs/{page}.md"
    for page in (
        "students", "limits", "agents", "rules", "worlds", "views", "lab", "experiments", "saving", "gymnasium",
        "textbook",
    )
]  # fmt: skip
RUN_BUTTON = ("agents/agents/__init__.py", "agents/pacman/__init__.py")
CODE = r"^```.*?^```|^    [^\n]*|`[^`\n]*`"  # in Markdown: fenced, indented or inline
PICTURE = (
    r"""(?:!\[[^\]]*\]\(|<img\b[^>]*?\bsrc=|^\[[^\]]+\]: *)(?:["'<](?P<quoted>[^"'<>]+)|(?P<bare>[^\s()]+))"""
)
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")

Texts = dict[str, str]  # by path in the handout, with forward slashes
Files = dict[str, str | bytes]


def starter(questions: Iterable[str], supplied: Collection[str] = ()) -> Texts:
    """It has only the agent files that these questions use: any other might be a stray answer."""
    texts = _made_from(KIT) if HAS_ANSWERS else _unpacked()
    wanted = _agent_files(texts, [*questions, *supplied])
    texts = _made_from(KIT, supplied) if supplied else texts
    return {name: text for name, text in texts.items() if name in wanted or not name.startswith("agents/")}


def pictures_in(text: str, own_text: Path | None = None) -> dict[str, bytes]:
    """The pictures that the assignment's text shows. They lie beside a lab's own text, or beside ASSIGNMENT.md."""
    folders = [*([own_text.parent] if own_text else []), KIT if HAS_ANSWERS else PACKAGED]
    pictures = {}
    for found in re.finditer(rf"(?ms){CODE}|{PICTURE}", text):
        name = posixpath.normpath(unquote(found["quoted"] or found["bare"] or ""))
        if name.lower().endswith(PICTURE_SUFFIXES) and ":" not in name:
            paths = [folder / name for folder in folders if (folder / name).is_file()]
            if not paths or name.startswith(("/", "../")):
                raise InputError(
                    f"The assignment's text shows the picture {name}, which must be a file in or under {folders[0]}."
                )
            pictures[name] = paths[0].read_bytes()
    return pictures


def _unpacked() -> Texts:
    paths = [
        path for path in PACKAGED.rglob("*") if path.suffix in (".py", ".md", ".txt", "") and path.is_file()
    ]
    return {path.relative_to(PACKAGED).as_posix(): read_text(path) for path in sorted(paths)}


def _agent_files(texts: Texts, questions: Iterable[str]) -> list[str]:
    """The starter's files that have these questions' holes, and the files that those import."""
    agents = {name: text for name, text in texts.items() if name.startswith("agents/")}
    wanted = [name for name in agents if name.endswith("/__init__.py")]
    for question in questions:
        if not (own := [name for name, text in agents.items() if question in holes_in(text)]):
            raise InputError(f"No file in agents/ has an answer marked `# BEGIN SOLUTION {question}`.")
        wanted += own
    for name in wanted:
        imported = {f"agents/{module}.py" for module in imported_siblings(agents[name], "agents")}
        wanted += sorted(imported & agents.keys() - set(wanted))
    return sorted(set(wanted))


def _made_from(master: Path, supplied: Collection[str] = ()) -> Texts:
    pages = [name for name in PAGES if (master / name).is_file()]
    texts = {
        name: read_text(master / name)
        for name in ("autograder.py", "ASSIGNMENT.md", "LICENSE", *RUN_BUTTON, *pages)
    }
    for name, text in texts.items():
        require_no_marker(text, name)
    for path in sorted((master / "agents").glob("*.py")):
        if path.stem.isidentifier():  # an editor's backup is not
            name = f"agents/{path.name}"
            texts[name] = without_answers(_valid(read_text(path), name), name, question_names(), supplied)
            _valid(texts[name], f"{name}, without its answers")
    packages = tomllib.loads(read_text(master / "pyproject.toml"))["project"]["dependencies"]
    texts["test_agents.py"] = read_text(Path(__file__).with_name("templates") / "test_agents.txt")
    return texts | {"requirements.txt": "".join(f"{package}\n" for package in packages)}


def _valid(source: str, name: str) -> str:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{name}: {error}".replace("<unknown>, ", "")) from None
    return source
