"""Reads a text of moves for a puzzle, and says how it was read."""

import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import cycle, groupby
from typing import NamedTuple

from hanoi.attempt import Attempt, Played, play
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
from hanoi.puzzle import Puzzle
from hanoi.reader.discs import number_discs
from hanoi.reader.finding import LONGEST_PROSE, Finding, find_moves, move_behind_a_prompt
from hanoi.reader.gaps import list_starts, refuse_unread_moves
from hanoi.reader.pegs import STUDIED, Naming, attempts, name_pegs, notes_on
from hanoi.reader.repeats import digest

_LISTS_TRIED, _RIVALS_TRIED = 12, 3
_JOINED_COMMENTS = re.compile(r"\A.{1,200}( # | // ).{1,200}\1.*\Z")  # the first hides the rest
_NAME_OF_A_LIST = re.compile(r"""\b[A-Za-z_]{3,30}["']? *[=:] *(?=\[)""")  # answer = [


class Reading(NamedTuple):
    attempts: list[Attempt]
    lines: Sequence[int]  # the line number of each attempt
    notes: list[str]
    played: Played
    guessed: Naming  # the names whose pegs were worked out from the moves
    disc_note: str | None  # the one note that depends on whether the moves are right


def read_moves(text: str, puzzle: Puzzle, *, may_infer: bool = True) -> Reading:
    """Raises `NotationError` with the line at fault.

    Without `may_infer`, nothing is worked out from what would be legal, only the usual names will
    do, and no words are passed over but a list's name.
    """
    try:
        text = text if may_infer else _NAME_OF_A_LIST.sub("", text, count=1)
        return _likeliest_reading(text, puzzle, may_infer)
    finally:
        # A line or a word can be megabytes long, so none may be kept from one text to the next.
        for remembering in (words_of, moves_in, meaning):
            remembering.cache_clear()


def _likeliest_reading(text: str, puzzle: Puzzle, may_infer: bool) -> Reading:
    if not (lines := (shortened := digest(text)).lines):
        raise NotationError(messages.NO_MOVES)
    if not (findings := find_moves(shortened, puzzle, may_infer)):
        raise unreadable(next((each for each in lines if each.text != FENCE), lines[0]))
    best, lines = findings[0], findings[0].lines
    check_moves_read(sum(map(len, best.moves.values())))
    if not may_infer:
        for index, line in enumerate(lines):
            if index not in best.moves and any(meaning(w) for w in line.words if w.isalnum()):
                raise unreadable(line)
        return _read(best, range(len(lines)), puzzle, may_infer=False)
    whole = best._replace(moves=move_behind_a_prompt(best, puzzle.rules.pegs) | best.moves)
    if (reading := _last_list(whole, min(best.moves), puzzle)).played.finishes(puzzle):
        return reading
    # The moves fail, which is only said if nothing else in the text could be the solution.
    refuse_unread_moves(lines, whole.moves)
    if _JOINED_COMMENTS.match(text):
        raise NotationError(messages.HIDDEN_BY_A_COMMENT)
    rivals = [each for each in findings if _all_moves(each) != _all_moves(best)]
    is_miscut = best.is_cut and any(len(moves) > 1 for moves in best.moves.values())
    if is_miscut or any(_solves(each, puzzle) for each in rivals[:_RIVALS_TRIED]):
        raise NotationError(messages.unclear_moves(reading.lines[0]))
    return reading


def _all_moves(finding: Finding) -> list[tuple[str | None, str, int | None]]:
    return [move[:3] for moves in finding.moves.values() for move in moves]


def _solves(finding: Finding, puzzle: Puzzle) -> bool:
    with suppress(NotationError):
        return _read(finding, range(len(finding.lines)), puzzle).played.finishes(puzzle)
    return False


def _last_list(finding: Finding, first_row: int, puzzle: Puzzle) -> Reading:
    """Reads the last list of moves. Prose may separate two lists, or two stages of one."""
    first, *later = sorted({first_row, *list_starts(finding.lines, finding.moves)})
    is_short = not finding.text.stand_ins and sum(map(len, finding.moves.values())) <= LONGEST_PROSE
    starts = [first, *later[-_LISTS_TRIED:]] if is_short else [first]
    lists: dict[int, Reading] = {}
    for start in reversed(starts):
        try:
            stages = (_read(finding, range(start, end), puzzle) for end in starts if end > start)
            if any(each.played.finishes(puzzle) for each in stages):
                break  # a list is over once it solves the puzzle
            lists[start] = _read(finding, range(start, len(finding.lines)), puzzle)
        except NotationError:
            if not lists:  # a fault in an earlier list needn't stop the last being judged
                raise
    if len(solving := [each for each in lists.values() if each.played.finishes(puzzle)]) == 1:
        return solving[0]
    start = max(lists, key=lambda each: len(lists[each].played.moves))
    # Moves that fail are judged only if they are all there are, or a near copy of those above.
    above = _read(finding, range(start), puzzle).attempts if start > first_row else []
    same = sum(a[:2] == b[:2] for a, b in zip(above, lists[start].attempts, strict=False))
    is_copy = len(above) == len(lists[start].attempts) < 2 * same
    if solving or later[len(starts) - 1 :] not in ([], [first_row]) or (above and not is_copy):
        raise NotationError(messages.two_lists(finding.lines[later[-1]].number))
    return lists[start]


def _read(finding: Finding, part: range, puzzle: Puzzle, *, may_infer: bool = True) -> Reading:
    rows = {index: moves for index, moves in finding.moves.items() if index in part}
    written: list[Written] = []
    lines = array("I")
    for number, moves in finding.text.in_full((finding.lines[i], rows[i]) for i in sorted(rows)):
        written += moves
        lines.extend([number] * len(moves))
    check_count(len(written), MAX_MOVES, messages.too_many_moves)
    pegs, guessed = name_pegs(written, lines, puzzle, may_infer)
    by_pegs = attempts(written, pegs)
    discs = number_discs(written, play(puzzle, by_pegs[:STUDIED]), puzzle, may_infer)
    with_disc = cache(lambda attempt, disc: attempt._replace(disc=disc))
    asked = by_pegs if set(discs.said) == {None} else list(map(with_disc, by_pegs, discs.said))
    others = (line for i, line in enumerate(finding.lines) if i not in rows and line.text != FENCE)
    passed_over = groupby(number for number, _ in finding.text.in_full((n, [n]) for n in others))
    notes = [*notes_on(pegs), *filter(None, [discs.note])]
    notes += [messages.ASIDES_PASSED_OVER] * finding.without_asides
    if rest := array("I", (number for number, _ in passed_over)):
        notes.append(messages.lines_passed_over(len(rest), rest[0], rest[-1]))
    played = play(puzzle, asked)
    legal, end = played._replace(objection=None), len(played.moves)
    is_doubtful = may_infer and played.objection and discs.may_be_misread(end, written[end])
    if is_doubtful and play(puzzle, by_pegs).finishes(puzzle):
        raise NotationError(messages.unclear_moves(lines[end]))
    if may_infer and 0 < end < len(asked) - 1 and legal.finishes(puzzle):  # solved, then restarted
        is_set_apart = lines[end] - lines[end - 1] > (lines[0] != lines[end - 1])
        made = cycle([(move.source, move.target, int(move.disc)) for move in played.moves])
        if not is_set_apart or len(asked) % end or not all(n.describes(*next(made)) for n in asked):
            raise NotationError(messages.two_lists(lines[end]))
        asked, played, notes = asked[:end], legal, [*notes, messages.REPEAT_COUNTED_ONCE]
    return Reading(asked, lines, notes, played, guessed, discs.note)
