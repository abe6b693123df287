"""The same query means the same on both engines."""

import pytest

from db.engine.opening import connected


@pytest.fixture
async def empty(url):
    async with connected(url) as database:
        yield database


async def test_every_kind_of_reader_lists_the_columns_in_order(empty):
    assert await empty.columns() == {}
    expected = [("zoos", ["id", "city", "added"]), ("apes", ["zoo_id", "name"])]
    async with empty.transaction() as transaction:
        for statement in (
            "CREATE TABLE zoos (id BIGINT PRIMARY KEY, dropped TEXT, city TEXT)",
            "CREATE TABLE apes (zoo_id BIGINT REFERENCES zoos, name TEXT)",
            "CREATE INDEX by_name ON apes (name)",
            "CREATE VIEW cities AS SELECT city FROM zoos",
            "ALTER TABLE zoos DROP COLUMN dropped",
            "ALTER TABLE zoos ADD COLUMN added TEXT",
        ):
            await transaction.execute(statement)
        assert list((await transaction.columns()).items()) == expected
    async with empty.snapshot() as snapshot:
        for reader in (empty, snapshot):
            assert list((await reader.columns()).items()) == expected
            assert await reader.tables() == ["zoos", "apes"]
