"""What a student wrote, cut into overlapping phrases that survive new names, new spacing and new comments."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, Number, String

LENGTH = 12  # tokens in a phrase
MOST_NAMES = 9  # With more it is prose, which would match any other.
SHORTEST_COMMENT = 5  # words
SHORTEST_GIVEN_LINE = 30  # characters. A student may well write a shorter one that the starter has too.
MOST_CHARACTERS = 30_000  # of one student's own text in a file. Past that it is data, and is not compared.
BOUNDARIES = ("def ", "class ", '"""', "import ", "from ")


class Token(NamedTuple):
    line: int
    text: str
    is_chosen: bool = False  # a name that the student was free to choose


class Phrase(NamedTuple):
    file: str
    tokens: range  # their places among that file's
    lines: range
    spelling: int  # a hash of it with its names. A comment has none.


class Reader:
    def __init__(self, starter: Mapping[str, str]) -> None:
        lines = {line.strip() for text in starter.values() for line in text.splitlines()}
        self._lines = {
            line for line in lines if len(line) >= SHORTEST_GIVEN_LINE or line.startswith(BOUNDARIES)
        }
        self._attributes = frozenset(
            word for text in starter.values() for word in re.findall(r"\.(\w+)", text)
        )
        # Skipping the starter's lines is quick. Its phrases go too, since an editor may have wrapped it anew.
        self._given = {
            key
            for name, text in starter.items()
            for skipped in (self._lines, ())
            for key, _ in self._phrases(name, text, skipped)
        }

    def phrases(self, files: Mapping[str, bytes]) -> dict[int, Phrase]:
        """Each phrase that is not the starter's, by a hash of it without its names."""
        return {
            key: phrase
            for name, source in files.items()
            for key, phrase in self._phrases(name, source.decode(errors="replace"), self._lines)
            if key not in self._given
        }

    def _phrases(self, file: str, text: str, skipped: Collection[str]) -> Iterator[tuple[int, Phrase]]:
        count, room = 0, MOST_CHARACTERS
        for top, passage in _passages(text, skipped):
            code, comments = _tokens(passage[:room], self._attributes)
            room = max(0, room - len(passage))
            for start in range(len(code) - LENGTH + 1):
                tokens = code[start : start + LENGTH]
                if sum(token.is_chosen for token in tokens) > MOST_NAMES:
                    continue
                words = [token.text for token in tokens]
                # A chosen name gives way to the place at which the phrase first uses it.
                nameless = [words.index(token.text) if token.is_chosen else token.text for token in tokens]
                places = range(count + start, count + start + LENGTH)
                lines = range(top + tokens[0].line, top + tokens[-1].line + 1)
                yield hash(tuple(nameless)), Phrase(file, places, lines, hash(tuple(words)))
            count += len(code)
            for line, comment, _ in comments:
                if (size := len(comment.split())) >= SHORTEST_COMMENT:
                    yield (
                        hash(comment),
                        Phrase(file, range(count, count + size), range(top + line, top + line + 1), 0),
                    )
                    count += size


def _passages(text: str, skipped: Collection[str]) -> Iterator[tuple[int, str]]:
    """Each run of lines between those that are skipped, with the number of its first line."""
    lines = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), start=1)
    for is_skipped, group in groupby(lines, lambda numbered: numbered[1] in skipped):
        if not is_skipped:
            numbers, texts = zip(*group)
            yield numbers[0], "\n".join(texts)


@lru_cache(maxsize=4_096)
def _tokens(passage: str, attributes: Collection[str]) -> tuple[list[Token], list[Token]]:
    """The code and the comments. Pygments reads even what Python would refuse."""
    code: list[Token] = []
    comments, line = [], 0
    for _, kind, text in PythonLexer().get_tokens_unprocessed(passage):
        if kind in Comment or kind in String.Doc:
            comments.append(Token(line, " ".join(text.lower().split())))
        elif kind in Number.Integer or kind in Number.Float:
            code.append(Token(line, text if text[-1] in "jJ" else str(float(text))))  # 1_000 is 1e3
        elif text.strip(" \t\n\\'\",()"):  # a formatter adds and takes away such signs
            is_ours = kind in Name.Builtin or (text in attributes and bool(code) and code[-1].text == ".")
            code.append(Token(line, text, kind in Name and not is_ours))
        line += text.count("\n")
    return code, comments
