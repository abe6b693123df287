"""/hanoi history: a player's finished games from every server, each of which opens its review."""

from dataclasses import dataclass

from discord import app_commands

from bot.actions import Action, chosen_value
from bot.cards import Card, Menu, Part, bold, dotted, timestamp
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.games import saved_games
from bot.games.kinds import Kind
from bot.games.review_card import ReviewPages
from bot.interactions import Interaction, visit_of
from bot.options import choices
from bot.widgets.pager import Book, Pages
from bot.widgets.shortcuts import shortcut
from db import games
from db.engine.database import Reader
from db.games import SavedGame
from hanoi.language.text import joined, tr, trn
from hanoi.play.game import Status

# A game past its deadline is still stored as being played.
_FINISHED = f"""games.user_id = :user_id AND {games.KEPT}
    AND (status IN ('won', 'gave up', 'expired', 'missed')
        OR (status = 'playing' AND deadline <= :at))"""
_NOT_IN_PAR = f"{_FINISHED} AND NOT (status = 'won' AND games.moves = par AND games.hinted = 0)"
_NEWEST_FIRST = "ORDER BY COALESCE(ended_at, deadline) DESC, opened_by DESC"

_GAMES_PER_PAGE = 8
_ALL, _MISSED = "all", "missed"


def _listed(only_missed: bool) -> str:
    unlisted = [kind.key for kind in Kind.all() if not kind.is_listed]
    left_out = "".join(f" AND (kind <> '{key}' OR status = 'missed')" for key in unlisted)
    return (_NOT_IN_PAR if only_missed else _FINISHED) + left_out


async def _count(reader: Reader, user_id: int, now: int, *, only_missed: bool) -> int:
    sql = f"SELECT COUNT(*) AS games FROM games WHERE {_listed(only_missed)}"
    [row] = await reader.fetch(sql, user_id=user_id, at=now)
    return int(row["games"])


async def _page(
    reader: Reader, user_id: int, now: int, shown: range, *, only_missed: bool
) -> list[SavedGame]:
    """The games at these places in the list, counted from 0."""
    ids = f"""SELECT id FROM games WHERE {_listed(only_missed)}
        {_NEWEST_FIRST} LIMIT :limit OFFSET :offset"""
    return await games.where(
        reader,
        f"games.id IN ({ids}) {_NEWEST_FIRST}",
        now,
        user_id=user_id,
        at=now,
        limit=len(shown),
        offset=shown.start,
    )


@dataclass(frozen=True)
class HistoryPages(Pages, name="history"):
    result: str

    async def open(self, interaction: Interaction) -> Book:
        visit, only_missed = visit_of(interaction), self.result == _MISSED
        whose = (visit.database, visit.user_id, visit.now)
        total = await _count(*whose, only_missed=only_missed)

        async def draw(shown: range, pager: list[Part]) -> Card:
            if not (found := await _page(*whose, shown, only_missed=only_missed)):
                return _empty_card(only_missed=only_missed)
            numbered = dict(enumerate(found, shown.start + 1))
            labels = {str(saved.id): _title(n, saved) for n, saved in numbered.items()}
            if only_missed:
                # Translators: games that were not solved in par.
                heading = tr("Games that you missed: {total}", total=total)
            else:
                heading = tr("Your games: {total}", total=total)
            return Card(
                "## " + heading,
                *(_entry(number, saved) for number, saved in numbered.items()),
                Menu(tr("Review a game"), OpenReview(), labels),
                *pager,
            )

        return Book(total, _GAMES_PER_PAGE, draw, private=True)


def _empty_card(*, only_missed: bool) -> Card:
    return Card(
        tr("You have no missed games to review.")
        if only_missed
        else tr("You have no games to review yet."),
        [shortcut(tr("Train"), "train", leading=True), shortcut(tr("Play"), "play")],
    )


def _title(number: int, saved: SavedGame) -> str:
    return joined(". ", [number, dotted(Kind.of(saved).name(saved), saved.game.puzzle.title)])


def _entry(number: int, saved: SavedGame) -> str:
    when = timestamp(saved.ended_at or saved.deadline or 0)
    return bold(_title(number, saved)) + "\n-# " + dotted(_outcome(saved), when)


def _outcome(saved: SavedGame) -> str:
    moves, par = saved.game.last.moves, saved.par
    if saved.is_perfect:
        return "✅ " + trn(
            "Solved in par: {n} move",
            "Solved in par: {n} moves",
            moves,
        )
    if saved.status is Status.GAVE_UP:
        return "❌ " + trn(
            "Gave up after {n} move, par {par}",
            "Gave up after {n} moves, par {par}",
            moves,
            par=par,
        )
    if saved.status is Status.EXPIRED:
        return "❌ " + trn(
            "Out of time after {n} move, par {par}",
            "Out of time after {n} moves, par {par}",
            moves,
            par=par,
        )
    if saved.status is Status.MISSED:
        # Translators: {number} says which move of a sprint's puzzle was the wrong one.
        return "❌ " + tr("Missed at move {number}, par {par}", number=moves, par=par)
    if saved.game.last.hinted:
        return "❌ " + trn(
            "Solved with a hint: {n} move, par {par}",
            "Solved with a hint: {n} moves, par {par}",
            moves,
            par=par,
        )
    return "❌ " + trn("{n} move, par {par}", "{n} moves, par {par}", moves, par=par)


@dataclass(frozen=True)
class OpenReview(Action, name="history-game"):
    async def run(self, interaction: Interaction) -> None:
        saved = await saved_games.own(visit_of(interaction), int(chosen_value(interaction)))
        await ReviewPages(saved.id).send(interaction, private=True)


class History(Feature):
    topic = Topic.YOU
    order = 74

    @app_commands.command(description="Your finished games, and their reviews", extras=PRIVATE)
    @app_commands.describe(result="“missed” keeps the games that you didn't solve in par")
    @app_commands.choices(result=choices(_ALL, _MISSED))
    async def history(self, interaction: Interaction, result: str = _ALL) -> None:
        await HistoryPages(result).send(interaction)


setup = History.setup
