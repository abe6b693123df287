"""The real bot on SimCord, with people who see only what a player would."""

import re
from datetime import UTC, datetime

import discord
from simcord.backend import serializers
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot.client import HanoiBot
from tests import reference, reference_piles
from tests.limits import BUTTON, GALLERY, MENU, TEXT, walk
from tests.memory import forget_everything

CALLBACK = "/interactions/*/callback"


class Shown:
    """A message as it stands now, however often it has been edited."""

    def __init__(self, env, message):
        self._env, self.message = env, message
        self.id, self.private = message.id, message.ephemeral

    @property
    def stored(self):
        return self._env.backend.get_message(self.message.channel_id, self.id)

    def _parts(self, kind):
        return [part for part in walk(self.stored.components) if part["type"] == kind]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text!r} {list(self.buttons)}>"

    @property
    def as_sent(self):
        return "\n".join(part["content"] for part in self._parts(TEXT))

    @property
    def text(self):
        """With plain spaces in its moves and times."""
        return re.sub(
            r"\xa0(?=→)|(?<=→)\xa0|(?<=\d[.,]\d{3})\xa0(?=[^\W\d]\b)", " ", self.as_sent
        ).replace("\u2060", "")

    @property
    def buttons(self):
        return {part["label"]: part for part in self._parts(BUTTON)}

    @property
    def rows(self):
        return [[each.get("label") for each in row["components"]] for row in self._parts(1)]

    @property
    def enabled(self):
        return [label for label, button in self.buttons.items() if not button.get("disabled")]

    @property
    def menu(self):
        return [option["value"] for menu in self._parts(MENU) for option in menu["options"]]

    @property
    def alt(self):
        return "".join(part["items"][0]["description"] for part in self._parts(GALLERY))

    @property
    def files(self):
        cdn = self._env.backend.cdn
        return {file["filename"]: cdn.get(file["url"]) for file in self.stored.attachments}

    @property
    def moves(self):
        """The numbered move list, as (number, disc, source, target)."""
        lines = re.findall(r"(?m)^ *(\d+)\. disc (\d+): (\w) → (\w)$", self.text)
        return [(int(number), int(disc), *pegs) for number, disc, *pegs in lines]

    @property
    def position(self):
        return position_in(self.alt.partition("Goal")[0])

    @property
    def goal(self):
        return position_in(self.alt.partition("Goal")[2])

    @property
    def route(self):
        """A shortest way to finish the pictured scramble, found without the engine."""
        return route_on(self.text.splitlines()[0], self.alt)


def route_on(title, alt):
    for rules in ("star", "twins", "london", "magnetic"):
        if rules.capitalize() in title:
            return reference_piles.shortest(
                rules, *map(reference_piles.piles_in, alt.split("Goal"))
            )
    variants = {"4 pegs": "4-pegs", "Cyclic": "cyclic", "Adjacent": "adjacent"}
    variant = next((key for name, key in variants.items() if name in title), "classic")
    return reference.shortest(variant, *map(position_in, alt.split("Goal")))


def position_in(alt):
    stacks = re.findall(r"\b([A-H]): ([^.]*)", alt)
    pegs = {}
    for peg, discs in stacks:
        for top, bottom in re.findall(r"(\d+)(?: to (\d+))?", discs):
            pegs |= dict.fromkeys(range(int(bottom or top), int(top) + 1), peg)
    return "".join(pegs[disc] for disc in sorted(pegs, reverse=True))


class Person:
    def __init__(self, sim, actor, channel, server=None):
        self.server = server
        self.sim, self.actor, self.channel, self.id = sim, actor, channel, actor.id
        self._where = [channel] if hasattr(actor, "guild") else []
        self.result = None  # of their latest interaction

    def _shown(self, result):
        """The last message that an interaction made or changed."""
        self.result = result
        messages = [each for each in (result.response, *result.followups) if each]
        return Shown(self.sim.env, messages[-1]) if messages else None

    @property
    def first_reply(self):
        return Shown(self.sim.env, self.result.response)

    async def run(self, command, **options):
        options = {
            name.rstrip("_"): value.actor if isinstance(value, Person) else value
            for name, value in options.items()
        }
        return self._shown(await self.actor.slash(*self._where, f"hanoi {command}", **options))

    async def press(self, card, *labels):
        for label in labels:
            shown = self._shown(await self.actor.click(card.message, label=label))
        return shown

    async def tap(self, card, hops, seconds=0):
        """Press the buttons for moves like "AC AB", after thinking for a while."""
        await self.sim.wait(seconds)
        hops = hops.split() if isinstance(hops, str) else hops
        return await self.press(card, *(f"{source} → {target}" for source, target in hops))

    async def control(self, card, label):
        """Press one of a game's controls, wherever it is, and confirm it if asked."""
        if label not in card.buttons:
            await self.press(card, "More…")
        shown = await self.press(card, label)
        return await self.press(card, label) if card.rows == [[label, "Back"]] else shown

    async def give_up(self, card):
        return await self.control(card, "Give up")

    async def daily(self):
        """Today's daily, past the rules if they are shown first."""
        card = await self.run("daily")
        if "Start today's" in card.buttons:
            await self.press(card, "Start today's")
        card = card if "unfinished" not in card else self.first_reply
        if "Play" in card.buttons:
            await self.press(card, "Play")
        return card

    async def win(self, discs, seconds=0, detour=""):
        """Play a classic tower by its buttons, in par unless a detour comes first."""
        card = await self.run("play", discs=discs)
        best = [source + target for _, source, target in reference.recursive(discs)]
        return await self.tap(card, detour.split() + best, seconds)

    async def read_help(self):
        """The text of every page."""
        card = await self.run("help")
        return "\n".join([(await self.choose(card, page)).text for page in card.menu])

    async def choose(self, card, value):
        return self._shown(await self.actor.select(card.message, [value]))

    async def submit(self, text=None, file=None):
        values = {"text": text} if file is None else {"file": ("moves.txt", file)}
        return self._shown(await self.actor.submit_modal(self.result, values))

    async def suggestions(self, typed):
        choices = await self.actor.autocomplete(*self._where, "hanoi move", "moves", typed)
        return [choice["value"] for choice in choices]

    def click(self, card, label, custom_id=None, **data):
        """A click on the card as it is now, which `Sim.deliver` can send later or with others."""
        backend = self.sim.env.backend
        data |= {"custom_id": custom_id or card.buttons[label]["custom_id"], "component_type": 2}
        message = dict(serializers.message_payload(backend, card.stored))
        return lambda: self._interaction(3, data, message=message)

    def form(self, card, custom_id, text):
        """A form that was opened from the card and filled in, for `Sim.deliver`."""
        field = {"component": {"type": 4, "custom_id": "text", "value": text}}
        return self.click(card, None, custom_id, components=[field])

    def command(self, name):
        """A command without options, for `Sim.deliver`."""
        data = {"id": "1", "name": "hanoi", "type": 1, "options": [{"name": name, "type": 1}]}
        return lambda: self._interaction(2, data)

    def _interaction(self, kind, data, **extra):
        guild_id = self.actor.guild.id if self._where else None
        record, payload = base_payload(
            self.sim.env.backend,
            type=kind,
            channel_id=self.channel.id,
            guild_id=guild_id,
            user_id=self.id,
            data=data,
        )
        record.source_message_id = int(extra["message"]["id"]) if extra else None
        self.sim.env.backend.emit("INTERACTION_CREATE", payload | extra)
        return self, record

    def speaking(self, locale):
        self.sim.locales[self.id] = locale
        return self

    def in_dm(self):
        return Person(self.sim, self.actor.user, self.actor.user.dm_channel)


