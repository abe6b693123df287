"""The few words that are known, and a move as it was written."""

import re
from functools import lru_cache
from typing import NamedTuple

SIDES = {
    **dict.fromkeys(["left", "first"], 0),
    **dict.fromkeys(["middle", "mid", "centre", "center", "second"], 1),
    **dict.fromkeys(["right", "third"], 2),
}
STARTS = ("source", "src", "start", "origin")
GOALS = ("destination", "dest", "dst", "target", "goal", "end")
SPARES = ("auxiliary", "auxilary", "aux", "spare", "helper", "temp", "via")
DIRECTIONS = ("from", "to", "back")

_FILLERS = """move moves moved moving moveto take put place transfer shift the top topmost it its
    then and next finally now of on no number smallest largest text"""
_MEANINGS = {
    **dict.fromkeys(_FILLERS.split(), ""),
    **dict.fromkeys(["disc", "disk", "ring", "plate"], "disc"),
    **dict.fromkeys(
        ["peg", "rod", "tower", "pole", "stack", "pillar", "post", "needle", "column"], "peg"
    ),
    **dict.fromkeys(["to", "onto", "into", "rightarrow"], "to"),
    **{word: word for word in ("from", "step")},
    **{name: name.upper() for name in (*SIDES, *STARTS, *GOALS, *SPARES)},
}
_SIGNS = {
    "?": re.compile(r"<[-=]*>|[↔⇔⟷]|^-[0-9]"),
    "back": re.compile(r"<[-=–—]|[←⇐⟵⬅◀◄]"),
    "to": re.compile(r"[>→⇒⇨⟶⟹➔➜➝➞➡⮕↦⇾▶►»]"),
    "|": re.compile(r"[\]})](?:\.?[,;]|[\[{(])"),
    ",": re.compile(r"[,;|、/\t]"),
    ".": re.compile(r"^\**[.)\]]"),
    ":": re.compile(r"^\**:"),
}


class Written(NamedTuple):
    source: str | None
    target: str
    disc: int | None = None  # when the text says that it is one
    numbers: tuple[int, ...] = ()  # any of which may be a step, a disc or something else


Found = dict[int, list[Written]]  # by the index of the line that holds them


@lru_cache(maxsize=4096)
def meaning(word: str) -> str:
    """A keyword, a number, peg names in capitals, a mark, nothing, or ? if it is unknown."""
    if word.isdigit() or word in _MEANINGS:
        return _MEANINGS.get(word, word)
    if not word.isalpha():
        return next((sign for sign, pattern in _SIGNS.items() if pattern.search(word)), "")
    if glued := re.fullmatch("(?:peg|rod|tower|pole)([a-z])", word):
        return glued[1].upper()
    return " ".join(word.upper()) if re.fullmatch("[a-z]|(?:[a-h]{2})++", word) else "?"


def direction(word: str) -> str | None:
    """Whether a word, as a label or a heading, marks a source or a target."""
    if word in STARTS or word in GOALS:
        return "from" if word in STARTS else "to"
    return meaning(word) if meaning(word) in DIRECTIONS else None
