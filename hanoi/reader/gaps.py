"""Whatever isn't a move: what may be passed over, and what separates two lists."""

from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise

from hanoi.notation import messages
from hanoi.notation.moves import moves_in
from hanoi.notation.text import FENCE, MAX_KINDS, Line, check_count, unreadable
from hanoi.notation.words import DIRECTIONS, Found, has_direction, meaning
from hanoi.reader.shapes import kind

_PEG, _NUMBER = "PEG", "0"
_LONGEST_COMPARED = 48
_NEAR = 0.6
_PLURALS = {"discs", "disks", "rings", "moves", "steps"}  # "Move 2 discs from A to B" is a heading

_Outline = tuple[str, ...]  # a line's words and arrows, with its pegs and numbers blanked


def list_starts(lines: list[Line], found: Found) -> list[int]:
    """The lines at which a list of moves may begin. Refuses any line that is nearly a move."""
    rows = sorted(found)
    names = {name for moves in found.values() for move in moves for name in move[:2]}
    has_boards = len(rows) > 2 and all(after - before > 1 for before, after in pairwise(rows))

    @cache
    def outline(index: int) -> _Outline:
        return tuple(
            _NUMBER if part.isdigit() else _PEG if part in names else part
            for word in lines[index].words[:_LONGEST_COMPARED]
            if word.isalnum() or meaning(word) in DIRECTIONS
            for part in (word if word.isalpha() and names.issuperset(word) else [word])  # “ac”
        )

    def is_board(index: int, row: int) -> bool:
        return has_boards and _could_be_a_board(outline(index), outline(row))

    for index, row in ((rows[0] - 1, rows[0]), (rows[-1] + 1, rows[-1])):
        is_slip = 0 <= index < len(lines) and _is_one_slip_from(outline(index), outline(row))
        if is_slip and not is_board(index, row):
            raise unreadable(lines[index])
    seen = Counter(outline(index) for index in range(rows[0], rows[-1]) if index not in found)
    check_count(len(seen), MAX_KINDS, messages.too_many_kinds_of_line)
    starts = {rows[0]}
    likeness = cache(lambda line, move: SequenceMatcher(None, line, move, autojunk=False).ratio())
    for before, after in pairwise(rows):
        for index in range(before + 1, after):
            line, words = lines[index], outline(index)
            is_sentence = _is_prose(line) and len(words) > 2 and _NUMBER not in words
            if line.text == FENCE:
                starts.add(after)
            elif not words or (is_board(index, before) and not is_sentence):
                pass
            elif (_sends_a_disc(words) and not _is_heading(line)) or (
                likeness(words, outline(before)) >= _NEAR and not _PLURALS.intersection(words)
            ):
                raise unreadable(line)
            elif _is_prose(line) and seen[words] < 3:
                starts.add(after)
            elif seen[words] < 2:  # what a program prints between moves, it prints again
                raise unreadable(line)
    return sorted(starts)


def unread_move(lines: list[Line], found: Found, *, is_cut: bool) -> Line | None:
    """The first line with words that weren't read, but could be a move."""
    names = {name for moves in found.values() for move in moves for name in move[:2] if name}
    first, last, letters = min(found), max(found), {*filter(str.isalpha, names), *"abc"}
    # With no “to” or arrow, what was read may be the boards, and the lines between them the moves.
    is_uneven = len({after - before for before, after in pairwise(sorted(found))}) > 1
    may_be_boards = not has_direction(lines[first].words) and (is_uneven or not names & letters)
    top, *rest = ([*map(kind, lines[row].words)] for row in sorted(found)[:4])
    is_lone = sum(map(len, found.values())) <= 2 < len(lines) - len(found)
    if is_lone or (len(rest) == 3 and top != rest[0] == rest[1] == rest[2]):
        return lines[first]  # an example or a heading, more likely than a move
    for index, line in enumerate(lines):
        words = line.aside if index in found else line.words + line.aside
        pegs, numbers = [word for word in words if word in letters], [*filter(str.isdigit, words)]
        is_heading = {"hanoi", *_PLURALS}.intersection(words) and len(pegs + numbers) < 5
        is_like_one = len(set(pegs)) == 2 or (has_direction(words[1:]) and len(pegs + numbers) > 1)
        is_skipped_row = may_be_boards and numbers and first < index < last and index not in found
        is_a_list = len(pegs) > len(letters) or (len(numbers + pegs) > 7 and moves_in(words))
        mixes_names = len({move.target.isdigit() for move in found.get(index, ())}) > 1
        if (is_like_one and not is_heading) or is_skipped_row or is_a_list or mixes_names:
            return line
        if is_cut and index not in found and (has_direction(words) or pegs):
            return line  # the cut may have gone through a sentence or a list
    return None


def _sends_a_disc(line: _Outline) -> bool:
    return "from" in line and ("disc", _NUMBER) in pairwise(map(meaning, line))


def _is_heading(line: Line) -> bool:
    return line.text.rstrip("*_ ")[-1:] in ":=" or line.text.startswith(("#", "**", "==", "--"))


def _is_prose(line: Line) -> bool:
    is_marked = _is_heading(line) or line.text.rstrip("*_ ")[-1:] in ".!?。"
    has_a_word = any(word.isalpha() and len(word) > 2 for word in line.words[:9])
    return has_a_word and (is_marked or sum(map(str.isalnum, line.words)) > 3)


def _is_one_slip_from(line: _Outline, move: _Outline) -> bool:
    """Whether a line is a mistyped move: a word wrong or missing, cut short, or running on."""
    if _sends_a_disc(line) or (len(move) > 4 and " ".join(move) in " ".join(line)):
        return True
    if line in ((), (_NUMBER,)) or _PLURALS.intersection(line):
        return False
    changes = SequenceMatcher(None, line, move, autojunk=False).get_opcodes()
    slips = sum(max(b - a, d - c) for change, a, b, c, d in changes if change != "equal")
    begin_alike = len(line) > 1 and line[: len(move)] == move[: len(line)]
    return slips <= 1 or begin_alike


def _could_be_a_board(line: _Outline, move: _Outline) -> bool:
    words = set(line) - {_PEG, _NUMBER}
    is_a_pair = line in (move, (_PEG, _PEG)) or (line == (_NUMBER, _NUMBER) and _PEG not in move)
    return not has_direction(line) and not is_a_pair and len(words.intersection(move)) < 2
