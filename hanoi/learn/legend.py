"""How far the priests of the legend have got."""

from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from typing import NamedTuple

from hanoi.errors import HanoiError
from hanoi.language.formats import (
    long_date,
)
from hanoi.language.text import tr
from hanoi.learn.counting import tower_moves
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solvers import solve

TOWER_OF_BRAHMA = Puzzle.tower(64)
PUBLISHED = date(1883, 1, 1)


class PriestsProgress(NamedTuple):
    made: int
    position: Position
    move: Move | None  # the one being made, until the world ends
    next_disc: int | None  # the smallest that has never moved
    seconds_to_next_disc: Fraction
    seconds_to_end: Fraction


def progress(since: date, now: datetime, speed: Fraction) -> PriestsProgress:
    """Where they are by `now`, at `speed` moves a second."""
    elapsed = now - datetime.combine(since, time(), UTC)
    if elapsed < timedelta():
        raise HanoiError(
            tr("{date} is in the future. Choose today or an earlier day.", date=long_date(since))
        )
    solution = solve(TOWER_OF_BRAHMA)
    made = min(solution.length, int(Fraction(elapsed // timedelta(milliseconds=1), 1000) * speed))
    # A disc first moves once all the smaller ones have moved as a tower.
    moved_discs = made.bit_length()
    return PriestsProgress(
        made=made,
        position=solution.position_after(made),
        move=solution[made] if made < solution.length else None,
        next_disc=moved_discs + 1 if moved_discs < TOWER_OF_BRAHMA.discs else None,
        seconds_to_next_disc=(tower_moves(moved_discs) + 1 - made) / speed,
        seconds_to_end=(solution.length - made) / speed,
    )
