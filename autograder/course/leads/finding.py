"""The three kinds of lead: rare shared text, the same rare wrong behaviour, and the reference answers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from autograder.course.leads.phrases import Phrase, Reader
from autograder.grading.verdicts import Verdict, by_question
from autograder.reference.fingerprints import TELLING

FEW, FEW_SHARE = 4, 0.05  # What more students than both of these have in common is natural, and no lead.
SHARED_TOKENS, SHARED_PART = 50, 0.7  # of what each of two students wrote in a file
SHARED_ANYWHERE = 300  # tokens in all, whatever else they wrote
PASTED_PART = 0.95  # of the reference answers in a file. Honest work can have nine tenths, under other names.
PASTED_TOKENS, RENAMED_TOKENS = 80, 250  # in such files: with the same names, and with any

Lines = dict[str, set[int]]  # by file


class Lead(NamedTuple):
    stems: tuple[str, ...]  # two submissions, or one that has the reference answers
    tokens: int = 0  # of shared text
    lines: tuple[Lines, ...] = ()  # where each of them has it
    questions: tuple[str, ...] = ()  # in which they give the same wrong answers


class Finder:
    def __init__(self, starter: Mapping[str, str], reference: Mapping[str, bytes]) -> None:
        self._reader = Reader(starter)
        self._reference = self._reader.phrases(reference)
        self._phrases: dict[str, dict[int, Phrase]] = {}
        self._behaviours: dict[tuple[str, Hashable], list[str]] = defaultdict(list)

    def add(self, stem: str, files: Mapping[str, bytes], verdicts: Sequence[Verdict]) -> None:
        self._phrases[stem] = self._reader.phrases(files)
        for question, group in by_question(verdicts).items():
            if behaviour := _unexplained(group):
                self._behaviours[question, behaviour].append(stem)

    def pairs(self) -> list[Lead]:
        """The strongest first."""
        leads = {lead.stems: lead for lead in self._shared_text()}
        for (question, _), stems in self._behaviours.items():
            for pair in self._pairs_if_rare(stems):
                lead = leads.get(pair, Lead(pair))
                leads[pair] = lead._replace(questions=(*lead.questions, question))
        return sorted(
            leads.values(), key=lambda each: (-bool(each.tokens) - len(each.questions), -each.tokens)
        )

    def pasted(self) -> list[Lead]:
        """Those who have the reference answers, the most text first."""
        answers = {key: phrase for key, phrase in self._reference.items() if phrase.spelling}
        whole, leads = _sizes(answers.values()), []

        def whole_files(keys: Iterable[int]) -> dict[str, int]:
            sizes = _sizes(answers[key] for key in keys)
            return {file: size for file, size in sizes.items() if size >= PASTED_PART * whole[file]}

        for stem, phrases in self._phrases.items():
            keys = phrases.keys() & answers.keys()
            alike = whole_files(keys)
            same = whole_files(key for key in keys if phrases[key].spelling == answers[key].spelling)
            if sum(same.values()) >= PASTED_TOKENS or sum(alike.values()) >= RENAMED_TOKENS:
                lines = _lines(phrases[key] for key in keys if answers[key].file in alike)
                leads.append(Lead((stem,), sum(alike.values()), (lines,)))
        return sorted(leads, key=lambda each: -each.tokens)

    def _shared_text(self) -> Iterator[Lead]:
        holders: dict[int, list[str]] = defaultdict(list)
        for stem, phrases in self._phrases.items():
            for key in phrases.keys() - self._reference.keys():
                holders[key].append(stem)
        shared: dict[tuple[str, str], list[int]] = defaultdict(list)
        for key, stems in holders.items():
            for pair in self._pairs_if_rare(stems):
                shared[pair].append(key)
        rare = {
            stem: _sizes(phrase for key, phrase in phrases.items() if 0 < len(holders[key]) <= self._few)
            for stem, phrases in self._phrases.items()
        }
        for pair, keys in shared.items():
            found = [[self._phrases[stem][key] for key in keys] for stem in pair]
            sizes = list(map(_sizes, found))
            tokens = min(sum(each.values()) for each in sizes)
            most_of_a_file = all(
                any(size >= max(SHARED_TOKENS, SHARED_PART * rare[stem][file]) for file, size in each.items())
                for stem, each in zip(pair, sizes)
            )
            if most_of_a_file or tokens >= SHARED_ANYWHERE:
                yield Lead(pair, tokens, tuple(map(_lines, found)))

    @property
    def _few(self) -> float:
        return max(FEW, FEW_SHARE * len(self._phrases))

    def _pairs_if_rare(self, stems: Sequence[str]) -> Iterable[tuple[str, str]]:
        return combinations(stems, 2) if len(stems) <= self._few else ()


def _unexplained(verdicts: Sequence[Verdict]) -> Hashable:
    """A question's wrong numbers, unless they come from a known mistake or from another question's."""
    own = {each.id for each in verdicts} | {""}
    if any(each.mistake or not {each.cause, each.builds_on} <= own for each in verdicts):
        return None
    marks = [(each.check, mark) for each in verdicts if each.status == "wrong" and (mark := each.fingerprint)]
    if sum(mark.numbers for _, mark in marks) < TELLING:
        return None
    return tuple((check, *mark[:3], f"{mark.blend:.6g}") for check, mark in marks)


def _sizes(phrases: Iterable[Phrase]) -> dict[str, int]:
    """How many tokens these phrases cover in each file."""
    covered: dict[str, set[int]] = defaultdict(set)
    for phrase in phrases:
        covered[phrase.file].update(phrase.tokens)
    return {file: len(tokens) for file, tokens in covered.items()}


def _lines(phrases: Iterable[Phrase]) -> Lines:
    lines: Lines = defaultdict(set)
    for phrase in phrases:
        lines[phrase.file].update(phrase.lines)
    return lines
