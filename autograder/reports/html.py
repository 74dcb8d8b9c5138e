"""Pages that stand alone: no script, and nothing to fetch. The templates escape all that they are given."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from autograder.grading.verdicts import earned, possible
from autograder.reports.wording import explanation, out_of
from pacman._internal.outputs import Output, write_text
from pacman.cli.program import printable

PAGE = Output("a page", lambda path: True)


def write_page(path: Path, template: str, **values: Any) -> None:
    write_text(path, printable(_templates().get_template(template).render(values)), PAGE)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(explanation=explanation, out_of=out_of, earned=earned, possible=possible)
    templates.filters["points"] = lambda value: "" if value is None else f"{round(value, 2):g}"
    return templates
