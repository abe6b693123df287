"""The buttons of a game in play, and showing a game as it stands."""

from collections.abc import Awaitable, Hashable
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from discord import ButtonStyle

from bot import replies
from bot.actions import Action, Verbs, ask, typed_text
from bot.cards import RED, Button, Card, Divider, escape
from bot.games import saved_games, turns
from bot.games.card import (
    confirming_card,
    ended_card,
    playing_card,
    warning_card,
)
from bot.games.keypad import BACK, CONFIRMED, CONTROLS, MORE, TYPE, Tapper
from bot.games.kinds import Kind
from bot.interactions import Interaction, may_post, on_private_card, visit_of
from bot.live.cards import keep_track
from bot.visit import Visit
from bot.widgets.confirmation import report
from db import games
from db.engine.database import Stale
from db.games import SavedGame
from hanoi.attempt import Attempt
from hanoi.language.text import tr
from hanoi.play.game import Deed, Status
from hanoi.position import PEG_LETTERS

_MOVES = frozenset(map("".join, permutations(PEG_LETTERS, 2)))
_BESIDE_THE_KEYPAD = frozenset([Deed.UNDO, Deed.HINT, TYPE, MORE])


def _tapper(saved: SavedGame) -> Tapper:
    return partial(Tap, saved.id, saved.game.last.revision)


async def game_card(visit: Visit, saved: SavedGame, *, more: bool = False) -> Card:
    if saved.status is not Status.PLAYING:
        return await ended_card(visit, saved)
    return await playing_card(visit, saved, _tapper(saved), more=more)


def question_card(visit: Visit, unconfirmed: turns.Unconfirmed) -> Card:
    saved, tap = unconfirmed.saved, _tapper(unconfirmed.saved)
    if isinstance(unconfirmed, turns.WastedMove):
        return warning_card(visit, saved, tap, unconfirmed.reason, unconfirmed.unplayed)
    return confirming_card(visit, saved, tap, unconfirmed.deed)


async def send_game(
    interaction: Interaction, saved: SavedGame, *, note: str | None = None, supersedes: bool = False
) -> None:
    """Answer with a game's card. With `supersedes`, its previous public card is deleted."""
    card = await game_card(visit_of(interaction), saved)
    if note:
        card.parts.append(note)
    private = saved.private or replies.must_be_private(interaction)
    sent = await replies.send(interaction, card, private=private)
    if not private:
        await keep_track(interaction, saved.id, sent, delete_older=supersedes)
    if saved.status is not Status.PLAYING:
        await Kind.of(saved).ending_shown(interaction, saved, sent.message_id)


async def _show_turn(interaction: Interaction, saved: SavedGame) -> None:
    await replies.edit(interaction, await game_card(visit_of(interaction), saved))
    if saved.status is not Status.PLAYING and interaction.message:
        await Kind.of(saved).ending_shown(interaction, saved, interaction.message.id)


@dataclass(frozen=True)
class Tap(Verbs["Tap"], name="game"):
    game_id: int
    revision: int
    verb: str

    @property
    def series(self) -> Hashable:
        return self.game_id if self.verb in _MOVES or self.verb in _BESIDE_THE_KEYPAD else None

    async def load(self, interaction: Interaction) -> "Tap":
        return self  # a move needs no read


@Tap.on(*_MOVES, *(move + CONFIRMED for move in _MOVES))
async def _move(interaction: Interaction, tap: Tap) -> None:
    source, target = map(PEG_LETTERS.index, tap.verb[:2])
    attempt, confirmed = Attempt(source, target), tap.verb.endswith(CONFIRMED)
    turn = turns.move(
        visit_of(interaction), tap.game_id, tap.revision, attempt, confirmed=confirmed
    )
    await _take_turn(interaction, tap, turn)


@Tap.on(*CONTROLS, *(deed + CONFIRMED for deed in CONTROLS))
async def _control(interaction: Interaction, tap: Tap) -> None:
    visit, deed = visit_of(interaction), Deed(tap.verb.removesuffix(CONFIRMED))

    async def turn() -> SavedGame:
        saved = await turns.at_revision(visit, tap.game_id, tap.revision)
        return await turns.do(visit, saved, deed, confirmed=tap.verb.endswith(CONFIRMED))

    await _take_turn(interaction, tap, turn())


