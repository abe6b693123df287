"""A board's entries as lines of text."""

from bot.cards import name_of, play_time, rank_mark
from bot.services import daily, leaderboards
from bot.services.leaderboards import boards_under
from bot.services.visit import Visit
from db import scores
from db.scores import Board, Entry
from hanoi.wording import counted, listed


def result(board: Board, entry: Entry) -> str:
    if board.board == scores.RATING:
        return f"**{entry.score:,}**"
    if board.board in scores.POINTS_BOARDS:
        return f"**{counted(entry.score, 'win' if board.board == scores.RACES else 'point')}**"
    return f"**{counted(entry.score, 'move')}** · {play_time(entry.time_ms)}"


def standing(board: Board, entry: Entry, viewer_id: int | None = None) -> str:
    you = " (you)" if entry.user_id == viewer_id else ""
    return f"{rank_mark(entry.rank)} {name_of(entry.name)}{you} · {result(board, entry)}"


async def records(visit: Visit, variant: Board) -> list[str]:
    """A line for each size of tower that has a record, smallest first."""
    lines = []
    for discs, key in enumerate(boards_under(variant.board), 1):
        board = variant._replace(board=key)
        if holders := await leaderboards.record_holders(visit.database, board):
            names = listed([name_of(entry.name) for entry in holders])
            lines.append(f"{counted(discs, 'disc')}: {names} · {result(board, holders[0])}")
    return lines


async def ranking(visit: Visit, board: Board, shown: range) -> list[str]:
    """Those places, and then the viewer's own if it isn't among them."""

    async def line(entry: Entry) -> str:
        text = standing(board, entry, visit.user_id)
        if board.board in (scores.DAILY, scores.SEASON):
            streak = await daily.streak(visit.database, entry.user_id, visit.now)
            text += f" · 🔥 {streak}" if streak else ""
        return text

    entries = await scores.page(visit.database, board, shown.start, len(shown))
    lines = [await line(entry) for entry in entries]
    on_page = any(entry.user_id == visit.user_id for entry in entries)
    if not on_page and (own := await scores.entry_of(visit.database, board, visit.user_id)):
        lines.append(f"\n{await line(own)}")
    return lines
