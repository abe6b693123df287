"""Reads a text of moves for a puzzle, and says how it was read."""

import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from hanoi.attempt import Attempt, Played, play
from hanoi.errors import NotationError
from hanoi.notation.moves import moves_in
from hanoi.notation.text import (
    FENCE,
    MAX_MOVES,
    check_count,
    check_moves_read,
    cleaned,
    unreadable,
    words_of,
)
from hanoi.notation.words import Written, meaning
from hanoi.puzzle import Puzzle
from hanoi.reader.discs import number_discs
from hanoi.reader.finding import LONGEST_PROSE, Finding, find_moves, move_behind_a_prompt
from hanoi.reader.gaps import list_starts
from hanoi.reader.pegs import STUDIED, attempts, name_pegs, notes_on
from hanoi.reader.repeats import digest
from hanoi.wording import listed

_LISTS_TRIED = 12
_RIVALS_TRIED = 2
_LINES_NAMED = 6
_NAME_OF_A_LIST = re.compile(r"""\b[A-Za-z_]{3,30}["']? *[=:] *(?=\[)""")  # answer = [


class Reading(NamedTuple):
    attempts: list[Attempt]
    lines: Sequence[int]  # the line number of each attempt
    notes: list[str]
    played: Played


def read_moves(text: str, puzzle: Puzzle, *, may_infer: bool = True) -> Reading:
    """Raises `NotationError` with the line at fault.

    Without `may_infer`, nothing is worked out from what would be legal, only the usual names will
    do, and no words are passed over but a list's name.
    """
    try:
        return _likeliest_reading(text, puzzle, may_infer)
    finally:
        # A line or a word can be megabytes long, so none may be kept from one text to the next.
        for remembering in (words_of, moves_in, meaning):
            remembering.cache_clear()


def _likeliest_reading(text: str, puzzle: Puzzle, may_infer: bool) -> Reading:
    shortened = digest(cleaned(text if may_infer else _NAME_OF_A_LIST.sub("", text, count=1)))
    if not (lines := shortened.lines):
        raise NotationError("There are no moves in that.")
    if not (findings := find_moves(shortened, puzzle, may_infer)):
        raise unreadable(next((each for each in lines if each.text != FENCE), lines[0]))
    likeliest, *rivals = findings
    check_moves_read(sum(map(len, likeliest.moves.values())))
    if not may_infer:
        return _all_of_it(likeliest, puzzle)
    reading = _last_list(likeliest, puzzle)
    if reading.played.objection and any(_solves(each, puzzle) for each in rivals[:_RIVALS_TRIED]):
        raise NotationError(
            f"Line {reading.lines[0]}: I can't tell which words are the pegs, or which peg is the "
            "source. Write each move like “A -> C” or “from A to C”."
        )
    return reading


def _all_of_it(finding: Finding, puzzle: Puzzle) -> Reading:
    for index, line in enumerate(finding.lines):
        if index not in finding.moves and any(meaning(w) for w in line.words if w.isalnum()):
            raise unreadable(line)
    return _read(finding, range(len(finding.lines)), puzzle, may_infer=False)


def _solves(finding: Finding, puzzle: Puzzle) -> bool:
    with suppress(NotationError):
        return _finishes(_last_list(finding, puzzle), puzzle)
    return False


def _last_list(finding: Finding, puzzle: Puzzle) -> Reading:
    """Prose may part two lists, or two stages of one. A list is over once it solves the puzzle."""
    whole = finding._replace(moves=move_behind_a_prompt(finding, puzzle.rules.pegs) | finding.moves)
    first, *later = sorted({min(finding.moves), *list_starts(whole.lines, whole.moves)})
    is_short = not whole.text.stand_ins and sum(map(len, whole.moves.values())) <= LONGEST_PROSE
    starts = [first, *later[-_LISTS_TRIED:]] if is_short else [first]

    candidates: list[Reading] = []
    earlier_solution = None
    for start in reversed(starts):
        try:
            parts = (_read(whole, range(start, end), puzzle) for end in starts if end > start)
            if earlier_solution := next((each for each in parts if _finishes(each, puzzle)), None):
                break
            candidates.append(_read(whole, range(start, len(whole.lines)), puzzle))
        except NotationError:
            if not candidates:  # a fault in an earlier list needn't stop the last being judged
                raise
    best = max(candidates, key=lambda each: (_finishes(each, puzzle), len(each.played.moves)))
    is_afterthought = earlier_solution and 2 * len(best.attempts) <= len(earlier_solution.attempts)
    if is_afterthought or sum(_finishes(each, puzzle) for each in candidates) > 1:
        raise NotationError(
            f"Line {candidates[0].lines[0]}: I can't tell whether the moves from here on are a new "
            "list or go on from those above. Give just the list to be judged."
        )
    return best


def _finishes(reading: Reading, puzzle: Puzzle) -> bool:
    _, position, objection = reading.played
    has_moved_tower = puzzle.tower_pegs and position.tower_peg not in (None, puzzle.start.tower_peg)
    return not objection and bool(position == puzzle.goal or has_moved_tower)


def _read(finding: Finding, part: range, puzzle: Puzzle, *, may_infer: bool = True) -> Reading:
    rows = {index: moves for index, moves in finding.moves.items() if index in part}
    written: list[Written] = []
    lines = array("I")
    for number, moves in finding.text.in_full((finding.lines[i], rows[i]) for i in sorted(rows)):
        written += moves
        lines.extend([number] * len(moves))
    check_count(len(written), MAX_MOVES, "moves")
    pegs = name_pegs(written, lines, puzzle, may_infer)
    by_pegs = attempts(written, pegs)
    discs = number_discs(written, play(puzzle, by_pegs[:STUDIED]), puzzle.discs, may_infer)
    with_disc = cache(lambda attempt, disc: attempt._replace(disc=disc))
    asked = list(map(with_disc, by_pegs, discs.said))
    others = (line for i, line in enumerate(finding.lines) if i not in rows and line.text != FENCE)
    passed_over = finding.text.in_full((line, [line]) for line in others)
    notes = [
        *notes_on(pegs),
        discs.note,
        "whatever is in brackets after a move passed over" if finding.without_asides else None,
        _passed_over(array("I", (number for number, _ in groupby(passed_over, itemgetter(0))))),
    ]
    return Reading(asked, lines, list(filter(None, notes)), play(puzzle, asked))


def _passed_over(lines: Sequence[int]) -> str | None:
    if len(lines) > _LINES_NAMED:
        return f"{len(lines):,} other lines passed over, from {lines[0]} to {lines[-1]}"
    if len(lines) > 1:
        return f"other text on lines {listed(list(map(str, lines)))} passed over"
    return f"other text on line {lines[0]} passed over" if lines else None
