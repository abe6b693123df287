"""Free games: starting one, replacing one, and how a win counts."""

from typing import NamedTuple

from bot.services.games import fair_play, saved_games
from bot.services.games.finishing import tower_board_of
from bot.services.games.solutions import solution_for
from bot.services.visit import Visit
from db import games, stats
from db import leaderboard as leaderboard_store
from db.games import SavedGame
from hanoi import Puzzle, Rules
from hanoi.contests import periods
from hanoi.dealing.dealer import scramble
from hanoi.language.text import tr
from hanoi.play.game import check_playable
from hanoi.play.kinds import FREE_SLOT, Kind


class WouldReplace(Exception):
    """Starting would replace a game with moves in it, which the player hasn't agreed to."""

    def __init__(self, current: SavedGame) -> None:
        self.current = current


class Honours(NamedTuple):
    """What a won tower earned: a personal best, and a place on its board."""

    is_personal_best: bool
    rank: int | None = None
    players: int = 0
    ranked_by_this_game: bool = False


def kind_of(chosen: Puzzle) -> Kind:
    return Kind.TOWER if chosen.is_standard and chosen.rules.has_leaderboards else Kind.CUSTOM


async def current(visit: Visit) -> SavedGame | None:
    slot = FREE_SLOT.format(guild_id=visit.guild_id)
    return await games.open_in(visit.database, visit.user_id, slot, visit.now)


async def deal_scramble(visit: Visit, rules: Rules, discs: int) -> Puzzle:
    """A scramble that doesn't happen to be one of the player's contests."""
    check_playable(rules, discs)

    async def deal() -> tuple[Puzzle, Puzzle]:
        puzzle = await visit.workers.quick.run(visit.user_id, scramble, rules, discs)
        return puzzle, puzzle

    try:
        return await fair_play.spoiling_nothing(visit, deal)
    except fair_play.Spoiler as refusal:  # three discs have so few scrambles that all are alike
        raise fair_play.Spoiler(
            str(refusal) + " " + tr("Or try a scramble with more discs.")
        ) from None


async def start(
    visit: Visit, kind: Kind, puzzle: Puzzle, *, private: bool = False, agreed_to_replace: int = 0
) -> SavedGame:
    answer = await solution_for(visit, puzzle)
    old = await current(visit)
    if old and old.game.last.moves and old.id != agreed_to_replace:
        raise WouldReplace(old)
    new = saved_games.unsaved(visit, kind, puzzle, answer.solution.length)
    new = new._replace(private=private or answer.private)
    async with visit.database.transaction() as transaction:
        return await saved_games.replace(transaction, visit, old, new)


async def puzzle_after(visit: Visit, finished: SavedGame, discs: int) -> tuple[Kind, Puzzle]:
    """The puzzle that follows a finished game. A doubled tap gets the same scramble twice."""
    puzzle = finished.game.puzzle
    if finished.kind is Kind.CUSTOM and discs == puzzle.discs:
        return Kind.CUSTOM, puzzle
    if finished.kind is not Kind.SCRAMBLE and puzzle.rules.stacking.has_towers:
        tower = Puzzle.tower(discs, rules=puzzle.rules)
        return kind_of(tower), tower
    if (begun := await current(visit)) and begun.kind is Kind.SCRAMBLE:
        dealt = begun.game.puzzle
        if (dealt.rules, dealt.discs) == (puzzle.rules, discs):
            return Kind.SCRAMBLE, dealt
    return Kind.SCRAMBLE, await deal_scramble(visit, puzzle.rules, discs)


async def honours(visit: Visit, won: SavedGame) -> Honours:
    bests = await stats.bests(visit.database, won.guild_id, won.user_id)
    is_best = any(best.game_id == won.id for best in bests)
    board = tower_board_of(won, periods.ALL_TIME)
    if not (entry := await leaderboard_store.entry_of(visit.database, board, won.user_id)):
        return Honours(is_best)
    by_this_game = (entry.achieved_at, entry.score) == (won.ended_at, won.game.last.moves)
    return Honours(
        is_best, entry.rank, await leaderboard_store.size(visit.database, board), by_this_game
    )
