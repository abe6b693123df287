"""Gets someone's moves from a command or a form, and shows the verdict on them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord
from aiohttp import ClientError

from bot.actions import Action, Upload, ask
from bot.cards import GOLD, GREEN, GREY, RED, Card, Part, board, escape
from bot.interactions import Interaction
from bot.shortcuts import shortcut
from cogs.check.findings import findings
from hanoi import HanoiError, Puzzle
from hanoi.language.formats import (
    quoted,
)
from hanoi.language.text import joined, tr, verbatim
from hanoi.notation.text import MAX_MEGABYTES, check_size
from hanoi.play.causes import Cause
from hanoi.play.checking import Outcome, Verdict
from hanoi.position import PEG_LETTERS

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
            tr(
                "Your file didn't arrive from Discord, so nothing was checked or handed in. "
                "Please attach it again."
            )
        )


async def ask_for_moves(interaction: Interaction, action: Action, title: str) -> None:
    await ask(
        interaction,
        action,
        title=title,
        label=tr("Your moves"),
        example=verbatim("Move disc 1 from A to C\nA -> B\n…"),
        max_length=_FORM_LIMIT,
        long=True,
        # Translators: a label in a form, of at most 45 characters.
        file_label=tr("Or a text file of them, up to {limit} MB", limit=MAX_MEGABYTES),
    )


async def moves_given(
    interaction: Interaction, text: str | None, file: Upload | None
) -> str | bytes:
    text = text if text and text.strip() else None
    if text and file:
        raise HanoiError(tr("Give either moves or a file, not both."))
    if not file:
        if not text:
            raise HanoiError(tr("Paste your moves, or attach a file of them."))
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
        elsewhere = tr(
            # Translators: `to` is the name of an option, which stays in English.
            "**The tower went to {peg}, not {goal}**, and is judged for that peg. "
            "Give `to` to insist on one.",
            peg=PEG_LETTERS[peg],
            goal=PEG_LETTERS[asked.goal.tower_peg],
        )
    guess = None
    if verdict.guessed_goal and peg is not None:
        guess = tr(
            "**I took your peg {name} for the goal, {peg}**, "
            "since its name doesn't say which peg it is.",
            name=escape(quoted(verdict.guessed_goal)),
            peg=PEG_LETTERS[peg],
        )
    return Card(
        "## " + verdict.outcome.label,
        str(puzzle) + "\n",
        elsewhere,
        guess,
        *findings(verdict),
        board(puzzle.rules, verdict.position, goal=puzzle.goal),
        *likely_causes(verdict.causes, puzzle.discs),
        "-# " + escape(joined(" ", verdict.notes)),
        *more,
        accent=_ACCENTS[verdict.outcome],
    )


def likely_causes(causes: Sequence[Cause], discs: int) -> list[Part]:
    if not causes:
        return []
    first, *others = causes
    return [
        tr("**Likely cause:** {cause}", cause=first.value),
        tr("It could also be this, which prints the same:") if len(others) == 1 else None,
        tr("It could also be one of these, which print the same:") if len(others) > 1 else None,
        *("- " + other.value for other in others),
        [shortcut(tr("Explain the recursion"), "explain", f"discs={discs}")],
    ]
