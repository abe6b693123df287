"""Races. No timer ends one: its phase is worked out, and stored, whenever it is next loaded."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.games import fair_play, saved_games
from bot.visit import Visit
from cogs.race import store
from cogs.race.rules import LAST_CALL_MINUTES, LOBBY_MINUTES, RACE, RACE_MINUTES, RACES, Phase, Race
from db import due, games, scores
from db.engine.database import Database, Reader, Transaction, new_id
from db.games import SavedGame
from db.players import remember_name
from db.scores import Board
from hanoi import HanoiError, Puzzle, Rules, periods
from hanoi.dealing import dealer
from hanoi.language.text import tr
from hanoi.play.game import Status, check_playable
from hanoi.rules import CLASSIC
from hanoi.solvers import par

_USUAL_DISCS = 4


async def current(database: Database, race_id: int, now: int) -> Race:
    """The race as it stands, closed or called off first if that is due."""
    race = await _load(database, race_id)
    if race.phase_at(now) is race.phase:
        return race
    async with database.transaction() as transaction:
        return await _lock_and_settle(transaction, race_id, now)


async def awaiting(visit: Visit) -> Race | None:
    """A running race in this server that the player has yet to finish."""
    running = await store.running_for(visit.database, visit.user_id, visit.now)
    here = (race for race in running if race.guild_id == visit.guild_id)
    return next((race for race in here if race.awaits(visit.user_id)), None)


async def open_lobby(
    visit: Visit, rules: Rules | None, discs: int | None, opponent_id: int | None
) -> Race:
    """With neither rules nor discs, the rules are picked at the start, to suit the racers."""
    lobby = await _deal_lobby(visit, rules, discs, opponent_id)
    async with visit.database.transaction() as transaction:
        return await _add_lobby(transaction, lobby, visit)


async def join_next(visit: Visit, race_id: int) -> Race | None:
    """Join the lobby that has been opened from a race's final card, if there is one."""
    async with _locked(visit, race_id) as (transaction, race):
        return await _join_next(transaction, race, visit)


async def open_next(visit: Visit, race_id: int) -> tuple[Race, bool]:
    """Open a finished race's rematch, or a new race in place of one that was called off.

    Also returns whether the lobby is new. If someone has just opened it, it is joined instead.
    """
    race = await current(visit.database, race_id, visit.now)
    if race.phase is Phase.CALLED_OFF:
        lobby = await _deal_lobby(visit, None, None, None)
    elif race.phase is Phase.FINISHED and race.racer(visit.user_id):
        rivals = [each.user_id for each in race.racers if each.user_id != visit.user_id]
        opponent_id = rivals[0] if race.opponent_id and rivals else None
        lobby = await _deal_lobby(visit, race.puzzle.rules, race.puzzle.discs, opponent_id)
        lobby = lobby._replace(previous_id=race.id)
    else:
        raise HanoiError(tr("Only its racers can call a rematch. Open your own with /hanoi race."))
    async with _locked(visit, race_id) as (transaction, race):
        if joined := await _join_next(transaction, race, visit):
            return joined, False
        await store.update(transaction, race._replace(rematch_id=lobby.id))
        return await _add_lobby(transaction, lobby, visit), True


async def join(visit: Visit, race_id: int) -> Race:
    async with _locked(visit, race_id) as (transaction, race):
        is_over = race.phase in (Phase.FINISHED, Phase.CALLED_OFF)
        return race if is_over else await _add_racer(transaction, race, visit)


async def leave(visit: Visit, race_id: int) -> Race:
    """Leave a lobby. It is called off if the host leaves or the invited opponent declines."""
    async with _locked(visit, race_id) as (transaction, race):
        if race.phase is not Phase.LOBBY:
            return race
        if visit.user_id in (race.host_id, race.opponent_id):
            return await _store_and_redraw(transaction, race._replace(phase=Phase.CALLED_OFF))
        if not race.racer(visit.user_id):
            raise HanoiError(tr("You aren't in that race."))
        await store.remove_racer(transaction, race_id, visit.user_id)
        return await _load(transaction, race_id)


async def start(visit: Visit, race_id: int) -> Race:
    """A race that picks its rules takes others that every racer has played, or stays classic."""
    race, dealt = await current(visit.database, race_id, visit.now), None
    if race.phase is Phase.LOBBY and race.picks_rules:
        race.check_may_start(visit.user_id)
        known = await store.rules_played_by_all(visit.database, race_id)
        if others := [rules for rules in known if rules != CLASSIC]:
            dealt = await _deal(visit, secrets.choice(others), None)
    async with _locked(visit, race_id) as (transaction, race):
        if race.phase is not Phase.LOBBY:
            return race
        race.check_may_start(visit.user_id)
        # Asked again, as someone may have joined during the deal.
        if dealt and dealt[0].rules in await store.rules_played_by_all(transaction, race_id):
            race = race._replace(puzzle=dealt[0], par=dealt[1])
        closes = visit.now + RACE_MINUTES * periods.MINUTE
        running = race._replace(phase=Phase.RUNNING, deadline=closes, picks_rules=False)
        return await _store_and_redraw(transaction, running)


async def make_last_call(visit: Visit, race_id: int) -> Race:
    """Give those who haven't opened the puzzle a little longer, and then close without them."""
    async with _locked(visit, race_id) as (transaction, race):
        race.check_may_end(visit.user_id)
        start_by = min(visit.now + LAST_CALL_MINUTES * periods.MINUTE, race.deadline)
        return await _store_and_redraw(transaction, race._replace(start_by=start_by))


