import re

import pytest

from bot import clock
from cogs.leaderboard.cards import boards_of, named
from db import scores
from db.players import Player, remember_name
from db.scores import Board
from tests.cogs.daily.test_daily import solve_daily


def rows(card):
    return re.findall(r"(?m)^(?:🥇|🥈|🥉|\*\*\d+\.\*\*) .*", card.text)


async def test_fewest_moves_then_time_with_ties_shared_and_untimed_games_last(server, ann, bob):
    cy, di, ed = (server.join(name) for name in ("Cy", "Di", "Ed"))
    await ed.win(2, seconds=1, detour="AB BA")
    await di.run("play", discs=2)
    await di.run("move", moves="AB AC BC")
    await cy.win(2, seconds=9)
    assert "Server record" in await ann.win(2, seconds=5)
    tie = await bob.win(2, seconds=5)
    assert "Rank: 1 of 5" in tie and "Server record" in tie
    card = await cy.run("leaderboard", discs=2, private=True)
    assert rows(card) == [
        "🥇 Ann · **3 moves** · 5.000 s",
        "🥇 Bob · **3 moves** · 5.000 s",
        "🥉 Cy (you) · **3 moves** · 9.000 s",
        "**4.** Di · **3 moves** · no time",
        "**5.** Ed · **5 moves** · 1.000 s",
    ]
    assert "Fewest moves, then shortest time" in card


async def test_only_a_players_best_game_counts(ann):
    await ann.win(2, seconds=5)
    worse = await ann.win(2, seconds=6)
    assert "Personal best" not in worse and "by an earlier game" in worse
    assert "Personal best" in await ann.win(2, seconds=4)
    assert rows(await ann.run("leaderboard", discs=2)) == ["🥇 Ann · **3 moves** · 4.000 s"]


async def test_pages_with_a_tie_across_them_and_the_askers_own_rank(server):
    people = [server.join(f"P{number}") for number in range(1, 14)]
    for seconds, person in zip([*range(1, 11), 10, 12, 13], people, strict=True):
        await person.win(1, seconds)
    card = await people[-1].run("leaderboard", discs=1, private=True)
    assert len(rows(card)) == 11 and rows(card)[-1].startswith("**13.** P13 (you)")
    await people[-1].press(card, "Next")
    assert [row.split(" ·")[0] for row in rows(card)] == [
        "**10.** P11",
        "**12.** P12",
        "**13.** P13 (you)",
    ]
    await people[-1].press(card, "Go to…")
    assert "1 to 2" in await people[-1].submit("3")


async def test_only_a_card_that_one_person_reads_says_you(ann, bob):
    for person in (ann, bob):
        await solve_daily(person)
    for options in ({}, {"board": "daily"}):
        public = await ann.run("leaderboard", **options)
        assert "Ann" in public and "(you)" not in public
        assert "Ann (you)" in await ann.run("leaderboard", private=True, **options)
    copy = await bob.choose(public, "season")
    assert copy.private and "Bob (you)" in copy
    assert "(you)" not in await ann.choose(public, "season")


async def test_a_quiet_server_still_shows_its_latest_results(sim, ann):
    await sim.wait_until("2026-01-30T12:00")
    await solve_daily(ann)
    await sim.wait_until("2026-02-03")
    overview = await ann.run("leaderboard")
    assert "Daily #30\n🥇 Ann" in overview and "January\n🥇 Ann" in overview
    assert "empty for now" in await ann.run("leaderboard", board="daily")
    assert "Nobody is here yet" in await sim.server().join("Cy").run("leaderboard")


async def test_a_server_whose_only_results_have_lapsed_is_not_called_empty(sim, server, ann):
    async with sim.database.transaction() as transaction:
        await scores.add_points(transaction, [Board(server.id, "rating", "all")], 5, 1, clock.now())
    await sim.wait_until("2026-03-01")
    assert "No result here is current" in await ann.run("leaderboard")


async def test_records_and_the_menu(ann, bob):
    await ann.win(1, seconds=1)
    await bob.win(2, seconds=2)
    card = await ann.choose(await ann.run("leaderboard"), "classic")
    assert "1 disc: Ann · **1 move**" in card and "2 discs: Bob · **3 moves**" in card
    assert (await bob.choose(card, "classic/1")).private
    assert rows(await ann.choose(card, "classic/2")) == ["🥇 Bob · **3 moves** · 2.000 s"]
    for board in ("4-pegs", "4-pegs/8", "daily", "season", "races", "trivia"):
        assert "Be the first, with `/hanoi " in await ann.choose(card, board)


async def test_periods_turn_over_in_utc(sim, ann, bob):
    async def names(period):
        return [
            row.split()[1] for row in rows(await bob.run("leaderboard", discs=1, period=period))
        ]

    await sim.wait_until("2026-01-25T23:59:50")  # a Sunday
    await ann.win(1, seconds=9)
    assert await names("week") == ["Ann"]
    await bob.win(1, seconds=10)
    assert [await names(each) for each in ("week", "month")] == [["Bob"], ["Ann", "Bob"]]
    await sim.wait_until("2026-02-01")
    assert [await names(each) for each in ("week", "month", "all")] == [["Bob"], [], ["Ann", "Bob"]]


async def test_servers_are_kept_apart(sim, ann):
    await ann.win(2)
    away = sim.server().join(ann)
    assert "`/hanoi play discs:2`" in await away.run("leaderboard", discs=2)
    assert "No finished games" in await away.run("stats")


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("_x_", r"\_x\_"),
        ("@everyone", "@\u200beveryone"),
        ("<@1> `a` **b**", r"\<@1> \`a\` \*\*b\*\*"),
        ("[a](https://b.example)", "\\[a](https:\u200b//b.example)"),
        ("[||](a)", r"\[\|\|](a)"),
        ("1. Bob", r"1\. Bob"),
        ("-# a", r"\-# a"),
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("שרה", "\u2068שרה\u2069"),
        ("'); DROP TABLE scores; --", "'); DROP TABLE scores; --"),
    ],
)
async def test_names_stay_text(server, name, escaped):
    person = server.join(name)
    cards = [await person.win(1), await person.run("leaderboard"), await person.run("stats")]
    assert all(escaped in card for card in cards)


