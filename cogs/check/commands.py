"""/hanoi check: plays someone's own solution and judges it."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot import replies
from bot.actions import Action, ask, typed_text
from bot.cards import GOLD, GREEN, GREY, RED, Card, board, escape
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import Discs, Pegs, puzzle_from_options, puzzle_options
from bot.services import fair_play, solutions
from hanoi import HanoiError, Puzzle
from hanoi.checking import Outcome, Verdict
from hanoi.notation.document import check_size
from hanoi.wording import counted

_FORM_LIMIT = 4000
_ACCENTS = {
    Outcome.OPTIMAL: GREEN,
    Outcome.SOLVED: GOLD,
    Outcome.UNFINISHED: GREY,
    Outcome.ILLEGAL: RED,
}


async def _judge(interaction: Interaction, puzzle: Puzzle, moves: str | discord.Attachment) -> None:
    try:
        given = moves if isinstance(moves, str) else await moves.read()
    except discord.HTTPException as error:
        raise HanoiError("Discord wouldn't hand over that file. Attach it again.") from error
    verdict, private = await solutions.verdict_for(visit_of(interaction), puzzle, given)
    await replies.send(interaction, _card(puzzle, verdict), private=private)


def _card(puzzle: Puzzle, verdict: Verdict) -> Card:
    return Card(
        f"## {verdict.outcome.value}",
        f"{puzzle}\n",
        *_findings(puzzle, verdict),
        board(puzzle.rules, verdict.position, goal=puzzle.goal),
        f"-# Read with {escape('; '.join(verdict.notes))}.",
        accent=_ACCENTS[verdict.outcome],
    )


def _findings(puzzle: Puzzle, verdict: Verdict) -> list[str]:
    played, fault, extra = (
        counted(verdict.played, "move"),
        verdict.fault,
        verdict.played - verdict.par,
    )
    named = f"{fault.number:,} ({fault.move}, line {fault.line:,})" if fault else ""
    par = f"{'par' if puzzle.rules.proven else 'the best known'} is {verdict.par:,}"
    match verdict.outcome:
        case Outcome.ILLEGAL if fault:
            return [f"Move {named}: **{fault.reason}**", "The board just before it:"]
        case Outcome.OPTIMAL if puzzle.rules.proven:
            return [f"{played}, and it can't be done in fewer."]
        case Outcome.OPTIMAL:
            return [f"{played}, and {par}. With this many pegs, nobody has proved the fewest."]
        case Outcome.SOLVED:
            summary = f"{played}, and {par}: **{extra:,} too many**."
        case _ if verdict.remaining and verdict.best_next:
            summary = (
                f"{played} so far, all legal, with **{counted(verdict.remaining, 'move')} to go**. "
                f"The best next is {verdict.best_next}."
            )
        case _:
            astray = counted(puzzle.discs - len(verdict.position.discs_home(puzzle.goal)), "disc")
            summary = f"{played} so far, all legal, with **{astray} still out of place**; {par}."
    return [summary, f"The first one wasted is move {named}. {fault.reason}" if fault else ""]


@dataclass(frozen=True)
class CheckPasted(Action, name="check"):
    puzzle: Puzzle

    async def run(self, interaction: Interaction) -> None:
        await _judge(interaction, self.puzzle, typed_text(interaction))


class Check(Feature):
    topic = Topic.LEARN

    @app_commands.command(description="Check your own solution")
    @app_commands.describe(
        discs="How many discs, from 1 to 64",
        moves="Your moves, such as AC AB CB. Leave out both this and file to paste many lines",
        file="A text file of moves, up to 2 MB",
    )
    @puzzle_options
    async def check(
        self,
        interaction: Interaction,
        discs: Discs,
        moves: str | None = None,
        file: discord.Attachment | None = None,
        start: str | None = None,
        goal: str | None = None,
        rules: str = "classic",
        pegs: Pegs | None = None,
    ) -> None:
        puzzle = puzzle_from_options(discs, start, goal, rules, pegs)
        if moves and file:
            raise HanoiError("Give either moves or a file, not both.")
        if file:
            check_size(file.size)
        if given := moves or file:
            await _judge(interaction, puzzle, given)
            return
        await fair_play.guard(visit_of(interaction), puzzle)  # before they paste it all in
        await ask(
            interaction,
            CheckPasted(puzzle),
            title=f"Check {puzzle.title}",
            label="Your moves",
            example="Move disc 1 from A to C\nA -> B\n…",
            max_length=_FORM_LIMIT,
            long=True,
        )


setup = Check.setup
