"""Making, finding, reopening and ending a player's games, of any kind."""

from contextlib import suppress

from bot.games.kinds import Kind
from bot.visit import Visit
from db import games, players
from db.engine.database import NO_SERVER, Stale, Transaction, new_id
from db.games import SavedGame
from db.players import Player
from hanoi import HanoiError, Puzzle
from hanoi.language.text import tr
from hanoi.play.game import Game, Status


class GameOver(HanoiError):
    """The game that typed moves would go to has ended, and others are open."""

    def __init__(self, open_games: list[SavedGame]) -> None:
        super().__init__(
            tr("That game is over, so nothing was played. Which one do you want next?")
        )
        self.open_games = open_games


def unsaved(visit: Visit, kind: str, puzzle: Puzzle, par: int, slot: str) -> SavedGame:
    """A new game for this player, which has yet to be stored. They have one open in each slot."""
    game, terms = Game.begin(puzzle), Kind.named(kind)
    guild_id = NO_SERVER if terms.everywhere else visit.guild_id
    return SavedGame(
        new_id(), guild_id, visit.user_id, kind, game, par, visit.now, terms.private, slot
    )


async def add(transaction: Transaction, visit: Visit, new: SavedGame) -> SavedGame:
    """Raises `Stale` if the player already has a game in its slot."""
    kind = Kind.of(new)
    columns = {"everywhere": int(kind.everywhere), kind.contest_column: new.contest_id or None}
    return await games.add(transaction, new, visit.moment, **columns)


async def finish(
    transaction: Transaction,
    saved: SavedGame,
    status: Status,
    at: int,
    player: Player | None = None,
) -> SavedGame:
    """End a game and count it. Raises `Stale` if it has already ended."""
    ended = saved._replace(status=status, ended_at=at)
    await games.store_ending(transaction, ended)
    await Kind.of(ended).count(transaction, ended, player)
    return ended


async def replace(
    transaction: Transaction, visit: Visit, old: SavedGame | None, new: SavedGame
) -> SavedGame:
    """Store a new game, in place of the one that is open in its slot, if any."""
    if old:
        await set_aside(transaction, visit, old)
    return await add(transaction, visit, new)


async def set_aside(transaction: Transaction, visit: Visit, old: SavedGame) -> None:
    """End a game as replaced, so that it counts for nothing."""
    old = await games.add_step(transaction, old, old.game.end(), visit.moment)
    await finish(transaction, old, Status.REPLACED, visit.now)


async def start_afresh(visit: Visit, old: SavedGame) -> SavedGame:
    new = old._replace(id=new_id(), game=Game.begin(old.game.puzzle), started_at=visit.now)
    async with visit.database.transaction() as transaction:
        return await replace(transaction, visit, old, new)


async def begin_or_resume(visit: Visit, new: SavedGame) -> SavedGame:
    """Store a new game, unless the player has one open in its slot, which is resumed instead."""
    with suppress(Stale):
        async with visit.database.transaction() as transaction:
            return await add(transaction, visit, new)
    if not (begun := await games.open_in(visit.database, visit.user_id, new.slot, visit.now)):
        raise Stale
    return await resume(visit, begun)


async def stored(visit: Visit, game_id: int) -> SavedGame:
    if not (saved := await games.load(visit.database, game_id, visit.now)):
        raise HanoiError(tr("That game is no longer stored. Start another with /hanoi play."))
    return saved


async def own(visit: Visit, game_id: int) -> SavedGame:
    """A stored game. It is refused to anyone but its player."""
    saved = await stored(visit, game_id)
    if saved.user_id != visit.user_id:
        raise HanoiError(tr("That is someone else's game. Start your own with /hanoi play."))
    return saved


async def latest(visit: Visit, game_id: int) -> SavedGame:
    """A player's game as it now stands, or the one that has taken its place."""
    saved = await own(visit, game_id)
    if saved.status is not Status.REPLACED:
        return saved
    return await games.open_in(visit.database, saved.user_id, saved.slot, visit.now) or saved


async def resume(visit: Visit, saved: SavedGame, *, private: bool | None = None) -> SavedGame:
    """Make this the game that typed moves go to, and private or public if that is given."""
    if private is not None:
        await games.set_private(visit.database, saved.id, private)
        saved = saved._replace(private=private)
    await games.touch(visit.database, saved, visit.moment)
    return saved


async def in_hand(visit: Visit) -> SavedGame:
    """The game that /hanoi move plays in. If that has just ended, no other is assumed."""
    whose = (visit.database, visit.guild_id, visit.user_id, visit.now)
    saved = await games.last_touched(*whose)
    if saved and saved.status is Status.PLAYING:
        if why_not := Kind.of(saved).why_not_typed:
            raise HanoiError(why_not)
        return saved
    if open_games := [
        each for each in await games.in_progress(*whose) if not Kind.of(each).why_not_typed
    ]:
        raise GameOver(open_games)
    raise HanoiError(tr("You have no game in progress here. Start one with /hanoi play."))


async def enter_server(transaction: Transaction, visit: Visit) -> None:
    """Note that the player plays here, so that the results which follow them show on its boards."""
    if not visit.player.ranked:
        return
    await transaction.lock(visit.user_id)
    was = await players.membership(transaction, visit.guild_id, visit.user_id)
    await players.remember_name(transaction, visit.player)
    await players.enter_server(transaction, visit.player, visit.now)
    if not was or was.removed_at is not None:
        since = (was and was.removed_at) or 0  # what a manager removed stays removed
        for kind in Kind.all():
            await kind.count_here_too(transaction, visit, since)


async def shows_everywhere(visit: Visit, user_id: int) -> bool:
    """Whether the visitor may see the games that follow a player: only where those are played."""
    is_self = user_id == visit.user_id
    return is_self or bool(await players.membership(visit.database, visit.guild_id, user_id))
