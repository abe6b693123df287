"""Moves under a header that names their columns: CSV, a spreadsheet's tabs, or Markdown."""

import csv
import re

from hanoi.notation.moves import moves_in
from hanoi.notation.text import Line, unreadable
from hanoi.notation.words import GOALS, STARTS, Found, Written, direction, meaning

_LINES_ABOVE_A_HEADER = 50
_LONGEST_ROW = 1000


def read_table(lines: list[Line], discs: int) -> Found:
    for top, line in enumerate(lines[:_LINES_ABOVE_A_HEADER]):
        for delimiter in ",;\t| ":
            roles = list(map(_role, cells := _cells(line, delimiter)))
            if roles.count("from") == roles.count("to") == 1:
                first, last = sorted(map(roles.index, ("from", "to")))
                if not _is_a_move(lines[top:], cells[first : last + 1], delimiter, discs):
                    return _rows(lines, top, delimiter, roles)
    return {}


def _is_a_move(lines: list[Line], headings: list[str], delimiter: str, discs: int) -> bool:
    """Whether the first line only looks like a header, as “src, dst” does if those are the pegs."""
    if re.search(r"\b\w\b", " ".join(headings)):
        return True
    pegs = {name for move in moves_in(lines[0].words) for name in move[:2]}
    is_a_sentence = delimiter == " " and (pegs or all("from" in line.words for line in lines[:2]))
    if is_a_sentence or not pegs <= {*STARTS, *GOALS}:
        return True
    alike = [n for n in lines[1:] if moves_in(n.words) and not pegs.isdisjoint(n.words)]
    return bool(alike) and len(alike) != 2**discs - 1  # a whole solution needs no more moves


def _rows(lines: list[Line], top: int, delimiter: str, roles: list[str | None]) -> Found:
    found = {}
    for index, line in enumerate(lines[top + 1 :], top + 1):
        cells = _cells(line, delimiter)
        values = {role: _value(cell) for role, cell in zip(roles, cells, strict=False) if role}
        source, target, disc = values.get("from"), values.get("to"), values.get("disc", "")
        if source and target and (disc.isdigit() or "disc" not in roles):
            found[index] = [Written(source, target, int(disc) if disc else None)]
        elif delimiter != " " and len(cells) == len(roles) and any(map(str.isalnum, line.words)):
            raise unreadable(line)
    return found


def _cells(line: Line, delimiter: str) -> list[str]:
    text = line.text.lower().strip(" ") if len(line.text) <= _LONGEST_ROW else ""
    if delimiter == " ":
        return text.split()
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])


def _role(heading: str) -> str | None:
    words = re.findall("from|to(?=peg|rod|tower|pole)|dis[ck](?!s)|[a-z]+", heading)
    disc = "disc" if "disc" in map(meaning, words) else None
    return next(filter(None, map(direction, words)), disc) if len(words) <= 3 else None


def _value(cell: str) -> str:
    """A cell's peg or disc, without a word such as “peg” or the decimals a spreadsheet adds."""
    words = re.findall(r"#?[^\W\d_]+|-?[0-9]{1,20}", re.sub(r"[.,]0+ ?$", "", cell))
    word = " ".join(word for word in words if meaning(word) not in ("peg", "disc"))
    return word if word.isalnum() and cell.count("[") == cell.count("]") else ""  # not from a list
