"""Works out the program behind a wrong solution to a classic tower."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, zip_longest
from typing import NamedTuple

from hanoi.attempt import Attempt, play
from hanoi.play.names import peg_names
from hanoi.programs.causes import Bug
from hanoi.programs.inference import Placing, Suspect, suspects, telling_size
from hanoi.programs.program import RIGHT, Names
from hanoi.programs.running import run
from hanoi.puzzle import Puzzle
from hanoi.reader.reading import Reading
from hanoi.rules import CLASSIC
from hanoi.solvers import par


class Difference(NamedTuple):
    """The first move that a right program prints otherwise. Discs are named if the text does."""

    number: int
    yours: Attempt | None  # None if the text ends too soon
    right: Attempt | None  # None if it goes on too long


class Diagnosis(NamedTuple):
    suspects: list[Suspect]  # each prints exactly the moves. Several tie, with the likeliest first
    names: Names  # to write the first one with
    goal_peg: int  # where the first one tries to take the tower
    difference: Difference
    telling_size: int | None  # how many discs would tell tied programs apart, if any would

    @property
    def bugs(self) -> tuple[Bug, ...]:
        return tuple(tuple(it.cause for it in each.mistakes) for each in self.suspects)


def diagnose(
    puzzle: Puzzle, reading: Reading, *, any_peg: bool
) -> tuple[Reading, Diagnosis | None]:
    """Also gives the reading again, with a program's own names placed as that program has them."""
    if puzzle.rules is not CLASSIC or not (ends := puzzle.tower_pegs):
        return reading, None
    usual = (ends[0], 3 - sum(ends), ends[1])
    settled = {peg for name, peg in reading.naming.items() if name not in reading.pegs.unsure}
    own = list(_placings(usual, settled))
    may_aim_elsewhere = any_peg and not _is_on_course(puzzle, reading)
    aimed_elsewhere = list(_placings(usual, {ends[0]})) if may_aim_elsewhere else []
    found = suspects(reading.attempts, puzzle.discs, list(dict.fromkeys(own + aimed_elsewhere)))
    if not (found := [each for each in found if each.mistakes]):
        return reading, None
    shows_discs = any(move.disc is not None for move in reading.attempts[:1])
    size = telling_size(found, puzzle.discs, shows_discs=shows_discs)
    if (placing := found[0].placing) != usual and placing in own and reading.pegs.unsure:
        reading = _renamed(reading, dict(zip(placing, usual, strict=True)), puzzle)
        placing = usual
    start, spare, goal = (peg_names(reading.naming, reading.pegs, 3)[peg] for peg in placing)
    difference = _difference(reading.attempts, puzzle.discs, placing, shows_discs)
    return reading, Diagnosis(found, (start, spare, goal), placing[2], difference, size)


def _is_on_course(puzzle: Puzzle, reading: Reading) -> bool:
    moves, position, objection = reading.played
    return not objection and len(moves) + par(puzzle.starting_at(position)) == par(puzzle)


def _placings(usual: Placing, settled: set[int]) -> Iterator[Placing]:
    """The ways to swap the pegs that aren't settled, beginning with none."""
    for placing in permutations(usual):
        if all(peg == other for peg, other in zip(usual, placing, strict=True) if peg in settled):
            yield placing


def _renamed(reading: Reading, pegs: dict[int, int], puzzle: Puzzle) -> Reading:
    once = cache(lambda move: Attempt(pegs.get(move.source), pegs[move.target], move.disc))
    attempts = list(map(once, reading.attempts))
    naming = {name: pegs[peg] for name, peg in reading.naming.items()}
    return reading._replace(attempts=attempts, played=play(puzzle, attempts), naming=naming)


def _difference(
    moves: Sequence[Attempt], discs: int, placing: Placing, shows_discs: bool
) -> Difference:
    printed = (step.move for step in run(RIGHT, discs) if step.move)
    right = ((placing[source], placing[target], disc) for disc, source, target in printed)
    return next(
        Difference(
            number, yours, ours and Attempt(ours[0], ours[1], ours[2] if shows_discs else None)
        )
        for number, (yours, ours) in enumerate(zip_longest(moves, right), 1)
        if not (yours and ours and yours.describes(*ours))
    )
