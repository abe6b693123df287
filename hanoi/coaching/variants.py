"""Explains mistakes under any rules, from their snag: what should happen, and what stops it.

A later move of the best line is always given with the moves that lead up to it, and never as
"next" or "then", which could be read as "now".
"""

from collections.abc import Sequence
from functools import reduce

from hanoi.coaching import themes
from hanoi.coaching.snags import Flaw, Snag, snag_of
from hanoi.coaching.themes import Theme
from hanoi.language.text import tr, trn
from hanoi.position import PEG_LETTERS, Move
from hanoi.puzzle import Puzzle
from hanoi.refusals import FullPeg, OntoSmaller, UnlikePoles
from hanoi.rules import Rules

_MOST_MOVES_NAMED = 5


def explain(puzzle: Puzzle, move: Move) -> tuple[Theme | None, str, list[Move]]:
    """The theme of a wasted move, the sentences, and the best line that they speak of."""
    line, snag = snag_of(puzzle, move)
    if snag.flaw is Flaw.WAS_HOME:
        return themes.LEAVE_IT, was_home(puzzle.rules.stacking.identity(move.disc), move), line
    theme, harm = _harm(puzzle.rules, move, line[snag.turn], snag)
    if snag.flaw is Flaw.WRONG_FACE:
        return theme, _turning(line[: snag.turn + 1]) + " " + harm, line
    return theme, _purpose(puzzle, line, snag.turn) + " " + harm, line


def was_home(disc: int, move: Move) -> str:
    # Translators: a disc is "home" when it is in its place in the goal. {move} is such as A → B.
    return tr(
        "Disc {disc} is already home on {peg}, and doesn't need to move. After {move} it has to "
        "come back.",
        disc=disc,
        peg=PEG_LETTERS[move.source],
        move=move.arrow,
    )


def _named(moves: Sequence[Move]) -> str:
    if len(moves) <= _MOST_MOVES_NAMED:
        return ", ".join(move.arrow for move in moves)
    # Translators: a list of moves that is cut short, such as "A → B, A → C, … (9 moves)".
    return trn(
        "{moves}, … ({n} move)", "{moves}, … ({n} moves)", len(moves), moves=_named(moves[:3])
    )


def _turning(moves: Sequence[Move]) -> str:
    # Translators: {moves} is such as "A → B, B → C". {face} is the disc with its pole, such as 2N.
    return tr(
        "Playing {moves} would turn disc {disc} over twice, to land on {peg} as {face}.",
        moves=_named(moves),
        disc=int(moves[-1].disc),
        peg=PEG_LETTERS[moves[-1].target],
        face=moves[-1].disc,
    )


def _purpose(puzzle: Puzzle, line: Sequence[Move], turn: int) -> str:
    """The line up to one of its moves, and what that move is for."""
    name, move = puzzle.rules.stacking.identity, line[turn]
    disc, rest = name(move.disc), line[turn + 1 :]
    blanks = {"moves": _named(line[: turn + 1]), "disc": disc, "peg": PEG_LETTERS[move.target]}
    again = next((index for index, each in enumerate(rest) if name(each.disc) == disc), None)
    if again is None:
        # Translators: {moves} is one move or several, in order, such as "A → B, A → C".
        return tr("Playing {moves} would get disc {disc} home to {peg}.", **blanks)
    if helped := _helped(puzzle, line[: turn + 1], rest[:again]):
        return tr(
            "Playing {moves} would get disc {disc} to {peg}, to make way for disc {other}.",
            other=name(helped),
            **blanks,
        )
    if (onward := rest[again].target) == move.source:
        return tr("Playing {moves} would get disc {disc} to {peg}, to come back later.", **blanks)
    return tr(
        "Playing {moves} would get disc {disc} to {peg}, on its way to {onward}.",
        onward=PEG_LETTERS[onward],
        **blanks,
    )


