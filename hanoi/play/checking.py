"""Plays someone's solution on the engine and judges it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce

from hanoi.attempt import Attempt, play
from hanoi.errors import NotationError
from hanoi.language.text import tr, trc, verbatim
from hanoi.notation.text import decode
from hanoi.notation.words import Written
from hanoi.play.causes import Cause, likely_causes
from hanoi.play.not_moves import sent_instead
from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.puzzle import Puzzle
from hanoi.reader.lists import forgetting, only_list, survey
from hanoi.reader.pegs import Frame, notes_on
from hanoi.reader.reading import Reading, read_moves
from hanoi.solvers import par, solve

_PREVIEWED = 4  # moves at each end


class Outcome(Enum):
    OPTIMAL = "Optimal"
    SOLVED = "Solved"
    UNFINISHED = "Unfinished"
    ILLEGAL = "Illegal move"

    @property
    def label(self) -> str:
        return _OUTCOME_LABELS[self]


_OUTCOME_LABELS = {
    Outcome.OPTIMAL: trc("verdict on a solution", "Optimal"),
    Outcome.SOLVED: trc("verdict on a solution", "Solved"),
    Outcome.UNFINISHED: trc("verdict on a solution", "Unfinished"),
    Outcome.ILLEGAL: trc("verdict on a solution", "Illegal move"),
}


@dataclass(frozen=True)
class Fault:
    """A move that was illegal or wasted."""

    number: int
    line: int
    move: Attempt
    reason: str
    best: str | None = None  # such as "A → C", in place of a wasted move

    @staticmethod
    def illegal(number: int, line: int, move: Attempt, rest: Puzzle) -> "Fault":
        """`rest` is the puzzle as it stood just before the move."""
        return Fault(number, line, move, play(rest, [move]).objection or "")

    @staticmethod
    def wasted(number: int, line: int, move: Attempt, best: str | None) -> "Fault":
        reason = tr("{move} was best.", move=best) if best else tr("The puzzle was already solved.")
        return Fault(number, line, move, reason, best)


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    puzzle: Puzzle  # as it was judged
    played: int
    par: int
    position: Position  # after the last legal move
    notes: list[str]  # sentences on how the text was read
    illegal: Fault | None = None
    guessed_goal: str | None = None  # the text's own name for a peg, taken to mean the goal
    causes: tuple[Cause, ...] = ()  # the mistakes in a recursion that print exactly these moves
    # These are None past the limit for exact solving.
    wasted: Fault | None = None
    remaining: int | None = None
    best_next: Move | None = None


@dataclass(frozen=True)
class Preview:
    """How a text was read, with nothing that tells whether its moves are legal or solve it."""

    count: int
    first: list[str]  # such as "A → C"
    last: list[str]  # those after `first`, so none if there are only a few
    notes: list[str]


@forgetting()
def preview(puzzle: Puzzle, text: str | bytes) -> Preview:
    """How a hand-in reads. It is refused if there is any doubt, whether or not its moves work.

    `check` gives a verdict on every text that this accepts, and on these same moves.
    """
    return _preview(Frame.of(puzzle), decode(text) if isinstance(text, bytes) else text)


def _preview(frame: Frame, text: str) -> Preview:
    if advice := sent_instead(text, frame.discs):
        raise NotationError(advice)
    moves, _, pegs, notes, _ = only_list(survey(text, frame), frame)
    sure = {name: peg for name, peg in pegs.namings[0].items() if name not in pegs.unsure}
    shown = {name: name[:20] for name in pegs.unsure} | {n: PEG_LETTERS[sure[n]] for n in sure}

    def show(move: Written) -> str:
        if move.source:
            return verbatim(f"{shown[move.source]} → {shown[move.target]}")
        return tr("disc {disc} → {peg}", disc=str(move.disc), peg=shown[move.target])

    first, last = moves[:_PREVIEWED], moves[_PREVIEWED:][-_PREVIEWED:]
    notes = [*(notes_on(sure) if sure else []), *notes]
    return Preview(len(moves), list(map(show, first)), list(map(show, last)), notes)


def check(
    puzzle: Puzzle, text: str | bytes, *, any_peg: bool = False, is_practice: bool = False
) -> Verdict:
    """With `any_peg`, a tower that ends on another peg than the goal is judged for that one.

    Either option says that this is no hand-in. A text is then also refused if playing its moves
    shows that it may have been misread. For a hand-in, that would be a verdict at no cost.
    """
    reading = _reading(puzzle, text, is_final=not (any_peg or is_practice))
    attempts, lines, (moves, position, objection) = reading.attempts, reading.lines, reading.played
    if any_peg and not objection:
        puzzle = _aimed_at(position, puzzle)
    fewest, made, illegal = par(puzzle), len(moves), None
    if objection:
        outcome = Outcome.ILLEGAL
        illegal = Fault.illegal(made + 1, lines[made], attempts[made], puzzle.starting_at(position))
    elif position != puzzle.goal:
        outcome = Outcome.UNFINISHED
    else:
        outcome = Outcome.OPTIMAL if made <= fewest else Outcome.SOLVED
    names = {peg: name for name, peg in reading.guessed.items()}
    goal_name = None if puzzle.goal.tower_peg is None else names.get(puzzle.goal.tower_peg)
    causes = _causes(puzzle, reading, any_peg) if objection or position != puzzle.goal else ()
    verdict = Verdict(
        outcome, puzzle, made, fewest, position, reading.notes, illegal, goal_name, causes
    )
    if outcome is Outcome.OPTIMAL or puzzle.discs > puzzle.rules.max_exact:
        return verdict
    rest = solve(puzzle.starting_at(position))
    wasted = _first_wasted(puzzle, moves, lines) if made + rest.length > fewest else None
    return replace(verdict, wasted=wasted, remaining=rest.length, best_next=next(iter(rest), None))


def _reading(puzzle: Puzzle, text: str | bytes, *, is_final: bool) -> Reading:
    """Source code and boards are refused as such, unless a solution comes with them."""
    text = decode(text) if isinstance(text, bytes) else text
    try:
        reading = read_moves(text, puzzle, is_final=is_final)
    except NotationError as unread:
        raise NotationError(sent_instead(text, puzzle.discs) or str(unread)) from None
    if not reading.played.finishes(puzzle) and (advice := sent_instead(text, puzzle.discs)):
        raise NotationError(advice)
    return reading


def _causes(puzzle: Puzzle, reading: Reading, any_peg: bool) -> tuple[Cause, ...]:
    if not puzzle.tower_pegs:
        return ()
    pegs = set(range(puzzle.rules.pegs))
    named = {peg for attempt in set(reading.attempts) for peg in attempt[:2]}
    unsure = sorted(pegs - (named - set(reading.guessed.values())))
    causes = likely_causes(puzzle, reading.attempts, unsure_pegs=unsure)
    if any_peg and not causes:  # the program may be aiming at the other peg
        others = sorted(pegs - {puzzle.tower_pegs[0]})
        return likely_causes(puzzle, reading.attempts, unsure_pegs=others)
    return causes


def _aimed_at(position: Position, puzzle: Puzzle) -> Puzzle:
    """The puzzle with its goal changed to the peg that its tower was taken to, if any."""
    if not puzzle.tower_pegs or not puzzle.rules.stacking.has_towers:
        return puzzle
    if position.tower_peg in (None, *puzzle.tower_pegs):
        return puzzle
    tower = Puzzle.tower(puzzle.discs, puzzle.tower_pegs[0], position.tower_peg, puzzle.rules)
    return replace(puzzle, goal=tower.goal)


def _first_wasted(puzzle: Puzzle, moves: list[Move], lines: Sequence[int]) -> Fault:
    """The first move off a shortest route. Waste is never won back, so bisection can find it."""
    fewest = par(puzzle)
    perfect, flawed, position = 0, min(len(moves), fewest + 1), puzzle.start
    while flawed - perfect > 1:
        middle = (perfect + flawed) // 2
        reached = reduce(lambda before, move: before.after(move), moves[perfect:middle], position)
        if middle + par(puzzle.starting_at(reached)) == fewest:
            perfect, position = middle, reached
        else:
            flawed = middle
    better = next(iter(solve(puzzle.starting_at(position))), None)
    played = Attempt(moves[perfect].source, moves[perfect].target)
    return Fault.wasted(flawed, lines[perfect], played, better.arrow if better else None)
