"""What a move of the best line is for, in words.

Each purpose has a sentence for the line's first move, for its second, and for any later one.
"""

from hanoi import Rules
from hanoi.language.text import tr, trn
from hanoi.play.reasons import Plan
from hanoi.position import PEG_LETTERS


def purpose(rules: Rules, plan: Plan) -> str:
    """A sentence that names a move of the best line, and what it is for."""
    disc, peg = rules.stacking.identity(plan.move.disc), PEG_LETTERS[plan.move.target]
    if plan.onward is None:
        return _goes_home(plan.later, disc, peg)
    if plan.makes_way_for:
        return _makes_way(plan.later, disc, peg, plan.makes_way_for)
    if plan.onward == plan.move.source:
        return _steps_aside(plan.later, disc, peg)
    return _passes_through(plan.later, disc, peg, PEG_LETTERS[plan.onward])


def _goes_home(later: int, disc: int, peg: str) -> str:
    if later == 0:
        # Translators: a disc is "home" when it is in its place in the goal. {peg} is a letter.
        return tr("Disc {disc} should go home to {peg} first.", disc=disc, peg=peg)
    if later == 1:
        return tr("Disc {disc} should go home to {peg} next.", disc=disc, peg=peg)
    return trn(
        "{n} move later, disc {disc} should go home to {peg}.",
        "{n} moves later, disc {disc} should go home to {peg}.",
        later,
        disc=disc,
        peg=peg,
    )


def _makes_way(later: int, disc: int, peg: str, other: int) -> str:
    if later == 0:
        return tr(
            "Disc {disc} should go to {peg} first, to make way for disc {other}.",
            disc=disc,
            peg=peg,
            other=other,
        )
    if later == 1:
        return tr(
            "Disc {disc} should go to {peg} next, to make way for disc {other}.",
            disc=disc,
            peg=peg,
            other=other,
        )
    return trn(
        "{n} move later, disc {disc} should go to {peg}, to make way for disc {other}.",
        "{n} moves later, disc {disc} should go to {peg}, to make way for disc {other}.",
        later,
        disc=disc,
        peg=peg,
        other=other,
    )


def _steps_aside(later: int, disc: int, peg: str) -> str:
    if later == 0:
        return tr(
            "Disc {disc} should step aside to {peg} first, and then come back.", disc=disc, peg=peg
        )
    if later == 1:
        return tr(
            "Disc {disc} should step aside to {peg} next, and then come back.", disc=disc, peg=peg
        )
    return trn(
        "{n} move later, disc {disc} should step aside to {peg}, and then come back.",
        "{n} moves later, disc {disc} should step aside to {peg}, and then come back.",
        later,
        disc=disc,
        peg=peg,
    )


def _passes_through(later: int, disc: int, peg: str, onward: str) -> str:
    if later == 0:
        # Translators: {peg} and {onward} are the letters of pegs.
        return tr(
            "Disc {disc} should go to {peg} first, on its way to {onward}.",
            disc=disc,
            peg=peg,
            onward=onward,
        )
    if later == 1:
        return tr(
            "Disc {disc} should go to {peg} next, on its way to {onward}.",
            disc=disc,
            peg=peg,
            onward=onward,
        )
    return trn(
        "{n} move later, disc {disc} should go to {peg}, on its way to {onward}.",
        "{n} moves later, disc {disc} should go to {peg}, on its way to {onward}.",
        later,
        disc=disc,
        peg=peg,
        onward=onward,
    )
