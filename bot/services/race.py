"""Races. A race's phase follows from the time and its racers, and is stored at the next look."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.services.games import saved_games
from bot.services.games.finishing import finish
from bot.services.visit import Visit
from db import games
from db import leaderboard as leaderboard_store
from db import race as race_store
from db.engine.database import Database, Reader, Transaction, new_id
from db.games import SavedGame
from db.leaderboard import RACES, Board
from db.players import remember_name
from hanoi import HanoiError, Puzzle, Rules
from hanoi.contests import periods
from hanoi.contests.race import LOBBY_MINUTES, RACE_MINUTES, Phase, Race
from hanoi.dealing import dealer
from hanoi.play.game import Status, check_playable
from hanoi.play.kinds import Kind
from hanoi.rules import CLASSIC
from hanoi.solvers import par

_USUAL_DISCS = 4


async def current(database: Database, race_id: int, now: int) -> Race:
    race = await _load(database, race_id)
    if race.phase_at(now) is race.phase:
        return race
    async with database.transaction() as transaction:
        return await _settled(transaction, race_id, now)


async def close_due(database: Database, now: int, guild_id: int) -> None:
    for race_id, its_guild_id in (await race_store.due(database, now)).items():
        if its_guild_id == guild_id:
            await current(database, race_id, now)


async def awaiting(visit: Visit) -> Race | None:
    """A running race in this server that the player has yet to finish."""
    running = await race_store.running_for(visit.database, visit.user_id, visit.now)
    here = (race for race in running if race.guild_id == visit.guild_id)
    return next((race for race in here if race.awaits(visit.user_id)), None)


async def open_lobby(
    visit: Visit, rules: Rules | None, discs: int | None, opponent_id: int | None
) -> Race:
    """With neither rules nor discs, the puzzle is one that the textbook method usually misses."""
    rules = rules or (CLASSIC if discs else secrets.choice(list(dealer.THOUGHTFUL)))
    discs = discs or dealer.THOUGHTFUL.get(rules, _USUAL_DISCS)
    check_playable(rules, discs)
    lobby = await _dealt_lobby(visit, rules, discs, opponent_id)
    async with visit.database.transaction() as transaction:
        await race_store.add(transaction, lobby)
        return await _admit(transaction, lobby, visit)


async def rematch(visit: Visit, race_id: int) -> Race:
    """Open a race's one rematch, or join it. One that was called off doesn't count."""
    race = await current(visit.database, race_id, visit.now)
    if not race.racer(visit.user_id):
        raise HanoiError("Only its racers can call a rematch. Open your own with /hanoi race.")
    rivals = [each.user_id for each in race.racers if each.user_id != visit.user_id]
    opponent_id = rivals[0] if race.opponent_id and rivals else None
    lobby = await _dealt_lobby(visit, race.puzzle.rules, race.puzzle.discs, opponent_id)
    async with _locked(visit, race_id) as (transaction, race):
        if race.rematch_id:
            called = await _settled(transaction, race.rematch_id, visit.now)
            if called.phase is Phase.LOBBY:
                return await _admit(transaction, called, visit)
            if called.phase is not Phase.CALLED_OFF:
                raise HanoiError("That race has had its rematch. Open another with /hanoi race.")
        await race_store.update(transaction, race._replace(rematch_id=lobby.id))
        await race_store.add(transaction, lobby)
        return await _admit(transaction, lobby, visit)


async def join(visit: Visit, race_id: int) -> Race:
    async with _locked(visit, race_id) as (transaction, race):
        is_over = race.phase in (Phase.FINISHED, Phase.CALLED_OFF)
        return race if is_over else await _admit(transaction, race, visit)


async def leave(visit: Visit, race_id: int) -> Race:
    """Leave a lobby. It is called off if the host leaves or the invited opponent declines."""
    async with _locked(visit, race_id) as (transaction, race):
        if race.phase is not Phase.LOBBY:
            return race
        if visit.user_id in (race.host_id, race.opponent_id):
            called_off = race._replace(phase=Phase.CALLED_OFF, deadline=visit.now)
            return await race_store.update(transaction, called_off)
        if not race.racer(visit.user_id):
            raise HanoiError("You aren't in that race.")
        await race_store.remove_racer(transaction, race_id, visit.user_id)
        return await _load(transaction, race_id)


async def start(visit: Visit, race_id: int) -> Race:
    async with _locked(visit, race_id) as (transaction, race):
        if race.phase is not Phase.LOBBY:
            return race
        race.check_may_start(visit.user_id)
        closes = visit.now + RACE_MINUTES * periods.MINUTE
        return await race_store.update(
            transaction, race._replace(phase=Phase.RUNNING, deadline=closes)
        )


async def end(visit: Visit, race_id: int) -> Race:
    async with _locked(visit, race_id) as (transaction, race):
        if race.phase is not Phase.RUNNING:
            return race
        race.check_may_end(visit.user_id)
        return await _close(transaction, race, visit.now)


async def open_game(visit: Visit, race_id: int) -> SavedGame:
    """Begin or resume a racer's game. Their clock starts the first time."""
    async with _locked(visit, race_id) as (transaction, race):
        if not race.racer(visit.user_id):
            raise HanoiError("That race started without you. Open another with /hanoi race.")
        if saved := (await race_store.games_in(transaction, race_id, visit.now)).get(visit.user_id):
            await games.touch(transaction, saved, visit.moment)
            return saved
        if race.phase is not Phase.RUNNING:
            raise HanoiError("That race ended before you played. Open another with /hanoi race.")
        new = saved_games.unsaved(visit, Kind.RACE, race.puzzle, race.par)
        new = new._replace(guild_id=race.guild_id, race_id=race.id, deadline=race.deadline)
        return await games.add(transaction, new, visit.moment)


