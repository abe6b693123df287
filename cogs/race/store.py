"""Races and their racers."""

from itertools import groupby
from operator import itemgetter

from cogs.race.rules import RACES, Phase, Race, Racer
from db import due, games
from db.engine.database import Reader, Row, Writer, insert, new_id
from db.games import SavedGame
from db.puzzles import puzzle_columns, puzzle_from
from hanoi.play.game import Status
from hanoi.rules import VARIANTS, Rules


async def load(reader: Reader, race_id: int) -> Race | None:
    if not (rows := await reader.fetch("SELECT * FROM races WHERE id = :id", id=race_id)):
        return None
    [row] = rows
    racers = await reader.fetch(
        """SELECT racers.user_id, name, COALESCE(racers.status, games.status) AS status,
               COALESCE(racers.moves, (SELECT MAX(moves) FROM steps WHERE game_id = games.id), 0)
                   AS moves,
               racers.time_ms, wins_before, declined
           FROM racers
           LEFT JOIN names ON names.user_id = racers.user_id AND names.guild_id = :guild_id
           LEFT JOIN games ON games.race_id = racers.race_id AND games.user_id = racers.user_id
           WHERE racers.race_id = :id ORDER BY name""",
        id=race_id,
        guild_id=row["guild_id"],
    )
    race = Race(
        id=race_id,
        guild_id=row["guild_id"],
        host_id=row["host_id"],
        opponent_id=row["opponent_id"],
        ranked=bool(row["ranked"]),
        phase=Phase(row["phase"]),
        deadline=row["deadline"],
        puzzle=puzzle_from(row),
        par=row["par"],
        rematch_id=row["rematch_id"],
        racers=[_racer(each) for each in racers if not each["declined"]],
        declined=[_racer(each) for each in racers if each["declined"]],
        previous_id=row["previous_id"],
        picks_rules=bool(row["picks_rules"]),
        start_by=row["start_by"],
        on_the_way=bool(row["on_the_way"]),
    )
    return race.after(await _earlier(reader, race)) if race.previous_id else race


async def _earlier(reader: Reader, race: Race) -> list[Race]:
    """The races that led to a rematch, latest first. Only their phases and racers are their own."""
    rows = await reader.fetch(
        """WITH RECURSIVE earlier (id, previous_id, phase, back) AS (
               SELECT id, previous_id, phase, 1 FROM races WHERE id = :previous_id
               UNION ALL
               SELECT races.id, races.previous_id, races.phase, back + 1
               FROM races JOIN earlier ON races.id = earlier.previous_id
           )
           SELECT back, phase, racers.user_id, name, status, COALESCE(moves, 0) AS moves,
               time_ms, wins_before
           FROM earlier JOIN racers ON race_id = earlier.id AND declined = 0
           LEFT JOIN names ON names.user_id = racers.user_id AND names.guild_id = :guild_id
           ORDER BY back, name""",
        previous_id=race.previous_id,
        guild_id=race.guild_id,
    )
    return [
        race._replace(phase=Phase(phase), racers=[_racer(each) for each in racers])
        for (_, phase), racers in groupby(rows, itemgetter("back", "phase"))
    ]


def _racer(row: Row) -> Racer:
    user_id = row["user_id"] if row["user_id"] > 0 else None
    status = Status(row["status"]) if row["status"] else None
    return Racer(user_id, row["name"], status, row["moves"], row["time_ms"], row["wins_before"])


async def running_for(reader: Reader, user_id: int, now: int) -> list[Race]:
    """The running races, in any server, that a player is in."""
    rows = await reader.fetch(
        """SELECT id FROM races JOIN racers ON race_id = id
           WHERE user_id = :user_id AND phase = 'running' AND deadline > :now ORDER BY deadline""",
        user_id=user_id,
        now=now,
    )
    return [race for row in rows if (race := await load(reader, row["id"]))]


async def may_be_over(reader: Reader, guild_id: int, now: int) -> list[int]:
    """A server's races that are stored as open, but may be out of time or of racers."""
    rows = await reader.fetch(
        """SELECT id FROM races WHERE phase IN ('lobby', 'running') AND guild_id = :guild_id AND (
               deadline <= :now OR start_by <= :now
               OR NOT EXISTS (
                   SELECT 1 FROM racers WHERE race_id = id AND status IS NULL AND declined = 0
               )
           )""",
        guild_id=guild_id,
        now=now,
    )
    return [row["id"] for row in rows]


