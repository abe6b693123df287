"""The post itself. It never shows the puzzle, as each player's clock runs from first sight."""

from dataclasses import dataclass
from datetime import timedelta

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, Button, Card, name_of, placing
from bot.interactions import Interaction
from bot.services.post import Post
from bot.shortcuts import RunCommand
from hanoi.contests.daily import daily_number
from hanoi.wording import counted, listed


@dataclass(frozen=True)
class PlayFromPost(Action, name="post"):
    day: int  # its ordinal, by which a post is recognised in a channel's history

    async def run(self, interaction: Interaction) -> None:
        await RunCommand("daily").run(interaction)


def post_card(post: Post, role_id: int | None) -> Card:
    yesterday = [placing(each.rank, each.name, each.score, each.time_ms) for each in post.podium]
    if post.solved:
        yesterday.append(f"{post.solved:,} solved it, {post.in_par:,} in par.")
    return Card(
        f"## Daily #{daily_number(post.day)} · {post.rules.title}",
        f"<@&{role_id}> Today's puzzle is ready." if role_id else "Today's puzzle is ready.",
        *_champions(post),
        "### Yesterday",
        *(yesterday or ["Nobody here solved it."]),
        f"🔥 Server streak: {counted(post.streak, 'day')}" if post.streak else None,
        [Button("Play", PlayFromPost(post.day.toordinal()), ButtonStyle.success)],
        "-# It opens privately. One attempt: fewest moves, then shortest time.",
        accent=GOLD,
    )


def _champions(post: Post) -> list[str]:
    if not post.champions:
        return []
    month, names = post.day - timedelta(days=1), [name_of(each.name) for each in post.champions]
    return [
        f"### 👑 {month:%B}'s {'champion' if len(names) == 1 else 'champions'}",
        f"{listed(names)} · **{counted(post.champions[0].score, 'point')}**",
    ]
