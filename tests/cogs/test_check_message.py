"""The message command Check these moves."""

import asyncio

import discord
import pytest

from hanoi.notation.text import MAX_BYTES

RIGHT, BUGGY = "A -> B\nA -> C\nB -> C", "disc 1 A -> C\ndisc 2 A -> B\ndisc 3 A -> C"
SOURCE = "def hanoi(n, a, b, c):\n    if n:\n        print(a, '->', b)\n"
PICTURE = ("screen.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff")


@pytest.fixture
def pointed_at(ann, bob):
    """What Bob is shown, when he asks about a message that Ann posts."""

    async def point(content="", *files):
        point.message = await ann.actor.send(ann.channel, content, attachments=files)
        result = await bob.actor.context_menu(bob.channel, "Check these moves", point.message)
        return bob._shown(result)

    return point


def public(sim, channel):
    return [each for each in sim.messages_in(channel) if each.text and not each.private]


@pytest.mark.parametrize(
    "message",
    [
        [RIGHT],
        [f"is this right?\n```\n{RIGHT}\n```"],
        [f"is this right? ```{RIGHT}```"],
        [f"<@&123456789012345678> can someone help me with my homework\n```\n{RIGHT}```\nthanks"],
        ["`AB AC BC`"],
        [f"```py\n{SOURCE}```\nit prints\n```\n{RIGHT}\n```"],
        ["mine goes from A to C", ("message.txt", RIGHT.encode("utf-16"))],
        ["", PICTURE, ("hanoi.py", SOURCE.encode()), ("OUT.TXT", RIGHT.encode())],
        [RIGHT, PICTURE, ("hanoi.py", SOURCE.encode())],
    ],
)
async def test_pasted_or_attached_output_is_judged_privately(pointed_at, message):
    card = await pointed_at(*message)
    assert "## Optimal" in card and card.private and card.position == "CC"
    assert list(card.buttons) == ["Share"]


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (["", PICTURE], "I can't read pictures"),
        (["", ("hanoi.py", SOURCE.encode())], "Run the program yourself"),
        (["good morning @everyone"], "I can't read “good morning"),
        (["", ("big.txt", b"A" * (MAX_BYTES + 1))], "5 MB"),
        (["Segmentation fault (core dumped)"], "never reaches a base case"),
    ],
    ids=["a picture", "source", "chat", "too large", "a crash"],
)
async def test_anything_else_is_refused_privately(pointed_at, message, words):
    refusal = await pointed_at(*message)
    assert refusal.private and words in refusal and "Share" not in refusal.buttons


async def test_a_forwarded_message_is_read(sim, pointed_at):
    def forward(event, payload):
        if event == "INTERACTION_CREATE":
            [message] = payload["data"]["resolved"]["messages"].values()
            message |= {"content": "", "message_snapshots": [{"message": dict(message)}]}
            message["message_reference"] = {"type": 1, "channel_id": "1", "message_id": "1"}

    sim.env.backend.subscribers.insert(0, forward)
    assert "## Optimal" in await pointed_at(RIGHT)


async def test_the_size_is_asked_for_only_if_it_cannot_be_told(bob, pointed_at):
    card = await pointed_at("", ("out.txt", b"AC AB CB AC"))
    assert card.private and "How many discs" in card
    await bob.choose(card, "3")
    assert "3 moves to go" in card and "Share" in card.buttons


async def test_share_posts_the_same_verdict_with_a_link_even_after_a_restart(
    sim, ann, bob, pointed_at
):
    card = await pointed_at(BUGGY)
    assert not public(sim, bob.channel)
    await sim.restart()
    shared = await bob.press(card, "Share")
    link = f"https://discord.com/channels/{bob.server.id}/{bob.channel.id}/{pointed_at.message.id}"
    assert shared.text == f"-# Bob had [these moves]({link}) checked.\n{card.text}"
    assert not shared.private and shared.files == card.files and shared.alt == card.alt
    assert [*shared.buttons, "Share"] == list(card.buttons) and not shared.menu
    assert (await ann.press(shared, "Fix it")).private


async def test_a_doubled_share_posts_once(sim, bob, pointed_at):
    card = await pointed_at(RIGHT)
    await sim.deliver(bob.click(card, "Share"), bob.click(card, "Share"))
    assert len(public(sim, bob.channel)) == 1


async def test_a_share_that_discord_refuses_can_be_tried_again(sim, bob, pointed_at):
    card = await pointed_at(RIGHT)
    sim.refuse(404, 10062)
    await bob.press(card, "Share")
    assert not public(sim, bob.channel)
    assert not (await bob.press(card, "Share")).private


async def test_sharing_says_why_nobody_else_would_see_it(sim, bob, pointed_at):
    card = await pointed_at(RIGHT)
    member = {"user": {"id": str(bob.id), "username": "Bob", "discriminator": "0", "avatar": None}}
    reading = str(discord.Permissions(view_channel=True).value)
    sim.rewrite = {"member": member | {"permissions": reading, "roles": [], "flags": 0}}
    assert "you can't send messages" in await bob.press(card, "Share")
    sim.as_user_app(may_post=False)
    assert "Use External Apps" in await bob.press(card, "Share")


async def test_a_slow_answer_is_deferred_privately(sim, pointed_at, monkeypatch):
    async def slowly(url):
        await asyncio.sleep(0.05)
        return RIGHT.encode()

    monkeypatch.setattr("bot.deferral.PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(sim.env.bot.http, "get_from_cdn", slowly)
    assert (await pointed_at("", ("out.txt", b"AB"))).private
    [deferral] = [each.json for each in sim.env.http_requests if each.path.endswith("/callback")]
    assert deferral["type"] == 5 and deferral["data"]["flags"] & 64
