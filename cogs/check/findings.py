"""A verdict in sentences: how the moves compare with par, where they go wrong, and why."""

from collections.abc import Sequence

from bot.cards import bulleted, code, escape
from hanoi.attempt import Attempt
from hanoi.language.text import joined, tr, trn
from hanoi.play.causes import Diagnosis
from hanoi.play.checking import Fault, Outcome, Verdict
from hanoi.play.names import shown
from hanoi.position import PEG_LETTERS
from hanoi.programs.causes import Bug, in_common
from hanoi.programs.source import whole_program

_MOST_TIED_SENTENCES = 6  # of more, only the likeliest bug is told, as a few would settle nothing


def findings(verdict: Verdict) -> list[str | None]:
    """What goes above the board."""
    waste = _first_wasted(verdict.wasted, verdict.names) if verdict.wasted else None
    if verdict.outcome is Outcome.OPTIMAL:
        return [_optimal(verdict)]
    if verdict.outcome is Outcome.SOLVED:
        return [_solved(verdict), waste]
    if verdict.illegal:
        where = [_illegal(verdict.illegal, verdict.names), waste]
    elif verdict.wrong_peg is not None:
        where = [_wrong_peg(verdict, verdict.wrong_peg)]
    else:
        where = [_unfinished(verdict), waste]
    return [
        _other_size(verdict.other_discs, verdict.puzzle.discs) if verdict.other_discs else None,
        tr("**Every peg is right.** Only the discs' numbers are wrong.")
        if verdict.only_discs_are_wrong
        else None,
        *where,
        *(_the_program(verdict.diagnosis, verdict) if verdict.diagnosis else []),
        tr("The board just before the illegal move:") if verdict.illegal else None,
    ]


def blanks_of(fault: Fault, names: Sequence[str] = PEG_LETTERS) -> dict[str, object]:
    move, reason = escape(shown(fault.move, names)), escape(fault.reason)
    return {"number": fault.number, "move": move, "line": fault.line, "reason": reason}


def _illegal(fault: Fault, names: Sequence[str]) -> str:
    # Translators: {move} is such as "A → C", and {reason} is a whole sentence.
    return tr("Move {number} ({move}, line {line}): **{reason}**", **blanks_of(fault, names))


def _first_wasted(fault: Fault, names: Sequence[str]) -> str:
    return tr(
        # Translators: {move} is such as "A → C", and {reason} is a whole sentence.
        "The first one wasted is move {number} ({move}, line {line}). {reason}",
        **blanks_of(fault, names),
    )


def _other_size(shown_discs: int, asked: int) -> str:
    return trn(
        "**That is the output for {n} disc**, and this puzzle has {asked}.",
        "**That is the output for {n} discs**, and this puzzle has {asked}.",
        shown_discs,
        asked=asked,
    )


def _wrong_peg(verdict: Verdict, peg: int) -> str:
    goal = verdict.puzzle.goal.tower_peg or 0
    blanks = {"peg": escape(verdict.names[peg]), "goal": escape(verdict.names[goal])}
    if verdict.played == verdict.par:
        return tr("**A perfect tower, but on {peg}.** It was asked for on {goal}.", **blanks)
    return tr("**A whole tower, but on {peg}.** It was asked for on {goal}.", **blanks)


def _the_program(diagnosis: Diagnosis, verdict: Verdict) -> list[str | None]:
    first, *others = diagnosis.suspects
    program = whole_program(
        first.program, verdict.puzzle.discs, names=diagnosis.names, marked=first.wrong_lines
    )
    return [
        *likely_cause(diagnosis.bugs),
        _how_to_tell(size) if (size := diagnosis.telling_size) else None,
        tr("This prints exactly your moves, with the first of those bugs:")
        if others
        else tr("This prints exactly your moves:"),
        code(program, "python"),
        _difference(diagnosis, verdict.names),
    ]


