"""Each recipe in the guides, followed in a copy of the project, and each feature taken away."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.test_docs import ROOT, page

SOURCE = ("bot", "cogs", "db", "hanoi")
OPTIONAL = ("sprint", "race", "trivia")
FIXTURES = """
from tests.cogs.conftest import *
from tests.cogs.activity import places_that_hold
"""


@pytest.fixture
def project(tmp_path):
    for name in (*SOURCE, "tests", "tools", "docs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


def passes(project, test, *others):
    """Runs a test, given as its source, against the copy."""
    (project / "tests/test_copy.py").write_text(FIXTURES + test, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "tests/test_copy.py", *others]
    env = os.environ | {"PYTHONPATH": str(project), "TEST_POSTGRES_URL": ""}
    done = subprocess.run(command, cwd=project, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]


def recipe(name, heading):
    """The code blocks of one section of a guide."""
    section = page(name).partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"(?s)```\w+\n(.*?)```", section)


@pytest.mark.parametrize("feature", OPTIONAL)
def test_at_most_six_other_files_name_a_feature(feature):
    naming = [
        path
        for name in (*SOURCE, "tools")
        for path in (ROOT / name).rglob("*.py")
        if feature not in path.relative_to(ROOT).parts
        and re.search(rf"(?i)(?<![a-z]){feature}(?!back)", path.read_text("utf-8"))
    ]
    assert 0 < len(naming) <= 6, naming


@pytest.mark.parametrize(
    "gone", [OPTIONAL, *(pytest.param([each], marks=pytest.mark.sweep) for each in OPTIONAL)]
)
def test_without_a_feature_all_else_works_and_so_do_its_old_games(project, gone):
    for feature in gone:
        shutil.rmtree(project / "cogs" / feature)
    test = """
import shutil

@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{shutil.copy('tests/releases/format-16.sqlite3', tmp_path)}"

async def test_it(sim):
    from tests.releases.people import as_saved
    await sim.wait_until("2026-01-03T10:02")
    server, ann = as_saved(sim)
    boss = server.join("Boss", manager=True)
    await sim.restart()
    manual = await ann.read_help()
    assert "/hanoi daily" in manual and not [each for each in GONE if f"/hanoi {each}" in manual]
    assert "Streak: 2 days" in await ann.run("stats") and "Ann" in await ann.run("leaderboard")
    history = await ann.run("history")
    for game in history.menu:
        assert "## Review" in await ann.choose(history, game)
    for game in await sim.database.fetch(
        "SELECT id FROM games WHERE status = 'playing' AND kind IN ('race', 'sprint')"
    ):
        from bot.games.buttons import Resume
        [card] = await sim.deliver(ann.click(history, None, Resume(game["id"]).custom_id))
        assert "## Solved" in await ann.tap(card, card.route)
    assert "Solved in par" in await ann.win(3)
    assert (await boss.run("admin export")).files and (await ann.run("data export")).files
    await sim.env.advance_time(10)
    await ann.press(await ann.run("data delete"), "Delete everything")
    assert not await places_that_hold(sim.database, ann.id)
"""
    passes(project, f"GONE = {gone!r}" + test)


def test_the_guides_recipes_work_and_leave_the_suite_green(project):
    [cog] = recipe("architecture", "Adding a cog")
    (project / "cogs/middle.py").write_text(cog, encoding="utf-8")

    [table] = recipe("extending", "Adding a table")
    migrations = project / "db/engine/migrations"
    (migrations / f"{len(list(migrations.iterdir())) + 1:04}_notes.sql").write_text(table)

    [kind] = recipe("extending", "Adding a kind of game")
    (project / "cogs/backwards.py").write_text(kind, encoding="utf-8")

    [ring] = recipe("extending", "Adding a set of rules")
    rules = project / "hanoi/rules.py"
    listed = rules.read_text("utf-8").replace("*_MANY_PEGS)", "*_MANY_PEGS, RING)")
    rules.write_text(listed.replace("VARIANTS = {", ring + "VARIANTS = {"), encoding="utf-8")

    [question] = recipe("extending", "Adding a question")
    with (project / "cogs/trivia/questions/questions.toml").open("a", encoding="utf-8") as file:
        file.write("\n" + question)

    test = """
import json
from cogs.trivia.questions.written import written_questions

async def test_a_table(sim, ann):
    await sim.database.write(f"INSERT INTO notes VALUES ({ann.id}, {ann.server.id}, 'Mine')")
    exported = json.loads((await ann.run("data export")).files["hanoi-data.json"])
    assert exported["notes"][0]["note"] == "Mine"
    await ann.press(await ann.run("data delete"), "Delete everything")
    assert not await sim.count("notes")

async def test_a_kind_of_game(ann):
    game = await ann.run("backwards")
    assert "Solved in par" in await ann.run("move", moves="CA CB AB CA BC BA CA")
    assert "1 backwards tower" in await ann.run("stats") and "Backwards" in await ann.run("history")

async def test_a_set_of_rules(ann, bob, boss):
    game = await ann.run("play", rules="ring")
    assert len([each for each in game.buttons if "→" in each]) == 8
    assert "Hint" in (await ann.press(game, "Hint")).text
    assert "Best line" in await ann.press(await ann.give_up(game), "Review")
    assert "Par:" in await ann.run("play", rules="ring", mode="scramble")
    run = await bob.press(await bob.run("sprint", rules="ring"), "Play")
    assert "Solved: 0" in await bob.press(run, "Play")
    assert "Ring" in await ann.run("race", rules="ring")
    options = {"title": "T", "discs": 4, "rules": "ring", "mode": "scramble"}
    assert "Ring" in await boss.run("admin challenge", **options)

def test_a_question():
    assert "numbers.six-discs" in written_questions()
"""
    passes(
        project,
        test,
        "tests/cogs/test_manual.py",
        "tests/cogs/test_help.py",
        "tests/bot/test_ids.py",
        "tests/bot/test_layout.py",
    )


@pytest.mark.sweep
def test_mypy_catches_a_lost_translation(tmp_path):
    mistakes = ['f"## {text}"', '", ".join([text, "x"])', "text.strip()", "text[:3]"]
    right = ['"## " + text', 'joined(", ", [text])', 'f"{len(text)}"']
    head = ["from hanoi.language.text import joined, tr", 'text = tr("Play")']
    (tmp_path / "lines.py").write_text("\n".join([*head, *mistakes, *right]))
    command = [sys.executable, "-m", "mypy", str(tmp_path / "lines.py")]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert re.findall(r"(\d+): error: This keeps only the English", report) == list("3456")
