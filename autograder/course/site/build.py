"""A site is a handout, with Python for the browser and a page to work in."""

import gzip
import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from autograder.course.handout.build import handout_files
from autograder.course.handout.markers import holes_in
from autograder.course.handout.notebook import NOTEBOOK
from autograder.course.handout.proof import prove
from autograder.course.handout.selection import Selection
from autograder.course.handout.starter import PICTURE_SUFFIXES
from autograder.course.packing import require_empty
from autograder.course.site.libraries import Libraries, fetch_libraries
from autograder.course.site.text import as_html, page_address
from autograder.grading.assignment import Assignment
from autograder.grading.presets import unmet_needs
from autograder.reference.release import digest
from pacman._internal.files import read_text
from pacman._internal.outputs import Output, replacing, require_writable
from pacman.errors import InputError

FORMAT = 1
CONTENTS = "site.json"  # a digest of each file that the last build wrote
HERE = Path(__file__).parent
IN_THE_BROWSER = ("__init__.py", "host.py", "interpreter.py")


def write_site(folder: Path, selection: Selection) -> None:
    """Fill a new or empty folder, or replace the site that an earlier build wrote there."""
    earlier = _earlier_contents(folder)
    handout = handout_files(selection)
    del handout[NOTEBOOK]
    prove(handout, selection.assignment.points)
    kit = {name: text.encode() if isinstance(text, str) else text for name, text in handout.items()}
    files = _site_files(selection.assignment, kit, fetch_libraries())
    contents = {name: digest(content) for name, content in files.items()}
    files[CONTENTS] = json.dumps({"format": FORMAT, "files": contents}, indent=1).encode()

    def is_ours(name: str, path: Path) -> bool:
        return name == CONTENTS or digest(path.read_bytes()) in (earlier.get(name), contents.get(name))

    kinds = {name: Output("a file of a site", partial(is_ours, name)) for name in files}
    for name in files:
        require_writable(folder / name, kinds[name])
    for name, content in files.items():
        with replacing(folder / name, kinds[name]) as draft:
            draft.write_bytes(content)
    for name in earlier.keys() - files.keys():
        with suppress(OSError):
            if is_ours(name, folder / name):
                (folder / name).unlink()


def _earlier_contents(folder: Path) -> dict[str, str]:
    with suppress(InputError, ValueError, LookupError, TypeError):
        contents = json.loads(read_text(folder / CONTENTS))
        if contents["format"] == FORMAT:  # other programs have a site.json too
            return dict(contents["files"])
    require_empty(folder)
    return {}


def _site_files(assignment: Assignment, kit: Mapping[str, bytes], libraries: Libraries) -> dict[str, bytes]:
    host = {f"autograder/course/site/{name}": read_text(HERE / name).encode() for name in IN_THE_BROWSER}
    code = {name: content for name, content in kit.items() if not name.endswith((".md", *PICTURE_SUFFIXES))}
    with ZipFile(BytesIO(libraries.pyodide["python_stdlib.zip"])) as archive:
        standard_library = {name: archive.read(name) for name in archive.namelist()}
    to_start = {
        "wasm.bin": _gzipped(libraries.pyodide["pyodide.asm.wasm"]),
        "script.bin": _gzipped(libraries.pyodide["pyodide.asm.mjs"]),
        "library.bin": _gzipped(_zipped(standard_library)),
        "kit.bin": _gzipped(_zipped({**code, **host, **libraries.packages})),
    }
    scripts = {name: libraries.scripts[name] for name in ("main.js", "worker.js", "style.css")}
    # A name that changes with the contents lets a browser keep the file, and still get a corrected release.
    assets = {**to_start, **scripts, "numpy.whl": libraries.numpy}
    addresses = {Path(name).stem: f"files/{digest(content)}-{name}" for name, content in assets.items()}
    files = dict(zip(addresses.values(), assets.values()))

    templates = Environment(
        loader=FileSystemLoader(HERE / "templates"), autoescape=True, undefined=StrictUndefined
    )
    manual = {name: content.decode() for name, content in kit.items() if name.startswith("docs/")}
    titles = {page_address(name): text.partition("\n")[0].lstrip("# ") for name, text in manual.items()}
    pages = {name: content for name, content in kit.items() if name.lower().endswith(PICTURE_SUFFIXES)}
    pages["LICENSE.txt"] = b"\n\n".join([kit["LICENSE"], libraries.licences.encode()])
    for (address, title), text in zip(titles.items(), manual.values()):
        page = templates.get_template("page.html")
        pages[address] = page.render(
            title=title, text=as_html(text), style=f"../{addresses['style']}"
        ).encode()

    lock = {"info": json.loads(libraries.pyodide["pyodide-lock.json"])["info"], "packages": {}}
    site = {"files": addresses, "pages": list(pages), "bytes": sum(map(len, to_start.values()))}
    index = templates.get_template("index.html").render(
        title=assignment.title,
        style=addresses["style"],
        text=as_html(kit["ASSIGNMENT.md"].decode().partition("\n")[2], with_buttons=True),
        manual=titles,
        site=site | {"lock": json.dumps(lock)} | _work(assignment, kit),
    )
    return files | pages | {"offline.js": libraries.scripts["offline.js"], "index.html": index.encode()}


def _work(assignment: Assignment, kit: Mapping[str, bytes]) -> dict[str, Any]:
    starter = {name: content.decode() for name, content in kit.items() if Path(name).parent == Path("agents")}

    def files_of(*questions: str) -> list[str]:
        return [name for name, text in starter.items() if holes_in(text).intersection(questions)]

    provided = [name for name, text in starter.items() if not holes_in(text)]  # such as a supplied answer
    questions = [
        {
            "name": name,
            "points": points,
            "file": files_of(name)[0],
            "uses": [*files_of(name, *unmet_needs([name])), *provided],
        }
        for name, points in assignment.points.items()
    ]
    return {"starter": starter, "questions": questions}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no compression and no dates: gzip does better on the whole, and the same files give the same bytes."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content)
    return buffer.getvalue()


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)