def likely_cause(bugs: Sequence[Bug]) -> list[str]:
    """The one bug, or what several that print the same have in common, and what else each has."""
    common = in_common(bugs)
    certain = tr("**Likely cause:** {cause}", cause=_sentences(common))
    if len(bugs) == 1:
        return [certain]
    if common:
        lines = [certain, tr("There is one of these too, and I can't tell which:")]
    else:
        lines = [tr("**Likely cause:** several bugs print this, and I can't tell which is yours.")]
    rests = [tuple(cause for cause in bug if cause not in common) for bug in bugs]
    items = [_sentences(rest) for rest in rests]
    if sum(map(len, rests)) > _MOST_TIED_SENTENCES:
        # Translators: the last item of a list of possible bugs.
        items = [items[0], trn("{n} other", "{n} others", len(bugs) - 1)]
    return [*lines, bulleted(items)]


def _sentences(bug: Bug) -> str:
    return joined(" ", [cause.value for cause in bug])


def _how_to_tell(size: int) -> str:
    return trn(
        "To narrow it down, run it with {n} disc and check that.",
        "To narrow it down, run it with {n} discs and check that.",
        size,
    )


def _difference(diagnosis: Diagnosis, names: Sequence[str]) -> str:
    number, moves = diagnosis.difference.number, diagnosis.difference[1:]
    yours, right = (move and escape(shown(move, names, with_disc=True)) for move in moves)
    if yours and right:
        return tr(
            # Translators: {yours} and {right} are moves, such as "disc 1: A → C".
            "Move {number} is the first to differ. Yours is **{yours}**, and the right one is "
            "**{right}**.",
            number=number,
            yours=yours,
            right=right,
        )
    if yours:
        return tr(
            "Move {number} (**{yours}**) comes after the right output has ended.",
            number=number,
            yours=yours,
        )
    return tr(
        "Your output ends before move {number}, which should be **{right}**.",
        number=number,
        right=right,
    )


def _optimal(verdict: Verdict) -> str:
    if verdict.puzzle.rules.proven:
        return trn(
            "{n} move, and it can't be done in fewer.",
            "{n} moves, and it can't be done in fewer.",
            verdict.played,
        )
    count = trn(
        "{n} move, and the best known is {par}.",
        "{n} moves, and the best known is {par}.",
        verdict.played,
        par=verdict.par,
    )
    return count + " " + tr("With this many pegs, nobody has proved the fewest.")


def _solved(verdict: Verdict) -> str:
    blanks = {"par": verdict.par, "extra": verdict.played - verdict.par}
    if verdict.puzzle.rules.proven:
        return trn(
            "{n} move, and par is {par}: **{extra} too many**.",
            "{n} moves, and par is {par}: **{extra} too many**.",
            verdict.played,
            **blanks,
        )
    return trn(
        "{n} move, and the best known is {par}: **{extra} too many**.",
        "{n} moves, and the best known is {par}: **{extra} too many**.",
        verdict.played,
        **blanks,
    )


def _unfinished(verdict: Verdict) -> str:
    puzzle = verdict.puzzle
    so_far = trn("{n} move so far, all legal.", "{n} moves so far, all legal.", verdict.played)
    if verdict.remaining and verdict.best_next:
        left = trn("**{n} move to go**.", "**{n} moves to go**.", verdict.remaining)
        _, source, target = verdict.best_next
        best = shown(
            Attempt(source, target, verdict.best_next.lifted), verdict.names, with_disc=True
        )
        # Translators: {move} is such as "disc 1: A → C".
        return joined(" ", [so_far, left, tr("The best next is {move}.", move=escape(best))])
    astray = puzzle.discs - len(verdict.position.discs_home(puzzle.goal))
    left = trn("**{n} disc still out of place**.", "**{n} discs still out of place**.", astray)
    if puzzle.rules.proven:
        return joined(" ", [so_far, left, tr("Par is {par}.", par=verdict.par)])
    return joined(" ", [so_far, left, tr("The best known is {par}.", par=verdict.par)])