async def _dealt_lobby(visit: Visit, rules: Rules, discs: int, opponent_id: int | None) -> Race:
    puzzle, fewest = await visit.workers.quick.run(visit.user_id, _deal, rules, discs)
    return Race(
        id=new_id(),
        guild_id=visit.guild_id,
        host_id=visit.user_id,
        opponent_id=opponent_id,
        ranked=visit.player.ranked,
        phase=Phase.LOBBY,
        deadline=visit.now + LOBBY_MINUTES * periods.MINUTE,
        puzzle=puzzle,
        par=fewest,
        rematch_id=None,
        racers=[],
    )


def _deal(rules: Rules, discs: int) -> tuple[Puzzle, int]:
    puzzle = dealer.race(rules, discs)
    return puzzle, par(puzzle)


async def _load(reader: Reader, race_id: int) -> Race:
    if not (race := await race_store.load(reader, race_id)):
        raise HanoiError("That race is no longer stored. Start another with /hanoi race.")
    return race


@asynccontextmanager
async def _locked(visit: Visit, race_id: int) -> AsyncIterator[tuple[Transaction, Race]]:
    async with visit.database.transaction() as transaction:
        yield transaction, await _settled(transaction, race_id, visit.now)


async def _settled(transaction: Transaction, race_id: int, now: int) -> Race:
    await transaction.lock(race_id)
    race = await _load(transaction, race_id)
    if (phase := race.phase_at(now)) is race.phase:
        return race
    if phase is Phase.FINISHED:
        return await _close(transaction, race, min(now, race.deadline))
    return await race_store.update(transaction, race._replace(phase=phase))


async def _admit(transaction: Transaction, race: Race, visit: Visit) -> Race:
    if race.racer(visit.user_id):
        return race
    race.check_may_join(visit.user_id)
    await remember_name(transaction, visit.player)
    await race_store.add_racer(transaction, race.id, visit.user_id)
    return await _load(transaction, race.id)


async def _close(transaction: Transaction, race: Race, at: int) -> Race:
    for saved in (await race_store.games_in(transaction, race.id, at)).values():
        if saved.ended_at is None:
            await finish(transaction, saved, Status.EXPIRED, at)
    boards = [Board(race.guild_id, RACES, each) for each in periods.containing(at)]
    for place, racer in race.standings():
        if race.ranked and place == 1 and racer.user_id:
            await leaderboard_store.add_points(transaction, boards, racer.user_id, 1, at)
    await race_store.update(transaction, race._replace(phase=Phase.FINISHED, deadline=at))
    return await _load(transaction, race.id)