def _helped(puzzle: Puzzle, played: Sequence[Move], following: Sequence[Move]) -> int | None:
    """A disc among the following moves that couldn't move had the last one played stayed put."""
    move = played[-1]
    position = reduce(lambda before, each: before.after(each), played, puzzle.start)
    had_it_stayed = position.without_top(move.target).with_top(move.source, move.lifted)
    for later in following:
        is_let_in = later.target == move.source and puzzle.rules.stacking.objection(
            had_it_stayed, later.disc, later.target, puzzle.discs
        )
        if is_let_in or later.lifted == position.top(move.source):
            return later.disc
    return None


def _harm(rules: Rules, played: Move, spoiled: Move, snag: Snag) -> tuple[Theme | None, str]:
    """The theme, and a sentence on how the mistake stops the spoiled move."""
    disc, other = rules.stacking.identity(played.disc), rules.stacking.identity(spoiled.disc)
    move, peg, are_twins = played.arrow, PEG_LETTERS[played.target], int(disc) == int(other)
    both = {"move": move, "disc": disc, "other": other}
    match snag.flaw, snag.refusal:
        case Flaw.DETOUR, _:
            return themes.DETOUR, tr(
                "But starting with {move} sends disc {disc} to {peg}, and it has to move again "
                "from there.",
                move=move,
                disc=disc,
                peg=peg,
            )
        case Flaw.BURIES, _:
            # Translators: {move} is like A → B. {disc} and {other} are like 3, or 3a for a twin.
            return themes.BURIED, tr(
                "But starting with {move} buries disc {other} under disc {disc}.", **both
            )
        case Flaw.WRONG_ORDER, _:
            # Translators: "there" is the peg that the sentence before names.
            return themes.TWINS_ORDER if are_twins else themes.LONGEST_STAY, tr(
                "But starting with {move} puts disc {disc} there first, when it should lie "
                "above disc {other}.",
                **both,
            )
        case Flaw.TRAPPED, _:
            # Translators: "it" is {disc}, both times.
            return themes.TWINS_ORDER if are_twins else themes.LONGEST_STAY, tr(
                "But starting with {move} puts disc {disc} there first, so it would be "
                "trapped under disc {other} when it has to move on.",
                **both,
            )
        case Flaw.WRONG_FACE, _:
            # Translators: "it" is the disc. {face} is the disc with its pole, such as 2S.
            return themes.TURNING, tr(
                "But starting with {move} turns it only once, so it lands as {face}.",
                move=move,
                face=played.disc,
            )
        case _, OntoSmaller() if played.target == rules.centre:
            # Translators: the hub is the centre peg, which every move is to or from.
            return themes.HUB, tr(
                "But starting with {move} blocks {peg}, the hub, with disc {disc}, and disc "
                "{other} can't go on a smaller disc.",
                peg=peg,
                **both,
            )
        case _, OntoSmaller():
            return themes.PARKING if rules.pegs > 3 else themes.WRONG_PEG, tr(
                "But starting with {move} puts disc {disc} there first, and disc {other} "
                "can't go on a smaller disc.",
                **both,
            )
        case _, FullPeg(holds=holds):
            # Translators: {holds} is a number, 1 to 6: put no noun with a plural after it.
            return themes.ROOM, tr(
                "But starting with {move} gives disc {disc} the place that disc {other} needs, as "
                "{peg} holds only {holds}.",
                peg=peg,
                holds=holds,
                **both,
            )
        case _, UnlikePoles(landed, below):
            # Translators: {below} and {face} are discs with the poles that they show, like 3N, 1S.
            return themes.POLES, tr(
                "But starting with {move} puts {below} there first, and disc {other} can't land on "
                "it as {face}: the poles must match.",
                move=move,
                below=below,
                other=other,
                face=landed,
            )
    # Translators: "that" is what the sentence before describes.
    return None, tr("But after {move} the rules refuse that.", move=move) + " " + str(snag.refusal)
