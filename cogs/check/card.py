"""Gets someone's moves from a command or a form, and shows the verdict on them."""

import asyncio
from contextlib import suppress

import discord
from aiohttp import ClientError

from bot.actions import Action, Upload, ask
from bot.cards import GOLD, GREEN, GREY, RED, Card, Part, board, escape
from bot.interactions import Interaction
from bot.shortcuts import shortcut
from hanoi import HanoiError, Puzzle
from hanoi.notation.text import MAX_MEGABYTES, check_size
from hanoi.play.checking import Fault, Outcome, Verdict
from hanoi.position import PEG_LETTERS
from hanoi.wording import counted, quoted

_FORM_LIMIT = 4000
_DOWNLOAD_PAUSES = (0, 0.2, 1)  # seconds before each try
_DOWNLOAD_SECONDS = 20  # for each try
_ACCENTS = {
    Outcome.OPTIMAL: GREEN,
    Outcome.SOLVED: GOLD,
    Outcome.UNFINISHED: GREY,
    Outcome.ILLEGAL: RED,
}


class FileDidNotArrive(HanoiError):
    def __init__(self) -> None:
        super().__init__(
            "Your file didn't arrive from Discord, so nothing was checked or handed in. "
            "Please attach it again."
        )


async def ask_for_moves(interaction: Interaction, action: Action, title: str) -> None:
    await ask(
        interaction,
        action,
        title=title,
        label="Your moves",
        example="Move disc 1 from A to C\nA -> B\n…",
        max_length=_FORM_LIMIT,
        long=True,
        file_label=f"Or a text file of them, up to {MAX_MEGABYTES} MB",
    )


async def moves_given(
    interaction: Interaction, text: str | None, file: Upload | None
) -> str | bytes:
    text = text if text and text.strip() else None
    if text and file:
        raise HanoiError("Give either moves or a file, not both.")
    if not file:
        if not text:
            raise HanoiError("Paste your moves, or attach a file of them.")
        return text
    check_size(file.size)
    for pause in _DOWNLOAD_PAUSES:
        await asyncio.sleep(pause)
        with suppress(discord.HTTPException, ClientError, OSError):  # a timeout is an OSError
            async with asyncio.timeout(_DOWNLOAD_SECONDS):
                return await interaction.client.http.get_from_cdn(file.url)
    raise FileDidNotArrive


def verdict_card(asked: Puzzle, verdict: Verdict, *more: Part) -> Card:
    puzzle, peg = verdict.puzzle, verdict.puzzle.goal.tower_peg
    elsewhere = None
    if puzzle != asked and peg is not None and asked.goal.tower_peg is not None:
        elsewhere = (
            f"**The tower went to {PEG_LETTERS[peg]}, not {PEG_LETTERS[asked.goal.tower_peg]}**, "
            "and is judged for that peg. Give `to` to insist on one."
        )
    guess = None
    if verdict.guessed_goal and peg is not None:
        guess = (
            f"**I took your peg {escape(quoted(verdict.guessed_goal))} for the goal, "
            f"{PEG_LETTERS[peg]}**, since its name doesn't say which peg it is."
        )
    return Card(
        f"## {verdict.outcome.value}",
        f"{puzzle}\n",
        elsewhere,
        guess,
        *_findings(verdict),
        board(puzzle.rules, verdict.position, goal=puzzle.goal),
        *_likely_causes(verdict),
        f"-# Read with {escape('; '.join(verdict.notes))}.",
        *more,
        accent=_ACCENTS[verdict.outcome],
    )


def _likely_causes(verdict: Verdict) -> list[Part]:
    if not verdict.causes:
        return []
    first, *others = verdict.causes
    return [
        f"**Likely cause:** {first.value}",
        "It could also be this, which prints the same:" if len(others) == 1 else None,
        "It could also be one of these, which print the same:" if len(others) > 1 else None,
        *(f"- {other.value}" for other in others),
        [shortcut("Explain the recursion", "explain", f"discs={verdict.puzzle.discs}")],
    ]


def _move_and_line(fault: Fault) -> str:
    return f"{fault.number:,} ({fault.move}, line {fault.line:,})"


def _findings(verdict: Verdict) -> list[Part]:
    puzzle, wasted = verdict.puzzle, verdict.wasted
    played = counted(verdict.played, "move")
    par = f"{'par' if puzzle.rules.proven else 'the best known'} is {verdict.par:,}"
    waste = (
        f"The first one wasted is move {_move_and_line(wasted)}. {wasted.reason}"
        if wasted
        else None
    )
    match verdict.outcome:
        case Outcome.ILLEGAL if verdict.illegal:
            illegal = f"Move {_move_and_line(verdict.illegal)}: **{verdict.illegal.reason}**"
            return [illegal, waste, "The board just before the illegal move:"]
        case Outcome.OPTIMAL if puzzle.rules.proven:
            return [f"{played}, and it can't be done in fewer."]
        case Outcome.OPTIMAL:
            return [f"{played}, and {par}. With this many pegs, nobody has proved the fewest."]
        case Outcome.SOLVED:
            summary = f"{played}, and {par}: **{verdict.played - verdict.par:,} too many**."
        case _ if verdict.remaining and verdict.best_next:
            summary = (
                f"{played} so far, all legal, with **{counted(verdict.remaining, 'move')} to go**. "
                f"The best next is {verdict.best_next}."
            )
        case _:
            astray = counted(puzzle.discs - len(verdict.position.discs_home(puzzle.goal)), "disc")
            summary = f"{played} so far, all legal, with **{astray} still out of place**; {par}."
    return [summary, waste]
