"""A board's entries as lines of text."""

from bot.cards import bold, dotted, name_of, play_time, rank_mark, sprint_score
from bot.services import daily as daily_service
from bot.services import leaderboard as leaderboard_service
from bot.services.leaderboard import boards_under
from bot.services.visit import Visit
from db import leaderboard as leaderboard_store
from db.leaderboard import DAILY, POINTS_BOARDS, RACES, RATING, SEASON, SPRINT, Board, BoardEntry
from hanoi.contests.sprint import SprintScore
from hanoi.language.formats import (
    count_of_discs,
    count_of_moves,
    listed,
)
from hanoi.language.text import joined, tr, trn

_PODIUM = 3


def result(board: Board, entry: BoardEntry) -> str:
    if board.board == RATING:
        return bold(joined("", [entry.score]))
    if board.board == SPRINT:
        return sprint_score(SprintScore(entry.score, entry.misses, entry.time_ms or 0))
    if board.board == RACES:
        return bold(trn("{n} win", "{n} wins", entry.score))
    if board.board in POINTS_BOARDS:
        return bold(trn("{n} point", "{n} points", entry.score))
    return dotted(bold(count_of_moves(entry.score)), play_time(entry.time_ms))


def standing(board: Board, entry: BoardEntry, viewer_id: int | None = None) -> str:
    who = rank_mark(entry.rank) + " " + name_of(entry.name)
    return dotted(
        who + " " + tr("(you)") if entry.user_id == viewer_id else who, result(board, entry)
    )


async def podium(visit: Visit, board: Board) -> list[str]:
    top = await leaderboard_service.leaders(visit.database, board, _PODIUM, down_to_rank=_PODIUM)
    lines = [standing(board, entry, visit.user_id) for entry in top.named]
    return (
        [*lines, trn("and {n} more who tied", "and {n} more who tied", top.unnamed)]
        if top.unnamed
        else lines
    )


async def records(visit: Visit, variant: Board, *, most_named: int = 5) -> list[str]:
    """A line for each size of tower that has a record, smallest first."""
    lines = []
    for discs, key in enumerate(boards_under(variant.board), 1):
        board = variant._replace(board=key)
        holders, unnamed = await leaderboard_service.leaders(
            visit.database, board, most_named, down_to_rank=1
        )
        if holders:
            names = [name_of(entry.name) for entry in holders]
            # Translators: the end of a list of names, as in “Ann, Bo and 3 more”.
            everyone = listed([*names, trn("{n} more", "{n} more", unnamed)] if unnamed else names)
            lines.append(count_of_discs(discs) + ": " + dotted(everyone, result(board, holders[0])))
    return lines


async def ranking(visit: Visit, board: Board, shown: range) -> list[str]:
    """A line for each place in `shown`, and then the viewer's own if it isn't among them."""

    async def line(entry: BoardEntry) -> str:
        text = standing(board, entry, visit.user_id)
        if board.board in (DAILY, SEASON):
            streak = await daily_service.streak(visit.database, entry.user_id, visit.now)
            text += f" · 🔥 {streak}" if streak else ""
        return text

    entries = await leaderboard_store.page(visit.database, board, shown.start, len(shown))
    lines = [await line(entry) for entry in entries]
    on_page = any(entry.user_id == visit.user_id for entry in entries)
    if not on_page and (
        own := await leaderboard_store.entry_of(visit.database, board, visit.user_id)
    ):
        lines.append("\n" + await line(own))
    return lines
