"""Why the next move is made, as a chain of aims. It is the recursion, seen from the board.

>>> for aim in aims_for(Puzzle.tower(3)):
...     print(aim)
Disc 3 must reach C, so discs 1–2 go to B first.
Disc 2 must reach B, so disc 1 goes to C first.
Disc 1 must reach C, and its way is clear.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from hanoi.language.formats import listed
from hanoi.language.text import tr, trn
from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers import needs_search, solve, three_pegs

_lines: LRUCache[Puzzle, list[Move]] = LRUCache(256)


class Aim(NamedTuple):
    """A disc that has somewhere to go. Its `str` says so, and never names a move."""

    disc: int  # a magnet is named without its pole
    move: Move  # the disc's own next move, which is playable only in a chain's last aim
    stops: tuple[int, ...]  # each peg that it lands on, ending with the one that it is bound for
    in_the_way: Sequence[int]  # the discs that have to make way for it
    is_ready: bool  # whether its move is the very next one
    waiting_peg: int | None = None  # where all smaller discs wait, if there is only one such peg

    @property
    def question(self) -> str:
        """Asks for `waiting_peg`. It is for discs from 2 up, under rules that `is_recursive`."""
        disc, peg = self.disc, PEG_LETTERS[self.move.target]
        if disc == 2:
            return tr("Disc 2 must reach {peg}. Where must disc 1 wait?", peg=peg)
        return tr(
            "Disc {disc} must reach {peg}. Where must discs 1–{last} wait?",
            disc=disc,
            peg=peg,
            last=disc - 1,
        )

    def __str__(self) -> str:
        if self.waiting_peg is None:
            return _destination(self) + " " + _obstacles(self)
        wording = _in_one_move if len(self.stops) == 1 else _in_two_moves
        return wording(self, PEG_LETTERS[self.waiting_peg])


def aims_for(puzzle: Puzzle) -> list[Aim]:
    """The chain from the puzzle's start: each aim serves the one before, and the last is ready.

    It follows `solve`, and is empty at the goal. It searches only if `needs_search` says so.
    """
    if not is_recursive(puzzle.rules):
        return _aims_along(puzzle, best_line(puzzle))
    if not (disc := _largest_misplaced(puzzle)):
        return []
    stops = tuple(leg.target for leg in three_pegs.route(puzzle) if leg.disc_set >> disc - 1)
    return aims_to_move(puzzle.rules, puzzle.start, disc, stops)


def hint(aims: Sequence[Aim]) -> str:
    """The first aim of a chain, and the move that the chain ends in."""
    # Translators: {move} is such as A → B. It is the move to play right now.
    return str(aims[0]) + " " + tr("Next: {move}.", move=aims[-1].move.arrow)


def is_recursive(rules: Rules) -> bool:
    """Whether a disc can move only while all smaller ones wait on the one other peg."""
    return rules.pegs == 3 and rules.stacking.is_classic


def is_classic(rules: Rules) -> bool:
    """Whether, on top of that, a disc can go straight from any peg to any other."""
    return is_recursive(rules) and not rules.restricts_pairs


def _largest_misplaced(puzzle: Puzzle) -> int:
    """Among plain discs, the largest that isn't on its peg in the goal, or 0."""
    pegs = zip(puzzle.start.disc_sets, puzzle.goal.disc_sets, strict=True)
    return max(here ^ there for here, there in pegs).bit_length()


def aims_to_move(rules: Rules, position: Position, disc: int, stops: tuple[int, ...]) -> list[Aim]:
    """On three pegs, the chain that sends one disc by these stops, whether or not that is best."""
    aims = []
    while True:
        move = Move(disc, position.peg_of(disc), stops[0])
        waiting_peg = 3 - move.source - move.target
        smaller = (1 << disc - 1) - 1
        stray = (smaller & ~position.disc_sets[waiting_peg]).bit_length()  # the largest not there
        aims.append(Aim(disc, move, stops, range(1, disc if stray else 0), not stray, waiting_peg))
        if not stray:
            return aims
        source = position.peg_of(stray)
        via = () if (source, waiting_peg) in rules.pairs else (3 - source - waiting_peg,)
        disc, stops = stray, (*via, waiting_peg)


def best_line(puzzle: Puzzle) -> list[Move]:
    """`solve`, but a player who follows the line doesn't have it traced again at every move."""
    line = _lines.get(puzzle) or list(solve(puzzle))
    if line and needs_search(puzzle):  # a tower's formula may choose another line than the search
        _lines[puzzle.starting_at(puzzle.start.after(line[0]))] = line[1:]
    return line


