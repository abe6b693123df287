from tests.cogs.challenging import (
    CLUMSY,
    HOUR,
    TWO,
    ends,
    hand_in,
    results,
    rows_of,
    set_up,
    verdicts,
)


async def test_results_say_how_each_attempt_was_made(sim, server, boss, ann, bob):
    card, cy = await set_up(boss), server.join("Cy")
    await ann.tap(await ann.press(card, "Play"), TWO, seconds=9.5)
    await bob.press(card, "Play")
    await sim.wait(3)
    for move in TWO.split():
        await bob.run("move", moves=move)
    await hand_in(cy, card, CLUMSY)
    rows = {row["name"]: row for row in await results(boss, card)}
    assert " ".join(rows["Ann"]) == (
        "name id verdict moves par attempts when challenge how start goal seconds uncounted "
        "username late_verdict late_when remark pegs late_remark late_pegs"
    )
    assert {name: list(row.values())[8:12] for name, row in rows.items()} == {
        "Ann": ["taps", "AA", "CC", "9.500"],
        "Bob": ["typed", "AA", "CC", "3.000"],
        "Cy": ["handed in", "AA", "CC", ""],
    }


async def test_results_give_each_entrants_own_puzzle_as_text(boss, ann, bob):
    card = await set_up(boss, 4, mode="individual", rules="star")
    puzzles = {"Ann": await ends(ann, card), "Bob": await ends(bob, card)}
    for row in await results(boss, card):
        written = ["'" * end.startswith("-") + end for end in puzzles[row["name"]]]
        assert [row["start"], row["goal"]] == written


async def test_someone_in_the_middle_of_a_game_is_playing(sim, boss, ann, bob):
    card = await set_up(boss, hours=1)
    await ann.tap(await ann.press(card, "Play"), "AB")
    await bob.press(card, "As text")
    assert await verdicts(boss, card) == {"Ann": "Playing", "Bob": "Entered"}
    assert "game under way" in await ann.press(card, "My result")
    await sim.wait(HOUR)
    assert [row["Week 3"] for row in rows_of(await boss.run("admin gradebook"))] == [
        "Unfinished",
        "Entered",
    ]


async def test_the_gradebook_has_a_row_for_each_member_and_a_column_for_each_challenge(
    sim, server, boss, ann, bob
):
    assert "no challenges yet" in await boss.run("admin gradebook")
    titles = ["Week 1", "Week 1", "name", "=1+1"]
    cards = [await set_up(boss, title=title, hours=hours) for hours, title in enumerate(titles, 1)]
    await hand_in(bob, cards[0], TWO)
    await hand_in(bob, cards[1], "AB AB")
    await hand_in(ann, cards[1], CLUMSY)
    await server.join("@cy").press(cards[3], "Play")
    elsewhere = sim.server()
    await hand_in(elsewhere.join("Stranger"), await set_up(elsewhere.join(boss, manager=True)), TWO)
    gradebook = await boss.run("admin gradebook")
    rows = rows_of(gradebook)
    assert gradebook.private and rows[1]["id"] == str(ann.id)
    assert list(rows[0]) == ["name", "id", "Week 1", "Week 1 (2)", "name (2)", "'=1+1", "username"]
    assert [
        [cell for column, cell in row.items() if column not in ("id", "username")] for row in rows
    ] == [
        ["'@cy", "", "", "", "Playing"],
        ["Ann", "", "Solved", "", ""],
        ["Bob", "Optimal", "Illegal move", "", ""],
    ]


async def test_admin_channel_is_plainly_refused_where_the_bot_is_not(sim, boss):
    sim.as_user_app()
    refusal = await boss.run("admin channel", channel=boss.channel)
    assert refusal.private and "only in servers that have the bot" in refusal
    sim.rewrite["authorizing_integration_owners"] = {"0": "777"}  # its commands alone were added
    assert "must be a member" in await boss.run("admin channel", channel=boss.channel)


async def test_a_column_keeps_its_heading(sim, boss, ann):
    first = await set_up(boss, title="Lab", hours=1)
    second = await set_up(boss, title="Lab", hours=2)
    await hand_in(ann, first, TWO)
    await hand_in(ann, second, CLUMSY)
    await boss.press(first, "Extend")
    await boss.submit("5")
    await set_up(boss, title="Lab (2)")
    await set_up(boss, title="username")
    [row] = rows_of(await boss.run("admin gradebook"))
    assert (row["Lab"], row["Lab (2)"], row["Lab (2) (2)"]) == ("Optimal", "Solved", "")
    assert row["username (2)"] == ""
    await sim.database.write("DELETE FROM challenges WHERE heading = 'Lab'")  # as its age does
    assert rows_of(await boss.run("admin gradebook"))[0]["Lab (2)"] == "Solved"
