"""Races: a lobby, then one game for each racer, then standings."""

from enum import StrEnum
from typing import NamedTuple

from db import games, scores
from db.engine.database import Database, Reader, Transaction, new_id
from db.games import Kind, Moment, SavedGame, Status
from db.players import Player, remember_name
from db.puzzles import puzzle_columns, puzzle_from
from hanoi import HanoiError, Puzzle, periods

MAX_RACERS = 10
LOBBY_MINUTES = 15
RACE_MINUTES = 30


class Phase(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called off"


class Racer(NamedTuple):
    user_id: int
    name: str | None
    saved: SavedGame | None  # until they first look at the puzzle

    @property
    def is_done(self) -> bool:
        return self.saved is not None and self.saved.status is not Status.PLAYING

    @property
    def result(self) -> tuple[int, int] | None:
        if not self.saved or self.saved.status is not Status.WON:
            return None
        time_ms = self.saved.time_ms
        return self.saved.game.last.moves, scores.NO_TIME if time_ms is None else time_ms


class Race(NamedTuple):
    id: int
    guild_id: int
    host_id: int | None
    opponent_id: int | None
    ranked: bool
    phase: Phase
    deadline: int
    puzzle: Puzzle
    par: int
    rematch_id: int | None
    racers: list[Racer]  # finishers first, best first

    def racer(self, user_id: int) -> Racer | None:
        return next((racer for racer in self.racers if racer.user_id == user_id), None)

    def awaits(self, user_id: int) -> bool:
        racer = self.racer(user_id)
        return racer is not None and not racer.is_done

    def rank(self, racer: Racer) -> int | None:
        if racer.result is None:
            return None
        return 1 + sum(
            each.result is not None and each.result < racer.result for each in self.racers
        )


async def load(reader: Reader, race_id: int, now: int) -> Race:
    """A race as it stands at `now`. `current` also closes it if its time is up."""
    if not (rows := await reader.fetch("SELECT * FROM races WHERE id = :id", id=race_id)):
        raise HanoiError("That race is no longer stored. Start another with /hanoi race.")
    [row] = rows
    played = {g.user_id: g for g in await games.where(reader, "race_id = :id", now, id=race_id)}
    names = await reader.fetch(
        """SELECT racers.user_id, name FROM racers
           LEFT JOIN names ON names.user_id = racers.user_id AND guild_id = :guild_id
           WHERE race_id = :id ORDER BY name""",
        id=race_id,
        guild_id=row["guild_id"],
    )
    racers = [Racer(each["user_id"], each["name"], played.get(each["user_id"])) for each in names]
    racers.sort(key=lambda racer: (racer.result is None, racer.result))
    lapsed = row["phase"] == Phase.LOBBY and now >= row["deadline"]
    return Race(
        id=race_id,
        guild_id=row["guild_id"],
        host_id=row["host_id"],
        opponent_id=row["opponent_id"],
        ranked=bool(row["ranked"]),
        phase=Phase.CALLED_OFF if lapsed else Phase(row["phase"]),
        deadline=row["deadline"],
        puzzle=puzzle_from(row),
        par=row["par"],
        rematch_id=row["rematch_id"],
        racers=racers,
    )


async def current(database: Database, race_id: int, now: int) -> Race:
    race = await load(database, race_id, now)
    if not _is_over(race, now):
        return race
    async with database.transaction() as transaction:
        await transaction.lock(race_id)
        return await close_if_over(transaction, race_id, now)


async def running_for(reader: Reader, user_id: int, now: int) -> list[Race]:
    """The running races, in any server, that a player is in."""
    rows = await reader.fetch(
        """SELECT id FROM races JOIN racers ON race_id = id
           WHERE user_id = :user_id AND phase = 'running' AND deadline > :now ORDER BY deadline""",
        user_id=user_id,
        now=now,
    )
    return [await load(reader, row["id"], now) for row in rows]


async def close_overdue(database: Database, now: int, guild_id: int | None = None) -> list[Race]:
    sql = "SELECT id, guild_id FROM races WHERE phase = 'running' AND deadline <= :now"
    rows = await database.fetch(sql, now=now)
    return [
        await current(database, r["id"], now) for r in rows if guild_id in (None, r["guild_id"])
    ]


async def create(
    database: Database,
    host: Player,
    now: int,
    puzzle: Puzzle,
    par: int,
    opponent_id: int | None = None,
    rematch_of: int | None = None,
) -> Race:
    """Open a lobby. Asking for a rematch whose lobby is already open joins that one."""
    async with database.transaction() as transaction:
        race_id = new_id()
        if rematch_of:
            await transaction.lock(rematch_of)
            if open_id := (await load(transaction, rematch_of, now)).rematch_id:
                rematch = await _locked(transaction, open_id, now)
                if rematch.phase is Phase.LOBBY:
                    return await _admit(transaction, rematch, host, now)
            sql = "UPDATE races SET rematch_id = :new WHERE id = :old"
            await transaction.fetch(sql, new=race_id, old=rematch_of)
        await transaction.fetch(
            """INSERT INTO races (id, guild_id, host_id, opponent_id, ranked, phase, deadline,
                   rules, start, goal, par, shown_at)
               VALUES (:id, :guild_id, :host_id, :opponent_id, :ranked, 'lobby', :deadline,
                   :rules, :start, :goal, :par, 0)""",
            **puzzle_columns(puzzle),
            id=race_id,
            guild_id=host.guild_id,
            host_id=host.user_id,
            opponent_id=opponent_id,
            ranked=int(host.ranked),
            deadline=now + LOBBY_MINUTES * periods.MINUTE,
            par=par,
        )
        return await _admit(transaction, await load(transaction, race_id, now), host, now)


async def join(database: Database, race_id: int, player: Player, now: int) -> Race:
    async with database.transaction() as transaction:
        race = await _locked(transaction, race_id, now)
        if race.phase is Phase.RUNNING and not race.racer(player.user_id):
            raise HanoiError("That race has already started. Open another with /hanoi race.")
        return await _admit(transaction, race, player, now) if race.phase is Phase.LOBBY else race


async def _admit(transaction: Transaction, race: Race, player: Player, now: int) -> Race:
    if race.racer(player.user_id):
        return race
    if race.opponent_id and player.user_id not in (race.host_id, race.opponent_id):
        raise HanoiError("That invitation is for someone else. Open your own with /hanoi race.")
    if len(race.racers) >= MAX_RACERS:
        raise HanoiError(
            f"That race is full: it holds {MAX_RACERS}. Open another with /hanoi race."
        )
    await remember_name(transaction, player)
    sql = "INSERT INTO racers VALUES (:id, :user_id)"
    await transaction.fetch(sql, id=race.id, user_id=player.user_id)
    return await load(transaction, race.id, now)


async def leave(database: Database, race_id: int, user_id: int, now: int) -> Race:
    """Leave a lobby. It is called off if the host leaves or the invited opponent declines."""
    async with database.transaction() as transaction:
        race = await _locked(transaction, race_id, now)
        if race.phase is not Phase.LOBBY:
            return race
        if user_id in (race.host_id, race.opponent_id):
            return await _enter_phase(transaction, race, Phase.CALLED_OFF, now)
        sql = "DELETE FROM racers WHERE race_id = :id AND user_id = :user_id RETURNING 1"
        if not await transaction.fetch(sql, id=race_id, user_id=user_id):
            raise HanoiError("You aren't in that race.")
        return await load(transaction, race_id, now)


async def start(database: Database, race_id: int, user_id: int, now: int) -> Race:
    async with database.transaction() as transaction:
        race = await _locked(transaction, race_id, now)
        if race.phase is not Phase.LOBBY:
            return race
        if user_id != race.host_id:
            raise HanoiError("Only the host can start the race.")
        if len(race.racers) < 2:
            raise HanoiError("A race needs at least 2 people. Wait for someone to join.")
        return await _enter_phase(
            transaction, race, Phase.RUNNING, now + RACE_MINUTES * periods.MINUTE
        )


async def open_game(database: Database, race_id: int, user_id: int, moment: Moment) -> SavedGame:
    """Begin or resume a racer's game. Their clock starts the first time."""
    async with database.transaction() as transaction:
        race = await _locked(transaction, race_id, moment.at)
        if not (racer := race.racer(user_id)):
            raise HanoiError("That race started without you. Open another with /hanoi race.")
        if racer.saved:
            await games.touch(transaction, racer.saved, moment)
            return racer.saved
        if race.phase is not Phase.RUNNING or moment.at >= race.deadline:
            raise HanoiError("That race is over. Refresh its card for the standings.")
        saved = games.unsaved(
            race.guild_id, user_id, Kind.RACE, race.puzzle, race.par, moment.at
        )._replace(race_id=race.id, deadline=race.deadline)
        await games.insert(transaction, saved, moment)
        return saved


async def close_if_over(transaction: Transaction, race_id: int, now: int) -> Race:
    """Finish a race and credit its winners. The caller holds the race's lock."""
    race = await load(transaction, race_id, now)
    if not _is_over(race, now):
        return race
    at = min(now, race.deadline)
    for racer in race.racers:
        if racer.saved and racer.saved.ended_at is None:
            await games.finish(transaction, racer.saved, Status.EXPIRED, at)
        elif race.ranked and race.rank(racer) == 1:
            boards = [scores.Board(race.guild_id, scores.RACES, p) for p in periods.containing(at)]
            await scores.add_points(transaction, boards, racer.user_id, 1, at)
    sql = "UPDATE games SET deadline = :at WHERE race_id = :id"  # so reviews can be public
    await transaction.fetch(sql, id=race_id, at=at)
    return await _enter_phase(transaction, race, Phase.FINISHED, at)


def _is_over(race: Race, now: int) -> bool:
    all_done = all(racer.is_done for racer in race.racers)
    return race.phase is Phase.RUNNING and (all_done or now >= race.deadline)


async def _locked(transaction: Transaction, race_id: int, now: int) -> Race:
    await transaction.lock(race_id)
    return await close_if_over(transaction, race_id, now)


async def _enter_phase(transaction: Transaction, race: Race, phase: Phase, deadline: int) -> Race:
    sql = "UPDATE races SET phase = :phase, deadline = :deadline WHERE id = :id"
    await transaction.fetch(sql, id=race.id, phase=phase.value, deadline=deadline)
    return race._replace(phase=phase, deadline=deadline)


async def set_card(database: Database, race_id: int, card: tuple[int, int] | None) -> None:
    """Remember the channel and message of the public card, or that it can't be edited."""
    channel_id, message_id = card or (None, None)
    await database.write(
        "UPDATE races SET channel_id = :channel_id, message_id = :message_id WHERE id = :id",
        id=race_id,
        channel_id=channel_id,
        message_id=message_id,
    )


async def claim_card(
    database: Database, race_id: int, now: int, rest: int
) -> tuple[int, int] | None:
    """The public card's channel and message, unless it was edited in the last `rest` ms."""
    rows = await database.write(
        """UPDATE races SET shown_at = :now
           WHERE id = :id AND message_id IS NOT NULL AND shown_at <= :rested
           RETURNING channel_id, message_id""",
        id=race_id,
        now=now,
        rested=now - rest if rest else scores.NO_TIME,
    )
    return (rows[0]["channel_id"], rows[0]["message_id"]) if rows else None
