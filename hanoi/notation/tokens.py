"""Splits a line of moves into tokens, each of a kind that the grammar knows by one letter.

P a peg's letter or name   N a number      D "disc"          G "peg", "rod"…    S "step"
F "from"                   T "to" or →     B ← (backwards)   . or : after a number
, a comma or the like      | the gap between two bracketed groups               ? unknown
"""

import re
from collections.abc import Iterator

Token = tuple[str, str]  # its kind and its text

SIDE_NAMES = {
    **dict.fromkeys(["left", "l", "first"], 0),
    **dict.fromkeys(["middle", "mid", "centre", "center", "m", "second"], 1),
    **dict.fromkeys(["right", "r", "third"], 2),
}
START_NAMES = frozenset(["source", "src", "start", "origin"])
GOAL_NAMES = frozenset(["destination", "dest", "dst", "target", "goal", "end"])
SPARE_NAMES = frozenset(["auxiliary", "auxilary", "aux", "spare", "helper", "temp", "via"])

_DISC_WORDS = "disc disk ring plate"
_PEG_WORDS = "peg rod tower pole stack pillar post needle column"
_FILLERS = """move moves moved moving moveto take put place transfer shift the top topmost it its
    then and next finally now of on no number smallest largest text"""
_KIND_OF_WORD = {
    **dict.fromkeys(_FILLERS.split(), ""),
    **dict.fromkeys(_DISC_WORDS.split(), "D"),
    **dict.fromkeys(_PEG_WORDS.split(), "G"),
    **dict.fromkeys([*SIDE_NAMES, *START_NAMES, *GOAL_NAMES, *SPARE_NAMES], "P"),
    **dict.fromkeys(["to", "onto", "into", "rightarrow"], "T"),
    "from": "F",
    "step": "S",
}

_ROLES = "|".join(sorted(START_NAMES | GOAL_NAMES | SPARE_NAMES))
_TOKEN = re.compile(
    rf"""[ ]*+(?:
      (?P<label>   [(\[] (?P<label_number>[0-9]{{1,20}}) [)\]] (?![ ]*+(?:to\b|[-=>→,]|$)))
    | (?P<skip>    [a-z_]{{1,30}}+ ["']? [ ]*+ [=:] [ ]*+ (?=\[) | a(?=[ ]dis[ck]\b(?![ ]*+[0-9])))
    | (?P<F>       (?:{"|".join(sorted(START_NAMES))}) (?:_?peg)? ["']? [ ]*+ [=:] (?![=>]))
    | (?P<T>       (?:{"|".join(sorted(GOAL_NAMES))}) (?:_?peg)? ["']? [ ]*+ [=:] (?![=>])
                   | >++ | [→⇒⇨⟶⟹➔➜➝➞➡⮕↦⇾▶►»])
    | (?P<role>    (?:{_ROLES}) (?=[ ] (?:(?:peg|rod|tower|pole)[ ])? [a-h0-9]\b))
    | (?P<word>    [^\W\d_]++)
    | (?P<N>       [0-9]{{1,20}} (?![0-9])) (?:[abns](?=:))? (?P<mark> [*_]*+ (?: [.)] | [ ]?: ))?
    | (?P<B>       (?: <[-=–—]++ | [←⇐⟵⬅] ) (?!>))
    | (?P<gap>     (?: [\]}})] | (?<=[0-9]\)) ) [ ]*+ [,;]? [ ]*+ [\[{{(]
                   (?![ ]*+dis[ck][ ]?[0-9]++\)))
    | (?P<comma>   [,;|\t、/])
    | (?P<minus>   (?<=[,\[(]) [ ]? -[0-9]++ | (?<=,[ ]) -[0-9]++)
    | (?P<noise>   [-−‐‑–—=~.:!。*_`"'“”‘’•·#$\\+()\[\]{{}}\ufe0f\s])
    | (?P<unknown> [0-9]++ | .)
    )""",
    re.VERBOSE,
)
_FIXED_KINDS = {"F": "F", "T": "T", "B": "B", "gap": "|", "comma": ","}
_GLUED = re.compile(rf"({'|'.join(_PEG_WORDS.split())})([a-z])|([a-h])(to)([a-h])")
_PAIRS = re.compile("(?:[a-h]{2})++")


def tokenize(line: str) -> Iterator[Token]:
    """The tokens of a line that is already normalised and in lower case."""
    for match in _TOKEN.finditer(line.rstrip(" ")):
        group = match.lastgroup
        if group == "word":
            yield from _word_tokens(match["word"])
        elif group in ("N", "mark"):
            yield "N", match["N"]
            if group == "mark":
                yield (":" if match["mark"].endswith(":") else "."), ""
        elif group == "label":
            yield from (("N", match["label_number"]), (".", ""))
        elif group in _FIXED_KINDS:
            yield _FIXED_KINDS[group], ""
        elif group in ("unknown", "minus"):
            yield "?", match[0].strip()


def _word_tokens(word: str) -> Iterator[Token]:
    if word in _KIND_OF_WORD:
        if kind := _KIND_OF_WORD[word]:
            yield kind, word
    elif len(word) == 1 or _PAIRS.fullmatch(word):
        yield from (("P", letter) for letter in word)
    elif glued := _GLUED.fullmatch(word):
        for part in filter(None, glued.groups()):
            yield from _word_tokens(part)
    else:
        yield "?", word
