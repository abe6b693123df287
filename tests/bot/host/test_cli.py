import signal

import pytest

from tests.loopback.process import launched, running

NO_BOT = {"scopes": ["applications.commands"], "permissions": "0"}


@pytest.fixture
def hanoi_bot(discord, tmp_path):
    async def hanoi_bot(*arguments, **settings):
        async with launched(discord, tmp_path, *arguments, **settings) as process:
            code = await process.exit_code()
        assert "Traceback" not in process.output
        return code, process.output

    return hanoi_bot


async def test_doctor_passes_a_sound_set_up_and_creates_nothing(hanoi_bot, tmp_path):
    code, output = await hanoi_bot("doctor")
    assert (code, output.count("ok  ")) == (0, 3) and "belongs to Hanoi" in output
    assert not (tmp_path / "hanoi.db").exists()


async def test_doctor_reports_each_fault_with_its_remedy(hanoi_bot, tmp_path):
    (tmp_path / "hanoi.db").write_text("garbage" * 100)
    code, output = await hanoi_bot("doctor", DISCORD_TOKEN="wrong")
    assert code == 1 and "hanoi-bot restore" in output and "Reset Token" in output
    code, output = await hanoi_bot("doctor", SHARD_COUNT="two")
    assert code == 1 and "FAIL settings: SHARD_COUNT" in output


@pytest.mark.only("postgres")
async def test_a_wrong_database_password_is_named_but_not_shown(hanoi_bot, url):
    wrong = "postgresql://nobody:hunter2@" + url.rpartition("@")[2]
    for command, expected in (("doctor", 1), ("run", 75)):
        code, output = await hanoi_bot(command, DATABASE_URL=wrong)
        assert code == expected and "the password" in output and "hunter2" not in output


async def test_backup_while_running_then_restore_elsewhere(hanoi_bot, discord, tmp_path, url):
    async with running(discord, tmp_path, DATABASE_URL="sqlite:///live.db"):
        card = await discord.press(1, await discord.run(1, "play"), "A → C")
        backed_up = await hanoi_bot("backup", "copy.db", DATABASE_URL="sqlite:///live.db")
    assert backed_up == (0, "Backed up to copy.db.\n")
    assert await hanoi_bot("restore", "copy.db", DATABASE_URL=url) == (
        0,
        "Restored from copy.db.\n",
    )
    assert (await hanoi_bot("restore", "copy.db", DATABASE_URL=url))[0] == 78
    assert "sound and writable" in (await hanoi_bot("doctor", DATABASE_URL=url))[1]
    async with running(discord, tmp_path, DATABASE_URL=url):
        assert "Moves: 2" in (await discord.press(1, card, "A → B")).text


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"interactions_endpoint_url": "https://example.invalid"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Code Grant"),
        ({"integration_types_config": {"0": {}}}, "User Install"),
        (
            {"integration_types_config": {"0": {"oauth2_install_params": NO_BOT}, "1": {}}},
            "bot scope",
        ),
    ],
)
async def test_doctor_finds_what_is_wrong_in_the_portal(hanoi_bot, discord, setting, words):
    discord.application |= setting
    code, output = await hanoi_bot("doctor")
    assert code == 1 and words in output


async def test_doctor_tells_a_running_bot_from_a_stopped_one(hanoi_bot, discord, tmp_path, url):
    async with running(discord, tmp_path, DATABASE_URL=url) as bot:
        assert "A bot is running" in (await hanoi_bot("doctor", DATABASE_URL=url))[1]
        bot.signal(signal.SIGTERM)
        await bot.exit_code()
    assert "No bot is running" in (await hanoi_bot("doctor", DATABASE_URL=url))[1]
