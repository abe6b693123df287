"""Loads questions.toml. The solvers fill in its placeholders, such as {classic 8}."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from hanoi.learn.counting import tower_moves
from hanoi.learn.trivia.question import Draft, towers
from hanoi.puzzle import Puzzle
from hanoi.rules import VARIANTS
from hanoi.solvers import par
from hanoi.wording import duration


@cache
def written_questions() -> dict[str, tuple[str, Draft]]:
    """The topic and the draft for every key."""
    bank = tomllib.loads(
        (files("hanoi.learn.trivia") / "questions.toml").read_text(encoding="utf-8")
    )
    return {
        f"{topic}.{name}": (
            topic,
            Draft(
                prompt=_with_figures(entry["ask"]),
                right=_with_figures(entry["right"]),
                wrong=[_with_figures(answer) for answer in entry["wrong"]],
                explanation=_with_figures(entry["why"]),
                source=entry["source"],
                asks=_towers_in(entry["right"]) | {f"{topic}.{name}"},
                reveals=_towers_in(entry["why"]).union(entry.get("reveals", ())),
            ),
        )
        for topic, entries in bank.items()
        for name, entry in entries.items()
    }


def _towers_in(template: str) -> frozenset[str]:
    """The towers whose number of moves a text gives."""
    return towers(*map(int, re.findall(r"\{(?:classic|time) (\d+)\}", template)))


def _with_figures(text: str) -> str:
    def figure(match: re.Match[str]) -> str:
        kind, discs = match[1], int(match[2])
        if kind == "time":
            return duration(tower_moves(discs))
        return f"{par(Puzzle.tower(discs, rules=VARIANTS[kind])):,}"

    return re.sub(r"\{([\w-]+) (\d+)\}", figure, text)
