"""Moves under a header that names their columns: CSV, a spreadsheet's tabs, or Markdown."""

import csv
import re

from hanoi.notation.moves import moves_in
from hanoi.notation.text import Line, unreadable
from hanoi.notation.words import GOALS, SPARES, STARTS, Found, Written, direction, meaning

_LINES_ABOVE_A_HEADER = 50
_LONGEST_ROW = 1000
_BARE_PAIR = 3  # words: two names and what parts them


def read_table(lines: list[Line]) -> Found:
    for top, line in enumerate(lines[:_LINES_ABOVE_A_HEADER]):
        for delimiter in ",;\t| ":
            roles = list(map(_role, _cells(line, delimiter)))
            names_both = roles.count("from") == roles.count("to") == 1
            if names_both and not _is_a_move(lines, top, delimiter):
                return _rows(lines, top, delimiter, roles)
    return {}


def _is_a_move(lines: list[Line], index: int, delimiter: str) -> bool:
    """“src, dst” is a header, unless it is one of many like it, between pegs with such names."""
    words = lines[index].words
    if any(word.isalnum() and len(word) == 1 for word in words):
        return True
    if not moves_in(words):
        return False
    follows_one = any(_names_roles(line) for line in lines[:index])
    is_like_next = any(
        _names_roles(line) and len(line.words) == len(words) > _BARE_PAIR
        for line in lines[index + 1 : index + 2]
    )
    return delimiter == " " or follows_one or is_like_next


def _names_roles(line: Line) -> bool:
    return any(move.target in (*STARTS, *GOALS, *SPARES) for move in moves_in(line.words))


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
    """Its one word, less any “peg” before it and any decimals that a spreadsheet has added."""
    words = re.findall(r"#?[^\W\d_]+|-?[0-9]{1,20}", re.sub(r"[.,]0+ ?$", "", cell))
    words = [word for word in words if meaning(word) not in ("peg", "disc")]
    return words[0] if len(words) == 1 and words[0].isalnum() else ""
