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


@pytest.mark.parametrize(
    ("sql", "text"),
    [
        ("SELECT 'a:b' || :word AS text", "a:b!"),
        ("SELECT ':word' || :word || :word AS text", ":word!!"),
        ("SELECT 'it''s :late' || :word AS text", "it's :late!"),
        ("SELECT '\\' || :word || ':x' AS text", "\\!:x"),
        ("SELECT '--' || :word || '/*' || :Other || '*/' AS text", "--!/*?*/"),
        ('SELECT "a:b" AS text FROM (SELECT CAST(:word AS TEXT) AS "a:b") AS named', "!"),
        ("SELECT -- it's :not one\n CAST(:word AS TEXT) /* nor\n:this, isn't it */ AS text", "!"),
        ("SELECT CAST(:word2 AS TEXT) || :word AS text", "2!"),
    ],
)
async def test_a_colon_in_a_quotation_or_a_comment_is_no_parameter(empty, sql, text):
    assert await empty.fetch(sql, word="!", word2="2", Other="?") == [{"text": text}]


@pytest.mark.only("postgres")
@pytest.mark.parametrize(
    ("sql", "text"),
    [
        ("SELECT 12::text || :word::text AS text", "12!"),
        ("SELECT E'\\':x' || :word AS text", "':x!"),
        ("SELECT $$:x'$$ || :word || $a$ $$ :y$a$ AS text", ":x'! $$ :y"),
        ("SELECT CASE WHEN false THEN '' ELSE'\\' END || :word || '' AS text", "\\!"),
    ],
)
async def test_nor_is_one_in_postgresqls_own_syntax(empty, sql, text):
    assert await empty.fetch(sql, word="!") == [{"text": text}]


async def test_a_script_that_ends_inside_a_quotation_is_refused(empty):
    with pytest.raises(Exception, match=r"unterminated|unrecognized"):
        async with empty.transaction() as transaction:
            await transaction.execute("CREATE TABLE notes (text TEXT); SELECT 'a; b")
    assert await empty.tables() == []
