"""Positions typed as stacks, bottom to top: `3 | 2 1 |`, or `2a 2b | 1b | 1a`."""

import re

from hanoi.errors import NotationError
from hanoi.language.formats import (
    listed,
    quoted,
)
from hanoi.language.text import joined, tr, trn
from hanoi.position import Position
from hanoi.rules import Rules
from hanoi.stacks import Disc, Stacks

STACK_BREAK = re.compile(r"[|/;]")


def written_discs(text: str, *, one_digit_each: bool) -> list[list[str]]:
    """Each peg's discs as they were typed. With single-digit discs, 321 can only mean 3 2 1."""
    word = r"\d ?[ABNS]|\d|[^\s\d,\[\]()_-]+" if one_digit_each else r"[^\s,\[\]()_-]+"
    return [
        [each.replace(" ", "") for each in re.findall(word, stack) if each != "EMPTY"]
        for stack in STACK_BREAK.split(text)
    ]


def parse_stacks(text: str, discs: int, rules: Rules) -> Position:
    """The position that `text`, already in capitals, describes."""
    typed, faces = written_discs(text, one_digit_each=discs < 10), rules.stacking.faces(discs)
    if len(typed) != rules.pegs:
        raise NotationError(
            trn(
                "That is {n} stack for {pegs} pegs. Put a | between pegs, even empty ones.",
                "That is {n} stacks for {pegs} pegs. Put a | between pegs, even empty ones.",
                len(typed),
                pegs=rules.pegs,
            )
        )
    piles = [[_disc_named(word, faces) for word in words] for words in typed]
    labels = [label for pile in piles for label in pile]
    for names in reversed(faces):
        disc = names[0] if len(names) == 1 else names[0][0]
        if sum(map(labels.count, names)) > 1:
            raise NotationError(tr("Disc {disc} appears twice.", disc=disc))
    position = _stacked(piles, discs, rules)
    for names in reversed(faces):
        if not any(name in labels for name in names):
            disc = names[0] if len(names) == 1 else names[0][0]
            raise NotationError(_missing(disc, faces))
    return position


def _disc_named(word: str, faces: list[tuple[str, ...]]) -> str:
    for names in faces:
        for name in names:
            if name.upper() == word.lstrip("0"):
                return name
    raise NotationError(_unknown(word.lower(), faces))


def _missing(disc: str, faces: list[tuple[str, ...]]) -> str:
    if faces[0][0].isdigit():
        return tr(
            "Disc {disc} is missing. The puzzle has discs 1 to {last}.", disc=disc, last=len(faces)
        )
    # Translators: {discs} is a list, such as "1a, 1b, 2a and 2b".
    return tr(
        "Disc {disc} is missing. The puzzle has discs {discs}.", disc=disc, discs=_labels(faces)
    )


def _unknown(name: str, faces: list[tuple[str, ...]]) -> str:
    if faces[0][0].isdigit():
        return tr(
            "There is no disc {name}. The discs are 1 to {last}.",
            name=quoted(name),
            last=len(faces),
        )
    # Translators: {discs} is a list, such as "1a, 1b, 2a and 2b".
    return tr(
        "There is no disc {name}. The discs are {discs}.", name=quoted(name), discs=_labels(faces)
    )


def _labels(faces: list[tuple[str, ...]]) -> str:
    return listed([listed(names, "or") for names in sorted(faces)])


def _stacked(piles: list[list[str]], discs: int, rules: Rules) -> Position:
    """Stacks the discs one by one, and refuses any that the rules don't let rest there."""
    is_classic = rules.stacking.is_classic
    position = Position((0,) * rules.pegs) if is_classic else Stacks.of([()] * rules.pegs)
    for peg, pile in enumerate(piles):
        for label in pile:
            disc = int(label) if is_classic else Disc.written(label)
            if objection := rules.stacking.objection(position, disc, peg, discs):
                advice = tr("List each peg from bottom to top.")
                raise NotationError(joined(" ", [objection, advice]))
            position = position.with_top(peg, disc)
    return position
