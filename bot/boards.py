"""The leaderboards as people name them, for the commands that show and that reset them."""

from db import scores
from hanoi import HanoiError
from hanoi.game import check_playable
from hanoi.rules import VARIANTS
from hanoi.wording import counted

TOWERS = {key: rules for key, rules in VARIANTS.items() if rules.max_played}
TITLES = {
    **{key: f"{rules.title} towers" for key, rules in TOWERS.items()},
    scores.DAILY: "Daily",
    scores.SEASON: "Daily season",
    scores.RACES: "Races",
    scores.TRIVIA: "Trivia",
}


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
