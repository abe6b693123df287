"""Finds the moves in a text: every reader has a go, and the one that explains the most wins."""

import re
from itertools import chain, pairwise
from typing import NamedTuple

from hanoi.notation.moves import moves_in, read_typed
from hanoi.notation.text import Line, words_of
from hanoi.notation.words import DIRECTIONS, Found, meaning
from hanoi.puzzle import Puzzle
from hanoi.reader.joined import unjoined
from hanoi.reader.repeats import Digest
from hanoi.reader.shapes import read_shapes
from hanoi.reader.tables import read_table

LONGEST_PROSE = 3000  # lines or moves. Anything longer is taken to be one program's one list

_MOST_JOINED_LINES, _MOST_JOINED_WORDS = 5, 60_000
_WORTH_OF_WORDS = 20  # against a move of bare numbers, which may only be a row of a board
_UNMISTAKABLE_WORDS = 6  # a heading may well end in a shorter move: “…from A to C”
_ASIDE = re.compile(r"(?<=[^\W_]|[.*])\s{1,40}(?:\W{1,3}\s)?[(\[|].*")  # or a board


class Finding(NamedTuple):
    text: Digest
    lines: list[Line]  # as they were cut up to find it
    moves: Found
    without_asides: bool = False


def find_moves(text: Digest, puzzle: Puzzle, may_infer: bool) -> list[Finding]:
    """Those that explain the most, with the most conventional first."""
    if table := read_table(lines := text.lines):
        return [Finding(text, lines, table)]
    layouts = [Finding(text, lines, {})]
    if len(lines) <= _MOST_JOINED_LINES and sum(len(n.words) for n in lines) <= _MOST_JOINED_WORDS:
        cut = ([line] if len(moves_in(line.words)) == 1 else unjoined(line) for line in lines)
        layouts.append(Finding(text, list(chain.from_iterable(cut)), {}))
    if may_infer and len(lines) <= LONGEST_PROSE:
        layouts.append(Finding(text, list(map(_without_aside, lines)), {}, without_asides=True))
    fewest = 1 if may_infer and puzzle.discs == 1 else 2
    findings = [
        layout._replace(moves=moves)
        for layout in layouts
        for moves in _by_each_reader(layout.lines, puzzle.rules.pegs, fewest)
        if moves
    ]
    merits = [_merit(each.lines, each.moves) for each in findings]
    return [each for each, merit in zip(findings, merits, strict=True) if merit == max(merits)]


def move_behind_a_prompt(finding: Finding, pegs: int) -> Found:
    """A program that is fed from a pipe prints its first move on the line of its prompt."""
    sample = [finding.lines[index] for index in sorted(finding.moves)[:20]]
    above, size = min(finding.moves) - 1, len(sample[0].words)
    words = finding.lines[above].words if above >= 0 else ()
    prompt = words[:-size]
    if not prompt or any(map(str.isdigit, prompt)):
        return {}
    if prompt[-1].isalnum() and size < _UNMISTAKABLE_WORDS:
        return {}
    sample.insert(0, finding.lines[above]._replace(words=words[-size:]))
    readings = (each for each in _by_each_reader(sample, pegs, 2) if len(each) == len(sample))
    return next(({above: each[0]} for each in readings), {})


def _by_each_reader(lines: list[Line], pegs: int, fewest: int) -> list[Found]:
    typed = _without_boards(lines, read_typed(lines))
    is_settled = len(typed) == len(lines) > LONGEST_PROSE and not _merit(lines, typed)[1]
    return [typed] if is_settled else [typed, *read_shapes(lines, pegs, fewest)]


def _without_aside(line: Line) -> Line:
    aside = _ASIDE.search(line.text[:300])
    if not aside or any(move.target.isalpha() for move in moves_in(words_of(aside[0]))):
        return line
    return line._replace(words=words_of(line.text[: aside.start()]))


def _has_direction(line: Line) -> bool:
    return not set(DIRECTIONS).isdisjoint(map(meaning, line.words))


def _merit(lines: list[Line], found: Found) -> tuple[int, int]:
    """How much it explains, and then how few of its bare numbers make a move that goes nowhere."""
    bare = [
        move
        for index, moves in found.items()
        if not (any(map(str.isalpha, lines[index].words)) or _has_direction(lines[index]))
        for move in moves
    ]
    worded = sum(map(len, found.values())) - len(bare)
    return _WORTH_OF_WORDS * worded + len(bare), -sum(move.source == move.target for move in bare)


def _without_boards(lines: list[Line], found: Found) -> Found:
    """Short rows of numbers that come between every two sentences are boards."""
    clear = {i for i in found if found[i][0].target.isalpha() or _has_direction(lines[i])}
    if len(clear) < 3 or any(after - before == 1 for before, after in pairwise(sorted(clear))):
        return found
    return {index: moves for index, moves in found.items() if index in clear or len(moves) > 3}
