"""The daily's cards: the way in, its kinds of game, and its shared result."""

from dataclasses import dataclass
from datetime import date, timedelta

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, dotted, play_time, timestamp
from bot.games import reviews, saved_games
from bot.games.buttons import Resume, game_card, send_game
from bot.games.card import briefing_card
from bot.games.kinds import Ending, Kind
from bot.games.sharing import outcome_line, post_once
from bot.interactions import Interaction, visit_of
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from cogs.daily import service, store
from cogs.daily.rules import DAILY, PAST_DAILY, daily_number, season_points
from cogs.leaderboard.cards import BoardPages, ShowBoard
from db import scores
from db.engine.database import Row, Transaction
from db.games import SavedGame
from db.players import Player, servers_of
from db.puzzles import puzzle_columns
from db.scores import Board
from hanoi import Rules, periods
from hanoi.language.text import tr, trn
from hanoi.play.game import Status

_SQUARES_PER_ROW, _MOST_SQUARES = 10, 80


def _day(saved: SavedGame) -> date:
    assert saved.day
    return saved.day


def _name(saved: SavedGame) -> str:
    return tr("Daily #{number}", number=daily_number(_day(saved)))


def _next_daily(visit: Visit) -> str:
    midnight = periods.start_of(visit.today) + periods.DAY
    return tr("The next daily comes at {when}.", when=timestamp(midnight, "t"))


async def _streak(visit: Visit) -> str:
    days = await service.streak(visit.database, visit.user_id, visit.now)
    return (
        trn("🔥 Streak: {n} day", "🔥 Streak: {n} days", days)
        if days
        else trn("Streak: {n} day", "Streak: {n} days", 0)
    )


class DailyGame(Kind, key=DAILY):
    order = 40
    everywhere = restart_keeps_count = True
    spoiler_refusal = tr("That could give away the daily puzzle.")
    price_of_a_hint = tr("Today's result will then be unranked, and add nothing to your streak.")

    async def count(
        self, transaction: Transaction, ended: SavedGame, player: Player | None
    ) -> None:
        if ended.won_unaided:
            await service.put_on_the_boards(
                transaction, ended, await servers_of(transaction, ended.user_id)
            )

    async def count_here_too(self, transaction: Transaction, visit: Visit, since: int) -> None:
        season = await store.attempts(
            transaction, visit.user_id, visit.today.replace(day=1), visit.now
        )
        for saved in season.values():
            if saved.won_unaided and (saved.ended_at or 0) > since:
                await service.put_on_the_boards(transaction, saved, [visit.guild_id])

    async def secrets(self, visit: Visit, rules: Rules) -> list[Row]:
        live = await store.between(visit.database, visit.today - timedelta(days=1), visit.today)
        return [puzzle_columns(each.puzzle) for each in live if each.puzzle.rules is rules]

    def way_to(self, contest_id: int) -> list[Button]:
        return [shortcut(tr("Daily"), "daily", leading=True)]

    def counted(self, games: int) -> str:
        return trn("{n} daily puzzle", "{n} daily puzzles", games)

    def name(self, saved: SavedGame) -> str:
        return _name(saved)

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        if saved.game.last.hinted:
            return tr("Unranked: a hint was used.") + " " + _next_daily(visit)
        terms = tr("One attempt: Restart keeps the count, and a hint makes it unranked.")
        return terms + " " + _next_daily(visit)

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        board = Board(visit.guild_id, DAILY, _day(saved).isoformat())
        lines: list[str] = []
        if entry := await scores.entry_of(visit.database, board, saved.user_id):
            points = trn(
                "{n} season point",
                "{n} season points",
                season_points(saved.game.last.moves, saved.par),
            )
            players = await scores.size(visit.database, board)
            lines.append(
                dotted(tr("Rank: {rank} of {players}", rank=entry.rank, players=players), points)
            )
        lines.append(await _streak(visit))
        unranked = tr("Unranked: a hint was used.") + " " if saved.game.last.hinted else ""
        lines.append("-# " + unranked + _next_daily(visit))
        buttons = [
            Button(tr("Share"), Share(saved.id), ButtonStyle.primary),
            shortcut(tr("Train"), "train"),
        ]
        if visit.player.ranked:
            pages = BoardPages(DAILY, periods.ALL_TIME, _day(saved).toordinal())
            buttons.insert(1, Button(tr("Leaderboard"), ShowBoard(pages)))
        return Ending(lines, buttons)


