"""Free games: starting one, replacing one, and how a win counts."""

from typing import NamedTuple

from bot.games import fair_play, saved_games
from bot.games.solutions import solution_for
from bot.visit import Visit
from cogs.play import store
from db import games, scores
from db.engine.database import Transaction
from db.games import SavedGame
from db.players import Player, remember_name
from db.scores import Board
from hanoi import Puzzle, Rules, periods
from hanoi.dealing.dealer import scramble
from hanoi.play.game import check_playable

TOWER, SCRAMBLE, CUSTOM = "tower", "scramble", "custom"  # the kinds of game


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


def kind_of(chosen: Puzzle) -> str:
    return TOWER if chosen.is_standard and chosen.rules.has_leaderboards else CUSTOM


def _slot(visit: Visit) -> str:
    return f"free/{visit.guild_id}"


def _board_of(saved: SavedGame, period: str) -> Board:
    puzzle = saved.game.puzzle
    return Board(saved.guild_id, f"{puzzle.rules.key}/{puzzle.discs}", period)


async def put_on_the_boards(
    transaction: Transaction, ended: SavedGame, player: Player | None
) -> None:
    if ended.won_unaided and ended.ended_at and player and player.ranked:
        boards = [_board_of(ended, period) for period in periods.containing(ended.ended_at)]
        await remember_name(transaction, player)
        await scores.offer_result(
            transaction, boards, ended.user_id, ended.game.last.moves, ended.time_ms, ended.ended_at
        )


async def current(visit: Visit) -> SavedGame | None:
    return await games.open_in(visit.database, visit.user_id, _slot(visit), visit.now)


async def deal_scramble(visit: Visit, rules: Rules, discs: int) -> Puzzle:
    check_playable(rules, discs)

    async def deal() -> tuple[Puzzle, Puzzle]:
        puzzle = await visit.workers.quick.run(visit.user_id, scramble, rules, discs)
        return puzzle, puzzle

    return await fair_play.avoiding_secrets(visit, deal)


async def start(
    visit: Visit, kind: str, puzzle: Puzzle, *, private: bool = False, agreed_to_replace: int = 0
) -> SavedGame:
    """A puzzle that the player described must have passed fair play first."""
    par = (await solution_for(visit, puzzle, is_own=True)).length
    old = await current(visit)
    if old and old.game.last.moves and old.id != agreed_to_replace:
        raise WouldReplace(old)
    new = saved_games.unsaved(visit, kind, puzzle, par, _slot(visit))._replace(private=private)
    async with visit.database.transaction() as transaction:
        return await saved_games.replace(transaction, visit, old, new)


async def puzzle_after(visit: Visit, finished: SavedGame, discs: int) -> tuple[str, Puzzle]:
    """The puzzle that follows a finished game. A doubled tap gets the same scramble twice."""
    puzzle = finished.game.puzzle
    if finished.kind == CUSTOM and discs == puzzle.discs:
        return CUSTOM, puzzle
    if finished.kind != SCRAMBLE and puzzle.rules.stacking.has_towers:
        tower = Puzzle.tower(discs, rules=puzzle.rules)
        return kind_of(tower), tower
    if (begun := await current(visit)) and begun.kind == SCRAMBLE:
        dealt = begun.game.puzzle
        if (dealt.rules, dealt.discs) == (puzzle.rules, discs):
            return SCRAMBLE, dealt
    return SCRAMBLE, await deal_scramble(visit, puzzle.rules, discs)


async def honours(visit: Visit, won: SavedGame) -> Honours:
    bests = await store.bests(visit.database, won.guild_id, won.user_id)
    is_best = any(best.game_id == won.id for best in bests)
    board = _board_of(won, periods.ALL_TIME)
    if not (entry := await scores.entry_of(visit.database, board, won.user_id)):
        return Honours(is_best)
    by_this_game = (entry.achieved_at, entry.score) == (won.ended_at, won.game.last.moves)
    return Honours(is_best, entry.rank, await scores.size(visit.database, board), by_this_game)
