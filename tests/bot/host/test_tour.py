"""Every command, button, menu, form and live edit, over real HTTP.

SimCord stands in above the HTTP layer, so only here is each request's encoding checked. The tour
presses whatever it finds, so it needs a new step only for a card that no other card leads to.
"""

import asyncio
import logging
import re
from datetime import UTC, datetime, timedelta

import pytest
from discord import app_commands

from bot.actions import Action
from bot.ids import Identified
from bot.live.cards import LiveCard
from cogs.learn.course import COURSE
from cogs.learn.store import note_passed
from tests.cogs.simulator import route_on
from tests.cogs.test_live import pictured
from tests.loopback.process import until
from tests.loopback.server import Channel, Reply, Role, User

pytestmark = pytest.mark.only("sqlite")

ANN, BOB, CAT, DAN, EVE = range(1, 6)
SUNDAY = datetime(2026, 1, 4, 10, tzinfo=UTC)  # whose daily shows its rules first
# A value for each option that some command requires.
REQUIRED = {"discs": 2, "moves": "AB", "title": "Week 1", "player": User(BOB), "board": "trivia"}
# What is typed into a form, by the name in its id. Any other is given a two-disc tower's moves.
TYPED = {"jump": "2"}


class Tour:
    def __init__(self, discord, bot, pass_time):
        self.discord, self.bot, self.pass_time = discord, bot, pass_time
        self.actions = set()  # the names of those that have been run
        self._tried = set()

    async def _shown_by(self, interaction):
        """The first answer, once the bot has finished. `self.new` has every card that it sent."""
        before = set(self.discord.messages)
        self.pass_time(6)  # or a live card would skip news that isn't urgent
        reply = await asyncio.wait_for(interaction, 60)
        await until(lambda: not self.bot._under_way)
        self.new = [Reply(sent) for id_, sent in self.discord.messages.items() if id_ not in before]
        return reply

    async def run(self, user, command, **options):
        return await self._shown_by(self.discord.run(user, command, **options))

    async def press(self, user, card, *labels):
        for label in labels:
            self.actions.add(name_in(card.buttons[label]))
            card = await self._shown_by(self.discord.press(user, card, label))
        return card

    async def open(self, user, card, label):
        """Press a button that sends a card of its own, and return that one."""
        await self.press(user, card, label)
        return self.new[-1]

    async def submit(self, user, form, card=None, **filled):
        self.actions.add(name := name_in(form.message["custom_id"]))
        filled = filled or {"text": TYPED.get(name, "AB AC BC")}
        return await self._shown_by(self.discord.submit(user, form, opened_from=card, **filled))

    async def solve(self, user, card, detour=False):
        route = route_on(card.text.splitlines()[0], card.alt)
        route = [route[0], route[0][::-1], *route] if detour else route
        return await self.press(user, card, *(f"{source} → {target}" for source, target in route))

    async def explore(self, user, card):
        """Use each kind of control on the card that hasn't been used, and go on from its answer."""
        if card.is_form:
            card = await self.submit(user, card)
        for label in card.enabled:
            kind = (name_in(card.buttons[label]), re.sub(r"\d+|^[A-D]$|\w → \w", "", label))
            if self._is_new(kind, "!" in card.buttons[label]):
                reply = await self.press(user, card, label)
                if reply.is_form:
                    reply = await self.submit(user, reply, card)
                for each in [reply, *self.new]:
                    await self.explore(user, each)
        for index, menu in enumerate(card.menus):
            if self._is_new(name := name_in(menu["custom_id"]), menu["placeholder"]):
                self.actions.add(name)
                for option in menu["options"]:
                    choosing = self.discord.choose(user, card, option["value"], index)
                    await self.explore(user, await self._shown_by(choosing))

    def _is_new(self, *control):
        is_new = control not in self._tried
        self._tried.add(control)
        return is_new


def name_in(custom_id):
    return custom_id.partition(":")[0]


@pytest.fixture
async def tour(discord, hosted, monkeypatch, caplog):
    passed = []
    monkeypatch.setattr("discord.utils.utcnow", lambda: SUNDAY + timedelta(seconds=sum(passed)))
    async with hosted() as bot:
        yield Tour(discord, bot, passed.append)
    complaints = [each for each in caplog.get_records("call") if each.levelno >= logging.WARNING]
    assert [each.getMessage() for each in complaints if each.name.startswith(("bot", "cogs"))] == []


async def play_alone(tour):
    await tour.explore(ANN, await tour.solve(ANN, await tour.run(ANN, "play", mode="scramble"), 1))
    game = await tour.press(BOB, await tour.run(BOB, "play", discs=8, pegs=4), "A → B")
    await tour.explore(BOB, await tour.run(BOB, "move", moves="DA"))
    await tour.explore(BOB, await tour.run(BOB, "play", discs=2))
    await tour.explore(BOB, game)
    await tour.explore(ANN, await tour.run(ANN, "solve", discs=6, move="30"))
    verdict = await tour.submit(ANN, await tour.run(ANN, "check", discs=2), file=b"AB\nAB\n")
    pasted = verdict.message | {"content": "AC AB AC", "components": []}
    checking = tour.discord.run_on_message(BOB, "Check these moves", pasted)
    await tour.explore(BOB, await tour._shown_by(checking))
    warm_up = await tour.solve(CAT, await tour.run(CAT, "train"))
    puzzle = await tour.press(CAT, warm_up, "Next puzzle")
    await tour.explore(CAT, await tour.solve(CAT, puzzle, detour=True))
    await tour.explore(CAT, warm_up)


