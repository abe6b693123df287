"""The verdict on someone's moves."""

from dataclasses import replace

from discord import ButtonStyle

from bot.cards import GOLD, GREEN, GREY, RED, Button, Card, Part, board, escape
from bot.widgets.shortcuts import shortcut
from cogs.check.findings import findings
from cogs.learn.workshop import Workshop
from hanoi import Puzzle
from hanoi.language.formats import quoted
from hanoi.language.text import joined, tr, trn
from hanoi.play.causes import Diagnosis
from hanoi.play.checking import Outcome, Verdict
from hanoi.position import PEG_LETTERS

_ACCENTS = {
    Outcome.OPTIMAL: GREEN,
    Outcome.SOLVED: GOLD,
    Outcome.UNFINISHED: GREY,
    Outcome.ILLEGAL: RED,
}


def verdict_card(
    asked: Puzzle, verdict: Verdict, *more: Part, is_size_guessed: bool = False
) -> Card:
    puzzle, peg = verdict.puzzle, verdict.puzzle.goal.tower_peg
    guess = None
    if verdict.guessed_goal and peg is not None:
        guess = tr(
            "**I took your peg {name} for the goal, {peg}**, "
            "since its name doesn't say which peg it is.",
            name=escape(quoted(verdict.guessed_goal)),
            peg=PEG_LETTERS[peg],
        )
    size = trn(
        "I took these for the moves of **{n} disc**.",
        "I took these for the moves of **{n} discs**.",
        puzzle.discs,
    )
    return Card(
        "## " + verdict.outcome.label,
        str(puzzle) + "\n",
        size if is_size_guessed else None,
        _other_goal(asked, verdict),
        guess,
        *findings(verdict),
        board(puzzle.rules, verdict.position, goal=puzzle.goal),
        "-# " + escape(joined(" ", verdict.notes)),
        [_fix_it(verdict.diagnosis), explain_button(puzzle.discs)] if verdict.diagnosis else None,
        *more,
        accent=_ACCENTS[verdict.outcome],
    )


def _other_goal(asked: Puzzle, verdict: Verdict) -> str | None:
    peg, goal = verdict.puzzle.goal.tower_peg, asked.goal.tower_peg
    if peg is None or goal is None or peg == goal:
        return None
    blanks = {"peg": escape(verdict.names[peg]), "goal": escape(verdict.names[goal])}
    if verdict.diagnosis:
        return tr(
            # Translators: the command and its option `to` stay in English.
            "**These moves seem to head for {peg}, not {goal}**, and are judged for that peg. "
            "To insist on one, use `/hanoi check` with `to`.",
            **blanks,
        )
    return tr(
        # Translators: the command and its option `to` stay in English.
        "**The tower went to {peg}, not {goal}**, and is judged for that peg. "
        "To insist on one, use `/hanoi check` with `to`.",
        **blanks,
    )


def _fix_it(diagnosis: Diagnosis) -> Button:
    workshop = replace(Workshop.on_program(diagnosis.suspects[0].program), verb="open")
    # Translators: a button that opens a buggy program, to mend it.
    return Button(tr("Fix it"), workshop, ButtonStyle.primary)


def explain_button(discs: int) -> Button:
    return shortcut(tr("Explain the recursion"), "explain", f"discs={discs}")
