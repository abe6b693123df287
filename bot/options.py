"""The options with which several commands describe a puzzle."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands
from discord.app_commands import Choice, Range

from hanoi import Puzzle, Rules
from hanoi.language.catalogues import LANGUAGES
from hanoi.notation import positions
from hanoi.rules import MAX_DISCS, MAX_PEGS, RULE_NAMES

T = TypeVar("T")

AUTO = "auto"

Discs = Range[int, 1, MAX_DISCS]
Pegs = Range[int, 3, MAX_PEGS]


def choices(*values: str) -> list[Choice[str]]:
    return [Choice(name=str(value), value=str(value)) for value in values]


def language_option(command: T) -> T:
    """Offers `language`. Its value `auto` stands for None."""
    offered = [Choice(name=name, value=locale) for locale, name in LANGUAGES.items()]
    return app_commands.choices(language=[*choices(AUTO), *offered])(command)


def private_option(command: T) -> T:
    return app_commands.describe(private="Show it to you alone")(command)


def rules_options(command: T) -> T:
    """Describes `rules` and `pegs`."""
    app_commands.describe(
        rules="Which set of rules. /hanoi help explains them",
        pegs="How many pegs (3 by default; star has 4)",
    )(command)
    return app_commands.choices(rules=choices(*RULE_NAMES))(command)


def puzzle_options(command: T) -> T:
    """Describes `from` and `to`, taken as `start` and `goal`, and also `rules` and `pegs`."""
    decorators: list[Callable[[T], T]] = [
        app_commands.rename(start="from", goal="to"),
        app_commands.describe(
            start="Start peg (A by default), or a position such as ABB or 3 | 2 1 |",
            goal="Goal peg (the last by default), or a position such as BAA",
        ),
        rules_options,
    ]
    for decorate in decorators:
        command = decorate(command)
    return command


def puzzle_from_options(
    discs: int, start: str | None, goal: str | None, rules: str, pegs: int | None
) -> Puzzle:
    return positions.parse_puzzle(discs, start, goal, Rules.named(rules, pegs))


def rules_from_options(rules: str | None, pegs: int | None) -> Rules | None:
    return Rules.named(rules or "classic", pegs) if rules or pegs else None
