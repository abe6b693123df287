"""The leaderboards as people name them, for the commands that show and that reset them."""

from datetime import date

from bot.services import racing
from bot.services.visit import Visit
from db import players, scores
from db.engine.database import Reader
from hanoi import HanoiError
from hanoi.game import check_playable
from hanoi.periods import DAY, Span
from hanoi.rules import VARIANTS
from hanoi.wording import counted

_MOST_HOLDERS_NAMED = 5
_RATING_STANDS_FOR = 30 * DAY

TOWERS = {key: rules for key, rules in VARIANTS.items() if rules.has_leaderboards}
TITLES = {
    **{key: f"{rules.title} towers" for key, rules in TOWERS.items()},
    scores.DAILY: "Daily",
    scores.SEASON: "Daily season",
    scores.RATING: "Ratings",
    scores.RACES: "Races",
    scores.TRIVIA: "Trivia",
}


FIXED_SPANS = {scores.DAILY: Span.DAY, scores.SEASON: Span.MONTH, scores.RATING: Span.ALL_TIME}


def span_of(key: str, asked_for: Span) -> Span:
    return FIXED_SPANS.get(key, asked_for)


def board_at(visit: Visit, key: str, span: Span, day: date) -> scores.Board:
    since = visit.now - _RATING_STANDS_FOR if key == scores.RATING else 0
    return scores.Board(visit.guild_id, key, span.name_on(day), since)


def board_key(board: str, discs: int | None) -> str:
    """A board's name in the store. A variant with no disc count stands for all of its towers."""
    if discs is None:
        return board
    if board not in TOWERS:
        raise HanoiError(f"The {board} board isn't split by discs. Leave out “discs”.")
    check_playable(TOWERS[board], discs)
    return scores.tower_board(TOWERS[board], discs)


def boards_under(key: str) -> list[str]:
    if key not in TOWERS:
        return [key]
    return [board_key(key, discs) for discs in range(1, TOWERS[key].max_played + 1)]


def title_of(key: str) -> str:
    board, _, discs = key.partition("/")
    return f"{TOWERS[board].title} · {counted(int(discs), 'disc')}" if discs else TITLES[key]


async def refresh(visit: Visit) -> None:
    """Bring what the boards will show up to date: the viewer's name, and races that are over."""
    await players.correct_name(visit.database, visit.player)
    await racing.close_due(visit.database, visit.now, visit.guild_id)


async def record_holders(reader: Reader, board: scores.Board) -> list[scores.Entry]:
    leaders = await scores.page(reader, board, 0, _MOST_HOLDERS_NAMED)
    return [entry for entry in leaders if entry.rank == 1]
