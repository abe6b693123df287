"""Why a move was a mistake, as a value that a card can put into words.

The best line is played again on the board as the mistake left it, with the misplaced disc staying
where it was put. Whatever first goes wrong is the reason. The rules themselves refuse the moves,
so a new set of rules needs nothing here.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, reduce
from typing import NamedTuple

from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.refusals import Refusal
from hanoi.rules import Rules
from hanoi.solvers import par, solve

LONGEST_LINE = 12


class Flaw(Enum):
    """What the misplaced disc does to the best line."""

    WAS_HOME = auto()  # the best line never moves it
    DETOUR = auto()  # the best line moves it just once, to another peg
    BURIES = auto()  # it lies on a disc that has to move
    REFUSED = auto()  # because of where it is, the rules refuse a move
    WRONG_ORDER = auto()  # it reached its peg before a disc that should be under it
    TRAPPED = auto()  # another disc would be lying on it when it has to move again
    WRONG_FACE = auto()  # it reached its peg in one move, and needs two to be the right way up
    UNEXPLAINED = auto()


class Plan(NamedTuple):
    """One move of the best line, and what it is for."""

    move: Move
    later: int  # how many moves of the line come before it
    onward: int | None  # the peg that the disc goes to next, or None if it is now home for good
    makes_way_for: int | None  # a disc that can then move, and couldn't if this one had stayed


class Reason(NamedTuple):
    rules: Rules
    played: Move
    cost: int  # how many moves longer the shortest way to the goal has become
    line: tuple[Move, ...]  # the opening of a shortest way from before the mistake
    flaw: Flaw
    spoiled: Plan | None = None
    refusal: Refusal | None = None


def reason_for(puzzle: Puzzle, move: Move) -> Reason:
    """Why `move`, a legal one from the puzzle's start, is on no shortest way to its goal."""
    cost = 1 + par(puzzle.starting_at(puzzle.start.after(move))) - par(puzzle)
    if not cost:
        raise ValueError(f"{move} is not a mistake")
    name = puzzle.rules.stacking.identity

    def reason(line: Sequence[Move], snag: _Snag) -> Reason:
        spoiled = None if snag.spoiled is None else plan_of(puzzle, line, snag.spoiled)
        opening = tuple(line[:LONGEST_LINE])
        return Reason(puzzle.rules, move, cost, opening, snag.flaw, spoiled, snag.refusal)

    def own_moves(line: Sequence[Move]) -> list[int]:
        return [index for index, each in enumerate(line) if name(each.disc) == name(move.disc)]

    line = list(solve(puzzle))
    if not own_moves(line):
        return reason(line, _Snag(Flaw.WAS_HOME))
    replay, snag = _longest_replay(puzzle, move)
    line = [*replay.line, *solve(puzzle.starting_at(replay.planned))]
    match own_moves(line):
        case []:
            snag = _Snag(Flaw.WAS_HOME)
        case [only] if only < len(replay.line) and line[only].target != move.target:
            snag = _Snag(Flaw.DETOUR, only)
    return reason(line, snag)


def plan_of(puzzle: Puzzle, line: Sequence[Move], index: int) -> Plan:
    """What one move is for, in a line that goes all the way from the puzzle's start to its goal."""
    stacking, move = puzzle.rules.stacking, line[index]
    position = reduce(lambda before, each: before.after(each), line[: index + 1], puzzle.start)
    uncovered, helped = position.top(move.source), None
    had_it_stayed = position.without_top(move.target).with_top(move.source, move.lifted)
    for later in line[index + 1 :]:
        if stacking.identity(later.disc) == stacking.identity(move.disc):
            return Plan(move, index, later.target, helped)
        is_let_in = later.target == move.source and stacking.objection(
            had_it_stayed, later.disc, later.target, puzzle.discs
        )
        if not helped and (is_let_in or later.lifted == uncovered):
            helped = stacking.identity(later.disc)
    return Plan(move, index, None, helped)


class _Snag(NamedTuple):
    flaw: Flaw
    spoiled: int | None = None  # the index in the line of the move that goes wrong
    refusal: Refusal | None = None


class _Replay(NamedTuple):
    """Part of a best line, played both as it was meant and after the mistake."""

    line: tuple[Move, ...]
    planned: Position
    actual: Position


def _longest_replay(puzzle: Puzzle, mistake: Move) -> tuple[_Replay, _Snag]:
    """The best line that survives the mistake longest, up to and including the move that fails.

    Any other line would blame a move that the player could simply have made differently.
    """
    rules = puzzle.rules
    to_go = cache(lambda position: par(puzzle.starting_at(position)))
    replays = [_Replay((), puzzle.start, puzzle.start.after(mistake))]
    while replays[0].planned != puzzle.goal:
        survivors: dict[tuple[Position, Position], _Replay] = {}
        failures = []
        for replay in replays:
            # The same disc first, as "it should have gone there instead" is easiest to follow.
            moves = rules.legal_moves(replay.planned)
            for move in sorted(moves, key=lambda each: each.disc != mistake.disc):
                planned = replay.planned.after(move)
                if to_go(planned) >= to_go(replay.planned):
                    continue
                longer = _Replay((*replay.line, move), planned, replay.actual)
                outcome = _attempt(rules, mistake, longer)
                if isinstance(outcome, _Snag):
                    failures.append((longer, outcome))
                else:
                    survivors.setdefault((planned, outcome), longer._replace(actual=outcome))
        if not survivors:
            return failures[0]
        replays = list(survivors.values())
    return replays[0], _Snag(Flaw.UNEXPLAINED)


def _attempt(rules: Rules, mistake: Move, replay: _Replay) -> Position | _Snag:
    """Try the line's last move on the actual board, which has had all the moves before it."""
    name, move, index = rules.stacking.identity, replay.line[-1], len(replay.line) - 1
    if name(move.disc) == name(mistake.disc):
        return _attempt_with_misplaced_disc(rules, mistake, replay)
    if replay.actual.top(move.source) != move.lifted:
        return _Snag(Flaw.BURIES, index)
    if refusal := rules.refusal(replay.actual, move.source, move.target):
        return _Snag(Flaw.REFUSED, index, refusal)
    return replay.actual.after(move)


def _attempt_with_misplaced_disc(rules: Rules, mistake: Move, replay: _Replay) -> Position | _Snag:
    name, (*earlier, move), peg = rules.stacking.identity, replay.line, mistake.target
    own = [index for index, each in enumerate(earlier) if name(each.disc) == name(move.disc)]
    if not own and move.target != peg:
        return replay.actual  # the player has spent this move, on the mistake
    stack = replay.actual.stack(peg)
    if above := stack[stack.index(mistake.disc) + 1 :]:
        arrival = max(index for index, each in enumerate(earlier) if each.disc == above[0])
        return _Snag(Flaw.WRONG_ORDER if move.target == peg else Flaw.TRAPPED, arrival)
    if move.target == peg:
        return _Snag(Flaw.WRONG_FACE, len(earlier))
    # Had the rules allowed this move, the two boards would now be the same, at no cost.
    return _Snag(Flaw.REFUSED, len(earlier), rules.refusal(replay.actual, peg, move.target))
