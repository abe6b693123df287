"""Fills every table, for the tests of what exports, deletes or copies them."""

from db.engine.copying import data_tables
from tests.cogs.trivia.test_trivia import letters


async def do_everything(person, rival):
    await person.run("settings", style="picture")
    await person.win(2)
    lesson = await person.press(await person.run("learn"), "C", "Continue")
    await person.tap(lesson, "AB AC BC")
    daily = await person.daily()
    await person.tap(daily, daily.route)
    await person.give_up(await person.run("train"))
    await person.press(await person.run("sprint"), "Play")
    await person.in_dm().run("trivia")
    trivia = await person.run("trivia", topic="culture")
    await person.press(trivia, letters(trivia)[0])
    boss = person.server.join("Boss", manager=True)
    await boss.run("admin channel", channel=boss.channel, hour=23)
    challenge = await boss.run("admin challenge", title="Week 3", discs=3, mode="individual")
    await person.press(await person.press(challenge, "As text"), "Hand in")
    await person.submit("AB")  # and left unconfirmed
    closed = await boss.run("admin challenge", title="Week 2", discs=2, attempts="unlimited")
    await boss.press(await boss.press(closed, "Close"), "Close")
    await person.press(closed, "Hand in late")
    await person.submit("AB")
    await rival.run("race", opponent=person)
    race = await person.run("race")
    await rival.press(race, "Join")
    await person.press(race, "Start", "Play")
    return race


async def contents(database):
    async with database.snapshot() as snapshot:
        tables = await data_tables(snapshot)
        return {table: await snapshot.fetch(f"SELECT * FROM {table}") for table in tables}


async def places_that_hold(database, value):
    """Found by searching every column, so that a new table or column can't be overlooked."""
    return {
        (table, column)
        for table, rows in (await contents(database)).items()
        for row in rows
        for column in row
        if str(value) in str(row[column])
    }
