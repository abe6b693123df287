"""The post itself. It never shows the puzzle, as each player's clock runs from first sight."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, Button, Card, name_of, placing
from bot.interactions import Interaction
from bot.services.post import Crowning, Post
from bot.shortcuts import RunCommand
from hanoi.contests.daily import daily_number
from hanoi.wording import counted, listed


@dataclass(frozen=True)
class PlayFromPost(Action, name="post"):
    day: int  # as `date.toordinal` gives it. It tells that day's post from other messages

    async def run(self, interaction: Interaction) -> None:
        await RunCommand("daily").run(interaction)


def post_card(post: Post, role_id: int | None) -> Card:
    return Card(
        f"## Daily #{daily_number(post.day)} · {post.rules.title}",
        f"<@&{role_id}> Today's puzzle is ready." if role_id else "Today's puzzle is ready.",
        *(_champions(post.champions) if post.champions else []),
        *_yesterday(post),
        f"🔥 Server streak: {counted(post.streak, 'day')}" if post.streak else None,
        [Button("Play", PlayFromPost(post.day.toordinal()), ButtonStyle.success)],
        "-# It opens privately. One attempt: fewest moves, then shortest time.",
        accent=GOLD,
    )


def _champions(crowning: Crowning) -> list[str]:
    names = [name_of(each.name) for each in crowning.named]
    if crowning.unnamed:
        names.append(f"{crowning.unnamed:,} more")
    month = f"{crowning.last_day:%B}"
    return [
        f"### 👑 {month}'s champion" if len(names) == 1 else f"### 👑 {month}'s champions",
        f"{listed(names)} · **{counted(crowning.named[0].score, 'point')}**",
    ]


def _yesterday(post: Post) -> list[str | None]:
    nobody = "Nobody here has solved it yet." if post.can_change else "Nobody here solved it."
    return [
        "### Yesterday, so far" if post.can_change else "### Yesterday",
        *(placing(each.rank, each.name, each.score, each.time_ms) for each in post.podium),
        f"and {post.unnamed:,} more" if post.unnamed else None,
        f"{post.solved:,} solved it, {post.in_par:,} in par." if post.solved else nobody,
        "-# Whoever began it yesterday can still finish today." if post.can_change else None,
    ]
