"""`hanoi-bot doctor --channel`, on the loopback server."""

import signal

import pytest

from bot.host import cli
from bot.host.channel_check import ChannelCheck, draw_samples
from tests.limits import length, walk
from tests.loopback.process import launched, until
from tests.loopback.server import TOKEN, Reply

CARDS = 6


@pytest.fixture
def check(discord, on_loopback, capsys):
    async def check(token=TOKEN):
        passed = await ChannelCheck(77).run(token)
        return passed, capsys.readouterr().out

    return check


async def test_it_sends_edits_and_deletes_and_leaves_nothing(discord, tmp_path):
    async with launched(discord, tmp_path, "doctor", "--channel", "77") as doctor:
        assert await doctor.exit_code() == 0, doctor.output
    report = doctor.output
    assert report.count("ok   send") == report.count(": 204 No Content") == CARDS
    assert all(f".{kind}): 200 OK" in report for kind in ("png", "gif", "txt"))
    assert [channel for channel, _ in discord.posts] == [77] * CARDS and not discord.messages
    [(route, edit)] = discord.edits
    assert route == "channels" and "Moves: 1" in Reply(edit).text and edit["attachments"]
    assert TOKEN not in report and [path.name for path in tmp_path.iterdir()] == ["0.log"]


async def test_no_card_may_be_larger_than_its_largest():
    view, _ = (await draw_samples())[0]["the largest card"].render(as_text=False)
    parts = list(walk(view.to_components()))
    assert (len(parts), sum(length(part.get("content", "")) for part in parts)) == (40, 4000)


async def test_each_refusal_is_shown_and_the_rest_is_still_tried(discord, check):
    discord.failures = {
        "post": [(503, 0), (403, 50013), None],
        "edit": [(400, 50035)],
        "delete": [(403, 50013)],
    }
    passed, report = await check()
    failures = [line for line in report.splitlines() if not line.startswith(("ok", "Trying"))]
    [left] = discord.messages
    assert not passed and failures == [
        "FAIL send a page of moves (board.png): 403 Forbidden (error code: 50013): Injected",
        "     Allow the bot Send Messages and Attach Files there.",
        "FAIL send an animation (hanoi.gif): 503 Service Unavailable (error code: 0): Injected",
        "     Look for it in the channel.",
        "FAIL edit the game, with a new picture: 400 Bad Request (error code: 50035): Injected",
        "FAIL delete a game: 403 Forbidden (error code: 50013): Injected",
        f"     Delete message {left} yourself.",
    ]


async def test_a_wrong_channel_or_token_ends_it_at_once(discord, check):
    discord.failures["post"] = [(404, 10003)]
    passed, report = await check()
    assert not passed and "Copy Channel ID" in report
    passed, report = await check("wrong")
    assert not passed and "Reset Token" in report and not discord.posts


async def test_ctrl_c_still_deletes_what_was_sent(discord, tmp_path):
    discord.failures["edit"], discord.retry_after = [429], 3600
    async with launched(discord, tmp_path, "doctor", "--channel", "77") as doctor:
        await until(lambda: not discord.failures["edit"])
        assert len(discord.messages) == CARDS
        doctor.signal(signal.SIGINT)
        assert await doctor.exit_code() == 130
    assert not discord.messages and "Traceback" not in doctor.output


@pytest.mark.parametrize("typed", ["77", " <#77>", "#77", "https://discord.com/channels/5/77"])
def test_a_channel_as_people_paste_it(typed):
    assert cli._parser().parse_args(["doctor", "--channel", typed]).channel == 77


@pytest.mark.parametrize("typed", ["general", "0", "9" * 30, "https://discord.com/channels/5/7/9"])
def test_what_is_not_a_channel_is_refused(typed, capsys):
    with pytest.raises(SystemExit):
        cli._parser().parse_args(["doctor", "--channel", typed])
    assert "Copy Link" in capsys.readouterr().err
