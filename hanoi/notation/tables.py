"""Moves in a table under a header: CSV, a spreadsheet's tabs, or Markdown."""

import csv
import re
from dataclasses import dataclass
from typing import Self

from hanoi.notation.grammar import Phrase
from hanoi.notation.tokens import GOAL_NAMES, START_NAMES, tokenize

_COLUMN_NAMES = {
    **dict.fromkeys(["from", *START_NAMES], "source"),
    **dict.fromkeys(["to", *GOAL_NAMES], "target"),
    **dict.fromkeys(["disc", "disk", "ring"], "disc"),
}
_COLUMN_NOISE = re.compile(r"peg|rod|tower|pole|number|moved|size|\(.{0,20}?\)|[^a-z]")
_MAX_ROW = 1000


@dataclass(frozen=True)
class Table:
    delimiter: str
    columns: dict[str, int]

    @classmethod
    def from_header(cls, line: str) -> Self | None:
        for delimiter in ",;\t| ":
            roles = [
                _COLUMN_NAMES.get(_COLUMN_NOISE.sub("", cell)) for cell in _cells(line, delimiter)
            ]
            # Between spaces, "from A to C" has the words of a header and is a move.
            is_move = delimiter == " " and any(kind in "PN" for kind, _ in tokenize(line))
            if roles.count("source") == roles.count("target") == 1 and not is_move:
                return cls(delimiter, {role: index for index, role in enumerate(roles) if role})
        return None

    def parse_row(self, line: str) -> list[Phrase] | None:
        """The row's move, nothing for a blank or ruled row, or None if it can't be read."""
        if not any(character.isalnum() for character in line):
            return []
        cells = _cells(line, self.delimiter)
        if len(cells) <= max(self.columns.values()):
            return None
        values = {role: _value(cells[index]) for role, index in self.columns.items()}
        source, target, disc = values["source"], values["target"], values.get("disc")
        if not source or not target or ("disc" in values and not (disc or "").isdecimal()):
            return None
        return [Phrase(source, target, int(disc) if disc else None)]


def _cells(line: str, delimiter: str) -> list[str]:
    if len(line) > _MAX_ROW:
        return []
    if delimiter == " ":
        return line.split()
    line = line.removeprefix("|") if delimiter == "|" else line
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _value(cell: str) -> str | None:
    whole = re.sub(r"(?<=[0-9])[.,]0+$", "", cell.strip())
    tokens = [token for token in tokenize(whole) if token[0] not in "GD"]
    return tokens[0][1] if len(tokens) == 1 and tokens[0][0] in "PN" else None