@Tap.on(TYPE)
async def _type(interaction: Interaction, tap: Tap) -> None:
    try:
        saved = await turns.at_revision(visit_of(interaction), tap.game_id, tap.revision)
    except Stale:
        await _show_as_it_stands(interaction, tap)
    else:
        await _ask_for_a_line(interaction, saved)


@Tap.on(MORE, BACK)
async def _show_as_it_stands(interaction: Interaction, tap: Tap) -> None:
    visit = visit_of(interaction)
    saved = await saved_games.latest(visit, tap.game_id)
    await replies.edit(interaction, await game_card(visit, saved, more=tap.verb == MORE))


async def _take_turn(interaction: Interaction, tap: Tap, turn: Awaitable[SavedGame]) -> None:
    visit = visit_of(interaction)
    try:
        saved = await turn
    except turns.Unconfirmed as unconfirmed:
        await replies.edit(interaction, question_card(visit, unconfirmed))
    except Stale:  # the card was behind, and now catches up
        await _show_as_it_stands(interaction, tap)
    else:
        try:
            await _show_turn(interaction, saved)
        finally:
            await Kind.of(saved).changed(interaction.client, saved)


@dataclass(frozen=True)
class Resume(Action, name="resume"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.latest(visit, self.game_id)
        await send_game(interaction, await saved_games.resume(visit, saved))


async def _ask_for_a_line(interaction: Interaction, saved: SavedGame) -> None:
    await ask(
        interaction,
        PlayLine(saved.id, saved.game.last.revision),
        title=tr("Type moves"),
        label=tr("Your moves")
        if await turns.typed_lines_keep_time(visit_of(interaction), saved)
        else tr("Your moves (several at once get no time)"),
        example="AC AB CB",
        max_length=turns.MAX_LINE,
        long=True,
        filled_with=await games.refused_line(interaction.client.database, saved.id),
    )


def refusal_card(refused: turns.RefusedLine) -> Card:
    correct = Button(tr("Correct it"), CorrectLine(refused.saved.id), ButtonStyle.primary)
    return Card(escape(str(refused)), [correct], accent=RED)


@dataclass(frozen=True)
class CorrectLine(Action, name="correct-line"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.latest(visit, self.game_id)
        if saved.status is Status.PLAYING:
            await _ask_for_a_line(interaction, saved)
        else:
            await replies.edit(interaction, await game_card(visit, saved))


@dataclass(frozen=True)
class PlayLine(Action, name="line"):
    """The form behind Type moves. It is answered on the card that it was opened from."""

    game_id: int
    revision: int

    async def run(self, interaction: Interaction) -> None:
        visit, text = visit_of(interaction), typed_text(interaction)
        saved = await saved_games.own(visit, self.game_id)
        try:
            saved = await turns.type_in(visit, saved, text, planned_at=self.revision)
        except turns.Unconfirmed as unconfirmed:
            await replies.edit(interaction, question_card(visit, unconfirmed))
        except turns.RefusedLine as refused:
            await self._offer_back(interaction, refused)
        else:
            try:
                await self._show(interaction, saved)
            finally:
                await Kind.of(saved).changed(interaction.client, saved)

    async def _offer_back(self, interaction: Interaction, refused: turns.RefusedLine) -> None:
        refusal = refusal_card(refused)
        if not on_private_card(interaction):
            await replies.send(interaction, refusal, private=True)
            return
        card = await game_card(visit_of(interaction), refused.saved)
        await replies.edit(interaction, Card(*card.parts, Divider(), *refusal.parts, accent=RED))

    async def _show(self, interaction: Interaction, saved: SavedGame) -> None:
        if on_private_card(interaction) and not saved.private and may_post(interaction):
            # A public game's line was corrected in private, out of reach of the game's card.
            await report(interaction, tr("Played."))
            await send_game(interaction, saved, supersedes=True)
        else:
            await _show_turn(interaction, saved)
