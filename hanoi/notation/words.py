"""The words and signs that mean something in a move, and a move as it was written."""

import re
from functools import lru_cache
from typing import NamedTuple

_SIDE_NAMES = ("left first", "middle mid centre center second", "right third")
SIDES = {name: peg for peg, names in enumerate(_SIDE_NAMES) for name in names.split()}
_PEG_NOUNS = ("peg", "rod", "tower", "pole", "stack", "pillar", "post", "needle", "column")
STARTS = ("source", "src", "start", "origin", *(f"from{noun}" for noun in _PEG_NOUNS[:4]))
GOALS = ("destination", "dest", "dst", "target", "goal", "end", *(f"to{n}" for n in _PEG_NOUNS[:4]))
SPARES = ("auxiliary", "auxilary", "aux", "spare", "helper", "temp", "tmp", "via")
EMOJI = ("\U00020000", "\U0002a000")  # the range of letters that stand in for them
DIRECTIONS = ("from", "to", "back")

_FILLERS = """move moves moved moving moveto take put place transfer shift the top topmost it its
    then and next finally now of on no number smallest largest text"""
_MEANINGS = {
    **dict.fromkeys(_FILLERS.split(), ""),
    **dict.fromkeys(["disc", "disk", "ring", "plate"], "disc"),
    **dict.fromkeys(_PEG_NOUNS, "peg"),
    **dict.fromkeys(["to", "onto", "into", "rightarrow"], "to"),
    **{word: word for word in ("from", "step")},
    **{name: name.upper() for name in (*SIDES, *STARTS, *GOALS, *SPARES)},
}
_SIGNS = {
    "?": re.compile(r"<[-=]*>|[↔⇔⟷]|^-[0-9]"),
    "back": re.compile(r"<[-=–—]|[←⇐⟵⬅◀◄]"),
    "to": re.compile(r"[>→⇒⇨⟶⟹➔➜➝➞➡⮕↦⇾▶►»]"),
    "|": re.compile(r"[\]})](?:\.?[,;|、/]|[\[{(])"),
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
    """A word as the grammar sees it: a keyword, number, sign or PEG; "" to skip; ? if unknown."""
    if word.isdigit() or word in _MEANINGS:
        return _MEANINGS.get(word, word)
    if not word.isalpha():
        return next((sign for sign, pattern in _SIGNS.items() if pattern.search(word)), "")
    if EMOJI[0] <= word <= EMOJI[1]:
        return ""
    if glued := re.fullmatch("(?:peg|rod|tower|pole)([a-z])", word):
        return glued[1].upper()
    return " ".join(word.upper()) if re.fullmatch("[a-z]|(?!each$)(?:[a-h]{2})++", word) else "?"


def direction(word: str) -> str | None:
    """Which of `DIRECTIONS` a word gives as a label or a column's heading, if any."""
    if word in STARTS or word in GOALS:
        return "from" if word in STARTS else "to"
    return meaning(word) if meaning(word) in DIRECTIONS else None


def has_direction(words: tuple[str, ...]) -> bool:
    return any(meaning(word) in DIRECTIONS for word in words)
