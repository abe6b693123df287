"""Speaks of the pegs by the names that someone's own text gives them."""

from collections.abc import Sequence

from hanoi.attempt import Attempt
from hanoi.language.text import tr, verbatim
from hanoi.notation import messages
from hanoi.position import PEG_LETTERS, Position
from hanoi.reader.pegs import Frame, Naming, Pegs


def peg_names(naming: Naming, pegs: Pegs, count: int) -> tuple[str, ...]:
    """What to call each peg. Pegs that are just counted get letters, as numbers are for discs."""
    is_plain = all(name.isdigit() or _is_letter_of(name, peg) for name, peg in naming.items())
    own = {peg: pegs.spelling[name] for name, peg in naming.items()}
    if (is_plain and not pegs.unsure) or len(own) < len(naming):
        return tuple(PEG_LETTERS[:count])
    taken = {name.upper() for name in own.values()}
    unnamed = ["?" if letter in taken else letter for letter in PEG_LETTERS]
    return tuple(own.get(peg, unnamed[peg]) for peg in range(count))


def names_to_ask(pegs: Pegs, frame: Frame) -> list[str]:
    """The names that could each be the goal, unless the others leave it no doubt."""
    settled = {peg for name, peg in pegs.namings[0].items() if name not in pegs.unsure}
    if not frame.tower_pegs or frame.tower_pegs[1] in settled or len(settled) == frame.pegs - 1:
        return []
    return sorted(pegs.spelling[name] for name in pegs.unsure)


def notes_on(naming: Naming, pegs: Pegs) -> list[str]:
    counted = {name for name in naming if name.isdigit() and not pegs.unsure}
    notes = [messages.pegs_from(base) for base in {int(name) - naming[name] for name in counted}]
    notes += [
        messages.peg_named(pegs.spelling[name], PEG_LETTERS[peg])
        for name, peg in sorted(naming.items(), key=lambda each: each[::-1])
        if name not in counted and not _is_letter_of(name, peg)
    ]
    return notes or [messages.PEGS_BY_LETTER] * bool(naming)


def shown(move: Attempt, names: Sequence[str], *, with_disc: bool = False) -> str:
    """Such as `Paris → Oslo`, or `disc 1: Paris → Oslo` if the move names its disc."""
    if move.source is None:
        return tr("disc {disc} → {peg}", disc=str(move.disc), peg=verbatim(names[move.target]))
    arrow = verbatim(f"{names[move.source]} → {names[move.target]}")
    if with_disc and move.disc is not None:
        return tr("disc {disc}: {arrow}", disc=move.disc, arrow=arrow)
    return arrow


def objection_to(move: Attempt, position: Position, names: Sequence[str]) -> str | None:
    """The rules' objection to an illegal move in these names, if it is one that names a peg."""
    if move.source is None or PEG_LETTERS.startswith("".join(names)):
        return None
    if move.source == move.target:
        return tr("{arrow} leaves the disc where it is.", arrow=shown(move, names))
    peg = verbatim(names[move.source])
    if not (top := position.top(move.source)):
        return tr("Peg {peg} is empty.", peg=peg)
    if move.disc not in (None, top):
        return tr("The top disc on {peg} is {top}, not {disc}.", peg=peg, top=top, disc=move.disc)
    return None


def _is_letter_of(name: str, peg: int) -> bool:
    return name.upper() == PEG_LETTERS[peg]
