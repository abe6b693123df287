"""`hanoi-bot doctor --channel`: tries real cards on Discord itself, which no test can do.

It sends a few, edits one, and deletes them all, printing Discord's answer to each request.
"""

import importlib
import platform
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import discord

from bot import clock
from bot.cards import Card
from bot.host.run import TOKEN_REJECTED, UNREACHABLE
from bot.host.settings import SetupError
from bot.jobs.workers import Workers
from bot.live import cards as live
from bot.visit import Visit
from db.cards import Place
from db.engine.database import NO_SERVER
from db.engine.opening import opened
from db.games import Moment
from db.players import Player

_SAMPLES = "cogs.samples"  # loaded by name, as the cogs are
# Error codes after which every other card would be refused too.
_UNUSABLE_CHANNEL = {
    10003: "Check the id: with Developer Mode on, right-click the channel and Copy Channel ID.",
    50001: "Invite the bot to that server, and allow it View Channel there.",
    **dict.fromkeys([40058, 50008], "Name a text channel or a thread."),
}
_REMEDIES = _UNUSABLE_CHANNEL | {50013: "Allow the bot Send Messages and Attach Files there."}


class ChannelCheck:
    def __init__(self, channel_id: int) -> None:
        self._channel_id = channel_id
        self._sent: dict[str, Place] = {}
        self._last_answer = ""
        self._failures: list[Exception] = []
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._note_answer)
        self._client = discord.Client(intents=discord.Intents(guilds=True), http_trace=trace)

    async def run(self, token: str) -> bool:
        """Whether Discord accepted every request. The bot's own database is never opened."""
        print(
            f"Trying channel {self._channel_id} with hanoi-bot {version('hanoi-bot')}, discord.py "
            f"{discord.__version__} and Python {platform.python_version()} on {platform.system()}"
        )
        async with self._client:
            with self._step("log in"):
                try:
                    await self._client.login(token)
                except discord.LoginFailure:
                    raise SetupError(TOKEN_REJECTED) from None
            if not self._failures:
                try:
                    await self._send_and_edit(*await draw_samples())
                finally:  # after Ctrl-C too
                    await self._delete_all()
        return not self._failures

    async def _send_and_edit(self, cards: dict[str, Card], after_a_move: Card) -> None:
        channel = self._client.get_partial_messageable(self._channel_id)
        for name, card in cards.items():
            view, files = card.render(as_text=False)
            uploads = "".join(f" ({file.filename})" for file in files)
            with self._step(f"send {name}{uploads}", if_unanswered="Look for it in the channel."):
                message = await channel.send(
                    view=view,
                    files=files,
                    allowed_mentions=discord.AllowedMentions.none(),
                    silent=True,
                )
                self._sent[name] = self._place_of(message)
            if any(getattr(each, "code", 0) in _UNUSABLE_CHANNEL for each in self._failures):
                return
        if game := self._sent.get(next(iter(cards))):
            with self._step("edit the game, with a new picture"):
                await live.put(self._client, game, after_a_move)

    async def _delete_all(self) -> None:
        for name, place in self._sent.items():
            remedy = f"Delete message {place.message_id} yourself."
            with self._step(f"delete {name}", if_refused=remedy, if_unanswered=remedy):
                await live.delete(self._client, place)

    def _place_of(self, message: discord.Message) -> Place:
        ids: dict[str, Any] = {"channel_id": self._channel_id, "message_id": message.id}
        return Place(0, NO_SERVER, **ids, in_reach=True, token=None, token_ends=0, shown_at=0)

    @contextmanager
    def _step(
        self, name: str, *, if_refused: str = "", if_unanswered: str = "Check the network."
    ) -> Iterator[None]:
        """Prints a line for the request made inside it. A failure is noted, and not raised."""
        try:
            yield
        except (*UNREACHABLE, SetupError) as error:
            self._failures.append(error)
            remedy = "" if isinstance(error, SetupError) else if_unanswered
            if isinstance(error, discord.HTTPException) and error.status < 500:
                remedy = if_refused or _REMEDIES.get(error.code, "")
            answer = " ".join((str(error) or type(error).__name__).split())
            print(f"FAIL {name}: {answer:.500}" + f"\n     {remedy}" * bool(remedy), flush=True)
        else:
            print(f"ok   {name}: {self._last_answer}", flush=True)

    async def _note_answer(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        self._last_answer = f"{end.response.status} {end.response.reason}"


async def draw_samples() -> tuple[dict[str, Card], Card]:
    """Made by a pretend player, on a database that is thrown away."""
    player, moment = Player(1, NO_SERVER, "Doctor", False), Moment(clock.now(), 1)
    with TemporaryDirectory() as folder, closing(Workers(1)) as workers:
        async with opened(f"sqlite:///{Path(folder, 'samples.db')}") as database:
            visit = Visit(player, moment, database, workers)
            cards, after_a_move = await importlib.import_module(_SAMPLES).sample_cards(visit)
    return cards, after_a_move
