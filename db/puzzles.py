"""Puzzles and positions as columns."""

from functools import lru_cache

from db.engine.database import Row, Value
from hanoi import Position, Puzzle, Rules
from hanoi.rules import VARIANTS


def position_from(text: str, rules: Rules) -> Position:
    return rules.stacking.read(text, rules.pegs)


def puzzle_from(row: Row) -> Puzzle:
    return _puzzle(row["rules"], row["start"], row["goal"])


@lru_cache(maxsize=256)
def _puzzle(key: str, start: str, goal: str) -> Puzzle:
    rules = VARIANTS[key]
    return Puzzle(rules, position_from(start, rules), position_from(goal, rules))


def puzzle_columns(puzzle: Puzzle) -> dict[str, Value]:
    return {"rules": puzzle.rules.key, "start": str(puzzle.start), "goal": str(puzzle.goal)}
