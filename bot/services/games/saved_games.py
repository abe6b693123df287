"""Making, finding and reopening a player's games, of any kind."""

from contextlib import suppress

from bot.services.games.finishing import finish
from bot.services.visit import Visit
from db import games
from db.engine.database import NO_SERVER, Stale, Transaction, new_id
from db.games import SavedGame
from hanoi import HanoiError, Puzzle
from hanoi.language.text import tr
from hanoi.play.game import Game, Status
from hanoi.play.kinds import TERMS, Kind


class GameOver(HanoiError):
    """The game that typed moves would go to has ended, and others are open."""

    def __init__(self, open_games: list[SavedGame]) -> None:
        super().__init__(
            tr("That game is over, so nothing was played. Which one do you want next?")
        )
        self.open_games = open_games


def unsaved(visit: Visit, kind: Kind, puzzle: Puzzle, par: int) -> SavedGame:
    """A new game for this player, which has yet to be stored."""
    game, terms = Game.begin(puzzle), TERMS[kind]
    guild_id = NO_SERVER if terms.everywhere else visit.guild_id
    return SavedGame(new_id(), guild_id, visit.user_id, kind, game, par, visit.now, terms.private)


async def replace(
    transaction: Transaction, visit: Visit, old: SavedGame | None, new: SavedGame
) -> SavedGame:
    """Store a new game, in place of the one that is open in its slot, if any."""
    if old:
        await set_aside(transaction, visit, old)
    return await games.add(transaction, new, visit.moment)


async def set_aside(transaction: Transaction, visit: Visit, old: SavedGame) -> None:
    """End a game as replaced, so that it counts for nothing."""
    old = await games.add_step(transaction, old, old.game.end(), visit.moment)
    await finish(transaction, old, Status.REPLACED, visit.now)


async def start_afresh(visit: Visit, old: SavedGame) -> SavedGame:
    new = unsaved(visit, old.kind, old.game.puzzle, old.par)
    new = new._replace(private=old.private, daily_number=old.daily_number)
    async with visit.database.transaction() as transaction:
        return await replace(transaction, visit, old, new)


async def begin_or_resume(visit: Visit, new: SavedGame) -> SavedGame:
    """Store a new game, unless the player has one open in its slot, which is resumed instead."""
    with suppress(Stale):
        async with visit.database.transaction() as transaction:
            return await games.add(transaction, new, visit.moment)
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


async def resume(visit: Visit, saved: SavedGame, *, make_private: bool = False) -> SavedGame:
    """Make this the game that typed moves go to."""
    if make_private:
        await games.make_private(visit.database, saved.id)
        saved = saved._replace(private=True)
    await games.touch(visit.database, saved, visit.moment)
    return saved


async def in_hand(visit: Visit) -> SavedGame:
    """The game that /hanoi move plays in. If that has just ended, no other is assumed."""
    whose = (visit.database, visit.guild_id, visit.user_id, visit.now)
    saved = await games.last_touched(*whose)
    if saved and saved.status is Status.PLAYING:
        if saved.sprint_id:
            raise HanoiError(tr("A sprint is played with the buttons on its card."))
        return saved
    if open_games := [each for each in await games.in_progress(*whose) if not each.sprint_id]:
        raise GameOver(open_games)
    raise HanoiError(tr("You have no game in progress here. Start one with /hanoi play."))
