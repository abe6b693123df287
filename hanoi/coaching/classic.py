"""Explains mistakes on three classic pegs, from the chain of aims and with no search.

The smallest discs that stand together act as one stack, and an aim says where it has to wait.
A move of disc 1 sets that stack off towards one peg or the other. Any other move is of the one
larger disc that is free, which either has an aim of its own or should stay where it is.
"""

from collections.abc import Sequence
from itertools import accumulate

from hanoi.coaching import themes
from hanoi.coaching.aims import Aim, aims_for, aims_to_move
from hanoi.coaching.themes import Theme
from hanoi.coaching.variants import was_home
from hanoi.language.text import tr, trn
from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solution import Solution
from hanoi.solvers import par, solve


def explain(puzzle: Puzzle, move: Move) -> tuple[Theme, str, Solution]:
    """The theme of a wasted move, the sentences, and the best line that they speak of."""
    aims = aims_for(puzzle)
    if why := _largest_twice(puzzle, aims[0], move):
        return themes.LARGEST_TWICE, why, solve(puzzle)
    if move.disc == 1 and aims[0].disc > 1:
        return *_wrong_start(puzzle.start, aims, move), solve(puzzle)
    return *_wrong_disc(aims, move), solve(puzzle)


def wrong_stack(puzzle: Puzzle, moves: Sequence[Move]) -> tuple[str, int] | None:
    """If these moves took a stack to the wrong peg: the sentences, and how many moves it took.

    It is the tallest such stack, of two discs or more. No larger disc has moved by then.
    """
    aims, position, tallest, found = aims_for(puzzle), puzzle.start, 1, None
    largest_moved = accumulate((move.disc for move in moves), max)
    for made, (move, discs) in enumerate(zip(moves, largest_moved, strict=True), 1):
        position, peg = position.after(move), move.target
        if discs <= tallest or _stacked(position) < discs or peg == puzzle.start.peg_of(discs):
            continue
        aim = _aim_above(aims, discs)
        wanted = aim.waiting_peg if aim else puzzle.goal.smallest(discs).tower_peg
        if wanted is not None and wanted != peg:
            is_perfect = made == par(Puzzle(puzzle.rules, puzzle.start, position))
            tallest, found = discs, (_stack_story(discs, peg, wanted, aim, is_perfect), made)
    return found


def _stacked(position: Position) -> int:
    """How many of the smallest discs stand together."""
    discs = position.disc_sets[position.peg_of(1)]
    return (~discs & discs + 1).bit_length() - 1


def _aim_above(aims: Sequence[Aim], disc: int) -> Aim | None:
    """The aim that says where this disc and all smaller ones have to wait."""
    return next((aim for aim in reversed(aims) if aim.disc > disc), None)


def _largest_twice(puzzle: Puzzle, aim: Aim, move: Move) -> str | None:
    """The sentences, if the largest disc should move twice and this move is for moving it once."""
    if len(aim.stops) == 1:
        return None
    via, peg = aim.stops
    once = aims_to_move(puzzle.rules, puzzle.start, aim.disc, (peg,))
    if move != once[-1].move:
        return None
    larger = puzzle.start.largest_first()[: -aim.disc]
    moved = Position.from_pegs([*larger, peg, *[via] * (aim.disc - 1)])
    moves = sum(2 ** (each.disc - 1) for each in once[1:]) + 1 + par(puzzle.starting_at(moved))
    # Translators: {move} is such as A → B. The moves counted are all those still to play.
    slow = trn(
        "{move} prepares for disc {disc} to go straight to {peg}, and that plan takes {n} move.",
        "{move} prepares for disc {disc} to go straight to {peg}, and that plan takes {n} moves.",
        moves,
        move=move.arrow,
        disc=aim.disc,
        peg=PEG_LETTERS[peg],
    )
    quick = trn(
        "Moving disc {disc} twice, by way of {via}, takes only {n}: the smaller discs move less.",
        "Moving disc {disc} twice, by way of {via}, takes only {n}: the smaller discs move less.",
        par(puzzle),
        disc=aim.disc,
        via=PEG_LETTERS[via],
    )
    return slow + " " + quick


def _wrong_start(position: Position, aims: Sequence[Aim], move: Move) -> tuple[Theme, str]:
    discs = min(_stacked(position), aims[0].disc - 1)
    aim = _aim_above(aims, discs)
    assert aim
    if aim.is_ready:  # so the stack should have stayed, and disc 1 alone does the harm
        discs = 1
    # A stack of an odd number of discs ends up where its first move goes.
    peg = move.target if discs % 2 else 3 - move.source - move.target
    blanks = {"move": move.arrow, "peg": PEG_LETTERS[peg], "disc": aim.disc}
    buries = peg == aim.move.source
    if discs == 1 and buries:
        # Translators: {move} is such as A → B.
        harm = tr("But {move} buries disc {disc} under disc 1.", move=move.arrow, disc=aim.disc)
    elif discs == 1:
        harm = tr("But {move} puts disc 1 on {peg}, where disc {disc} has to go.", **blanks)
    elif buries:
        harm = tr(
            "But starting with {move} leads discs 1–{last} to {peg}, on top of disc {disc}.",
            last=discs,
            **blanks,
        )
    else:
        harm = tr(
            "But starting with {move} leads discs 1–{last} to {peg}, where disc {disc} has to go.",
            last=discs,
            **blanks,
        )
    return themes.BURIED if discs == 1 and buries else themes.WRONG_PEG, str(aim) + " " + harm


def _wrong_disc(aims: Sequence[Aim], move: Move) -> tuple[Theme, str]:
    disc, arrow = move.disc, move.arrow
    if own := next((aim for aim in aims if aim.disc == disc), None):
        detour = tr(
            "But {move} sends disc {disc} to {peg}, and it has to move again from there.",
            move=arrow,
            disc=disc,
            peg=PEG_LETTERS[move.target],
        )
        return themes.DETOUR, str(own) + " " + detour
    if above := _aim_above(aims, disc):
        undone = tr(
            "Disc {disc} is already there, and {move} takes it away.", disc=disc, move=arrow
        )
        return themes.LEAVE_IT, str(above) + " " + undone
    return themes.LEAVE_IT, was_home(disc, move)


def _stack_story(discs: int, peg: int, wanted: int, aim: Aim | None, is_perfect: bool) -> str:
    blanks: dict[str, object] = {"last": discs, "peg": PEG_LETTERS[peg]}
    if aim:
        blanks["disc"] = aim.disc
    if not aim and is_perfect:
        moved = tr("You moved discs 1–{last} perfectly, but to {peg}.", **blanks)
    elif not aim:
        moved = tr("You moved discs 1–{last} to {peg}.", **blanks)
    elif peg == aim.move.target and is_perfect:
        moved = tr(
            "You moved discs 1–{last} perfectly, but to {peg}, where disc {disc} has to go.",
            **blanks,
        )
    elif peg == aim.move.target:
        moved = tr("You moved discs 1–{last} to {peg}, where disc {disc} has to go.", **blanks)
    elif is_perfect:
        moved = tr(
            "You moved discs 1–{last} perfectly, but onto disc {disc}, which has to leave {peg}.",
            **blanks,
        )
    else:
        moved = tr("You moved discs 1–{last} onto disc {disc}, which has to leave {peg}.", **blanks)
    # Translators: "they" are the discs that the sentence before says were moved.
    return moved + " " + tr("They belonged on {peg}.", peg=PEG_LETTERS[wanted])
