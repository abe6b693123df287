"""The buttons of a sprint, and keeping its shared card up to date."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot import clock, replies
from bot.actions import Action, Verbs
from bot.cards import Button, Card
from bot.games.card import briefing_card
from bot.games.kinds import Kind
from bot.interactions import Interaction, on_private_card, visit_of
from bot.live.cards import LiveCard, stale_after
from bot.visit import Visit
from bot.widgets.pager import Book, Pages
from bot.widgets.standings import PER_PAGE, standings_book
from cogs.sprint import service, store
from cogs.sprint.cards import ORDER, ended_card, running_card, shared_card, standings, title_of
from cogs.sprint.rules import SPRINT, SPRINTS, Sprint
from cogs.sprint.service import RunInPlay
from db.cards import Place
from db.engine.database import Row
from db.games import SavedGame
from hanoi import Rules
from hanoi.language.text import tr


class SprintCard(LiveCard, table=SPRINTS):
    async def draw(self, place: Place | None) -> Card:
        sprint, now = await service.load(self.database, self.id), clock.now()
        top = await standings(self.database, sprint, now, 0, range(PER_PAGE))
        runners = await store.count_runs(self.database, self.id)
        return shared_card(
            sprint, top, runners, now, partial(PressSprint, self.id), stale_after(place)
        )

    async def attend(self) -> bool:
        await service.count_ended_runs(self.database, clock.now())
        return await self.redraw()


class SprintGame(Kind, key=SPRINT):
    hints, is_listed, contest_column = False, False, "sprint_id"
    why_not_typed = tr("A sprint is played with the buttons on its card.")
    spoiler_refusal = tr("That could give away a puzzle of a sprint that is being run.")

    async def secrets(self, visit: Visit, rules: Rules) -> list[Row]:
        return await store.puzzles_in_play(visit.database, rules, visit.now)

    def way_to(self, contest_id: int) -> list[Button]:
        sprint = Button(tr("Sprint"), PressSprint(contest_id, "show"), ButtonStyle.primary)
        return [sprint] if contest_id else []

    def is_live(self, visit: Visit, ended: SavedGame) -> bool:
        return True  # its deadline is only its own run's: others run the same puzzles later

    def name(self, saved: SavedGame) -> str:
        return tr("Sprint")


async def _show_run(interaction: Interaction, state: RunInPlay, *, in_place: bool) -> None:
    (run, saved), visit = state, visit_of(interaction)
    if saved:
        tap = partial(SprintTap, run.sprint_id, saved.id, saved.game.last.revision)
        card = running_card(run, saved, tap)
    else:
        await service.count_ended_runs(visit.database, visit.now)
        sprint = await service.load(visit.database, run.sprint_id)
        bests = await store.best_runs(visit.database, sprint.guild_id, run.user_id, visit.now)
        misses = await service.misses_of(visit, run)
        card = ended_card(
            sprint, run, bests.get(sprint.rules), misses, partial(PressSprint, sprint.id)
        )
    if in_place:
        await replies.edit(interaction, card)
    else:
        await replies.send(interaction, card, private=True)
    if not saved:
        await SprintCard(interaction.client, run.sprint_id).update(urgent=False)


@dataclass(frozen=True)
class PressSprint(Verbs[Sprint], name="sprint"):
    sprint_id: int
    verb: str

    async def load(self, interaction: Interaction) -> Sprint:
        return await service.load(interaction.client.database, self.sprint_id)


@PressSprint.on("play")
async def _play(interaction: Interaction, sprint: Sprint) -> None:
    visit = visit_of(interaction)
    if await service.needs_briefing(visit, sprint):
        begin = Button(tr("Play"), PressSprint(sprint.id, "begin"), ButtonStyle.success)
        await replies.send(
            interaction, briefing_card(tr("Sprint"), sprint.rules, begin), private=True
        )
    else:
        await _show_run(interaction, await service.open_run(visit, sprint), in_place=False)


@PressSprint.on("begin")
async def _begin(interaction: Interaction, sprint: Sprint) -> None:
    await _show_run(
        interaction, await service.open_run(visit_of(interaction), sprint), in_place=True
    )


@PressSprint.on("show")
async def _show_a_copy(interaction: Interaction, sprint: Sprint) -> None:
    await replies.send(
        interaction, await SprintCard(interaction.client, sprint.id).draw(None), private=True
    )


@PressSprint.on("standings")
async def _standings(interaction: Interaction, sprint: Sprint) -> None:
    if not on_private_card(interaction):
        await SprintCard(interaction.client, sprint.id).redraw_clicked(interaction)
    await SprintStandings(sprint.id).send(interaction)


@PressSprint.on("again")
async def _again(interaction: Interaction, sprint: Sprint) -> None:
    """The next sprint is posted by the first whose answer gets through. The rest get a copy."""
    following = await service.again(visit_of(interaction), sprint.id)
    await SprintCard(interaction.client, following.id).post(interaction, unless_posted=True)


@dataclass(frozen=True)
class SprintTap(Action, name="sprint-tap"):
    sprint_id: int
    game_id: int
    revision: int
    pegs: str

    @property
    def series(self) -> Hashable:
        return self.game_id

    async def run(self, interaction: Interaction) -> None:
        state = await service.tap(
            visit_of(interaction), self.sprint_id, self.game_id, self.revision, self.pegs
        )
        await _show_run(interaction, state, in_place=True)


@dataclass(frozen=True)
class SprintStandings(Pages, name="sprint-standings"):
    sprint_id: int

    async def open(self, interaction: Interaction) -> Book:
        visit = visit_of(interaction)
        sprint = await service.load(visit.database, self.sprint_id)
        return standings_book(
            visit.user_id,
            await store.count_runs(visit.database, sprint.id),
            partial(standings, visit.database, sprint, visit.now, visit.user_id),
            above=["## " + title_of(sprint)],
            if_empty=tr("Nobody has run it."),
            notes=[ORDER],
        )
