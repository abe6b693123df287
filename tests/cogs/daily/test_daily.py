from datetime import UTC, datetime


async def solve_daily(person, seconds=0, wasted=0):
    card = await person.daily()
    route = card.route
    for _ in range(wasted):
        await person.tap(card, route[:1])
        await person.press(card, "Undo")
    return await person.tap(card, route, seconds)


async def test_one_private_puzzle_for_everyone_until_midnight(sim, ann):
    card = await ann.daily()
    closes = int(datetime(2026, 1, 3, tzinfo=UTC).timestamp())
    assert card.private and "Daily #1" in card
    assert f"closes <t:{closes}:R>" in await ann.press(card, "More…")
    assert f"Par: {len(card.route)}" in card
    await sim.restart()
    await sim.wait_until("2026-01-01T23:59:59")
    other = await sim.server().join("Cy").daily()
    assert other.alt == card.alt
    await sim.wait(1)
    assert "Daily #2 · 5 discs · London" in await sim.server().join("Di").daily()


async def test_two_first_players_at_the_same_instant_get_one_puzzle(sim, ann, bob):
    people = ann, bob, ann
    rules = await sim.deliver(*(each.command("daily") for each in people))
    cards = await sim.deliver(*map(lambda who, card: who.click(card, "Play"), people, rules))
    assert len({card.alt for card in cards}) == 1 and cards[0].goal
    assert (await sim.count("dailies"), await sim.count("games")) == (1, 2)


async def test_one_attempt_whose_count_and_clock_run_on(sim, ann):
    card = await ann.daily()
    route = card.route
    await ann.tap(card, route[:2], seconds=30)
    await ann.control(card, "Restart")
    resumed = await ann.in_dm().daily()
    assert "Moves: 2" in resumed and resumed.route == route
    await ann.tap(card, route, seconds=10)
    assert "2 over\nTime: 40.000 s" in card and "8 season points" in card
    assert "Solved" in await ann.daily()


async def test_typed_moves_go_to_the_game_last_touched(ann):
    free = await ann.run("play")
    route = (await ann.daily()).route
    moved = await ann.run("move", moves=route[0])
    assert moved.private and "Daily #1" in moved and "Moves: 1" in moved
    await ann.tap(free, "AC")
    assert (await ann.run("move", moves="AB")).position == "ABC"
    await ann.daily()
    assert "Daily #1" in await ann.run("move", moves=route[1])
    assert (await ann.run("play")).position == "ABC"


async def test_a_game_begun_before_midnight_counts_for_its_own_day(sim, ann):
    await sim.wait_until("2026-01-31T23:59:00")
    await ann.daily()
    await sim.wait(120)
    reminder = await ann.run("daily")
    if "Play" in reminder.buttons:
        reminder = await ann.press(reminder, "Play")
    assert "Daily #31 is unfinished" in reminder
    card = await ann.press(reminder, "Finish it")
    await ann.tap(card, card.route)
    assert "Daily #31" in card and "Rank: 1 of 1" in card and "Streak: 1 day" in card
    for board in ("daily", "season"):
        assert "empty for now" in await ann.run("leaderboard", board=board)


async def test_an_attempt_closes_at_the_end_of_the_next_day(sim, ann):
    card = await ann.daily()
    await ann.tap(card, card.route[:1])
    await sim.wait_until("2026-01-03")
    await ann.tap(card, card.route[:1])
    assert "Out of time" in card and "Moves: 1" in card
    assert "1 daily puzzle · 0 solved" in await ann.run("stats")


async def test_two_missed_days_end_a_streak_and_the_season_adds_up(sim, ann):
    for day, wasted, streak in (("05", 0, "1 day"), ("06", 3, "2 days"), ("09", 12, "1 day")):
        await sim.wait_until(f"2026-01-{day}T12:00")
        assert f"Streak: {streak}" in await solve_daily(ann, wasted=wasted)
    assert "**18 points** · 🔥 1" in await ann.run("leaderboard", board="season")


async def test_the_result_is_the_same_in_each_server_where_it_was_opened(sim, ann):
    early, late, never = (sim.server().join(ann) for _ in range(3))
    await early.daily()
    await solve_daily(ann, seconds=7)
    await late.daily()
    for board, result in (("daily", "7.000 s"), ("season", "**10 points**")):
        cards = [await each.run("leaderboard", board=board) for each in (ann, early, late, never)]
        assert [result in card for card in cards] == [True, True, True, False]


async def test_a_hint_costs_the_rank_and_adds_nothing_to_the_streak(sim, ann):
    await solve_daily(ann)
    await sim.wait_until("2026-01-02T12:00")
    card = await ann.daily()
    await ann.control(card, "Hint")
    await ann.tap(card, card.route)
    assert "Streak: 1 day" in card and "Rank:" not in card
    assert "with a hint" in await ann.press(card, "Share")


