"""The grammar of moves as people type them, where each may be written in a different style."""

import re
from functools import lru_cache
from itertools import islice
from sys import intern

from hanoi.notation.text import FENCE, Line, check_moves_read
from hanoi.notation.words import GOALS, SIDES, SPARES, STARTS, Found, Written, meaning

# The patterns work on what a line's words mean, such as "12 . disc 3 : C to B ".
_START, _GOAL, _SPARE, _SIDE = ("|".join(each).upper() for each in (STARTS, GOALS, SPARES, SIDES))
_LABELLED = f"(?=(?:peg )?(?:[A-HLMR0-9]|{_SIDE}) )(?![0-9] [.:] .)"  # a peg, not a step's number
_TIDYING = [
    (re.compile(rf"(?:{_START}) (: |peg )([A-Z]+) (?:, )?(?:{_GOAL}) \1"), r"from \2 to "),
    (re.compile(r"(^|\| )([0-9]+ )\| "), r"\1\2. "),  # [1] (A, C)
    (re.compile(r"\| (?=disc [0-9]+ (?:[.,] |$))"), ""),  # (A, C) (disc 1)
    (re.compile(r"(?<![0-9] )[.:] |peg (?![0-9])|\bA (?=disc (?![0-9]))"), ""),
    (re.compile(r"(?<=disc [0-9] )[ABNS] (?=from |[A-D] to [A-D] (?![A-Z]))"), ""),  # 3a, 3N
]
_ROLES_AS_NAMES = re.compile(
    rf"\b(?:(?:{_START}|{_GOAL}|{_SPARE}) (?:to )?){{2}}(?![A-H] |[0-9] $)"
)
_ROLES_AS_LABELS = [  # source A, target C
    (re.compile(f"(?:from )?(?:{_START}) {_LABELLED}"), "from "),
    (re.compile(f"(?:to )?(?:{_GOAL}) {_LABELLED}"), "to "),
]
_NAME, _NUMBER = "(?:[A-Z]+ )", "(?:[0-9]+ )"
_EITHER, _END = f"(?:{_NAME}|{_NUMBER})", "(?:[.] )?$"
_ROUTES = [
    f"(?P<lone_disc>{_NUMBER})to (?=peg|{_NAME})(?:peg )?(?P<its_target>{_EITHER})",  # 1 to C
    f"(?:from )?(?P<source>{_NAME})(?:to )?(?P<target>{_NAME})",  # A to C
    f"(?:from )?(?:peg )?(?P<source_n>{_NUMBER})(?:to )?(?:peg )?(?P<target_n>{_NUMBER})",  # 1 3
    f"(?:to )?(?:peg )?(?P<first>{_EITHER})(?:from|back) (?:peg )?(?P<second>{_EITHER})",  # C ← A
    f"(?(disc)to (?:peg )?(?P<only>{_EITHER})|(?!))",  # disc 1 to C
]
_BEFORE_A_LABEL = f"(?:: )?(?={_NUMBER}(?:: )?(?:{_NAME}|from|peg))"
_STEP = f"step {_NUMBER}(?:[.:] )?|{_NUMBER}(?:[.] |{_BEFORE_A_LABEL})"
_LABEL = f"(?P<label>{_NUMBER})(?:: |(?={_NAME}|disc|from|peg|{_NUMBER}to|{_NUMBER}{{2}}{_END}))"
_DISC = f"(?P<noun>disc )(?:(?P<disc>{_NUMBER})(?:[.:] )?)?"
_LAST_DISC = f"disc (?P<last_disc>{_NUMBER})(?={_END})"
_MOVE = re.compile(
    f"(?:{_STEP})?(?:{_LABEL})?(?:{_DISC})?(?:{'|'.join(_ROUTES)})(?:{_LAST_DISC})?(?:[.] )?"
)
_WHOLE_TOWER = re.compile(r"[^A-Z]*?peg from ")  # “Move the tower from A to C” is a heading
_DIGIT_PAIRS = re.compile(r"[0-9]{2}(?:[ ,;、]++[0-9]{2})*+")
_COLUMNS_OF_NUMBERS = re.compile(r"[0-9]++(?:(?:[ \t]++[0-9]++){3,5}|(?:[,;] ?[0-9]++){3,5})")


def read_typed(lines: list[Line]) -> Found:
    pairs = sum(bool(_DIGIT_PAIRS.fullmatch(line.text)) for line in lines)
    in_digit_pairs = 2 * pairs > sum(line.text != FENCE for line in lines)
    has_several_rows = len(list(islice((n for n in lines if moves_in(n.words)), 2))) == 2
    found, count = {}, 0
    once: dict[tuple[Written, ...], list[Written]] = {}  # most lines hold the same few moves
    for index, line in enumerate(lines):
        if in_digit_pairs and _DIGIT_PAIRS.fullmatch(line.text):
            moves = [Written(word[0], word[1]) for word in line.words if word.isdigit()]
        elif _COLUMNS_OF_NUMBERS.fullmatch(line.text) and has_several_rows:
            continue  # two moves or a step, a disc and one move: only their shape can tell
        else:
            moves = moves_in(line.words)
        if moves:
            found[index] = once.setdefault(tuple(moves), moves)
            check_moves_read(count := count + len(moves))
    return found


@lru_cache(maxsize=512)
def moves_in(words: tuple[str, ...]) -> list[Written]:
    """The moves on a line, or none if any of its words isn't part of one."""
    text = "".join([f"{each} " for each in map(meaning, words) if each])
    if "?" in text or _WHOLE_TOWER.match(text) or any("[]" in word for word in words):
        return []
    for pattern, replacement in _TIDYING + (
        [] if _ROLES_AS_NAMES.search(text) else _ROLES_AS_LABELS
    ):
        text = pattern.sub(replacement, text)
    moves: list[Written] = []
    for group in text.split("| "):
        # Commas come between moves in "1 3, 1 2", but inside one in "1, 3".
        more = _moves_in_pieces(group.split(", ")) or _moves_in_pieces([group.replace(", ", "")])
        if not more and group:
            return []
        moves += more
        check_moves_read(len(moves))
    if words[0].startswith(("[[", "[(")):  # in a list of tuples, a third number is the disc
        return [m._replace(disc=m.numbers[0], numbers=()) if m.numbers else m for m in moves]
    return moves


def _moves_in_pieces(pieces: list[str]) -> list[Written]:
    moves = []
    for piece in pieces:
        if (count := piece.count(" ")) > 3 and count % 2 and piece.replace(" ", "").isdigit():
            return []  # pairs and triples can't be told apart
        place = 0
        while place < len(piece):
            if not (match := _MOVE.match(piece, place)):
                return []
            moves.append(_written(match))
            if place and moves[-1].target.isdigit() != moves[-2].target.isdigit():
                return []  # columns of numbers, and then a move
            check_moves_read(len(moves))
            place = match.end()
    return moves


def _written(match: re.Match[str]) -> Written:
    source = match["source"] or match["source_n"] or match["second"]
    target = match["target"] or match["target_n"] or match["first"] or match["only"]
    disc = match["disc"] or match["last_disc"] or match["lone_disc"]
    label = None if disc or match["noun"] else match["label"]  # "take 1 disc" only counts it
    return Written(
        source and intern(source.strip().lower()),
        intern((target or match["its_target"]).strip().lower()),
        int(disc) if disc else None,
        (int(label),) if label else (),
    )
