"""The grammar of one line of moves, over the kinds of token in `tokens`.

    move = [step] [label] [disc] route [disc, if last]

A label is a bare number that may be a step's or a disc's; only the whole list can tell which.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hanoi.notation.tokens import Token, tokenize


class Phrase(NamedTuple):
    """One move as it was written, with its pegs still as text."""

    source: str | None  # absent in "disc 1 to C"
    target: str
    disc: int | None = None
    label: int | None = None


# No part repeats, so a match takes constant time and a line takes linear time.
_MOVE = re.compile(
    r"""
    (?: SN[.:]? | N\. | N:?(?=N:?[PFG]) )?                              # step
    (?: (?P<label>N) (?: : | (?=[PDFG]|NTN|NN\.?$) ) )?
    (?: D (?: (?P<disc>N) [.:]? )? )?
    (?: F? G? (?P<a>P) G? T? G? (?P<b>P) (?:G(?![PN]))?                 # A to C
      | F? G? (?P<c>N) T? G? (?P<d>N)                                   # 1 to 3
      | T? G? (?P<f>[PN]) G? [FB] G? (?P<e>[PN]) (?:G(?![PN]))?         # to C from A
      | (?(disc) T G? (?P<g>[PN]) (?:G(?![PN]))? | (?!) )               # disc 1 to C
    )
    (?: D (?P<last_disc>N) (?=\.?$) )? \.?
    """,
    re.VERBOSE,
)
_DIGIT_PAIRS = re.compile(r"[0-9]{2}(?:[ ,;]++[0-9]{2})*+")


def parse_line(line: str) -> list[Phrase] | None:
    """The moves on a line, which may be none, or None if any of it can't be read."""
    if _DIGIT_PAIRS.fullmatch(line):
        return [Phrase(pair[0], pair[1]) for pair in re.findall("[0-9]{2}", line)]
    phrases = []
    for group in _split(list(tokenize(line)), "|"):
        # Commas come between moves in "1 3, 1 2", but inside one in "1, 3".
        pieces = list(_split(group, ","))
        found = _parse_all(pieces)
        if found is None:
            found = _parse_all([[token for piece in pieces for token in piece]])
        if found is None:
            return None
        phrases += found
    if line.lstrip().startswith(("[[", "[(", "moves")):
        return [_label_as_disc(phrase) for phrase in phrases]
    return phrases


def _label_as_disc(phrase: Phrase) -> Phrase:
    """In a list of tuples, a third number is always the disc."""
    return phrase._replace(disc=phrase.label, label=None) if phrase.label is not None else phrase


def _split(tokens: list[Token], kind: str) -> Iterator[list[Token]]:
    start = 0
    for index, token in enumerate(tokens):
        if token[0] == kind:
            yield tokens[start:index]
            start = index + 1
    yield tokens[start:]


def _parse_all(pieces: list[list[Token]]) -> list[Phrase] | None:
    phrases = []
    for tokens in pieces:
        kinds = "".join([kind for kind, _ in tokens])
        if len(kinds) > 3 and len(kinds) % 2 and not kinds.strip("N"):
            return None  # pairs and triples can't be told apart
        place = 0
        while place < len(kinds):
            if not (match := _MOVE.match(kinds, place)):
                return None
            phrases.append(_phrase(match, tokens))
            place = match.end()
    return phrases


def _phrase(match: re.Match[str], tokens: list[Token]) -> Phrase:
    def text(*groups: str) -> str | None:
        return next((tokens[match.start(group)][1] for group in groups if match[group]), None)

    disc, label = text("disc", "last_disc"), text("label")
    return Phrase(
        source=text("a", "c", "e"),
        target=text("b", "d", "f", "g") or "",
        disc=int(disc) if disc else None,
        label=int(label) if label and not disc else None,
    )
