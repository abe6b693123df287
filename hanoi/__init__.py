"""The Tower of Hanoi itself, with no Discord and no SQL.

The names below are the library's public interface. Everything else may change.
"""

from hanoi.errors import HanoiError, IllegalMove, NotationError, OverLimit
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solution import Solution
from hanoi.solvers import solve

__all__ = [
    "HanoiError",
    "IllegalMove",
    "Move",
    "NotationError",
    "OverLimit",
    "Position",
    "Puzzle",
    "Rules",
    "Solution",
    "solve",
]
