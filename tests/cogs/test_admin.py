import csv
import io
import json

import discord
import pytest

from bot import clock
from cogs.trivia import store as trivia_store
from cogs.trivia.questions.written import written_questions
from db import scores, servers
from db.players import Player
from db.scores import Board
from tests.cogs.trivia.test_trivia import letters


async def test_every_command_needs_manage_server(ann, bob):
    for command, options in [("remove", {"player": bob}), ("reset", {"board": "trivia"})]:
        refusal = await ann.run(f"admin {command}", **options)
        assert refusal.private and "Manage Server" in refusal and not refusal.buttons
    assert "Manage Server" in await ann.run("admin export")
    assert "only in servers" in await ann.in_dm().run("admin export")


async def test_the_confirming_click_is_checked_again(sim, server, boss, ann):
    await ann.win(1)
    removal = await boss.run("admin remove", player=ann)
    reset = await boss.run("admin reset", board="classic")
    sim.env.backend.get_guild(server.id).members[boss.id].role_ids.clear()
    assert "Manage Server" in await boss.press(removal, "Remove scores")
    assert "Manage Server" in await boss.press(reset, "Reset board")
    assert "Ann" in await ann.run("leaderboard")


async def test_removing_a_player_acts_on_them_and_this_server_alone(sim, boss, ann, bob):
    away = sim.server().join(ann)
    for person in (ann, bob, away):
        await person.win(1)
    assert "Cancelled" in await boss.press(await boss.run("admin remove", player=bob), "Cancel")
    assert "Removed" in await boss.press(
        await boss.run("admin remove", player=ann), "Remove scores"
    )
    for period in ("all", "month", "week"):
        board = await boss.run("leaderboard", discs=1, period=period)
        assert "Bob" in board and "Ann" not in board
    assert "Ann" in await away.run("leaderboard", discs=1)
    assert "Rank: 2 of 2" in await ann.win(1, seconds=5)


async def test_resetting_one_board_or_every_tower(sim, boss, ann):
    away = sim.server().join(ann)
    for person, discs in ((ann, 1), (ann, 2), (away, 1)):
        await person.win(discs)
    await boss.press(await boss.run("admin reset", board="classic", discs=1), "Reset board")
    records = await ann.run("leaderboard")
    assert "1 disc:" not in records and "2 discs: Ann" in records
    await boss.press(await boss.run("admin reset", board="classic"), "Reset board")
    assert "Nobody is here yet" in await ann.run("leaderboard")
    assert "1 disc: Ann" in await away.run("leaderboard")


async def test_in_the_export_no_name_can_become_a_formula(sim, server, boss):
    names = {
        "=1+1": "'=1+1",
        "+1": "'+1",
        "-1": "'-1",
        "@SUM(A1)": "'@SUM(A1)",
        " \t＝1": "' ＝1",
        "a;=1": "a;'=1",
        'Zoë, "Z"': 'Zoë, "Z"',
    }
    for seconds, name in enumerate(names):
        await server.join(name).win(1, seconds)
    await sim.server().join("Stranger").win(1)
    card = await boss.run("admin export")
    rows = csv.DictReader(io.StringIO(card.files["hanoi-boards.csv"].decode("utf-8-sig")))
    exported = [
        (row["rank"], row["name"], row["time_ms"]) for row in rows if row["period"] == "all"
    ]
    assert card.private
    assert exported == [(str(n + 1), name, str(n * 1000)) for n, name in enumerate(names.values())]


@pytest.mark.parametrize("command", ["reset", "remove"])
async def test_a_written_question_scores_again_once_its_point_is_gone(sim, boss, ann, command):
    async def score():
        card = await ann.run("trivia", topic="culture")
        return await ann.press(card, letters(card)[0])

    assert "+1 point" in await score()
    for key in written_questions():
        await trivia_store.add_scored(sim.database, Player(ann.id, ann.server.id, "Ann", True), key)
    assert "already have the point" in await score()
    options = {"board": "trivia"} if command == "reset" else {"player": ann}
    question = await boss.run(f"admin {command}", **options)
    await boss.press(question, question.rows[0][0])
    await sim.wait(1)
    assert "+1 point" in await score()


async def test_exports_give_the_figures_that_the_boards_show(sim, server, boss, ann):
    async with sim.database.transaction() as transaction:
        for board, points in (("trivia", 3), ("rating", 1500)):
            boards = [Board(server.id, board, "all")]
            await scores.set_points(transaction, boards, ann.id, points, clock.now())
    await sim.wait(31 * 86400)
    assert "Ann" not in await ann.run("leaderboard", board="rating")
    file = (await boss.run("admin export")).files["hanoi-boards.csv"].decode("utf-8-sig")
    rows = [
        (row["board"], row["score"], row["time_ms"]) for row in csv.DictReader(io.StringIO(file))
    ]
    assert rows == [("trivia", "3", "")]
    exported = json.loads((await ann.run("data export")).files["hanoi-data.json"])["scores"]
    assert {(each["score"], each["time_ms"]) for each in exported} == {(3, None), (1500, None)}


async def test_a_manager_sets_the_language_of_this_server_alone(sim, server, boss, ann):
    assert "Manage Server" in await ann.run("admin language", language="de")
    unset = await boss.run("admin language")
    assert unset.private and "set to `auto`" in unset and "whoever started it" in unset
    assert "**Deutsch**" in await boss.run("admin language", language="de")
    assert "**Deutsch**" in await boss.run("admin language")
    assert "set to `auto`" in await sim.server().join("Eve", manager=True).run("admin language")
    assert "set to `auto`" in await boss.run("admin language", language="auto")
    assert await servers.language_of(sim.database, server.id) is None


async def test_the_setting_names_a_community_servers_own_language(sim, server, boss):
    guild = sim.env.bot.get_guild(server.id)
    guild.features, guild.preferred_locale = ["COMMUNITY"], discord.Locale.french
    assert "Community server's language: Français" in await boss.run("admin language")