async def learn(tour):
    lesson = await tour.press(DAN, await tour.run(DAN, "learn"), "C", "Continue")
    await tour.explore(DAN, await tour.press(DAN, lesson, "A → B", "A → C", "B → C"))
    for number in COURSE:
        await note_passed(tour.bot.database, DAN, number, 0)
    await tour.explore(DAN, await tour.run(DAN, "learn"))


async def compete(tour):
    race = await tour.press(BOB, await tour.run(ANN, "race", discs=3, opponent=User(BOB)), "Join")
    await tour.explore(ANN, await tour.solve(ANN, await tour.open(ANN, race, "Play")))
    await tour.solve(BOB, await tour.open(BOB, race, "Play"))
    await tour.explore(ANN, tour.discord.now_shown(race))
    sprint = await tour.solve(CAT, await tour.open(CAT, await tour.run(CAT, "sprint"), "Play"))
    tour.pass_time(200)  # so that the next tap finds the run over
    await tour.explore(CAT, await tour.press(CAT, sprint, sprint.moves[0]))
    dailies = [await tour.press(who, await tour.run(who, "daily"), "Play") for who in (DAN, EVE)]
    await tour.explore(DAN, await tour.solve(DAN, dailies[0]))
    tour.pass_time(15 * 3600)  # so that Eve's is yesterday's
    for card in [await tour.run(EVE, "daily"), *tour.new]:
        await tour.explore(EVE, card)


async def manage(tour):
    setting = await tour.run(ANN, "admin channel", channel=Channel(), role=Role())
    await until(lambda: tour.discord.history)
    await tour.explore(CAT, Reply(tour.discord.history[0]))
    await tour.explore(ANN, setting)
    challenge = await tour.run(ANN, "admin challenge", title="Week 0", discs=2)
    await tour.submit(BOB, await tour.press(BOB, challenge, "Hand in"), challenge)
    await tour.explore(BOB, tour.new[-1])
    form = await tour.press(CAT, challenge, "Hand in")
    await tour.submit(CAT, form, challenge, text="P to Q\nP to R\nQ to R")
    await tour.explore(CAT, tour.new[-1])
    await tour.explore(ANN, challenge)


async def test_every_command_and_every_kind_of_control(tour):
    for part in (play_alone, learn, compete, manage):
        await part(tour)
    commands = [c for c in tour.bot.hanoi.walk_commands() if isinstance(c, app_commands.Command)]
    for command in sorted(commands, key=lambda command: command.name in ("delete", "remove")):
        needed = {
            p.display_name: REQUIRED[p.display_name] for p in command.parameters if p.required
        }
        name = command.qualified_name.removeprefix("hanoi ")
        await tour.explore(ANN, await tour.run(ANN, name, **needed))
    await tour.run(CAT, "play")
    assert await tour.discord.suggestions(CAT, "move", moves="")

    actions = {name for name, kind in Identified._by_name.items() if issubclass(kind, Action)}
    assert actions - tour.actions == set(), "No card led to these. Add a step that does."


@pytest.mark.parametrize("route", ["channels", "webhooks"])
async def test_every_live_edit(tour, discord, route):
    if route == "webhooks":
        discord.rewrite = {"app_permissions": "0"}  # so the bot can't see the channel

    def shown(card):
        return discord.now_shown(card).text

    race = await tour.press(BOB, await tour.run(ANN, "race", discs=3), "Join")
    race = await tour.press(ANN, race, "Start")
    own = await tour.solve(ANN, await tour.open(ANN, race, "Play"))
    await tour.solve(BOB, await tour.open(BOB, race, "Play"))
    tour.bot.dispatch("something_due")
    await until(lambda: "🥇" in shown(own))
    # A private card can only be reached by its token.
    discord.edits[:] = [edit for edit in discord.edits if "Review" not in str(edit)]
    assert "🥇 Player1" in shown(race) and "Rematch" in discord.now_shown(race).buttons

    [place] = await tour.bot.database.fetch("SELECT subject_id FROM cards")
    card = LiveCard(tour.bot, place["subject_id"])
    card.draw = pictured
    assert await card.redraw()
    assert "Redrawn" in shown(race) and discord.now_shown(race).alt

    trivia = await tour.run(ANN, "trivia", questions=2)
    await tour.press(ANN, await tour.open(ANN, trivia, "A"), "Next question")
    assert "Question 2" in shown(trivia)

    challenge = await tour.run(ANN, "admin challenge", title="Week 1", discs=2)
    await tour.press(ANN, challenge, "Close", "Close")
    assert "Closed" in shown(challenge)

    game = await tour.run(CAT, "play")
    await tour.run(CAT, "move", moves="AB")
    assert discord.now_shown(game) is None
    assert {edited_by for edited_by, _ in discord.edits} == {route}
