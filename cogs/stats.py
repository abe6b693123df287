"""/hanoi stats."""

import discord
from discord import app_commands

from bot import clock, replies
from bot.cards import Card, name_of, play_time
from bot.feature import Feature
from bot.interactions import Interaction, player_of
from bot.services import daily
from db import dailies, scores, stats
from db.engine.database import NO_SERVER
from hanoi import HanoiError, Puzzle, periods
from hanoi.kinds import Kind
from hanoi.wording import counted

_NOUNS = {
    Kind.TOWER: "tower",
    Kind.SCRAMBLE: "scramble",
    Kind.CUSTOM: "custom game",
    Kind.DAILY: "daily puzzle",
    Kind.RACE: "race",
}


def _tallies(tallies: dict[Kind, stats.Tally]) -> list[str]:
    def line(tally: stats.Tally, noun: str) -> str:
        return (
            f"{counted(tally.played, noun)} · {tally.solved:,} solved · {tally.perfect:,} perfect"
        )

    if not tallies:
        return []
    total = stats.Tally(*map(sum, zip(*tallies.values(), strict=True)))
    kinds = [f"-# {line(tallies[kind], noun)}" for kind, noun in _NOUNS.items() if kind in tallies]
    return [f"**{line(total, 'game')}**", *(kinds if tallies.keys() != {Kind.TOWER} else [])]


def _best(best: stats.Best) -> str:
    against_par = "par" if best.moves == best.par else f"par {best.par:,}"
    title = Puzzle.tower(best.discs, rules=best.rules).title
    return f"{title}: **{counted(best.moves, 'move')}** ({against_par}) · {play_time(best.time_ms)}"


class Stats(Feature):
    @app_commands.command(description="Games, perfect games and personal bests")
    @app_commands.describe(player="Whose record in this server (yours by default)")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        database, guild_id = self.bot.database, player_of(interaction).guild_id
        subject = player or interaction.user
        is_self = subject.id == interaction.user.id
        if guild_id == NO_SERVER and not is_self:
            raise HanoiError("Outside a server you can see only your own stats.")
        tallies = await stats.tallies(database, guild_id, subject.id, clock.now())
        # Dailies belong to no server, so others see them only where their player has opened one.
        if not is_self and not await dailies.membership(database, guild_id, subject.id):
            tallies.pop(Kind.DAILY, None)

        lines = _tallies(tallies)
        if Kind.DAILY in tallies:
            streak = await daily.streak(database, subject.id, clock.now())
            lines.append(f"Daily streak: {counted(streak, 'day')}")
        for name, label, unit in (
            (scores.RACES, "Races", "win"),
            (scores.TRIVIA, "Trivia", "point"),
        ):
            board = scores.Board(guild_id, name, periods.ALL_TIME)
            if entry := await scores.entry_of(database, board, subject.id):
                lines.append(f"{label}: {counted(entry.score, unit)} · rank {entry.rank:,}")
        if bests := await stats.bests(database, guild_id, subject.id):
            lines += ["### Personal bests", *map(_best, bests)]
        card = Card(
            f"## {name_of(subject.display_name)}'s stats",
            *(lines or ["No finished games here yet. `/hanoi play` starts one."]),
            "-# A perfect game is solved in par without a hint." if lines else None,
        )
        await replies.send(interaction, card)


setup = Stats.setup