async def test_share_is_public_and_gives_nothing_away(ann):
    card = await ann.daily()
    route = card.route
    await ann.tap(card, [route[0], route[0][::-1], *route])
    shared = await ann.press(card, "Share")
    assert not shared.private and not shared.files and "→" not in shared
    assert (
        f"**{len(route) + 2} moves**.\nPar: {len(route)} · Time: 0.000 s" in shared
        and "Daily #1" in shared
    )
    squares = [each for each in shared.text.split("-#")[0] if each in "🟩⬜"]
    assert "".join(squares) == "🟩⬜" + "🟩" * len(route)


async def test_the_streak_is_the_same_everywhere(sim, ann):
    for day in ("05", "06"):
        await sim.wait_until(f"2026-01-{day}T12:00")
        await solve_daily(ann)
    await sim.wait_until("2026-01-07T12:00")
    card = await ann.give_up(await ann.daily())
    assert "Streak: 2 days" in card and "Streak: 2 days" in await ann.press(card, "Share")
    assert "treak: 2 days" in await ann.run("stats")
    assert "🔥 2" in await ann.run("leaderboard", board="season")


async def test_an_evening_player_in_sao_paulo_keeps_their_streak(sim, ann):
    for utc in ("2026-01-05T23:00", "2026-01-07T01:00"):
        await sim.wait_until(utc)
        card = await solve_daily(ann)
    assert "Streak: 2 days" in card


async def test_share_agrees_with_the_review_and_posts_once(sim, ann):
    card = await ann.daily()
    route = card.route
    await ann.tap(card, route[:3])
    await ann.control(card, "Restart")
    await ann.tap(card, route, seconds=12)
    assert "Moves wasted: 3" in await ann.press(card, "Review")
    sim.refuse(503)
    assert "Discord is having trouble" in await ann.press(card, "Share")
    answers = await sim.deliver(ann.click(card, "Share"), ann.click(card, "Share"))
    shared, refusal = sorted(answers, key=lambda answer: answer.private)
    assert "⬜⬜⬜🟩" in shared and "12.000 s" in shared and "already shared" in refusal


async def test_a_move_typed_after_a_win_never_lands_in_another_game(ann):
    daily = await ann.daily()
    await ann.run("play", discs=1)
    await ann.run("move", moves="AC")
    refusal = await ann.run("move", moves=daily.route[0])
    assert refusal.private and "game is over" in refusal and refusal.enabled == ["Daily #1"]
    assert "Moves: 0" in await ann.press(refusal, "Daily #1")
    assert "Moves: 1" in await ann.run("move", moves=daily.route[0])


async def test_someone_who_is_removed_stays_off_until_they_play_here_again(sim, server, ann):
    boss, away = server.join("Boss", manager=True), sim.server().join(ann)
    await solve_daily(ann)
    await boss.press(await boss.run("admin remove", player=ann), "Remove scores")
    await sim.wait_until("2026-01-02T12:00")
    await solve_daily(away)
    assert "Ann" not in await boss.run("leaderboard", board="season")
    await ann.daily()
    assert "Ann · **10 points**" in await boss.run("leaderboard", board="season")


async def test_a_rush_is_dealt_once_and_everyone_is_served(sim, server, monkeypatch):
    jobs, run = [], sim.workers.quick.run
    monkeypatch.setattr(sim.workers.quick, "run", lambda *job: jobs.append(job) or run(*job))
    crowd = [server.join(f"P{number}") for number in range(120)]
    cards = await sim.deliver(*(person.command("daily") for person in crowd))
    assert all("Daily #1" in card for card in cards) and len(jobs) == 1
    games = await sim.deliver(*map(lambda who, card: who.click(card, "Play"), crowd, cards))
    assert all("Moves: 0" in game for game in games) and len(jobs) == 1


async def test_todays_clock_waits_until_an_unfinished_daily_has_been_offered(sim, ann):
    await ann.daily()
    await sim.wait_until("2026-01-02T12:00")
    choice = await ann.run("daily")
    assert "Daily #1 is unfinished" in choice and choice.rows == [["Finish it", "Start today's"]]
    assert "Daily #1 ·" in await ann.press(choice, "Finish it")
    assert "London rules" in await ann.press(choice, "Start today's")
    assert await sim.count("games") == 1
    await sim.wait(600)
    await ann.press(choice, "Play")
    assert "Time: 5.000 s" in await ann.tap(choice, choice.route, seconds=5)
    assert "Daily #1 is unfinished" in await ann.run("daily")