class Server:
    def __init__(self, sim, name, id_=None):
        self.sim, self.guild = sim, sim.env.create_guild(name, id=id_)
        self.id, self.channel = self.guild.id, self.guild.create_text_channel("hanoi")
        self.managers = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )

    def join(self, who, manager=False):
        """Add someone new by name, or a person from another server."""
        user = self.sim.env.create_user(who) if isinstance(who, str) else who.actor.user
        member = self.guild.add_member(user, roles=[self.managers] if manager else [])
        return Person(self.sim, member, self.channel, self)


class Sim:
    def __init__(self, env, database, workers):
        self.env, self.database, self.workers = env, database, workers
        self.expected_errors = 0
        self.has_unmarked_cog = False  # someone else's, whose text is only in English
        self._granted = 0
        self.locales = {}  # each person's Discord language, by their id
        self.rewrite = {}  # fields to put in every interaction
        env.backend.subscribers.insert(0, self._rewrite)
        self._advancing_to, self._advance_time = None, env.advance_time
        env.advance_time = self._advancing
        self._hold_the_loop()

    async def _advancing(self, seconds):
        self._advancing_to = self.env.now().timestamp() + seconds
        await self._advance_time(seconds)
        self._advancing_to = None

    def _hold_the_loop(self):
        """After `wait`, a tick would race with the next tap. It runs in `advance_time` alone."""
        loop = self.env.bot.get_cog("DueLoop")
        see_to_it = loop.on_something_due

        async def tick():
            now = self.env.now().timestamp()
            # The simulator takes 50 ms over each, so a long wait has one in six until near its end.
            if self._advancing_to and (self._advancing_to - now < 15 or now % 30 < 5):
                await see_to_it()

        loop.on_something_due = tick

    def _rewrite(self, event, payload):
        if event == "INTERACTION_CREATE":
            payload.update(self.rewrite)
            user = payload.get("user") or payload["member"]["user"]
            payload["locale"] = self.locales.get(int(user["id"]), "en-US")
            if member := payload.get("member"):
                member["permissions"] = str(int(member["permissions"]) | self._granted)

    @property
    def deferred(self):
        """Whether the latest interaction was answered with a deferral."""
        callbacks = [each for each in self.env.http_requests if each.path.endswith("/callback")]
        return callbacks[-1].json["type"] in (5, 6)

    def server(self, name="Elsewhere"):
        return Server(self, name)

    def messages_in(self, channel):
        stored = self.env.backend.messages.get(channel.id, {}).values()
        return [Shown(self.env, ResponseMessage(self.env, each)) for each in stored]

    def as_user_app(self, may_post=True):
        """From now on, interactions come from a server that doesn't have the bot."""
        self.rewrite = {"guild_id": "777", "authorizing_integration_owners": {"1": "1"}}
        self._granted = discord.Permissions(use_external_apps=may_post).value

    async def restart(self):
        forget_everything()
        await self.env.restart_bot(HanoiBot(self.database, self.workers, shard_count=1))
        self._hold_the_loop()
        await self.env.bot.tree.sync()

    async def wait(self, seconds):
        """Move the clock. What is due is seen to only by `restart` or `env.advance_time`."""
        self.env.backend.advance_clock(seconds)

    async def wait_until(self, moment):
        await self.wait(
            (datetime.fromisoformat(moment).replace(tzinfo=UTC) - self.env.now()).total_seconds()
        )

    async def deliver(self, *interactions):
        """Send interactions at the same instant, and return what each was shown."""
        sent = [send() for send in interactions]
        await self.env.settle()
        return [person._shown(InteractionResult(self.env, record)) for person, record in sent]

    def refuse(self, status, code=0, *, method="POST", path=CALLBACK, times=1):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    async def count(self, table):
        return (await self.database.fetch(f"SELECT COUNT(*) AS n FROM {table}"))[0]["n"]
