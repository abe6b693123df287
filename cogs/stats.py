"""/hanoi stats: a player's finished games, and the section that each feature adds."""

from typing import NamedTuple

import discord
from discord import app_commands

from bot import replies
from bot.cards import Card, Part, bold, dotted, name_of
from bot.feature import Feature, Topic
from bot.games import saved_games
from bot.games.kinds import Kind
from bot.interactions import Interaction, visit_of
from bot.options import private_option
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from db import games
from db.engine.database import NO_SERVER
from hanoi import HanoiError
from hanoi.language.text import tr, trn


class Tally(NamedTuple):
    played: int
    solved: int
    perfect: int


async def _tallies(visit: Visit, user_id: int) -> dict[Kind, Tally]:
    """Finished games in this server, and any that follow their player here."""
    is_shown = await saved_games.shows_everywhere(visit, user_id)
    rows = await visit.database.fetch(
        f"""SELECT kind, COUNT(*) AS played, COUNT(*) FILTER (WHERE status = 'won') AS solved,
               COUNT(*) FILTER (WHERE status = 'won' AND moves = par AND hinted = 0) AS perfect
           FROM games
           WHERE user_id = :user_id
               AND status <> 'replaced' AND (status <> 'playing' OR deadline <= :now)
               AND {games.SEEN_FROM_SERVER if is_shown else "guild_id = :guild_id"} AND {games.KEPT}
           GROUP BY kind""",
        guild_id=visit.guild_id,
        user_id=user_id,
        now=visit.now,
    )
    found = {Kind.named(row.pop("kind")): Tally(**row) for row in rows}
    return {
        kind: found[kind] for kind in sorted(found, key=lambda kind: kind.order) if kind.is_listed
    }


def _tally_lines(tallies: dict[Kind, Tally]) -> list[Part]:
    def line(played: str, tally: Tally) -> str:
        solved = trn("{n} solved", "{n} solved", tally.solved)
        return dotted(played, solved, trn("{n} perfect", "{n} perfect", tally.perfect))

    if not tallies:
        return []
    total = Tally(*map(sum, zip(*tallies.values(), strict=True)))
    kinds = ["-# " + line(kind.counted(each.played), each) for kind, each in tallies.items()]
    only_towers = [kind.key for kind in tallies] == ["tower"]
    return [
        bold(line(trn("{n} game", "{n} games", total.played), total)),
        *([] if only_towers else kinds),
    ]


class Stats(Feature):
    topic = Topic.YOU
    order = 72

    @app_commands.command(description="Games, rating, streak and personal bests")
    @app_commands.describe(player="Whose record in this server (yours by default)")
    @private_option
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, private: bool = False
    ) -> None:
        visit, subject = visit_of(interaction), player or interaction.user
        if visit.guild_id == NO_SERVER and subject.id != visit.user_id:
            raise HanoiError(tr("Outside a server you can see only your own stats."))
        lines = _tally_lines(await _tallies(visit, subject.id))
        for feature in sorted(Feature.all_of(self.bot), key=lambda each: each.stats_order):
            lines += await feature.stats_section(visit, subject.id)
        card = Card(
            "## " + tr("{name}'s stats", name=name_of(subject.display_name)),
            *(lines or [tr("No finished games here yet.")]),
            "-# " + tr("A perfect game is solved in par without a hint.") if lines else None,
            None
            if lines
            else [shortcut(tr("Play"), "play", leading=True), shortcut(tr("Train"), "train")],
        )
        await replies.send(interaction, card, private=private)


setup = Stats.setup
