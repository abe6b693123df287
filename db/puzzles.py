"""Puzzles and positions as columns."""

from functools import lru_cache

from db.engine.database import Row, Value
from hanoi import Position, Puzzle
from hanoi.position import PEG_LETTERS
from hanoi.rules import VARIANTS


def position_from(letters: str, pegs: int) -> Position:
    return Position.from_pegs(map(PEG_LETTERS.index, letters), pegs)


def puzzle_from(row: Row) -> Puzzle:
    return _puzzle(row["rules"], row["start"], row["goal"])


@lru_cache(maxsize=256)
def _puzzle(key: str, start: str, goal: str) -> Puzzle:
    rules = VARIANTS[key]
    return Puzzle(rules, position_from(start, rules.pegs), position_from(goal, rules.pegs))


def puzzle_columns(puzzle: Puzzle) -> dict[str, Value]:
    return {"rules": puzzle.rules.key, "start": str(puzzle.start), "goal": str(puzzle.goal)}