class PastDaily(Kind, key=PAST_DAILY):
    order = 50
    everywhere = True

    def counted(self, games: int) -> str:
        return trn("{n} past daily puzzle", "{n} past daily puzzles", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Daily #{number} (practice)", number=service.practised_number(saved))

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return tr("Unranked: this daily has closed.")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        buttons = [shortcut(tr("Train"), "train")]
        if earlier := service.practised_number(saved) - 1:
            buttons.insert(
                0, shortcut(tr("The day before"), "daily", f"number={earlier}", leading=True)
            )
        return Ending(["-# " + self.footnote(visit, saved)], buttons)


@dataclass(frozen=True)
class Share(Action, name="share"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.own(visit, self.game_id)
        await post_once(interaction, saved, await _shared_card(visit, saved))


async def _shared_card(visit: Visit, saved: SavedGame) -> Card:
    is_wasted = (await reviews.review_of(visit, saved)).review.is_wasted
    squares = ["⬜" if each else "🟩" for each in is_wasted[:_MOST_SQUARES]]
    rows = [
        "".join(squares[start : start + _SQUARES_PER_ROW])
        for start in range(0, len(squares), _SQUARES_PER_ROW)
    ]
    won, unshown = saved.status is Status.WON, len(is_wasted) - len(squares)
    return Card(
        "### " + tr("Hanoi Daily #{number}", number=daily_number(_day(saved))),
        outcome_line(visit.player.name, saved),
        dotted(
            tr("Par: {par}", par=saved.par),
            tr("Time: {time}", time=play_time(saved.time_ms)) if saved.won_unaided else None,
        ),
        await _streak(visit),
        *rows,
        trn("and {n} more", "and {n} more", unshown) if unshown else None,
        "-# " + tr("🟩 counted, ⬜ was wasted."),
        [shortcut(tr("Play"), "daily", leading=True)],
        accent=GREEN if won else GREY,
    )


def _unfinished_line(unfinished: SavedGame) -> str:
    return tr(
        "Your Daily #{number} is unfinished, and closes {when}.",
        number=daily_number(_day(unfinished)),
        when=timestamp(unfinished.deadline or 0),
    )


async def send_today(interaction: Interaction) -> None:
    """Opens today's game, unless there is something to read or choose before its clock starts."""
    visit = visit_of(interaction)
    number = daily_number(visit.today)
    begun, unfinished = await service.attempts_open_to(visit)
    if unfinished and not begun:
        choice = Card(
            "### " + tr("Daily #{number}", number=number),
            _unfinished_line(unfinished),
            tr("Finish that first, or start today's? Today's clock hasn't started."),
            [
                Button(tr("Finish it"), Resume(unfinished.id), ButtonStyle.primary),
                Button(tr("Start today's"), BeginDaily(number, has_seen_the_rules=False)),
            ],
        )
        await replies.send(interaction, choice, private=True)
    elif not begun and (briefing := await _briefing(visit)):
        await replies.send(interaction, briefing, private=True)
    else:
        await send_game(interaction, await service.open_attempt(visit, begun))
        if unfinished:
            finish = Button(tr("Finish it"), Resume(unfinished.id))
            await replies.send(
                interaction, Card(_unfinished_line(unfinished), [finish]), private=True
            )


async def _briefing(visit: Visit) -> Card | None:
    if not (rules := await service.unmet_rules(visit)):
        return None
    number = daily_number(visit.today)
    play = Button(tr("Play"), BeginDaily(number), ButtonStyle.success)
    return briefing_card(tr("Daily #{number}", number=number), rules, play)


@dataclass(frozen=True)
class BeginDaily(Action, name="begin-daily"):
    number: int
    has_seen_the_rules: bool = True

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        if self.number != daily_number(visit.today):  # the card is from another day
            await send_today(interaction)
        elif not self.has_seen_the_rules and (briefing := await _briefing(visit)):
            await replies.edit(interaction, briefing)
        else:
            begun, _ = await service.attempts_open_to(visit)
            saved = await service.open_attempt(visit, begun)
            await replies.edit(interaction, await game_card(visit, saved))