async def running_puzzles(reader: Reader, rules: Rules, now: int) -> list[Row]:
    sql = """SELECT id, guild_id, start, goal FROM races
        WHERE phase = 'running' AND deadline > :now AND rules = :rules"""
    return await reader.fetch(sql, rules=rules.key, now=now)


async def rules_played_by_all(reader: Reader, race_id: int) -> list[Rules]:
    """The sets of rules under which every one of a race's racers has had a game."""
    rows = await reader.fetch(
        """SELECT rules FROM racers JOIN games USING (user_id) WHERE racers.race_id = :id
           GROUP BY rules
           HAVING COUNT(DISTINCT user_id) = (SELECT COUNT(*) FROM racers WHERE race_id = :id)""",
        id=race_id,
    )
    return [VARIANTS[row["rules"]] for row in rows]


async def games_in(reader: Reader, race_id: int, now: int) -> dict[int, SavedGame]:
    found = await games.where(reader, "race_id = :id", now, id=race_id)
    return {saved.user_id: saved for saved in found}


async def add(writer: Writer, race: Race) -> None:
    await insert(
        writer,
        "races",
        **puzzle_columns(race.puzzle),
        id=race.id,
        guild_id=race.guild_id,
        host_id=race.host_id,
        opponent_id=race.opponent_id,
        ranked=int(race.ranked),
        phase=race.phase.value,
        deadline=race.deadline,
        par=race.par,
        previous_id=race.previous_id,
        picks_rules=int(race.picks_rules),
        on_the_way=int(race.on_the_way),
    )


async def update(writer: Writer, race: Race) -> Race:
    """Store all that can change about a race, except its racers. Its games share its deadline."""
    await writer.write(
        """UPDATE races SET phase = :phase, deadline = :deadline, rematch_id = :rematch_id,
               start_by = :start_by, picks_rules = :picks_rules, on_the_way = :on_the_way,
               rules = :rules, start = :start, goal = :goal, par = :par
           WHERE id = :id""",
        **puzzle_columns(race.puzzle),
        id=race.id,
        par=race.par,
        start_by=race.start_by,
        picks_rules=int(race.picks_rules),
        on_the_way=int(race.on_the_way),
        phase=race.phase.value,
        deadline=race.deadline,
        rematch_id=race.rematch_id,
    )
    sql = "UPDATE games SET deadline = :deadline WHERE race_id = :id"
    await writer.write(sql, id=race.id, deadline=race.deadline)
    return race


async def add_racer(writer: Writer, race: Race, user_id: int, *, declined: bool = False) -> None:
    await insert(
        writer,
        "racers",
        "ON CONFLICT (race_id, user_id) DO UPDATE SET declined = excluded.declined",
        race_id=race.id,
        user_id=user_id,
        wins_before=race.wins_of(user_id) or 0,
        declined=int(declined),
    )


async def remove_racer(writer: Writer, race_id: int, user_id: int) -> None:
    sql = "DELETE FROM racers WHERE race_id = :id AND user_id = :user_id"
    await writer.write(sql, id=race_id, user_id=user_id)


async def store_result(writer: Writer, ended: SavedGame) -> None:
    await writer.write(
        """UPDATE racers SET status = :status, moves = :moves, time_ms = :time_ms
           WHERE race_id = :id AND user_id = :user_id""",
        id=ended.contest_id,
        user_id=ended.user_id,
        status=ended.status.value,
        moves=ended.game.last.moves,
        time_ms=ended.time_ms,
    )


async def before_forgetting(writer: Writer, user_id: int) -> None:
    """Call off their lobbies, and let their places stand under a random negative id."""
    naming = """opponent_id = :user_id OR id IN (
        WITH RECURSIVE scored_in (id) AS (
            SELECT race_id FROM racers WHERE user_id = :user_id
            UNION SELECT races.id FROM races JOIN scored_in ON previous_id = scored_in.id
        )
        SELECT id FROM scored_in
    )"""
    await due.add_where(writer, RACES, naming, user_id=user_id)
    for sql in (
        """UPDATE races SET phase = 'called off'
           WHERE phase = 'lobby' AND (host_id = :user_id OR opponent_id = :user_id)""",
        "UPDATE racers SET user_id = :nobody WHERE user_id = :user_id AND status IS NOT NULL",
    ):
        await writer.write(sql, user_id=user_id, nobody=-new_id())