def _aims_along(puzzle: Puzzle, line: Sequence[Move]) -> list[Aim]:
    """The first disc to make its last move in the line, and then the same for what precedes it."""
    if not line:
        return []
    name = puzzle.rules.stacking.identity
    last_turns = {name(move.disc): turn for turn, move in enumerate(line)}
    disc = min(last_turns, key=last_turns.__getitem__)
    turns = [turn for turn in range(last_turns[disc] + 1) if name(line[turn].disc) == disc]
    first = line[turns[0]]
    stack = puzzle.start.stack(first.source)
    in_the_way = set(map(name, stack[stack.index(first.lifted) + 1 :]))
    position = puzzle.start
    for turn, move in enumerate(line[: turns[-1] + 1]):
        if turn in turns:
            gone = set(map(name, puzzle.start.stack(move.target))) - {disc}
            in_the_way |= gone.difference(map(name, position.stack(move.target)))
        position = position.after(move)
    stops = tuple(line[turn].target for turn in turns)
    aim = Aim(disc, first, stops, sorted(in_the_way, key=str), is_ready=not turns[0])
    return [aim, *_aims_along(puzzle, line[: turns[0]])]


def _in_one_move(aim: Aim, wait: str) -> str:
    disc, peg = aim.disc, PEG_LETTERS[aim.move.target]
    if aim.is_ready:
        return tr("Disc {disc} must reach {peg}, and its way is clear.", disc=disc, peg=peg)
    if disc == 2:
        return tr("Disc 2 must reach {peg}, so disc 1 goes to {wait} first.", peg=peg, wait=wait)
    # Translators: {peg} and {wait} are letters of pegs. "First" means before {disc} can move.
    return tr(
        "Disc {disc} must reach {peg}, so discs 1–{last} go to {wait} first.",
        disc=disc,
        peg=peg,
        last=disc - 1,
        wait=wait,
    )


def _in_two_moves(aim: Aim, wait: str) -> str:
    disc, (via, peg) = aim.disc, (PEG_LETTERS[stop] for stop in aim.stops)
    if aim.is_ready:
        # Translators: {peg} and {via} are letters of pegs. The disc stops on {via}, then moves on.
        return tr(
            "Disc {disc} must reach {peg} by way of {via}, and its way to {via} is clear.",
            disc=disc,
            peg=peg,
            via=via,
        )
    if disc == 2:
        return tr(
            "Disc 2 must reach {peg} by way of {via}, so disc 1 goes to {wait} first.",
            peg=peg,
            via=via,
            wait=wait,
        )
    return tr(
        "Disc {disc} must reach {peg} by way of {via}, so discs 1–{last} go to {wait} first.",
        disc=disc,
        peg=peg,
        via=via,
        last=disc - 1,
        wait=wait,
    )


def _destination(aim: Aim) -> str:
    """It doesn't say "must", as other lines may be just as short."""
    *via, peg = (PEG_LETTERS[stop] for stop in aim.stops)
    if not via:
        # Translators: a goal to work towards, which may take other moves first.
        return tr("Get disc {disc} to {peg}.", disc=aim.disc, peg=peg)
    if aim.stops[-1] == aim.move.source:
        # Translators: {n} is 2 or more, and counts only this disc's own moves.
        return trn(
            "Get disc {disc} off {peg} and back again, moving it {n} time.",
            "Get disc {disc} off {peg} and back again, moving it {n} times.",
            len(aim.stops),
            disc=aim.disc,
            peg=peg,
        )
    if len(via) == 1:
        return tr("Get disc {disc} to {peg} by way of {via}.", disc=aim.disc, peg=peg, via=via[0])
    return trn(
        "Get disc {disc} to {peg}, moving it {n} time.",
        "Get disc {disc} to {peg}, moving it {n} times.",
        len(aim.stops),
        disc=aim.disc,
        peg=peg,
    )


def _obstacles(aim: Aim) -> str:
    if len(aim.in_the_way) == 1:
        # Translators: "its" is the disc that the sentence before names.
        return tr("Disc {disc} is in its way.", disc=aim.in_the_way[0])
    if aim.in_the_way:
        # Translators: {discs} is such as "1, 2 and 3". "Its" is the disc of the sentence before.
        return tr("Discs {discs} are in its way.", discs=listed(aim.in_the_way))
    return tr("Nothing is in its way.") if aim.is_ready else tr("Another disc has to move first.")
