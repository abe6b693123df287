"""What a wasted move does to the best line, under any rules.

The best line is played again on the board as the mistake left it, with the misplaced disc staying
where it was put. Whatever first goes wrong is the snag. The rules themselves refuse the moves,
so a new set of rules needs nothing here.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from hanoi.coaching.aims import best_line
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.refusals import Refusal
from hanoi.rules import Rules
from hanoi.solvers import par, solve


class Flaw(Enum):
    """What the misplaced disc does to the best line."""

    WAS_HOME = auto()  # the best line never moves it
    DETOUR = auto()  # the best line moves it just once, to another peg
    BURIES = auto()  # it lies on a disc that has to move
    REFUSED = auto()  # because of where it is, the rules refuse a move
    WRONG_ORDER = auto()  # it reached its peg before a disc that should be under it
    TRAPPED = auto()  # another disc would be lying on it when it has to move again
    WRONG_FACE = auto()  # it reached its peg in one move, and needs two to be the right way up


class Snag(NamedTuple):
    flaw: Flaw
    turn: int = 0  # the index in the line of the move that goes wrong
    refusal: Refusal | None = None


def snag_of(puzzle: Puzzle, mistake: Move) -> tuple[list[Move], Snag]:
    """A shortest line from the puzzle's start to its goal, and what the mistake does to it."""
    name = puzzle.rules.stacking.identity

    def own_turns(line: Sequence[Move]) -> list[int]:
        return [turn for turn, move in enumerate(line) if name(move.disc) == name(mistake.disc)]

    line = best_line(puzzle)
    if not own_turns(line):
        return line, Snag(Flaw.WAS_HOME)
    replay, snag = _longest_replay(puzzle, mistake)
    if tuple(line[: len(replay.line)]) != replay.line:
        line = [*replay.line, *solve(puzzle.starting_at(replay.planned))]
    match own_turns(line):
        case []:
            snag = Snag(Flaw.WAS_HOME)
        case [only] if only < len(replay.line) and line[only].target != mistake.target:
            snag = Snag(Flaw.DETOUR, only)
    return line, snag


class _Replay(NamedTuple):
    """Part of a best line, played both as it was meant and after the mistake."""

    line: tuple[Move, ...]
    planned: Position
    actual: Position


def _longest_replay(puzzle: Puzzle, mistake: Move) -> tuple[_Replay, Snag]:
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
                if isinstance(outcome, Snag):
                    failures.append((longer, outcome))
                else:
                    survivors.setdefault((planned, outcome), longer._replace(actual=outcome))
        if not survivors:
            return failures[0]
        replays = list(survivors.values())
    return replays[0], Snag(Flaw.DETOUR)  # only the misplaced disc isn't home


def _attempt(rules: Rules, mistake: Move, replay: _Replay) -> Position | Snag:
    """Try the line's last move on the actual board, which has had all the moves before it."""
    name, move, turn = rules.stacking.identity, replay.line[-1], len(replay.line) - 1
    if name(move.disc) == name(mistake.disc):
        return _attempt_with_misplaced_disc(rules, mistake, replay)
    if replay.actual.top(move.source) != move.lifted:
        return Snag(Flaw.BURIES, turn)
    if refusal := rules.refusal(replay.actual, move.source, move.target):
        return Snag(Flaw.REFUSED, turn, refusal)
    return replay.actual.after(move)


def _attempt_with_misplaced_disc(rules: Rules, mistake: Move, replay: _Replay) -> Position | Snag:
    name, (*earlier, move), peg = rules.stacking.identity, replay.line, mistake.target
    own = [turn for turn, each in enumerate(earlier) if name(each.disc) == name(move.disc)]
    if not own and move.target != peg:
        return replay.actual  # the player has spent this move, on the mistake
    stack = replay.actual.stack(peg)
    if above := stack[stack.index(mistake.disc) + 1 :]:
        arrival = max(turn for turn, each in enumerate(earlier) if each.disc == above[0])
        return Snag(Flaw.WRONG_ORDER if move.target == peg else Flaw.TRAPPED, arrival)
    if move.target == peg:
        return Snag(Flaw.WRONG_FACE, len(earlier))
    # Had the rules allowed this move, the two boards would now be the same, at no cost.
    return Snag(Flaw.REFUSED, len(earlier), rules.refusal(replay.actual, peg, move.target))
