from tests.cogs.activity import do_everything, places_that_hold

DAY = 86_400


async def days_later(sim, days):
    await sim.wait(days * DAY)
    await sim.restart()  # housekeeping runs at every start


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(sim, server, ann, bob):
    away = sim.server().join(ann)
    await do_everything(ann, bob)
    await away.win(1)
    sim.env.backend.remove_guild(server.id)
    await sim.env.settle()
    await days_later(sim, 29.9)
    assert ("scores", "guild_id") in await places_that_hold(sim.database, server.id)
    await days_later(sim, 0.1)
    assert await places_that_hold(sim.database, server.id) == set()
    assert "Ann" in await away.run("leaderboard")


async def test_a_removal_while_the_bot_was_down_counts_from_its_return(sim, server, ann):
    await ann.win(1)
    del sim.env.backend.guilds[server.id]
    await days_later(sim, 40)
    assert await sim.count("games") == 1
    await days_later(sim, 30)
    assert await sim.count("games") == 0


async def test_coming_back_in_time_keeps_everything(sim, server, ann):
    await ann.win(1)
    sim.env.backend.emit("GUILD_DELETE", {"id": str(server.id)})
    await sim.env.settle()
    await days_later(sim, 29)
    await days_later(sim, 29)
    assert "Ann" in await ann.run("leaderboard")


async def test_an_outage_is_not_a_removal(sim, server, ann):
    await ann.win(1)
    sim.env.backend.emit("GUILD_DELETE", {"id": str(server.id), "unavailable": True})
    await sim.wait(3590)
    await sim.env.advance_time(15)
    assert await sim.database.fetch("SELECT removed_at FROM servers") == [{"removed_at": None}]


async def test_old_rounds_and_races_go_but_results_and_games_in_progress_stay(sim, ann, bob):
    race, trivia = await do_everything(ann, bob), await ann.run("trivia")
    game = await ann.run("play")
    await days_later(sim, 1)
    await days_later(sim, 31)
    assert "no longer stored" in await ann.press(trivia, "A")
    assert "no longer stored" in await ann.press(race, "Rematch")
    assert "Ann" in await ann.run("leaderboard")
    assert (await ann.tap(game, "AC")).position == "AAC"


async def test_a_server_stops_getting_a_players_dailies_after_60_days_away(sim, ann):
    await ann.daily()
    await days_later(sim, 59.9)
    assert await sim.count("daily_servers") == 1
    await days_later(sim, 0.2)
    assert await sim.count("daily_servers") == 0


async def test_a_server_with_the_commands_but_not_the_bot_is_kept_while_it_is_used(sim, ann):
    sim.rewrite = {"guild_id": "777", "authorizing_integration_owners": {"0": "777"}}
    await ann.win(1)
    for _ in range(2):
        await days_later(sim, 29)
        assert "Ann" in await ann.run("leaderboard")
    await days_later(sim, 30)
    assert await sim.count("scores") == await sim.count("games") == 0


async def test_a_chore_stops_with_its_cog(sim):
    chore = sim.env.bot.get_cog("Housekeeping").tidy
    assert chore.is_running()
    await sim.env.bot.remove_cog("Housekeeping")
    await sim.env.settle()
    assert not chore.is_running()
