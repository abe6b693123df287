from cogs.challenge import store as challenge_store
from cogs.challenge.rules import How, Stage
from db.engine import schema
from db.engine.database import insert
from db.engine.opening import connected

PUZZLE = {"rules": "classic", "start": "AA", "goal": "CC"}


async def test_the_upgrade_works_out_how_earlier_attempts_were_made_and_posts_no_old_podium(url):
    async with connected(url) as database:
        await database.prepare()
        await schema.migrate(database, 9)
        challenge = {"guild_id": 1, "title": "Old", "mode": "tower", "one_attempt": 0, "par": 3}
        for challenge_id, look_at in ((1, None), (2, 99)):
            row = challenge | PUZZLE | {"id": challenge_id, "deadline": 99, "look_at": look_at}
            await insert(database, "challenges", **row)
        entry = {"challenge_id": 1, "entered_at": 1, "mark": "OPTIMAL", "marked_at": 50, **PUZZLE}
        for user_id, attempts, time_ms in ((1, 1, 49), (2, 1, None), (3, 2, None), (4, 0, None)):
            await insert(
                database, "entries", **entry, user_id=user_id, attempts=attempts, time_ms=time_ms
            )
        game = {"guild_id": 1, "kind": "challenge", "par": 3, "started_at": 1, "opened_by": 1}
        game |= {"contest_id": 1, "status": "won", "moves": 3, **PUZZLE}
        for user_id, ended_at in ((1, 50), (2, 50), (3, 20)):
            await insert(database, "games", **game, id=user_id, user_id=user_id, ended_at=ended_at)

        await schema.migrate(database)
        ways = [entry.how for entry in await challenge_store.entries(database, 1)]
        assert ways == [How.TAPS, How.TYPED, How.HANDED_IN, None]
        stages = [each.stage for each in await challenge_store.all_in(database, 1)]
        assert stages == [Stage.OVER, Stage.OPEN]


async def test_the_upgrade_keeps_the_gradebooks_headings(url):
    titles = [(1, "Lab"), (1, "Lab"), (2, "Lab"), (1, "name"), (1, "Lab (2)")]
    async with connected(url) as database:
        await database.prepare()
        await schema.migrate(database, 16)
        for deadline, (guild_id, title) in enumerate(titles):
            row = {"id": 9 - deadline, "guild_id": guild_id, "title": title, "deadline": deadline}
            await insert(
                database, "challenges", **row, **PUZZLE, mode="tower", one_attempt=0, par=3
            )
        await schema.migrate(database)
        headings = [each.heading for each in await challenge_store.all_in(database, 1)]
        assert headings == ["Lab", "Lab (2)", "name (2)", "Lab (2) (2)"]
        assert [each.heading for each in await challenge_store.all_in(database, 2)] == ["Lab"]
