"""The kit's Markdown as HTML, with a button for each command."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from autograder.course.handout.pages import HEADING


def as_html(markdown: str, *, with_buttons: bool = False) -> Markup:
    """HTML in the text stays text. Links open beside the lab, and lead to the site's pages."""
    converter = MarkdownIt("commonmark", {"html": False}).enable("table")
    converter.add_render_rule("heading_open", _heading)
    converter.add_render_rule("link_open", _link)
    if with_buttons:
        converter.add_render_rule("fence", _commands)
    return Markup(converter.render(markdown))


def page_address(name: str) -> str:
    return re.sub(r"^([^:#]*)\.md(?=#|$)", r"\1.html", name).replace("ASSIGNMENT.html", "index.html")


def _heading(self: RendererHTML, tokens: Sequence[Token], place: int, *rest: Any) -> str:
    title = tokens[place + 1].content
    question = HEADING.match(f"## {title}\n")
    as_on_github = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
    tokens[place].attrSet("id", f"question-{question['question']}" if question else f"on-{as_on_github}")
    return self.renderToken(tokens, place, *rest)


def _link(self: RendererHTML, tokens: Sequence[Token], place: int, *rest: Any) -> str:
    address = str(tokens[place].attrGet("href"))
    if ":" not in address:
        tokens[place].attrSet("href", page_address(address).replace("#", "#on-"))
    if not address.startswith("#"):
        tokens[place].attrSet("target", "_blank")
    return self.renderToken(tokens, place, *rest)


def _commands(self: RendererHTML, tokens: Sequence[Token], place: int, *rest: Any) -> str:
    if tokens[place].info != "sh":
        return self.fence(tokens, place, *rest)
    lines = [escape(line) for line in tokens[place].content.replace("\\\n", "").splitlines() if line.strip()]
    return "".join(
        f'<button class="run" value="{line.partition("  #")[0].strip()}">{re.sub("  +", "  ", line)}</button>\n'
        if line.startswith(("python -m pacman", "python autograder.py"))
        else f"<pre><code>{line}</code></pre>\n"
        for line in lines
    )
