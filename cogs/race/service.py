"""Races. No timer ends one: its phase is worked out, and stored, whenever it is next loaded."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import SystemRandom
from typing import NamedTuple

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


class Entry(NamedTuple):
    """A race after a press, and whether it was that press which started it."""

    race: Race
    has_just_started: bool = False


class _Deal(NamedTuple):
    puzzle: Puzzle
    par: int
    on_the_way: bool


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


async def open_next(visit: Visit, race_id: int) -> tuple[Race, bool]:
    """Open a race's rematch, or a new race in place of a first one that was called off.

    Also returns whether the lobby is new. If someone has just opened it, theirs is returned.
    """
    async with _locked(visit, race_id) as (transaction, race):
        race, _ = await _last_and_next(transaction, race, visit)
    if race.phase is Phase.CALLED_OFF and not race.previous_id:
        lobby = await _deal_lobby(visit, None, None, None)
    elif race.is_over and race.wins_of(visit.user_id) is not None:
        people = (each.user_id for each in (*race.racers, *race.invited))
        rivals = [user_id for user_id in people if user_id != visit.user_id]
        opponent_id = rivals[0] if race.opponent_id and rivals else None
        lobby = await _deal_lobby(visit, race.puzzle.rules, race.puzzle.discs, opponent_id)
        lobby = lobby._replace(previous_id=race.id)
    else:
        raise HanoiError(tr("Only its racers can call a rematch. Open your own with /hanoi race."))
    async with _locked(visit, race.id) as (transaction, race):
        race, following = await _last_and_next(transaction, race, visit)
        if following:
            return following, False
        await store.update(transaction, race._replace(rematch_id=lobby.id))
        return await _add_lobby(transaction, lobby, visit), True


async def next_to_join(visit: Visit, race_id: int) -> Race | None:
    """The race that has been opened from this one's final card, if there is one."""
    async with _locked(visit, race_id) as (transaction, race):
        return (await _last_and_next(transaction, race, visit))[1]


async def join(visit: Visit, race_id: int) -> Entry:
    """Join a race, which starts it if this is the one person that its host was waiting for."""
    async with _locked(visit, race_id) as (transaction, race):
        is_awaited = race.starts_on_accepting and visit.user_id in race.invited_ids
        if not race.is_over:
            race = await _add_racer(transaction, race, visit)
    return await _start(visit, race, race.host_id) if is_awaited else Entry(race)


async def leave(visit: Visit, race_id: int) -> Race:
    """Leave a lobby, or decline it. It is called off if that is its host or its one opponent."""
    async with _locked(visit, race_id) as (transaction, race):
        if race.phase is not Phase.LOBBY:
            return race
        if visit.user_id in (race.host_id, race.opponent_id):
            return await _store_and_redraw(transaction, race._replace(phase=Phase.CALLED_OFF))
        if race.wins_of(visit.user_id) is None:
            raise HanoiError(tr("You aren't in that race."))
        if race.previous_id:
            await store.add_racer(transaction, race, visit.user_id, declined=True)
        else:
            await store.remove_racer(transaction, race_id, visit.user_id)
        return await _load(transaction, race_id)


async def start(visit: Visit, race: Race) -> Entry:
    return await _start(visit, race, visit.user_id)


async def _start(visit: Visit, race: Race, starter_id: int | None) -> Entry:
    dealt = None
    if race.phase is Phase.LOBBY and race.picks_rules:
        race.check_may_start(starter_id)
        dealt = await _deal_for_racers(visit, race.id)
    async with _locked(visit, race.id) as (transaction, race):
        if race.phase is not Phase.LOBBY:
            return Entry(race)
        race.check_may_start(starter_id)
        # Asked again, as someone may have joined during the deal.
        if dealt and dealt.puzzle.rules in await store.rules_played_by_all(transaction, race.id):
            race = race._replace(**dealt._asdict())
        closes = visit.now + RACE_MINUTES * periods.MINUTE
        running = race._replace(phase=Phase.RUNNING, deadline=closes, picks_rules=False)
        return Entry(await _store_and_redraw(transaction, running), has_just_started=True)


async def make_last_call(visit: Visit, race_id: int) -> Race:
    """Give those who haven't opened the puzzle a little longer, and then close without them."""
    async with _locked(visit, race_id) as (transaction, race):
        race.check_may_end(visit.user_id)
        start_by = min(visit.now + LAST_CALL_MINUTES * periods.MINUTE, race.deadline)
        return await _store_and_redraw(transaction, race._replace(start_by=start_by))


async def rules_to_explain(visit: Visit, race: Race) -> Rules | None:
    """The race's rules, if they go beyond the classic ones and this racer has never played them."""
    rules = race.puzzle.rules
    if not (rules.restriction and race.admits(visit.user_id, visit.now)):
        return None
    return None if await games.has_played(visit.database, visit.user_id, rules) else rules


async def open_game(visit: Visit, race_id: int) -> SavedGame:
    """Begin or resume a racer's game. Their clock starts the first time."""
    async with _locked(visit, race_id) as (transaction, race):
        if race.admits(visit.user_id, visit.now):
            race = await _add_racer(transaction, race, visit)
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
    return Race(
        id=new_id(),
        guild_id=visit.guild_id,
        host_id=visit.user_id,
        opponent_id=opponent_id,
        ranked=visit.player.ranked,
        phase=Phase.LOBBY,
        deadline=visit.now + LOBBY_MINUTES * periods.MINUTE,
        rematch_id=None,
        racers=[],
        picks_rules=not (rules or discs),
        **(await _deal(visit, rules or CLASSIC, discs))._asdict(),
    )


async def _deal_for_racers(visit: Visit, race_id: int) -> _Deal | None:
    """A secret puzzle under rules beyond the classic ones, if every racer has played any such."""
    known = await store.rules_played_by_all(visit.database, race_id)
    for rules in SystemRandom().sample(known, len(known)):
        if rules != CLASSIC and not (dealt := await _deal(visit, rules, None)).on_the_way:
            return dealt
    return None


async def _deal(visit: Visit, rules: Rules, discs: int | None) -> _Deal:
    discs = discs or rules.thoughtful_discs or _USUAL_DISCS
    check_playable(rules, discs)

    async def deal() -> tuple[Puzzle, tuple[Puzzle, int]]:
        dealt = await visit.workers.quick.run(visit.user_id, _deal_with_par, rules, discs)
        return dealt[0], dealt

    puzzle, fewest = await fair_play.avoiding_secrets(visit, deal)
    return _Deal(puzzle, fewest, on_the_way=not await fair_play.can_be_secret(visit, puzzle))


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


async def _last_and_next(
    transaction: Transaction, race: Race, visit: Visit
) -> tuple[Race, Race | None]:
    """The race that another would follow, and that other if it is already there to be joined.

    A rematch that was called off is passed over, so every card of a run leads to the same lobby.
    """
    while race.rematch_id:
        following = await _lock_and_settle(transaction, race.rematch_id, visit.now)
        if following.phase is Phase.LOBBY:
            return race, following
        if not following.previous_id:
            break
        if following.admits(visit.user_id, visit.now):
            return race, following
        if following.phase is not Phase.CALLED_OFF:
            raise HanoiError(tr("That race has had its rematch. Open another with /hanoi race."))
        race = following
    return race, None


async def _add_racer(transaction: Transaction, race: Race, visit: Visit) -> Race:
    if race.racer(visit.user_id):
        return race
    race.check_may_join(visit.user_id, visit.now)
    await remember_name(transaction, visit.player)
    await store.add_racer(transaction, race, visit.user_id)
    return await _load(transaction, race.id)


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
