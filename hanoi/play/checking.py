"""Plays someone's solution on the engine and judges it.

`preview`, `goal_choices` and `discs_shown` go by the writing alone, and never play a move.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import reduce
from itertools import islice

from hanoi.attempt import Attempt, play
from hanoi.errors import NotationError
from hanoi.language.text import tr, trc
from hanoi.notation.text import check_size, decode
from hanoi.play import not_moves
from hanoi.play.causes import Diagnosis, diagnose
from hanoi.play.names import names_to_ask, notes_on, objection_to, peg_names, shown
from hanoi.play.sizes import MOST_DISCS, OtherSize, other_size, size_of
from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.programs.causes import Bug
from hanoi.puzzle import Puzzle
from hanoi.reader.lists import forgetting, longest_list, only_list, survey
from hanoi.reader.pegs import Frame, attempts
from hanoi.reader.reading import Reading, read_moves
from hanoi.rules import CLASSIC, Rules
from hanoi.solvers import par, solve

_PREVIEWED = 4  # moves at each end
_OPENING = 10_000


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
    names: Sequence[str] = PEG_LETTERS  # what to call each peg: the text's own word, or its letter
    peg_reading: dict[str, str] = field(default_factory=dict)  # the letter for each name in it
    diagnosis: Diagnosis | None = None  # the programs that print exactly these moves
    wrong_peg: int | None = None  # where a whole tower ended, if that isn't the goal
    other_discs: int | None = None  # the size of tower that the text is for, if it isn't this one
    only_discs_are_wrong: bool = False  # the pegs alone solve the puzzle
    opening: Sequence[Move] = ()  # its legal moves, or the first `_OPENING` of them
    # These are None past the limit for exact solving.
    wasted: Fault | None = None
    remaining: int | None = None
    best_next: Move | None = None

    @property
    def bugs(self) -> tuple[Bug, ...]:
        return self.diagnosis.bugs if self.diagnosis else ()


@dataclass(frozen=True)
class Preview:
    """How a text was read, with nothing that tells whether its moves are legal or solve it."""

    count: int
    first: list[str]  # such as "A → C"
    last: list[str]  # those after `first`, so none if there are only a few
    notes: list[str]
    goal_choices: list[str] = field(default_factory=list)  # as `goal_choices` gives them


def preview(puzzle: Puzzle, text: str | bytes, *, goal_name: str | None = None) -> Preview:
    """How a hand-in reads. It is refused if there is any doubt, whether or not its moves work.

    `check` gives a verdict on every text that this accepts, and on these same moves.
    """
    return _preview(Frame.of(puzzle, goal_name=goal_name), text)


def _preview(frame: Frame, text: str | bytes) -> Preview:
    with _output_of(text, frame.discs) as output:
        moves, _, pegs, notes, _ = only_list(survey(output, frame), frame)
    not_moves.refuse_a_missing_peg(pegs.spelling)
    if refusal := not_moves.only_boards(output, frame.discs):
        raise refusal
    naming = pegs.namings[0]
    names = peg_names(naming, pegs, frame.pegs)
    ends = moves[:_PREVIEWED], moves[_PREVIEWED:][-_PREVIEWED:]
    first, last = ([shown(each, names) for each in attempts(end, naming)] for end in ends)
    sure = {name: peg for name, peg in naming.items() if name not in pegs.unsure}
    notes = [*notes_on(sure, pegs), *notes]
    return Preview(len(moves), first, last, notes, names_to_ask(pegs, frame))


def goal_choices(puzzle: Puzzle, text: str | bytes) -> list[str]:
    """The text's own names for its pegs, if it can't be told which of them is the goal.

    Ask which it is before a hand-in is judged, and pass the answer on as `goal_name`. Empty when
    there is nothing to ask, as for a text that `check` will refuse.
    """
    frame = Frame.of(puzzle)
    with suppress(NotationError), _output_of(text, frame.discs) as output:
        pegs = longest_list(output, frame).pegs
        not_moves.refuse_a_missing_peg(pegs.spelling)
        return names_to_ask(pegs, frame)
    return []


def discs_shown(text: str | bytes, rules: Rules = CLASSIC) -> int | None:
    """The size of the tower that a text is for, or None if it doesn't show that.

    Raises `NotationError` for what can't be read at any size, such as a crash.
    """
    frame = Frame(rules.pegs, MOST_DISCS, (0, rules.pegs - 1), may_infer=True, goal_name=None)
    with _output_of(text, frame.discs) as output:
        moves, _, pegs, _, _ = longest_list(output, frame)
    not_moves.refuse_a_missing_peg(pegs.spelling)
    return size_of([move.disc for move in moves], rules)


def check(
    puzzle: Puzzle,
    text: str | bytes,
    *,
    any_peg: bool = False,
    is_practice: bool = False,
    goal_name: str | None = None,
) -> Verdict:
    """With `any_peg`, a tower that ends on another peg than the goal is judged for that one.

    That or `is_practice` says that this is no hand-in. A text is then also refused if playing its
    moves shows that it may have been misread, or is for more discs (`OtherSize`). For a hand-in,
    that would be a verdict at no cost. `goal_name` is one of the `goal_choices`.
    """
    is_final = not (any_peg or is_practice)
    with _output_of(text, puzzle.discs) as output:
        reading = read_moves(output, puzzle, is_final=is_final, goal_name=goal_name)
    not_moves.refuse_a_missing_peg(reading.naming)
    is_finished = reading.played.finishes(puzzle)
    if not is_finished and (refusal := not_moves.only_boards(output, puzzle.discs)):
        raise refusal
    if any_peg and is_finished:
        puzzle = _aimed_at(reading.played.position.tower_peg, puzzle)
    if is_finished and reading.played.position == puzzle.goal:
        return _verdict(puzzle, reading)
    if (size := other_size(puzzle, reading.attempts)) and size > puzzle.discs and not is_final:
        raise OtherSize(size, puzzle.discs)
    reading, diagnosis = diagnose(puzzle, reading, any_peg=any_peg)
    if diagnosis:  # or the verdict and the cause could call different moves right
        puzzle = _aimed_at(diagnosis.goal_peg, puzzle)
    return replace(
        _verdict(puzzle, reading),
        diagnosis=diagnosis,
        wrong_peg=reading.played.position.tower_peg if is_finished else None,
        other_discs=size,
        only_discs_are_wrong=_pegs_alone_solve(puzzle, reading),
    )


def _pegs_alone_solve(puzzle: Puzzle, reading: Reading) -> bool:
    moves, _, objection = reading.played
    if not objection or reading.attempts[len(moves)].disc is None:
        return False
    by_pegs = play(puzzle, (Attempt(source, target) for source, target, _ in reading.attempts))
    return not by_pegs.objection and by_pegs.position == puzzle.goal


@contextmanager
def _output_of(text: str | bytes, discs: int) -> Iterator[str]:
    """What a program printed, without its source. A refusal says what was sent in its place."""
    text = decode(text) if isinstance(text, bytes) else text
    check_size(len(text))
    not_moves.refuse_a_crash(output := not_moves.output_in(text))
    try:
        with forgetting():
            yield output
    except NotationError as refusal:
        raise not_moves.explained(refusal, text, discs) from None


def _verdict(puzzle: Puzzle, reading: Reading) -> Verdict:
    (moves, position, objection), naming, pegs = reading.played, reading.naming, reading.pegs
    fewest, made, illegal = par(puzzle), len(moves), None
    names = peg_names(naming, pegs, puzzle.rules.pegs)
    if objection:
        outcome, attempt = Outcome.ILLEGAL, reading.attempts[made]
        reason = objection_to(attempt, position, names) or objection
        illegal = Fault(made + 1, reading.lines[made], attempt, reason)
    elif position != puzzle.goal:
        outcome = Outcome.UNFINISHED
    else:
        outcome = Outcome.OPTIMAL if made <= fewest else Outcome.SOLVED
    guessed = {naming[name]: pegs.spelling[name] for name in pegs.unsure}
    verdict = Verdict(
        outcome,
        puzzle,
        made,
        fewest,
        position,
        [*notes_on(naming, pegs), *reading.notes],
        illegal,
        guessed.get(puzzle.tower_pegs[1]) if puzzle.tower_pegs else None,
        names,
        {
            pegs.spelling[name]: PEG_LETTERS[naming[name]]
            for name in sorted(naming, key=naming.__getitem__)
        },
        opening=moves[:_OPENING],
    )
    if outcome is Outcome.OPTIMAL or puzzle.discs > puzzle.rules.max_exact:
        return verdict
    rest = solve(puzzle.starting_at(position))
    is_wasteful = made + rest.length > fewest
    wasted = _first_wasted(puzzle, moves, reading.lines, names) if is_wasteful else None
    return replace(verdict, wasted=wasted, remaining=rest.length, best_next=next(iter(rest), None))


def _aimed_at(peg: int | None, puzzle: Puzzle) -> Puzzle:
    """The puzzle with its tower's goal changed to that peg, if it could be one."""
    if not puzzle.tower_pegs or not puzzle.rules.stacking.has_towers:
        return puzzle
    if peg is None or peg in puzzle.tower_pegs:
        return puzzle
    tower = Puzzle.tower(puzzle.discs, puzzle.tower_pegs[0], peg, puzzle.rules)
    return replace(puzzle, goal=tower.goal)


def _first_wasted(
    puzzle: Puzzle, moves: list[Move], lines: Sequence[int], names: Sequence[str]
) -> Fault:
    """The first move off a shortest route. Waste is never won back, so bisection can find it."""
    fewest = par(puzzle)
    perfect, flawed, position = 0, min(len(moves), fewest + 1), puzzle.start
    while flawed - perfect > 1:
        middle = (perfect + flawed) // 2
        reached = reduce(type(position).after, islice(moves, perfect, middle), position)
        if middle + par(puzzle.starting_at(reached)) == fewest:
            perfect, position = middle, reached
        else:
            flawed = middle
    better = next(iter(solve(puzzle.starting_at(position))), None)
    played = Attempt(moves[perfect].source, moves[perfect].target)
    best = shown(Attempt(better.source, better.target), names) if better else None
    fault = Fault.wasted(flawed, lines[perfect], played, best)
    return replace(fault, best=better.arrow if better else None)