async def test_the_longest_names_fit(server):
    for number in range(11):
        person = server.join(f"{number:02}" + "*" * 30)
        await person.win(1, seconds=4000 + number)
    assert len(rows(await person.run("leaderboard", discs=1))) == 11


async def test_the_last_known_name_is_shown(sim, ann, bob):
    await ann.win(1, seconds=1)
    sim.env.backend.get_guild(ann.actor.guild.id).members[ann.id].nick = "Annie"
    await ann.win(2)
    assert "Annie" in await bob.run("leaderboard", discs=1)


async def test_stats(ann, bob):
    await ann.win(2, seconds=3)
    await ann.win(3, seconds=8, detour="AB BA")
    await ann.give_up(await ann.run("play", discs=4))
    card = await bob.run("stats", player=ann)
    assert "Ann's stats" in card and "3 games · 2 solved · 1 perfect" in card
    assert "2 discs: **3 moves** (par) · 3.000 s\n3 discs: **9 moves** (par 7) · 8.000 s" in card


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"board": "trivia", "discs": 3}, "isn't split by discs"),
        ({"board": "cyclic", "discs": 7}, "1 to 6"),
        ({"board": "daily", "period": "week"}, "Leave out “period”"),
    ],
)
async def test_a_board_that_does_not_exist(ann, options, words):
    refusal = await ann.run("leaderboard", **options)
    assert refusal.private and words in refusal


async def test_everyone_who_ties_for_a_record_is_named(ann, bob):
    await ann.win(1)
    assert "Server record" in await bob.win(1)
    assert "1 disc: Ann and Bob" in await ann.run("leaderboard", board="classic")


async def test_a_new_name_shows_as_soon_as_its_owner_looks(sim, server, ann):
    await ann.win(1)
    sim.env.backend.guilds[server.id].members[ann.id].nick = "Annie"
    card = await ann.run("leaderboard", discs=1, period="week")
    assert "Annie" in card and "This week (UTC)" in card


@pytest.mark.parametrize(
    ("options", "steps", "when"),
    [
        ({"board": "daily"}, 2, "#31, 31 January 2026"),
        ({"board": "season"}, 1, "January 2026"),
        ({"discs": 1, "period": "month"}, 1, "January 2026"),
        ({"period": "week"}, 1, "The week from 26 January 2026"),
    ],
)
async def test_past_winners_are_a_few_taps_back(sim, ann, bob, options, steps, when):
    await sim.wait_until("2026-01-31T23:59")
    await ann.win(1)
    daily = await ann.daily()
    await ann.tap(daily, daily.route, seconds=120)
    assert "🥇 Ann" in await ann.press(daily, "Leaderboard")
    await sim.wait_until("2026-02-02")
    card = await bob.run("leaderboard", **options)
    assert "Ann" not in card and "Later" not in card.enabled
    await bob.press(card, *["Earlier"] * steps)
    assert "Ann" in card and when in card
    assert ("Earlier" in card.enabled) == (when != "January 2026")
    assert "Be the first" in await bob.press(card, *["Later"] * steps)


async def test_the_overview_shows_every_board_and_size_that_has_anyone_on_it(sim, server, ann):
    async with sim.database.transaction() as transaction:
        await scores.add_points(transaction, [Board(server.id, "races", "all")], 5, 1, 1)
    card = await ann.run("leaderboard")
    assert "### Races\n🥇 A player · **1 win**" in card and "Nobody" not in card
    for discs in (1, 2, 3, 4):
        await ann.win(discs)
    assert len(re.findall(r"\d discs?: Ann", (await ann.run("leaderboard")).text)) == 4


async def test_tied_players_who_are_not_named_are_counted(sim, server, ann):
    boards = [Board(server.id, key, "all") for key in ("classic/1", "trivia")]
    async with sim.database.transaction() as transaction:
        for user_id in range(1, 10):
            await scores.offer_result(transaction, boards[:1], user_id, 1 + user_id // 9, 0, 1)
            await scores.add_points(transaction, boards[1:], user_id, 1 + (user_id == 9), 1)
    assert "A player and 3 more · **1 move**" in await ann.run("leaderboard", board="classic")
    overview = await ann.run("leaderboard")
    assert "A player and 7 more · " in overview and "and 6 more who tied" in overview


async def test_the_fullest_overview_fits_a_card(sim, server, ann):
    keys = [key for name in boards_of(sim.env.bot) for key in named(sim.env.bot, name).stored]
    boards = [Board(server.id, key, at) for key in keys for at in ("all", "2026-01", "2026-01-01")]
    async with sim.database.transaction() as transaction:
        for user_id in range(1, 5):
            await remember_name(transaction, Player(user_id, server.id, "*" * 32, True))
            await scores.offer_result(transaction, boards, user_id, 9999, 10**8, clock.now())
    assert "The menu has more boards" in await ann.run("leaderboard")


async def test_a_provisional_player_is_told_how_many_puzzles_are_left(ann):
    async def left():
        board = await ann.run("leaderboard", board="rating")
        assert "Nobody" not in board
        return int(re.search(r"about (\d+) more puzzles", board.text)[1])

    before, card = await left(), await ann.run("train")
    await ann.tap(card, card.route)
    assert 10 < await left() < before < 25
