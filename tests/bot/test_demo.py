import os
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from bot.demo.typed import run_typed
from bot.demo.world import demo_world
from cogs.daily.rules import daily_number
from hanoi.language.text import tr, translate

STORED_IDS = (
    1456074443980800007,
    1456074443980800008,
    1456074443980800009,
)  # Player, Manager and #hanoi


@pytest.fixture
def demo(tmp_path):
    def demo(*words):
        return subprocess.run(
            [sys.executable, "-m", "bot", "demo", *words],
            cwd=tmp_path,
            env={**os.environ, "DATABASE_URL": "sqlite:///real.db"},
            capture_output=True,
            text=True,
        )

    return demo


def test_it_keeps_its_games_between_runs_apart_from_the_real_database(demo, tmp_path):
    assert "Moves: 0" in demo("/hanoi play discs:2").stdout
    won = demo("/hanoi", "move", "AB AC BC")
    assert (won.returncode, won.stderr) == (0, "")
    assert "Solved in par" in won.stdout and "[One more disc]" in won.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["hanoi-demo.db"]


async def test_it_has_five_people_and_the_ids_that_earlier_demos_stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with demo_world() as world:
        assert [each.name for each in world.players] == ["Player", "Manager", "Ada", "Ben", "Cleo"]
        assert (world.players[0].id, world.players[1].id, world.channel.id) == STORED_IDS
        invitation = await run_typed(world, world.players[2], "/hanoi race 3 opponent:cleo")
        assert f"<@{world.players[4].id}>" in str(invitation.response.components)


async def test_a_choice_is_typed_by_its_name_or_its_value_in_any_case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with demo_world() as world:
        for typed, stored in (("en-US", "en-US"), ("PT-br", "pt-BR"), ("deutsch", "de")):
            await run_typed(world, world.players[0], f"/hanoi settings language:{typed}")
            rows = await world.env.bot.database.fetch("SELECT language FROM players")
            assert rows == [{"language": stored}]


def test_it_shows_the_real_date(demo):
    before = datetime.now(UTC).date()
    card = demo("/hanoi daily").stdout
    assert any(f"#{daily_number(day)}" in card for day in (before, datetime.now(UTC).date()))


@pytest.mark.parametrize(
    ("typed", "words"), [("/hanoi slove 4", "give one of: admin"), ("/hanoi solve 99", "64")]
)
def test_a_mistyped_command_gets_one_line(demo, typed, words):
    refused = demo(typed)
    assert refused.returncode == 78 and words in refused.stderr
    assert refused.stderr.count("\n") == 1


def test_it_opens_in_any_language(demo):
    assert translate(tr("Undo"), "pt-BR") in demo("--language", "pt_br", "/hanoi play").stdout
    refused = demo("--language", "xx")
    assert refused.returncode == 78 and "de, ru" in refused.stderr
