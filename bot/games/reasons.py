"""The reason for a mistake, in words: what should happen, and then what stops it."""

from bot.games.purposes import purpose
from hanoi import Move
from hanoi.language.text import tr, trn
from hanoi.play.reasons import Flaw, Plan, Reason
from hanoi.position import PEG_LETTERS
from hanoi.refusals import FullPeg, OntoSmaller, UnlikePoles


def why(reason: Reason) -> str:
    """One or two sentences, for a reader who sees the board from just before the mistake."""
    rules, played, spoiled, cost = reason.rules, reason.played, reason.spoiled, reason.cost
    disc = rules.stacking.identity(played.disc)
    if reason.flaw is Flaw.WAS_HOME:
        return trn(
            "Disc {disc} was already home on {peg}, and never needed to move. Now it has to "
            "come back, which costs {n} extra move.",
            "Disc {disc} was already home on {peg}, and never needed to move. Now it has to "
            "come back, which costs {n} extra moves.",
            cost,
            disc=disc,
            peg=PEG_LETTERS[played.source],
        )
    if not spoiled:
        return trn(
            "The shortest way to the goal now takes {n} extra move.",
            "The shortest way to the goal now takes {n} extra moves.",
            cost,
        )
    if reason.flaw is Flaw.DETOUR:
        return _detour(reason, disc, spoiled)
    if reason.flaw is Flaw.WRONG_FACE:
        # Translators: {wanted} and {landed} are the disc with the pole it shows, such as 2N.
        return trn(
            "Disc {disc} should reach {peg} in two moves, turning over twice, to lie there as "
            "{wanted}. Going straight there makes it {landed}, the wrong pole, which costs {n} "
            "extra move.",
            "Disc {disc} should reach {peg} in two moves, turning over twice, to lie there as "
            "{wanted}. Going straight there makes it {landed}, the wrong pole, which costs {n} "
            "extra moves.",
            cost,
            disc=disc,
            peg=PEG_LETTERS[played.target],
            wanted=spoiled.move.disc,
            landed=played.disc,
        )
    return purpose(rules, spoiled) + " " + _obstacle(reason, spoiled.move)


def _detour(reason: Reason, disc: int, direct: Plan) -> str:
    home = PEG_LETTERS[direct.move.target]
    if direct.later:
        # Translators: {home} is the letter of the peg where the disc belongs in the goal.
        better = trn(
            "Disc {disc} could wait {n} move and then go straight home to {home}.",
            "Disc {disc} could wait {n} moves and then go straight home to {home}.",
            direct.later,
            disc=disc,
            home=home,
        )
    else:
        better = tr(
            "Disc {disc} could go straight home to {home}, and stay there.", disc=disc, home=home
        )
    # Translators: "it" is the disc that the sentence before names.
    price = trn(
        "From {peg} it has to move again, so the detour costs {n} extra move.",
        "From {peg} it has to move again, so the detour costs {n} extra moves.",
        reason.cost,
        peg=PEG_LETTERS[reason.played.target],
    )
    return better + " " + price


def _obstacle(reason: Reason, spoiled: Move) -> str:
    """A sentence on how the mistake stops the spoiled move.

    It names that move's disc again, as "it" could be read as the disc that the move makes way for.
    """
    name, played, cost = reason.rules.stacking.identity, reason.played, reason.cost
    disc, other, peg = name(played.disc), name(spoiled.disc), PEG_LETTERS[played.target]
    move = played.arrow
    match reason.flaw, reason.refusal:
        case Flaw.BURIES, _:
            # Translators: {move} is like A → B. {disc} and {other} are like 3, or 3a for a twin.
            return trn(
                "Playing {move} buries disc {other} under disc {disc}, and that costs {n} extra "
                "move.",
                "Playing {move} buries disc {other} under disc {disc}, and that costs {n} extra "
                "moves.",
                cost,
                move=move,
                disc=disc,
                other=other,
            )
        case Flaw.WRONG_ORDER, _ if int(disc) == int(other):
            return trn(
                "Playing {move} puts disc {disc} there before disc {other}, so the twins would end "
                "up in the wrong order, and that costs {n} extra move.",
                "Playing {move} puts disc {disc} there before disc {other}, so the twins would end "
                "up in the wrong order, and that costs {n} extra moves.",
                cost,
                move=move,
                disc=disc,
                other=other,
            )
        case Flaw.WRONG_ORDER, _:
            return trn(
                "Playing {move} puts disc {disc} there before disc {other}, so the two would be "
                "stacked in the wrong order, and that costs {n} extra move.",
                "Playing {move} puts disc {disc} there before disc {other}, so the two would be "
                "stacked in the wrong order, and that costs {n} extra moves.",
                cost,
                move=move,
                disc=disc,
                other=other,
            )
        case Flaw.TRAPPED, _:
            # Translators: here "it" is {disc}, both times.
            return trn(
                "Playing {move} puts disc {disc} there first, where it would be trapped under disc "
                "{other} when it has to move on, and that costs {n} extra move.",
                "Playing {move} puts disc {disc} there first, where it would be trapped under disc "
                "{other} when it has to move on, and that costs {n} extra moves.",
                cost,
                move=move,
                disc=disc,
                other=other,
            )
        case _, OntoSmaller() if played.target == reason.rules.centre:
            return trn(
                "Playing {move} blocks {peg}, the centre peg that every move uses, with the "
                "smaller disc {disc}, and that costs {n} extra move.",
                "Playing {move} blocks {peg}, the centre peg that every move uses, with the "
                "smaller disc {disc}, and that costs {n} extra moves.",
                cost,
                move=move,
                peg=peg,
                disc=disc,
            )
        case _, OntoSmaller():
            return trn(
                "Playing {move} puts disc {disc} in the way of disc {other}, since a disc can't go "
                "on a smaller one, and that costs {n} extra move.",
                "Playing {move} puts disc {disc} in the way of disc {other}, since a disc can't go "
                "on a smaller one, and that costs {n} extra moves.",
                cost,
                move=move,
                disc=disc,
                other=other,
            )
        case _, FullPeg(holds=holds):
            # Translators: "it" is the peg. {holds} is a number, 1 to 6: put no noun after it.
            return trn(
                "With disc {disc} there, {peg} would be full by then, since it holds only {holds}, "
                "and that costs {n} extra move.",
                "With disc {disc} there, {peg} would be full by then, since it holds only {holds}, "
                "and that costs {n} extra moves.",
                cost,
                disc=disc,
                peg=peg,
                holds=holds,
            )
        case _, UnlikePoles(landed, below):
            # Translators: {pole} is N or S. {below} is a disc with its pole, like 3N.
            return trn(
                "Disc {other} would land showing {pole}, but playing {move} puts {below} there and "
                "the poles must match, so that costs {n} extra move.",
                "Disc {other} would land showing {pole}, but playing {move} puts {below} there and "
                "the poles must match, so that costs {n} extra moves.",
                cost,
                other=other,
                pole=landed.mark,
                move=move,
                below=below,
            )
    # Translators: "that" is the move that the sentence before describes.
    refused = trn(
        "After {move} the rules refuse that, which costs {n} extra move.",
        "After {move} the rules refuse that, which costs {n} extra moves.",
        cost,
        move=move,
    )
    return refused + " " + str(reason.refusal)
