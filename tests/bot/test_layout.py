import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = [path for name in ("bot", "cogs", "db", "hanoi") for path in (ROOT / name).rglob("*.py")]


def test_every_insert_names_its_columns():
    unnamed = re.compile(r"INSERT INTO \S+\s+(VALUES|SELECT)")
    assert [path for path in SOURCES if unnamed.search(path.read_text("utf-8"))] == []


def test_a_class_name_means_one_thing():
    names = Counter(
        name
        for path in SOURCES
        for name in re.findall(r"(?m)^class (\w+)", path.read_text("utf-8"))
    )
    assert names and [name for name, count in names.items() if count > 1] == []


def test_migrations_are_numbered_without_a_gap():
    """They are applied by their place in the list, so one that filled a gap would be skipped."""
    numbers = sorted(int(path.name[:4]) for path in (ROOT / "db/engine/migrations").glob("*.sql"))
    assert numbers == list(range(1, len(numbers) + 1))
