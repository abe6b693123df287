from db import erasures, redraws
from db import sprint as sprint_store
from db.redraws import Subjects
from hanoi import Rules
from hanoi.contests.sprint import Sprint

SPRINT = Sprint(7, 1, Rules.named(), deadline=1000)


async def due(database, now=0):
    return await redraws.due(database, Subjects.SPRINTS, now)


async def test_a_change_made_during_a_redraw_is_still_due_after_it(database):
    await sprint_store.add(database, SPRINT, [])
    await redraws.add(database, Subjects.SPRINTS, SPRINT.id)
    [first] = await due(database)
    await redraws.add(database, Subjects.SPRINTS, SPRINT.id)
    await redraws.clear(database, first)
    [second] = await due(database)
    await redraws.clear(database, second)
    assert not await due(database)


async def test_a_change_that_the_clock_will_bring_outlasts_earlier_redraws(database):
    await sprint_store.add(database, SPRINT, [])
    await redraws.add(database, Subjects.SPRINTS, SPRINT.id, due_at=SPRINT.deadline)
    await redraws.add(database, Subjects.SPRINTS, SPRINT.id)
    [earlier] = await due(database, SPRINT.deadline - 1)
    await redraws.clear(database, earlier)
    assert len(await due(database, SPRINT.deadline)) == 1
    assert not await redraws.due(database, Subjects.RACES, SPRINT.deadline)


async def test_a_servers_redraws_go_with_its_data(database):
    await sprint_store.add(database, SPRINT, [])
    await redraws.add(database, Subjects.SPRINTS, SPRINT.id)
    await erasures.begin(database, SPRINT.guild_id, [erasures.WHOLE_SERVER], now=1)
    await erasures.sweep(database)
    assert not await due(database)
