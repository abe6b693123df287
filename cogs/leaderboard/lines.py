"""A board's entries as lines of text."""

from bot.cards import name_of, play_time, rank_mark
from bot.services import daily as daily_service
from bot.services import leaderboard as leaderboard_service
from bot.services.leaderboard import boards_under
from bot.services.visit import Visit
from db import leaderboard as leaderboard_store
from db.leaderboard import DAILY, POINTS_BOARDS, RACES, RATING, SEASON, Board, BoardEntry
from hanoi.wording import counted, listed


def result(board: Board, entry: BoardEntry) -> str:
    if board.board == RATING:
        return f"**{entry.score:,}**"
    if board.board in POINTS_BOARDS:
        return f"**{counted(entry.score, 'win' if board.board == RACES else 'point')}**"
    return f"**{counted(entry.score, 'move')}** · {play_time(entry.time_ms)}"


def standing(board: Board, entry: BoardEntry, viewer_id: int | None = None) -> str:
    you = " (you)" if entry.user_id == viewer_id else ""
    return f"{rank_mark(entry.rank)} {name_of(entry.name)}{you} · {result(board, entry)}"


async def records(visit: Visit, variant: Board) -> list[str]:
    """A line for each size of tower that has a record, smallest first."""
    lines = []
    for discs, key in enumerate(boards_under(variant.board), 1):
        board = variant._replace(board=key)
        if holders := await leaderboard_service.record_holders(visit.database, board):
            names = listed([name_of(entry.name) for entry in holders])
            lines.append(f"{counted(discs, 'disc')}: {names} · {result(board, holders[0])}")
    return lines


async def ranking(visit: Visit, board: Board, shown: range) -> list[str]:
    """Those places, and then the viewer's own if it isn't among them."""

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
        lines.append(f"\n{await line(own)}")
    return lines
