"""The post itself. It never shows the puzzle, as each player's clock runs from first sight."""

from dataclasses import dataclass
from datetime import timedelta

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, Button, Card, name_of, placing
from bot.interactions import Interaction
from bot.services.news import News
from bot.shortcuts import RunCommand
from hanoi.week import daily_number
from hanoi.wording import counted, listed


@dataclass(frozen=True)
class PlayFromPost(Action, name="post"):
    day: int  # its ordinal, by which a post is recognised in a channel's history

    async def run(self, interaction: Interaction) -> None:
        await RunCommand("daily").run(interaction)


def post_card(news: News, role_id: int | None) -> Card:
    yesterday = [placing(each.rank, each.name, each.score, each.time_ms) for each in news.podium]
    if news.solved:
        yesterday.append(f"{news.solved:,} solved it, {news.in_par:,} in par.")
    return Card(
        f"## Daily #{daily_number(news.day)} · {news.rules.title}",
        f"<@&{role_id}> Today's puzzle is ready." if role_id else "Today's puzzle is ready.",
        *_champions(news),
        "### Yesterday",
        *(yesterday or ["Nobody here solved it."]),
        f"🔥 Server streak: {counted(news.streak, 'day')}" if news.streak else None,
        [Button("Play", PlayFromPost(news.day.toordinal()), ButtonStyle.success)],
        "-# It opens privately. One attempt: fewest moves, then shortest time.",
        accent=GOLD,
    )


def _champions(news: News) -> list[str]:
    if not news.champions:
        return []
    month, names = news.day - timedelta(days=1), [name_of(each.name) for each in news.champions]
    return [
        f"### 👑 {month:%B}'s {'champion' if len(names) == 1 else 'champions'}",
        f"{listed(names)} · **{counted(news.champions[0].score, 'point')}**",
    ]
