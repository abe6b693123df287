"""The reason for a mistake, in words: what should happen, and then what stops it."""

from hanoi import Move, Rules
from hanoi.play.reasons import Flaw, Plan, Reason
from hanoi.position import PEG_LETTERS
from hanoi.refusals import FullPeg, OntoSmaller, UnlikePoles
from hanoi.wording import counted

# Each has a sentence for the line's first move, for its second, and for any later one.
_GOES_HOME = (
    "Disc {disc} should go home to {peg} first.",
    "Disc {disc} should go home to {peg} next.",
    "{later} moves later, disc {disc} should go home to {peg}.",
)
_MAKES_WAY = (
    "Disc {disc} should go to {peg} first, to make way for disc {other}.",
    "Disc {disc} should go to {peg} next, to make way for disc {other}.",
    "{later} moves later, disc {disc} should go to {peg}, to make way for disc {other}.",
)
_PASSES_THROUGH = (
    "Disc {disc} should go to {peg} first, on its way to {onward}.",
    "Disc {disc} should go to {peg} next, on its way to {onward}.",
    "{later} moves later, disc {disc} should go to {peg}, on its way to {onward}.",
)
_STEPS_ASIDE = (
    "Disc {disc} should step aside to {peg} first, and then come back.",
    "Disc {disc} should step aside to {peg} next, and then come back.",
    "{later} moves later, disc {disc} should step aside to {peg}, and then come back.",
)


def why(reason: Reason) -> str:
    """One or two sentences, for a reader who sees the board from just before the mistake."""
    rules, played, spoiled = reason.rules, reason.played, reason.spoiled
    disc, peg = rules.stacking.identity(played.disc), PEG_LETTERS[played.target]
    cost = counted(reason.cost, "extra move")
    if reason.flaw is Flaw.WAS_HOME:
        return (
            f"Disc {disc} was already home on {PEG_LETTERS[played.source]}, and never needed to "
            f"move. Now it has to come back, which costs {cost}."
        )
    if not spoiled:
        return f"The shortest way to the goal now takes {cost}."
    home = PEG_LETTERS[spoiled.move.target]
    if reason.flaw is Flaw.DETOUR and spoiled.later:
        return (
            f"Disc {disc} could wait {counted(spoiled.later, 'move')} and then go straight home to "
            f"{home}. From {peg} it has to move again, so the detour costs {cost}."
        )
    if reason.flaw is Flaw.DETOUR:
        return (
            f"Disc {disc} could go straight home to {home}, and stay there. From {peg} it has to "
            f"move again, so the detour costs {cost}."
        )
    if reason.flaw is Flaw.WRONG_FACE:
        return (
            f"Disc {disc} should reach {peg} in two moves, turning over twice, to lie there as "
            f"{spoiled.move.disc}. Going straight there makes it {played.disc}, the wrong pole, "
            f"which costs {cost}."
        )
    return f"{purpose(rules, spoiled)} {_obstacle(reason, spoiled.move, cost)}"


def purpose(rules: Rules, plan: Plan) -> str:
    """A sentence that names a move of the best line, and what it is for."""
    if plan.onward is None:
        sentences = _GOES_HOME
    elif plan.makes_way_for:
        sentences = _MAKES_WAY
    else:
        sentences = _STEPS_ASIDE if plan.onward == plan.move.source else _PASSES_THROUGH
    return sentences[min(plan.later, 2)].format(
        disc=rules.stacking.identity(plan.move.disc),
        peg=PEG_LETTERS[plan.move.target],
        later=plan.later,
        other=plan.makes_way_for,
        onward=PEG_LETTERS[plan.onward or 0],
    )


def _obstacle(reason: Reason, spoiled: Move, cost: str) -> str:
    """A sentence on how the mistake stops the spoiled move, whose disc it calls "it"."""
    name, played = reason.rules.stacking.identity, reason.played
    disc, other, peg = name(played.disc), name(spoiled.disc), PEG_LETTERS[played.target]
    move = played.arrow
    match reason.flaw, reason.refusal:
        case Flaw.BURIES, _:
            return f"Playing {move} buries it under disc {disc}, and that costs {cost}."
        case Flaw.WRONG_ORDER, _ if int(disc) == int(other):
            return (
                f"Playing {move} puts its twin {disc} there before it, so the twins would end up "
                f"in the wrong order, and that costs {cost}."
            )
        case Flaw.WRONG_ORDER, _:
            return (
                f"Playing {move} puts disc {disc} there before it, so the two would be stacked in "
                f"the wrong order, and that costs {cost}."
            )
        case Flaw.TRAPPED, _:
            return (
                f"Playing {move} puts disc {disc} there first, where it would be trapped under "
                f"disc {other} when it has to move on, and that costs {cost}."
            )
        case _, OntoSmaller() if played.target == reason.rules.centre:
            return (
                f"Playing {move} blocks {peg}, the centre peg that every move uses, with the "
                f"smaller disc {disc}, and that costs {cost}."
            )
        case _, OntoSmaller():
            return (
                f"Playing {move} puts disc {disc} in its way, since a disc can't go on a smaller "
                f"one, and that costs {cost}."
            )
        case _, FullPeg(holds=holds):
            return (
                f"With disc {disc} there, {peg} would be full by then, since it holds only "
                f"{holds}, and that costs {cost}."
            )
        case _, UnlikePoles(landed, below):
            return (
                f"It would land showing {landed.mark}, but playing {move} puts {below} there and "
                f"the poles must match, so that costs {cost}."
            )
    return f"After {move} the rules refuse that, which costs {cost}. {reason.refusal}"
