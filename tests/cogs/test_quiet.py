"""What the bot leaves in a channel."""

import pytest


def public(sim, person):
    return [each for each in sim.messages_in(person.channel) if not each.private]


@pytest.mark.parametrize("sees_the_channel", [True, False])
async def test_a_game_typed_move_by_move_leaves_one_card(sim, ann, bob, sees_the_channel):
    sim.rewrite = {} if sees_the_channel else {"app_permissions": "0"}
    theirs = await bob.run("play")
    await ann.run("play")
    for move in ["AC", "AB", "CB", "AC", "BA", "BC", "AC"]:
        await ann.run("move", moves=move)
    other, card = public(sim, ann)
    assert other.id == theirs.id and "Solved" in card


async def test_a_card_that_cannot_be_deleted_costs_the_move_nothing(sim, ann):
    await ann.run("play")
    sim.refuse(403, 50013, method="DELETE", path="/channels/*")
    assert "Moves: 1" in await ann.run("move", moves="AC") and not ann.result.followups


async def test_a_card_in_another_channel_stays(sim, server, ann):
    await ann.run("play")
    elsewhere = type(ann)(sim, ann.actor, server.guild.create_text_channel("other"))
    await elsewhere.run("move", moves="AC")
    assert len(public(sim, ann)) == 1


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("play", {}),
        ("solve", {"discs": 5}),
        ("check", {"discs": 1, "moves": "AC"}),
        ("stats", {}),
        ("leaderboard", {}),
        ("leaderboard", {"discs": 3}),
    ],
)
async def test_private(ann, command, options):
    assert not (await ann.run(command, **options)).private
    assert (await ann.run(command, **options, private=True)).private


async def test_a_private_game_stays_private_to_its_end_and_beyond(sim, ann):
    await ann.run("play", discs=2, private=True)
    card = await ann.run("move", moves="AB AC BC")
    await ann.press(await ann.press(card, "Review"), "Replay")
    await ann.press(card, "One more disc")
    assert public(sim, ann) == []


async def test_a_user_install_that_discord_would_hide_says_so(sim, server):
    ann = server.join("Ann")
    sim.as_user_app(may_post=False)
    assert "Use External Apps" in await ann.run("race")
    card = await ann.run("trivia", questions=2)
    assert card.private and "Use External Apps" in card
    assert "Source" in await ann.press(card, "A") and "Question 2" in await ann.press(
        card, "Next question"
    )
