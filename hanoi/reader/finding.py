"""Finds the moves in a text, by trying every reader on every way of cutting it into lines."""

import re
from itertools import chain, pairwise
from typing import NamedTuple

from hanoi.notation.moves import moves_in, read_typed
from hanoi.notation.text import Line, words_of
from hanoi.notation.words import DIRECTIONS, STARTS, Found, Written, has_direction, meaning
from hanoi.reader.joined import unjoined
from hanoi.reader.pegs import Frame
from hanoi.reader.repeats import Digest
from hanoi.reader.shapes import kind, read_shapes
from hanoi.reader.tables import read_table

LONGEST_PROSE = 3000  # lines or moves. Anything longer is read as a single list

_MOST_JOINED_LINES, _MOST_JOINED_WORDS = 5, 60_000
_WORTH_OF_WORDS = 20  # against a move of bare numbers, which may only be a row of a board
_UNMISTAKABLE_WORDS = 6  # a heading may well end in a shorter move: “…from A to C”
# What follows a move in brackets, or a board beside it: “[3, 2] [] [1]”, “A: [3, 2] …”, “32//1”.
_ASIDE = re.compile(r"(?<=[\w.*)$`]),?\s+(?:\W{1,3}\s)?(?:[(\[|]|(?:\w+ ?[:=] ?)+\[|[\d-]*/).*")


class Finding(NamedTuple):
    text: Digest
    lines: list[Line]  # as they were cut up to find it
    moves: Found
    without_asides: bool = False
    is_cut: bool = False  # into sentences, at a guess
    follows_a_prompt: bool = False  # on its first move's line

    @property
    def every_move(self) -> list[Written]:
        return list(chain.from_iterable(self.moves.values()))

    @property
    def may_be_misread(self) -> bool:
        """Whether it takes unlike things for moves, where a number could as well be a board's."""
        openings, has_arrows = set(), any(has_direction(line.words) for line in self.text.lines)
        for index, moves in self.moves.items():
            kinds = [kind(word) for word in self.lines[index].words if meaning(word)]
            arrows, is_bare = sum(map(kinds.count, DIRECTIONS)), moves[0].target.isdigit()
            is_mixed = is_bare and (
                0 < arrows < len(moves) or {"|", "/"} & {*self.lines[index].text}
            )
            if len(moves) > 1 and (self.is_cut or is_mixed):
                return True
            is_crowded = kinds.count("number") > 7 * len(moves)
            if is_crowded or (is_bare and self.is_cut and has_arrows and not arrows):
                return True
            if is_bare or moves[0].numbers:
                openings.add(tuple(kinds[kinds.index("number") :][:2]))
        return len(openings) > 1

    def is_tied_with(self, rival: "Finding") -> bool:
        """Whether other columns make as good pegs. The same two in reverse are no rival."""
        ours, theirs = ([{*move[:2]} for move in each.every_move] for each in (self, rival))
        is_open = ours != theirs and not has_direction(self.lines[min(self.moves)].words)
        return is_open and _merit(self.lines, self.moves) == _merit(rival.lines, rival.moves)


def find_moves(text: Digest, frame: Frame) -> list[Finding]:
    """Every way to read the text, with the one that explains the most first."""
    if table := read_table(lines := text.lines, frame.discs):
        return [Finding(text, lines, table)]
    layouts = [Finding(text, lines, {})]
    if len(lines) <= _MOST_JOINED_LINES and sum(len(n.words) for n in lines) <= _MOST_JOINED_WORDS:
        cut = ([line] if len(moves_in(line.words)) == 1 else unjoined(line) for line in lines)
        layouts.append(Finding(text, list(chain.from_iterable(cut)), {}, is_cut=True))
    if frame.may_infer and len(lines) <= LONGEST_PROSE:
        layouts.append(Finding(text, list(map(_without_aside, lines)), {}, without_asides=True))
    fewest = 1 if frame.may_infer and frame.discs == 1 else 2
    findings = [
        layout._replace(moves=moves)
        for layout in layouts
        for moves in _by_each_reader(layout.lines, frame.pegs, fewest)
        if moves
    ]
    return sorted(findings, key=lambda each: _merit(each.lines, each.moves), reverse=True)


def move_behind_a_prompt(finding: Finding, pegs: int) -> Found:
    """The first move, if a program that was fed from a pipe printed it on its prompt's line."""
    sample = [finding.lines[index] for index in sorted(finding.moves)[:20]]
    above, size = min(finding.moves) - 1, len(sample[0].words)
    words = finding.lines[above].words if above >= 0 else ()
    prompt = words[:-size]
    is_set_off = prompt and (size >= _UNMISTAKABLE_WORDS or not prompt[-1].isalnum())
    if not is_set_off or any(map(str.isdigit, prompt)):
        return {}
    sample.insert(0, finding.lines[above]._replace(words=words[-size:]))
    readings = (each for each in _by_each_reader(sample, pegs, 2) if len(each) == len(sample))
    return next(({above: each[0]} for each in readings), {})


def _by_each_reader(lines: list[Line], pegs: int, fewest: int) -> list[Found]:
    typed = _without_boards(lines, read_typed(lines))
    is_settled = len(typed) > max(LONGEST_PROSE, 0.9 * len(lines)) and not _merit(lines, typed)[1]
    return [typed] if is_settled else [typed, *read_shapes(lines, pegs, fewest)]


def _without_aside(line: Line) -> Line:
    aside = found[0] if (found := _ASIDE.search(line.text[:300])) else ""
    if not aside or any(m.target.isalpha() or "[[" in aside for m in moves_in(words_of(aside))):
        return line
    words = words_of(line.text[:300].removesuffix(aside))
    return line._replace(words=words, aside=line.words[len(words) :])


def _merit(lines: list[Line], found: Found) -> tuple[int, int]:
    """Sort key for readings: most moves explained first, then fewest from a peg to itself."""
    bare = [
        move
        for index, moves in found.items()
        if sum(map(str.isalpha, lines[index].words)) <= 1  # a board may have a label
        if moves[0].target.isdigit() and not has_direction(lines[index].words)
        for move in moves
    ]
    pairs = ({*move[:2]} for moves in found.values() for move in moves)
    labels = sum(len(pair) == 2 and pair <= {*STARTS} for pair in pairs)  # “source: src” is no move
    worded = sum(map(len, found.values())) - len(bare) - 2 * labels
    return _WORTH_OF_WORDS * worded + len(bare), -sum(move.source == move.target for move in bare)


def _without_boards(lines: list[Line], found: Found) -> Found:
    """Leaves out short rows of numbers that are boards: after every sentence, or like 2//1."""
    clear = [i for i in found if found[i][0].target.isalpha() or has_direction(lines[i].words)]
    gaps = [after - before for before, after in pairwise(clear)]
    boards = set(range(clear[-1] + max(gaps))) if len(clear) > 2 and min(gaps) > 1 else set()
    boards = boards.union(i for i in found if clear and "/" in lines[i].text).difference(clear)
    return {index: moves for index, moves in found.items() if index not in boards or len(moves) > 3}
