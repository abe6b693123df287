"""Turns a text of moves into pegs and discs, and says how it was read."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from hanoi.attempt import Attempt, Played, play
from hanoi.errors import NotationError
from hanoi.notation.gaps import list_starts
from hanoi.notation.names import attempts, name_pegs, number_discs
from hanoi.notation.shapes import read_shapes, unjoined
from hanoi.notation.tables import read_table
from hanoi.notation.text import FENCE, MAX_MOVES, Line, check_count, lines_of, unreadable
from hanoi.notation.typed import read_typed
from hanoi.notation.words import DIRECTIONS, Found, meaning
from hanoi.position import PEG_LETTERS
from hanoi.puzzle import Puzzle
from hanoi.wording import counted, listed

_MOST_IN_PROSE = 3000  # moves or lines. A longer text is taken to be one program's one list
_LISTS_TRIED = 12
_UNMISTAKABLE_WORDS = 6  # a heading may well end in a shorter move: “…from A to C”
_ASIDE = re.compile(r"(?<=[^\W_]|[.*])\s+(?:\W{1,3}\s)?[(\[|].*")  # or a board, after a move


class Reading(NamedTuple):
    attempts: list[Attempt]
    lines: list[int]  # the line number of each attempt
    notes: list[str]
    played: Played


def read_moves(text: str, puzzle: Puzzle, *, may_infer: bool = True) -> Reading:
    """Raises `NotationError` with the line at fault.

    Without `may_infer`, nothing is worked out from what would be legal, and only the usual names
    will do.
    """
    if not (lines := lines_of(text)):
        raise NotationError("There are no moves in that.")
    ways = _ways_to_read(lines, puzzle, may_infer)
    if not ways:
        raise unreadable(next((each for each in lines if each.text != FENCE), lines[0]))
    reading = _last_list(*ways[0], puzzle, may_infer)
    for way in ways[1:3] if may_infer and reading.played.objection else []:
        other = None
        with suppress(NotationError):
            other = _last_list(*way, puzzle, may_infer)
        if other and _finishes(other, puzzle):
            raise NotationError(
                f"Line {reading.lines[0]}: I can't tell which words are the pegs, or which peg is "
                "the source. Write each move like “A -> C” or “from A to C”."
            )
    return reading


def _ways_to_read(
    lines: list[Line], puzzle: Puzzle, may_infer: bool
) -> list[tuple[list[Line], Found]]:
    """Those that explain the most, the most conventional first."""
    if table := read_table(lines):
        return [(lines, table)]
    layouts = [lines]
    if len(lines) <= 5 and sum(len(line.words) for line in lines) <= 20 * _MOST_IN_PROSE:
        layouts.append([piece for line in lines for piece in unjoined(line)])
    if may_infer and len(lines) <= _MOST_IN_PROSE:
        cut = (lines_of(_ASIDE.sub("", line.text[:300])) for line in lines)
        layouts.append(
            [
                (short or [line])[0]._replace(number=line.number)
                for line, short in zip(lines, cut, strict=True)
            ]
        )
    ways = []
    for layout in layouts:
        typed = _without_boards(layout, read_typed(layout))
        is_settled = len(typed) == len(layout) > _MOST_IN_PROSE and _merit(layout, typed)[1] == 0
        fewest = 1 if may_infer and puzzle.discs == 1 else 2
        shapes = [] if is_settled else read_shapes(layout, puzzle.rules.pegs, fewest)
        ways += [(_merit(layout, found), layout, found) for found in (typed, *shapes) if found]
    best = max((merit for merit, _, _ in ways), default=None)
    return [(layout, found) for merit, layout, found in ways if merit == best]


def _is_worded(line: Line) -> bool:
    return any(word.isalpha() or meaning(word) in DIRECTIONS for word in line.words)


def _merit(lines: list[Line], found: Found) -> tuple[int, int]:
    """How many moves it finds. Bare numbers count for less, and less still if they go nowhere."""
    bare = [move for index in found if not _is_worded(lines[index]) for move in found[index]]
    worded = sum(map(len, found.values())) - len(bare)
    return 20 * worded + len(bare), -sum(move.source == move.target for move in bare)


def _without_boards(lines: list[Line], found: Found) -> Found:
    """Rows of numbers that come after every sentence are its board."""
    sentences = [
        index
        for index, moves in found.items()
        if moves[0].target.isalpha()
        or not set(DIRECTIONS).isdisjoint(map(meaning, lines[index].words))
    ]
    kept = set(sentences)
    are_apart = len(sentences) > 2 and all(b - a > 1 for a, b in pairwise(sentences))
    return {i: m for i, m in found.items() if len(m) > 3 or i in kept} if are_apart else found


def _last_list(lines: list[Line], found: Found, puzzle: Puzzle, may_infer: bool) -> Reading:
    check_count(count := sum(map(len, found.values())), MAX_MOVES, "moves")
    first = _behind_a_prompt(lines, found) if may_infer else {}
    starts = sorted({min(found), *list_starts(lines, found := first | found)})
    others = (line for index, line in enumerate(lines) if index not in found)
    if not may_infer and (stray := next(filter(_is_stray, others), None)):
        raise unreadable(stray)
    if not may_infer or count > _MOST_IN_PROSE:
        starts = starts[:1]
    starts = sorted({starts[0], *starts[-_LISTS_TRIED:]})

    def read(start: int, end: int = len(lines)) -> Reading:
        return _reading(
            lines, {i: m for i, m in found.items() if start <= i < end}, puzzle, may_infer
        )

    # A list that solves the puzzle is over, so what follows is another. Otherwise it may go on.
    readings, solved = [], None
    for start in reversed(starts):
        try:
            parts = (read(start, end) for end in starts if end > start)
            if solved := next((part for part in parts if _finishes(part, puzzle)), None):
                break
            readings.append(read(start))
        except NotationError:
            if not readings:
                raise
    best = max(readings, key=lambda each: (_finishes(each, puzzle), len(each.played.moves)))
    is_afterthought = solved and 2 * len(best.attempts) <= len(solved.attempts)
    if is_afterthought or sum(_finishes(each, puzzle) for each in readings) > 1:
        raise NotationError(
            f"Line {readings[0].lines[0]}: I can't tell whether the moves from here on are a new "
            "list or go on from those above. Give just the list to be judged."
        )
    return best


def _is_stray(line: Line) -> bool:
    return any(meaning(word) for word in line.words if word.isalnum())


def _behind_a_prompt(lines: list[Line], found: Found) -> Found:
    """A program that is fed from a pipe prints its first move on the line of its prompt."""
    sample = [lines[index] for index in sorted(found)[:20]]
    above, size = min(found) - 1, len(sample[0].words)
    prompt, rest = lines[above].words[:-size], lines[above].words[-size:]
    if above < 0 or not prompt or any(map(str.isdigit, prompt)):
        return {}
    if prompt[-1].isalnum() and size < _UNMISTAKABLE_WORDS:
        return {}
    sample.insert(0, lines[above]._replace(words=rest))
    ways = [read_typed(sample), *read_shapes(sample, len(PEG_LETTERS), len(sample))]
    return next(({above: way[0]} for way in ways if len(way) == len(sample)), {})


def _finishes(reading: Reading, puzzle: Puzzle) -> bool:
    _, position, objection = reading.played
    has_moved_tower = puzzle.tower_pegs and position.tower_peg not in (None, puzzle.start.tower_peg)
    return not objection and bool(position == puzzle.goal or has_moved_tower)


def _reading(lines: list[Line], found: Found, puzzle: Puzzle, may_infer: bool) -> Reading:
    moves = [move for each in found.values() for move in each]
    numbers = [lines[index].number for index, each in found.items() for _ in each]
    pegs = name_pegs(moves, numbers, puzzle, may_infer)
    by_pegs = attempts(moves, pegs)
    played = play(puzzle, by_pegs)
    moved = [int(move.disc) for move in played.moves]
    discs, disc_note = number_discs(moves, moved, puzzle.discs, may_infer)
    asked = [Attempt(*each[:2], disc) for each, disc in zip(by_pegs, discs, strict=True)]
    if played.objection or any(
        said not in (None, disc) for said, disc in zip(discs, moved, strict=True)
    ):
        played = play(puzzle, asked)
    others = sorted(
        {line.number for i, line in enumerate(lines) if i not in found and line.text != FENCE}
    )
    notes = [*_peg_notes(pegs), disc_note, _passed_over(others)]
    return Reading(asked, numbers, list(filter(None, notes)), played)


def _peg_notes(pegs: dict[str, int]) -> list[str]:
    bases = {int(name) - peg for name, peg in pegs.items() if name.isdigit()}
    named = sorted((peg, name[:20]) for name, peg in pegs.items() if not name.isdigit())
    notes = [f"pegs numbered from {base} ({base} is A)" for base in bases]
    notes += [
        f"{name} as {PEG_LETTERS[peg]}" for peg, name in named if name.upper() != PEG_LETTERS[peg]
    ]
    return notes or ["pegs by letter"]


def _passed_over(numbers: list[int]) -> str | None:
    if len(numbers) > 6:
        return (
            f"{counted(len(numbers), 'other line')} passed over, from {numbers[0]} to {numbers[-1]}"
        )
    words = f"line{'s' * (len(numbers) > 1)} {listed(list(map(str, numbers)))}" if numbers else None
    return words and f"other text on {words} passed over"
