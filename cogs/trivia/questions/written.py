"""Loads questions.toml. The solvers fill in its placeholders, such as {classic 8}."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from cogs.trivia.questions.question import Draft, towers
from hanoi.language.catalogues import ENGLISH
from hanoi.language.formats import duration
from hanoi.language.text import joined, tr, translate, trc, verbatim
from hanoi.learn.counting import tower_moves
from hanoi.puzzle import Puzzle
from hanoi.rules import VARIANTS
from hanoi.solvers import par

_PLACEHOLDER = re.compile(r"\{([\w-]+) (\d+)\}")
_WORD = re.compile("[a-z]{2}")  # which 1883, 3 × n! and ABACABA lack


class WrittenMessage(NamedTuple):
    """One part of a question, as translators get it."""

    english: str
    context: str | None
    note: str


@cache
def written_questions() -> dict[str, tuple[str, Draft]]:
    """The topic and the draft for every key."""
    return {
        key: (
            topic,
            Draft(
                prompt=_text(entry["ask"]),
                right=_text(entry["right"], _answer_context(key)),
                wrong=[_text(answer, _answer_context(key)) for answer in entry["wrong"]],
                explanation=_text(entry["why"]),
                source=_text(entry["source"]),
                asks=_towers_in(entry["right"]) | {key},
                reveals=_towers_in(entry["why"]).union(entry.get("reveals", ())),
            ),
        )
        for key, topic, entry in _entries()
    }


def written_messages() -> Iterator[WrittenMessage]:
    """Everything in the questions that needs translating, one question after another."""
    for key, _, entry in _entries():
        parts = [
            (entry["ask"], None, "the question"),
            (entry["right"], _answer_context(key), "the right answer"),
            *((answer, _answer_context(key), "a wrong answer") for answer in entry["wrong"]),
            (entry["why"], None, "the explanation"),
            (entry["source"], None, "the source. Keep names, and the titles of works"),
        ]
        for template, context, role in parts:
            if _has_words(template):
                english, blanks = _with_blanks(template)
                figures = [
                    f" {{{name}}} is {translate(figure, ENGLISH)}."
                    for name, figure in blanks.items()
                ]
                yield WrittenMessage(english, context, f"Trivia {key}: {role}." + "".join(figures))


def _entries() -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each question's key, topic and table."""
    bank = (files("cogs.trivia.questions") / "questions.toml").read_text(encoding="utf-8")
    for topic, entries in tomllib.loads(bank).items():
        for name, entry in entries.items():
            yield f"{topic}.{name}", topic, entry


def _answer_context(key: str) -> str:
    """An answer such as “None” takes its meaning and its grammar from its own question."""
    return f"answer to {key}"


def _text(template: str, context: str | None = None) -> str:
    if not _has_words(template):
        figure = _PLACEHOLDER.fullmatch(template)
        return joined("", [_figure(figure)]) if figure else verbatim(template)
    english, blanks = _with_blanks(template)
    return trc(context, english, **blanks) if context else tr(english, **blanks)


def _has_words(template: str) -> bool:
    """Whether it is more than one placeholder, or a figure typed out."""
    return not _PLACEHOLDER.fullmatch(template) and bool(_WORD.search(template))


def _with_blanks(template: str) -> tuple[str, dict[str, object]]:
    """The text with an ordinary named blank for each placeholder, and what fills them."""
    blanks = {_blank_name(each): _figure(each) for each in _PLACEHOLDER.finditer(template)}
    return _PLACEHOLDER.sub(lambda each: f"{{{_blank_name(each)}}}", template), blanks


def _blank_name(placeholder: re.Match[str]) -> str:
    kind, discs = placeholder.groups()
    return f"time_{discs}" if kind == "time" else f"moves_{kind.replace('-', '_')}_{discs}"


def _figure(placeholder: re.Match[str]) -> object:
    kind, discs = placeholder[1], int(placeholder[2])
    if kind == "time":
        return duration(tower_moves(discs))
    return par(Puzzle.tower(discs, rules=VARIANTS[kind]))


def _towers_in(template: str) -> frozenset[str]:
    """The towers whose number of moves a text gives."""
    return towers(*map(int, re.findall(r"\{(?:classic|time) (\d+)\}", template)))
