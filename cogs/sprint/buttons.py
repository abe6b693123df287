"""The buttons of a sprint, and keeping its shared card up to date."""

from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot import clock, live, replies
from bot.actions import Action
from bot.cards import GOLD, Button, Card, Part
from bot.ids import UnknownButton
from bot.interactions import Client, Interaction, is_forced_private, on_private_card, visit_of
from bot.pager import Book, Pages
from bot.services import sprint as sprint_service
from bot.services.sprint import RunInPlay
from cogs.play.briefing import briefing_card
from cogs.sprint.card import ORDER, ended_card, running_card, shared_card, standings, title_of
from db import sprint as sprint_store
from hanoi.contests.sprint import Sprint
from hanoi.language.text import tr

_PER_PAGE = 10


def drawing(client: Client, sprint_id: int) -> live.Draw:
    async def draw(stale_after: int | None) -> Card:
        sprint = await sprint_service.load(client.database, sprint_id)
        runs = await sprint_store.runs(client.database, sprint_id)
        return shared_card(sprint, runs, clock.now(), partial(PressSprint, sprint_id), stale_after)

    return draw


async def send_sprint(interaction: Interaction, sprint: Sprint, *, private: bool = False) -> None:
    draw = drawing(interaction.client, sprint.id)
    if private or is_forced_private(interaction) or replies.must_be_private(interaction):
        await replies.send(interaction, await draw(None), private=True)
    else:
        await live.post(interaction, sprint.id, draw)


async def _show_run(interaction: Interaction, state: RunInPlay, *, in_place: bool) -> None:
    (run, saved), visit = state, visit_of(interaction)
    if saved:
        tap = partial(SprintTap, run.sprint_id, saved.id, saved.game.last.revision)
        card = running_card(run, saved, tap)
    else:
        await sprint_service.count_ended_runs(visit.database, visit.now)
        sprint = await sprint_service.load(visit.database, run.sprint_id)
        bests = await sprint_store.best_runs(
            visit.database, sprint.guild_id, run.user_id, visit.now
        )
        misses = await sprint_service.misses_of(visit, run)
        card = ended_card(
            sprint, run, bests.get(sprint.rules), misses, partial(PressSprint, sprint.id)
        )
    if in_place:
        await replies.edit(interaction, card)
    else:
        await replies.send(interaction, card, private=True)
    if not saved:
        client = interaction.client
        await live.update(client, run.sprint_id, drawing(client, run.sprint_id), urgent=False)


@dataclass(frozen=True)
class PressSprint(Action, name="sprint"):
    sprint_id: int
    verb: str

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        sprint = await sprint_service.load(visit.database, self.sprint_id)
        match self.verb:
            case "play" if await sprint_service.needs_briefing(visit, sprint):
                begin = Button(tr("Play"), PressSprint(sprint.id, "begin"), ButtonStyle.success)
                await replies.send(
                    interaction, briefing_card(tr("Sprint"), sprint.rules, begin), private=True
                )
            case "play" | "begin":
                state = await sprint_service.open_run(visit, sprint)
                await _show_run(interaction, state, in_place=self.verb == "begin")
            case "standings":
                if not on_private_card(interaction):
                    draw = drawing(interaction.client, sprint.id)
                    await live.redraw_clicked(interaction, sprint.id, draw)
                await SprintStandings(sprint.id).send(interaction)
            case "again":
                following, is_new = await sprint_service.again(visit, sprint.id)
                await send_sprint(interaction, following, private=not is_new)
            case _:
                raise UnknownButton


@dataclass(frozen=True)
class SprintTap(Action, name="sprint-tap"):
    sprint_id: int
    game_id: int
    revision: int
    pegs: str

    async def run(self, interaction: Interaction) -> None:
        state = await sprint_service.tap(
            visit_of(interaction), self.sprint_id, self.game_id, self.revision, self.pegs
        )
        await _show_run(interaction, state, in_place=True)


@dataclass(frozen=True)
class SprintStandings(Pages, name="sprint-standings"):
    sprint_id: int

    async def open(self, interaction: Interaction) -> Book:
        visit = visit_of(interaction)
        sprint = await sprint_service.load(visit.database, self.sprint_id)
        lines = standings(sprint, await sprint_store.runs(visit.database, sprint.id), visit.now)

        async def draw(shown: range, pager: list[Part]) -> Card:
            rows = [
                line + " " + tr("(you)") if user_id == visit.user_id else line
                for index, (user_id, line) in enumerate(lines.items())
                if index in shown or user_id == visit.user_id
            ]
            return Card(
                "## " + title_of(sprint),
                *(rows or [tr("Nobody has run it.")]),
                ORDER,
                *pager,
                accent=GOLD,
            )

        return Book(len(lines), _PER_PAGE, draw, private=True)
