"""The lines that aren't moves: which may be passed over, and which part one list from the next."""

from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise

from hanoi.notation.text import FENCE, MAX_KINDS, Line, check_count, unreadable
from hanoi.notation.words import DIRECTIONS, Found, meaning

_PEG, _NUMBER = "<peg>", "<number>"
_LONGEST_COMPARED = 48
_NEAR = 0.6
_PLURALS = {"discs", "disks", "rings", "moves", "steps"}  # "Move 2 discs from A to B" is a heading

_Outline = tuple[str, ...]  # a line's words and arrows, with its pegs and numbers blanked


def list_starts(lines: list[Line], found: Found) -> list[int]:
    """The lines at which a list of moves may begin. Refuses any line that is nearly a move."""
    rows = sorted(found)
    names = {name for moves in found.values() for move in moves for name in move[:2]}
    has_boards = len(rows) > 2 and all(after - before > 1 for before, after in pairwise(rows))

    def parts(word: str) -> list[str]:
        """A move typed with no space, such as “ac”, is two pegs."""
        return list(word) if word.isalpha() and names.issuperset(word) else [word]

    @cache
    def outline(index: int) -> _Outline:
        return tuple(
            _NUMBER if part.isdigit() else _PEG if part in names else part
            for word in lines[index].words[:_LONGEST_COMPARED]
            if word.isalnum() or meaning(word) in DIRECTIONS
            for part in parts(word)
        )

    def is_board(index: int, row: int) -> bool:
        return has_boards and _could_be_a_board(outline(index), outline(row))

    for index, row in ((rows[0] - 1, rows[0]), (rows[-1] + 1, rows[-1])):
        is_slip = 0 <= index < len(lines) and _is_one_slip_from(outline(index), outline(row))
        if is_slip and not is_board(index, row):
            raise unreadable(lines[index])
    seen = Counter(outline(index) for index in range(rows[0], rows[-1]) if index not in found)
    check_count(len(seen), MAX_KINDS, "kinds of line between the moves")
    starts, is_near = {rows[0]}, cache(_is_near)
    for before, after in pairwise(rows):
        for index in range(before + 1, after):
            line, words = lines[index], outline(index)
            if line.text == FENCE:
                starts.add(after)
            elif not words or is_board(index, before):
                pass
            elif is_near(words, outline(before)) and not _PLURALS.intersection(words):
                raise unreadable(line)
            elif _is_prose(line) and seen[words] < 3:
                starts.add(after)
            elif seen[words] < 2:  # what a program prints between moves, it prints again
                raise unreadable(line)
    return sorted(starts)


def _is_prose(line: Line) -> bool:
    text = line.text.rstrip("*_ ")
    is_marked = text.endswith(tuple(":=.!?。")) or line.text.startswith(("#", "**", "==", "--"))
    return any(word.isalpha() and len(word) > 2 for word in line.words[:9]) and (
        is_marked or sum(map(str.isalnum, line.words)) > 3
    )


def _is_near(line: _Outline, move: _Outline) -> bool:
    return SequenceMatcher(None, line, move, autojunk=False).ratio() >= _NEAR


def _is_one_slip_from(line: _Outline, move: _Outline) -> bool:
    """One word is wrong or missing, or it stops short or runs on. A lone number is a count."""
    if line in ((), (_NUMBER,)) or _PLURALS.intersection(line):
        return False
    changes = SequenceMatcher(None, line, move, autojunk=False).get_opcodes()
    slips = sum(max(b - a, d - c) for change, a, b, c, d in changes if change != "equal")
    sends_a_disc = {"disc", "from", "to"} <= set(map(meaning, line)) and _NUMBER in line
    begin_alike = len(line) > 1 and line[: len(move)] == move[: len(line)]
    return slips <= 1 or sends_a_disc or begin_alike


def _could_be_a_board(line: _Outline, move: _Outline) -> bool:
    words = set(line) - {_PEG, _NUMBER}
    is_a_pair = line in (move, (_PEG, _PEG)) or (line == (_NUMBER, _NUMBER) and _PEG not in move)
    has_direction = not set(DIRECTIONS).isdisjoint(map(meaning, words))
    return not has_direction and not is_a_pair and len(words.intersection(move)) < 2
