"""A verdict in sentences: how the moves compare with par, and the first that went wrong."""

from hanoi.language.text import joined, tr, trn
from hanoi.play.checking import Fault, Outcome, Verdict


def findings(verdict: Verdict) -> list[str | None]:
    waste = _first_wasted(verdict.wasted) if verdict.wasted else None
    if verdict.illegal:
        return [_illegal(verdict.illegal), waste, tr("The board just before the illegal move:")]
    if verdict.outcome is Outcome.OPTIMAL:
        return [_optimal(verdict)]
    return [_solved(verdict) if verdict.outcome is Outcome.SOLVED else _unfinished(verdict), waste]


def blanks_of(fault: Fault) -> dict[str, object]:
    return {"number": fault.number, "move": fault.move, "line": fault.line, "reason": fault.reason}


def _illegal(fault: Fault) -> str:
    # Translators: {move} is such as "A → C", and {reason} is a whole sentence.
    return tr("Move {number} ({move}, line {line}): **{reason}**", **blanks_of(fault))


def _first_wasted(fault: Fault) -> str:
    return tr(
        # Translators: {move} is such as "A → C", and {reason} is a whole sentence.
        "The first one wasted is move {number} ({move}, line {line}). {reason}",
        **blanks_of(fault),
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
        # Translators: {move} is such as "disc 1: A → C".
        return joined(" ", [so_far, left, tr("The best next is {move}.", move=verdict.best_next)])
    astray = puzzle.discs - len(verdict.position.discs_home(puzzle.goal))
    left = trn("**{n} disc still out of place**.", "**{n} discs still out of place**.", astray)
    if puzzle.rules.proven:
        return joined(" ", [so_far, left, tr("Par is {par}.", par=verdict.par)])
    return joined(" ", [so_far, left, tr("The best known is {par}.", par=verdict.par)])