async def rules_to_explain(visit: Visit, race: Race) -> Rules | None:
    """The race's rules, if they go beyond the classic ones and this racer has never played them."""
    rules = race.puzzle.rules
    if not (
        rules.restriction and race.racer(visit.user_id) and race.is_open_to_starters(visit.now)
    ):
        return None
    return None if await games.has_played(visit.database, visit.user_id, rules) else rules


async def open_game(visit: Visit, race_id: int) -> SavedGame:
    """Begin or resume a racer's game. Their clock starts the first time."""
    async with _locked(visit, race_id) as (transaction, race):
        if not race.racer(visit.user_id):
            raise HanoiError(tr("That race started without you. Open another with /hanoi race."))
        if saved := (await store.games_in(transaction, race_id, visit.now)).get(visit.user_id):
            await games.touch(transaction, saved, visit.moment)
            return saved
        if not race.is_open_to_starters(visit.now):
            raise HanoiError(
                tr("That race ended before you played. Open another with /hanoi race.")
            )
        new = saved_games.unsaved(visit, RACE, race.puzzle, race.par, f"{RACE}/{race.id}")
        new = new._replace(guild_id=race.guild_id, contest_id=race.id, deadline=race.deadline)
        return await saved_games.add(transaction, visit, new)


async def _deal_lobby(
    visit: Visit, rules: Rules | None, discs: int | None, opponent_id: int | None
) -> Race:
    puzzle, fewest = await _deal(visit, rules or CLASSIC, discs)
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
        picks_rules=not (rules or discs),
    )


async def _deal(visit: Visit, rules: Rules, discs: int | None) -> tuple[Puzzle, int]:
    discs = discs or rules.thoughtful_discs or _USUAL_DISCS
    check_playable(rules, discs)

    async def deal() -> tuple[Puzzle, tuple[Puzzle, int]]:
        dealt = await visit.workers.quick.run(visit.user_id, _deal_with_par, rules, discs)
        return dealt[0], dealt

    return await fair_play.avoiding_secrets(visit, deal)


def _deal_with_par(rules: Rules, discs: int) -> tuple[Puzzle, int]:
    puzzle = dealer.short_scramble(rules, discs)
    return puzzle, par(puzzle)


async def _load(reader: Reader, race_id: int) -> Race:
    if not (race := await store.load(reader, race_id)):
        raise HanoiError(tr("That race is no longer stored. Start another with /hanoi race."))
    return race


@asynccontextmanager
async def _locked(visit: Visit, race_id: int) -> AsyncIterator[tuple[Transaction, Race]]:
    async with visit.database.transaction() as transaction:
        yield transaction, await _lock_and_settle(transaction, race_id, visit.now)


async def _lock_and_settle(transaction: Transaction, race_id: int, now: int) -> Race:
    """Lock a race, and store the phase that it has reached by now."""
    await transaction.lock(race_id)
    race = await _load(transaction, race_id)
    if (phase := race.phase_at(now)) is race.phase:
        return race
    if phase is Phase.FINISHED:
        return await _close(transaction, race, min(now, race.deadline))
    return await _store_and_redraw(transaction, race._replace(phase=phase))


async def _add_lobby(transaction: Transaction, lobby: Race, host: Visit) -> Race:
    await store.add(transaction, lobby)
    await due.add(transaction, RACES, lobby.id, lobby.deadline)
    return await _add_racer(transaction, await _load(transaction, lobby.id), host)


async def _join_next(transaction: Transaction, race: Race, visit: Visit) -> Race | None:
    if not race.rematch_id:
        return None
    following = await _lock_and_settle(transaction, race.rematch_id, visit.now)
    if following.phase is Phase.LOBBY:
        return await _add_racer(transaction, following, visit)
    if race.phase is Phase.FINISHED and following.phase is not Phase.CALLED_OFF:
        raise HanoiError(tr("That race has had its rematch. Open another with /hanoi race."))
    return None


async def _add_racer(transaction: Transaction, race: Race, visit: Visit) -> Race:
    if race.racer(visit.user_id):
        return race
    race.check_may_join(visit.user_id)
    await remember_name(transaction, visit.player)
    wins = await _wins_before(transaction, race, visit.user_id)
    await store.add_racer(transaction, race.id, visit.user_id, wins)
    return await _load(transaction, race.id)


async def _wins_before(reader: Reader, race: Race, user_id: int) -> int:
    """A player's wins in the races that led to this rematch, even if they sat some of them out."""
    while race.previous_id and (previous := await store.load(reader, race.previous_id)):
        for racer, wins in previous.score():
            if racer.user_id == user_id:
                return wins
        race = previous
    return 0


async def _close(transaction: Transaction, race: Race, at: int) -> Race:
    """Finish a race: end the games still being played, and give its winners their point."""
    for saved in (await store.games_in(transaction, race.id, at)).values():
        if saved.ended_at is None:
            await saved_games.finish(transaction, saved, Status.EXPIRED, at)
    boards = [Board(race.guild_id, RACES, each) for each in periods.containing(at)]
    for place, racer in race.standings():
        if race.ranked and place == 1 and racer.user_id:
            await scores.add_points(transaction, boards, racer.user_id, 1, at)
    await _store_and_redraw(transaction, race._replace(phase=Phase.FINISHED, deadline=at))
    return await _load(transaction, race.id)


async def _store_and_redraw(transaction: Transaction, race: Race) -> Race:
    """Store a change that the public card must come to show, however many tries that takes."""
    await due.add(transaction, RACES, race.id)
    if race.phase is Phase.RUNNING:
        await due.add(transaction, RACES, race.id, race.start_by or race.deadline)
    return await store.update(transaction, race)
