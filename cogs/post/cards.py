"""The post itself. It never shows the puzzle, as each player's clock runs from first sight."""

from dataclasses import dataclass
from datetime import date

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, Button, Card, bold, dotted, name_of
from bot.interactions import Interaction
from bot.widgets.standings import Standing, placing, rank_mark
from cogs.daily.cards import WarmUp
from cogs.daily.days import ONE_DAY
from cogs.daily.opening import name_of_daily, send_daily
from cogs.daily.rules import daily_number
from cogs.post.service import Crowning, Post
from hanoi.language.formats import listed, month_name
from hanoi.language.text import tr, trn


@dataclass(frozen=True)
class PlayFromPost(Action, name="post"):
    day: int  # as `date.toordinal` gives it. It tells that day's post from other messages

    async def run(self, interaction: Interaction) -> None:
        await send_daily(interaction, daily_number(date.fromordinal(self.day)))


def post_card(post: Post, role_id: int | None) -> Card:
    streak = trn("Server streak: {n} day", "Server streak: {n} days", post.streak)
    return Card(
        "## " + dotted(name_of_daily(post.day), post.rules.title),
        (f"<@&{role_id}> " if role_id else "") + tr("Today's puzzle is ready."),
        *(_champions(post.champions) if post.champions else []),
        *_yesterday(post),
        "🔥 " + streak if post.streak else None,
        *_season(post),
        [
            Button(tr("Play"), PlayFromPost(post.day.toordinal()), ButtonStyle.success),
            # Translators: a button for a short, unranked puzzle under the same rules.
            Button(tr("Warm up"), WarmUp(post.rules.key)),
        ],
        "-# " + tr("It opens privately. One attempt: fewest moves, then shortest time."),
        accent=GOLD,
    )


def _champions(crowning: Crowning) -> list[str]:
    names = [name_of(each.name) for each in crowning.named]
    if crowning.unnamed:
        # Translators: the last item in a list of players, as in "Ann, Bob and 3 more".
        names.append(trn("{n} more", "{n} more", crowning.unnamed))
    month = month_name(crowning.last_day)
    if len(names) == 1:
        # Translators: {month} is a month's name as it stands alone, so "Champion: {month}" will do.
        heading = tr("{month}'s champion", month=month)
    else:
        heading = tr("{month}'s champions", month=month)
    return ["### 👑 " + heading, dotted(listed(names), _points(crowning.named[0].score))]


def _points(points: int) -> str:
    return bold(trn("{n} point", "{n} points", points))


def _season(post: Post) -> list[str | None]:
    """It has no medals, as any of these can still be overtaken."""
    named, unnamed = post.season
    if not named:
        return []
    return [
        "### " + dotted(tr("Season"), month_name(post.day - ONE_DAY)),
        *(
            Standing(
                None, rank_mark(each.rank, is_final=False), each.name, _points(each.score)
            ).line()
            for each in named
        ),
        trn("and {n} more who tied", "and {n} more who tied", unnamed) if unnamed else None,
    ]


def _yesterday(post: Post) -> list[str | None]:
    still_open = tr("Some players here can still finish it.")
    return [
        "### " + (tr("Yesterday, so far") if post.can_change else tr("Yesterday")),
        *(placing(each.rank, each.name, each.score, each.time_ms) for each in post.podium),
        # Translators: a line under a list of players.
        trn("and {n} more", "and {n} more", post.unnamed) if post.unnamed else None,
        _how_many_solved(post),
        "-# " + still_open if post.can_change else None,
    ]


def _how_many_solved(post: Post) -> str:
    if post.solved:
        # Translators: {n} players solved yesterday's daily, and {in_par} of them did so in par.
        return trn(
            "{n} solved it, {in_par} in par.",
            "{n} solved it, {in_par} in par.",
            post.solved,
            in_par=post.in_par,
        )
    return tr("Nobody here has solved it yet.") if post.can_change else tr("Nobody here solved it.")
