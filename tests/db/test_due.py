from cogs.sprint import store as sprint_store
from cogs.sprint.rules import Sprint
from db import due, erasures
from hanoi import Rules

SPRINT = Sprint(7, 1, Rules.named(), deadline=1000)


async def owed(database, now=0):
    return await due.by(database, now)


async def test_a_change_made_during_a_redraw_is_still_due_after_it(database):
    await sprint_store.add(database, SPRINT, [])
    await due.add(database, "sprints", SPRINT.id)
    [first] = await owed(database)
    await due.add(database, "sprints", SPRINT.id)
    await due.clear(database, first)
    [second] = await owed(database)
    await due.clear(database, second)
    assert not await owed(database)


async def test_a_change_that_the_clock_will_bring_outlasts_earlier_redraws(database):
    await sprint_store.add(database, SPRINT, [])
    await due.add(database, "sprints", SPRINT.id, SPRINT.deadline)
    await due.add(database, "sprints", SPRINT.id)
    [earlier] = await owed(database, SPRINT.deadline - 1)
    await due.clear(database, earlier)
    assert len(await owed(database, SPRINT.deadline)) == 1


async def test_a_servers_redraws_go_with_its_data(database):
    await sprint_store.add(database, SPRINT, [])
    await due.add(database, "sprints", SPRINT.id)
    await erasures.begin(database, SPRINT.guild_id, [erasures.WHOLE_SERVER], now=1)
    await erasures.sweep(database)
    assert not await owed(database)
