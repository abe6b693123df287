"""Reads a text of moves for a puzzle. What the writing leaves open is settled by playing them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hanoi.attempt import Attempt, Played, play
from hanoi.errors import NotationError
from hanoi.notation import messages
from hanoi.puzzle import Puzzle
from hanoi.reader.discs import number_discs
from hanoi.reader.finding import LONGEST_PROSE, Finding
from hanoi.reader.lists import (
    LISTS_TRIED,
    RIVALS_TRIED,
    Listed,
    Survey,
    forgetting,
    listed,
    only_list,
    survey,
)
from hanoi.reader.pegs import Frame, Naming, Pegs, attempts
from hanoi.solvers import solve

_STUDIED = 5000  # the most moves that are played just to see what their names and numbers mean
_FEWEST_NARRATED = 5  # parts. With that many, one that is a single move is no example


class Reading(NamedTuple):
    attempts: list[Attempt]
    lines: Sequence[int]  # the line number of each attempt
    notes: list[str]
    played: Played
    naming: Naming
    pegs: Pegs
    doubt: str | None  # one that only playing the moves brought up


@forgetting()
def read_moves(
    text: str,
    puzzle: Puzzle,
    *,
    may_infer: bool = True,
    is_final: bool = False,
    goal_name: str | None = None,
) -> Reading:
    """Raises `NotationError` with the line at fault.

    Without `may_infer`, nothing is worked out from what would be legal, only the usual names will
    do, and no words are passed over but a list's name. If it `is_final`, a text that `only_list`
    accepts is read in that way, and is never refused.
    """
    found = survey(text, frame := Frame.of(puzzle, may_infer, goal_name))
    if not may_infer:
        return _read(found.finding, range(len(found.finding.lines)), puzzle, frame)
    plain = None
    with suppress(NotationError):
        plain = only_list(found, frame)
    reading = _played(plain, puzzle, may_infer) if plain else _last_list(found, puzzle, frame)
    if (plain and is_final) or (reading.played.finishes(puzzle) and not reading.doubt):
        return reading
    # The moves fail, which is only said if nothing else in the text could be the solution.
    if doubt := reading.doubt or found.doubt:
        raise NotationError(doubt)
    if any(_solves(each, puzzle, frame) for each in found.rivals[:RIVALS_TRIED]):
        raise NotationError(messages.unclear_moves(reading.lines[0]))
    return reading


def _solves(finding: Finding, puzzle: Puzzle, frame: Frame) -> bool:
    with suppress(NotationError):
        return _read(finding, range(len(finding.lines)), puzzle, frame).played.finishes(puzzle)
    return False


def _last_list(found: Survey, puzzle: Puzzle, frame: Frame) -> Reading:
    """Reads the last list of moves. Prose may separate two lists, or two stages of one."""
    finding, (first, *later) = found.finding, found.starts
    first_row = first + finding.follows_a_prompt
    is_short = not finding.text.stand_ins and len(finding.every_move) <= LONGEST_PROSE
    starts = [first, *later[-LISTS_TRIED:]] if is_short else [first]
    lists: dict[int, Reading] = {}
    for start in reversed(starts):
        try:
            stages = (
                _read(finding, range(start, end), puzzle, frame) for end in starts if end > start
            )
            if any(each.played.finishes(puzzle) for each in stages):
                break  # a list is over once it solves the puzzle
            lists[start] = _read(finding, range(start, len(finding.lines)), puzzle, frame)
        except NotationError:
            if not lists:  # a fault in an earlier list needn't stop the last being judged
                raise
    solving = [start for start, each in lists.items() if each.played.finishes(puzzle)]
    if len(solving) == 1 and not _may_hold_an_example(found, max(solving[0], first_row)):
        return lists[solving[0]]
    start = max(lists, key=lambda each: len(lists[each].played.moves))
    # Moves that fail are judged only if they are all there are, or a near copy of those above.
    above = _read(finding, range(start), puzzle, frame).attempts if start > first_row else []
    same = sum(a[:2] == b[:2] for a, b in zip(above, lists[start].attempts, strict=False))
    is_copy = len(above) == len(lists[start].attempts) < 2 * same
    if solving or later[len(starts) - 1 :] not in ([], [first_row]) or (above and not is_copy):
        raise NotationError(messages.two_lists(finding.lines[later[-1]].number))
    return lists[start]


def _may_hold_an_example(found: Survey, start: int) -> bool:
    """Whether a list begins or ends with one line that prose sets apart from the rest."""
    rows, starts = found.finding.moves, [each for each in found.starts if each >= start]
    if not 1 < len(starts) < _FEWEST_NARRATED:
        return False
    ends = range(start, starts[1]), range(starts[-1], max(rows) + 1)
    return any(sum(len(rows.get(row, ())) for row in end) == 1 for end in ends)


def _read(finding: Finding, part: range, puzzle: Puzzle, frame: Frame) -> Reading:
    return _played(listed(finding, part, frame), puzzle, frame.may_infer)


def _played(found: Listed, puzzle: Puzzle, may_infer: bool) -> Reading:
    written, lines, namings = found.moves, found.lines, found.pegs.namings

    def merit(naming: Naming) -> tuple[bool, int, bool]:
        played, position, _ = play(puzzle, attempts(written[:_STUDIED], naming))
        is_best = bool(found.pegs.unsure) and played[:1] == [solve(puzzle)[0]]
        return position == puzzle.goal, len(played), is_best

    pegs = max(namings, key=merit) if len(namings) > 1 else namings[0]
    opening = play(puzzle, attempts(written[:_STUDIED], pegs))
    discs = number_discs(written, opening, puzzle, may_infer)
    played = play(puzzle, asked := attempts(written, pegs, discs.said))
    end, doubt = len(played.moves), discs.doubt
    if found.pegs.doubt and all(merit(each)[1] for each in namings):
        doubt = found.pegs.doubt
    elif may_infer and played.objection:
        is_unsure = discs.may_be_misread(end, written[end])
        if is_unsure and play(puzzle, attempts(written, pegs)).finishes(puzzle):
            doubt = messages.unclear_moves(lines[end])
        elif 0 < end < len(asked) - 1 and played._replace(objection=None).finishes(puzzle):
            is_a_taller_tower = (len(asked) + 1).bit_count() == 1
            doubt = None if is_a_taller_tower else messages.two_lists(lines[end])
    notes = [*filter(None, [discs.note]), *found.notes]
    return Reading(asked, lines, notes, played, pegs, found.pegs, doubt)
