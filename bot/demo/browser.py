"""The demo as a page in the browser."""

import asyncio
import threading
import webbrowser
from collections.abc import Mapping
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.cards import escape
from bot.demo.typed import run_typed
from bot.demo.world import World, demo_world
from hanoi import HanoiError

_WELCOME = """\
## Welcome to the Hanoi demo
This is the real bot on a simulated Discord. Type a command below and press Enter, then \
**Send** if its options open.
- `/hanoi help` leads to a game, the daily and training.
- `/hanoi solve 4` lists the moves. Try 64, and turn the pages.
- Send some moves, such as `AC AB AC`, and then `/check these moves`.

**Viewing as**, at the top, switches between five people, to try a race or a class. Manager can try:
- `/hanoi admin channel channel:#hanoi`, which makes today's post at once
- `/hanoi admin challenge title:Week 3 discs:4`"""


# The page has no Apps menu, so this is typed, and runs on the last thing that anyone said.
_MESSAGE_COMMAND = "Check these moves"


async def serve(stop: asyncio.Event, language: str) -> None:
    async with demo_world(language) as world:
        _say(world, _WELCOME)
        async with world.env.preview(
            world.channel, viewers=world.players, layout="channel"
        ) as page:
            _follow_replies(world, page)
            one_at_a_time = asyncio.Lock()  # the simulator refuses a second thing to do
            _accept_late_taps(page, one_at_a_time)
            print(f"The demo is at {page.url}\nPress Ctrl-C to end it.", flush=True)
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
            work = (
                stop.wait(),
                page.wait_closed(),
                _run_typed_commands(world, page, one_at_a_time),
                _see_to_what_is_due(world, page, one_at_a_time),
            )
            tasks = [asyncio.create_task(each) for each in work]
            done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in pending:
                task.cancel()
            await asyncio.wait(tasks)
            done.pop().result()


def _say(world: World, text: str) -> None:
    backend = world.env.backend
    backend.create_message(world.channel.id, backend.bot_user.id, text)


def _follow_replies(world: World, preview: Preview) -> None:
    """Scroll each browser to the newest message, which it stops doing once its text box grows."""

    publish = preview._publish  # the simulator has no public way to aim a browser's page
    newest: dict[str, int] = {}

    def publish_following(page: Any, **options: Any) -> None:
        for message in world.channel.history(viewer=page.viewer)[-1:]:
            if message.id > newest.get(page.id, 0):
                page.target_id = newest[page.id] = message.id
        preview.capture_time = world.env.now()  # or what has just happened is shown as yet to come
        publish(page, **options)

    preview._publish = publish_following  # type: ignore[method-assign]


def _accept_late_taps(preview: Preview, one_at_a_time: asyncio.Lock) -> None:
    """The simulator drops a tap on a page that has changed since its last poll. Discord doesn't."""
    act = preview._action  # it has no public way to allow one

    async def act_anyway(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with one_at_a_time:
            latest = preview._get_page(context_id).revision
            return await act(context_id, {**body, "published_revision": latest})

    preview._action = act_anyway  # type: ignore[method-assign]


async def _run_typed_commands(world: World, page: Preview, one_at_a_time: asyncio.Lock) -> None:
    """The page sends a command that wasn't picked from its list as a plain message. Run it."""
    players = {str(player.id): player for player in world.players}
    typed: asyncio.Queue[Mapping[str, Any]] = asyncio.Queue()

    def listen(event: str, message: Mapping[str, Any]) -> None:
        is_players = event == "MESSAGE_CREATE" and message["author"]["id"] in players
        if is_players and message["content"].lower().startswith(("/hanoi", "/check")):
            typed.put_nowait(message)

    world.env.backend.subscribers.append(listen)
    while True:
        message = await typed.get()
        async with one_at_a_time:
            await _run_command(world, players[message["author"]["id"]], message["content"])
            await page.refresh()


async def _run_command(world: World, player: simcord.MemberActor, typed: str) -> None:
    try:
        if typed.lower().startswith("/check"):
            await player.context_menu(world.channel, _MESSAGE_COMMAND, _last_said(world))
        else:
            await run_typed(world, player, typed)
    except HanoiError as problem:
        _say(world, escape(str(problem)))


def _last_said(world: World) -> discord.Message:
    for message in reversed(world.channel.history()):
        if not message.author.bot and not message.content.startswith("/"):
            return message
    raise HanoiError("Send some moves first, such as AC AB AC.")


async def _see_to_what_is_due(world: World, page: Preview, one_at_a_time: asyncio.Lock) -> None:
    """The simulator runs the bot's timers only while someone acts, so this stands in for them."""
    events: list[str] = []
    world.env.backend.subscribers.append(lambda event, _: events.append(event))
    while True:
        await asyncio.sleep(2)
        events.clear()
        world.env.bot.dispatch("something_due")
        await asyncio.sleep(1)
        if {"MESSAGE_CREATE", "MESSAGE_UPDATE"} & set(events):
            async with one_at_a_time:
                await page.refresh()
