"""Finds a text's list of moves from its writing alone.

Nothing here is given a position, so nothing that it says can depend on whether the moves work.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby, islice, pairwise
from operator import eq
from typing import NamedTuple

from hanoi.attempt import Attempt
from hanoi.errors import NotationError
from hanoi.notation import messages
from hanoi.notation.moves import moves_in
from hanoi.notation.text import (
    FENCE,
    MAX_MOVES,
    check_count,
    check_moves_read,
    unreadable,
    words_of,
)
from hanoi.notation.words import Written, meaning
from hanoi.reader.finding import Finding, find_moves, move_behind_a_prompt
from hanoi.reader.gaps import list_starts, unread_move
from hanoi.reader.pegs import Frame, Pegs, attempts, name_pegs
from hanoi.reader.repeats import digest

LISTS_TRIED, RIVALS_TRIED = 12, 3
_JOINED_COMMENTS = re.compile(r"\A.{1,200}( # | // ).{1,200}\1.*\Z")  # the first hides the rest
_NAME_OF_A_LIST = re.compile(r"""\b[A-Za-z_]{3,30}["']? *[=:] *(?=\[)""")  # answer = [


class Listed(NamedTuple):
    moves: list[Written]
    lines: Sequence[int]  # the line number of each move
    pegs: Pegs
    notes: list[str]
    doubt: str | None


class Survey(NamedTuple):
    finding: Finding
    starts: list[int]  # the lines at which a list may begin
    rivals: list[Finding]  # the other ways to read the text
    doubt: str | None  # why some other text could be the solution, or part of it


@contextmanager
def forgetting() -> Iterator[None]:
    """A line or a word can be megabytes long, so none may be kept from one text to the next."""
    try:
        yield
    finally:
        for remembering in (words_of, moves_in, meaning):
            remembering.cache_clear()


def survey(text: str, frame: Frame) -> Survey:
    text = text if frame.may_infer else _NAME_OF_A_LIST.sub("", text, count=1)
    if not (lines := (shortened := digest(text)).lines):
        raise NotationError(messages.NO_MOVES)
    if not (findings := find_moves(shortened, frame)):
        raise unreadable(next((each for each in lines if each.text != FENCE), lines[0]))
    best, lines = findings[0], findings[0].lines
    check_moves_read(len(best.every_move))
    if not frame.may_infer:
        for index, line in enumerate(lines):
            if index not in best.moves and any(meaning(w) for w in line.words if w.isalnum()):
                raise unreadable(line)
        return Survey(best, [0], [], None)
    unread = [line for index, line in enumerate(lines) if index not in best.moves]
    if best.is_cut and (words := [word for line in unread for word in line.words]):
        is_mostly_unread = 2 * len(words) >= sum(len(line.words) for line in lines)
        if is_mostly_unread or len(best.moves) < 3 or sum(map(str.isdigit, words)) > 5:
            raise unreadable(unread[0])  # too much is left over for the cuts to be trusted
    prompted = move_behind_a_prompt(best, frame.pegs)
    whole = best._replace(moves=prompted | best.moves, follows_a_prompt=bool(prompted))
    starts = sorted({min(best.moves), *list_starts(lines, whole.moves)})
    rivals = [each for each in findings[1:] if _hops(each) != _hops(best)]
    if missed := unread_move(lines, whole.moves, is_cut=best.is_cut):
        return Survey(whole, starts, rivals, str(unreadable(missed)))
    if _JOINED_COMMENTS.match(text):
        return Survey(whole, starts, rivals, messages.HIDDEN_BY_A_COMMENT)
    is_unclear = best.may_be_misread or any(map(best.is_tied_with, rivals[:RIVALS_TRIED]))
    doubt = messages.unclear_moves(lines[starts[0]].number) if is_unclear else None
    return Survey(whole, starts, rivals, doubt)


def _hops(finding: Finding) -> list[tuple[str | None, str, int | None]]:
    return [move[:3] for move in finding.every_move]


def longest_list(text: str, frame: Frame) -> Listed:
    """All of its moves, or else those from the earliest start that leaves them readable."""
    finding, starts, _, _ = survey(text, frame)
    *earlier, last = dict.fromkeys([starts[0], *starts[-LISTS_TRIED:]])
    for start in earlier:
        with suppress(NotationError):
            return listed(finding, range(start, len(finding.lines)), frame)
    return listed(finding, range(last, len(finding.lines)), frame)


def only_list(found: Survey, frame: Frame) -> Listed:
    """The one list that a text plainly holds. Raises `NotationError` if there is any doubt."""
    if found.doubt:
        raise NotationError(found.doubt)
    finding, starts = found.finding, found.starts
    if starts[1:] not in ([], [min(finding.moves) + 1] if finding.follows_a_prompt else []):
        raise NotationError(messages.two_lists(finding.lines[starts[-1]].number))
    if (whole := listed(finding, range(len(finding.lines)), frame)).doubt:
        raise NotationError(whole.doubt)
    return whole


def listed(finding: Finding, part: range, frame: Frame) -> Listed:
    """The moves on these lines, taken as one list."""
    rows = {index: moves for index, moves in finding.moves.items() if index in part}
    moves: list[Written] = []
    lines = array("I")
    for number, more in finding.text.in_full((finding.lines[i], rows[i]) for i in sorted(rows)):
        moves += more
        lines.extend([number] * len(more))
    check_count(len(moves), MAX_MOVES, messages.too_many_moves)
    pegs = name_pegs(moves, lines, frame, finding.lines[0].source)
    others = (line for i, line in enumerate(finding.lines) if i not in rows and line.text != FENCE)
    passed_over = groupby(number for number, _ in finding.text.in_full((n, [n]) for n in others))
    notes: list[str] = [messages.ASIDES_PASSED_OVER] if finding.without_asides else []
    doubt = pegs.doubt
    if rest := array("I", (number for number, _ in passed_over)):
        notes.append(messages.lines_passed_over(len(rest), rest[0], rest[-1]))
    if frame.may_infer and (end := _end_of_a_copy(attempts(moves, pegs.namings[0]))):
        is_set_apart = lines[end] - lines[end - 1] > (lines[0] != lines[end - 1])
        discs = ({move.disc, again.disc} for move, again in zip(moves, moves[end:], strict=False))
        if is_set_apart and all(len(pair - {None}) < 2 for pair in discs):
            copy = slice(-end, None) if moves[0].disc is None else slice(end)
            moves, lines, notes = moves[copy], lines[copy], [*notes, messages.REPEAT_COUNTED_ONCE]
        else:
            doubt = messages.two_lists(lines[end])
    # A number that only some moves have may be a step, or belong to the move beside it.
    share_lines = any(len(more) > 1 for more in rows.values())
    forms = pairwise((share_lines and move.disc is None, not move.numbers) for move in moves)
    if change := next((at for at, (one, other) in enumerate(forms, 1) if one != other), None):
        doubt = doubt or messages.unclear_moves(lines[change])
    return Listed(moves, lines, pegs, notes, doubt)


def _end_of_a_copy(hops: list[Attempt]) -> int | None:
    """Where a list that is given two or three times first ends."""
    ends = (len(hops) // copies for copies in (3, 2) if len(hops) % copies == 0)
    repeats = (end for end in ends if all(map(eq, hops, islice(hops, end, None))))
    return next((end for end in repeats if len({*hops}) > 2), None)
