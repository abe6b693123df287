from db.engine.backups import backup, restore
from tests.cogs.activity import contents, do_everything


async def test_every_table_goes_through_a_sqlite_backup_whole(sim, url, tmp_path, ann, bob):
    race = await do_everything(ann, bob)
    await sim.restart()
    before = await contents(sim.database)
    await backup(url, tmp_path / "backup.db")
    await ann.press(await ann.run("data delete"), "Delete everything")
    await restore(url, tmp_path / "backup.db", overwrite=True)
    after = await contents(sim.database)
    assert [table for table in before if not before[table]] == [
        "erasures",
        "processes",
        "spent_attempts",
        "hash_keys",
    ]
    for table, rows in before.items():
        assert sorted(map(str, after[table])) == sorted(map(str, rows))
    assert "Moves: 0" in await ann.press(race, "Play")
