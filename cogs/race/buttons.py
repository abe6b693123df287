"""The buttons on a race's card, and keeping that card up to date."""

from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle, InteractionResponseType

from bot import clock, languages, live, replies
from bot.actions import Action
from bot.cards import GREY, Button, Card, name_of, timestamp
from bot.confirmation import confirm, report
from bot.ids import UnknownButton
from bot.interactions import Client, Interaction, is_forced_private, on_private_card, visit_of
from bot.services import race as race_service
from bot.services.visit import Visit
from bot.taps import is_doubled
from cogs.play.briefing import briefing_card
from cogs.play.modes import Ending, Mode
from cogs.play.turns import send_game
from cogs.race.card import end_race_buttons, invitation, last_call, race_card
from db import race as race_store
from db.games import SavedGame
from hanoi import HanoiError
from hanoi.contests.race import LAST_CALL_MINUTES, Phase, Race
from hanoi.language.formats import listed
from hanoi.language.text import tr, trc, trn
from hanoi.play.game import Status
from hanoi.play.kinds import Kind


def drawing(client: Client, race_id: int, *, invite: bool = False) -> live.Draw:
    async def draw(stale_after: int | None) -> Card:
        race = await race_service.current(client.database, race_id, clock.now())
        card = race_card(race, partial(Press, race_id), stale_after)
        card.pings = race.invited_ids if invite else []
        return card

    return draw


def check_others_will_see(interaction: Interaction) -> None:
    """Refuse to open a lobby that only its host would be shown."""
    if interaction.context.dm_channel:
        raise HanoiError(tr("A race needs other people. Open one in a server or a group chat."))
    if is_forced_private(interaction):
        raise HanoiError(
            tr(
                "Nobody else would see the lobby: this server doesn't have the bot, and you lack "
                "Use External Apps here. A manager can add the one or allow the other."
            )
        )
    if replies.must_be_private(interaction):
        raise HanoiError(
            tr(
                "You can't send messages in this channel, so you can't open a race in it. "
                "Use /hanoi race in another."
            )
        )


async def post_race(interaction: Interaction, race: Race, *, invite: bool) -> None:
    """Answer with the race's public card. `invite` notifies those who are asked to join."""
    await live.post(interaction, race.id, drawing(interaction.client, race.id, invite=invite))
    # A slow answer is edited into a placeholder, and a mention in an edit notifies nobody.
    was_edited_in = interaction.response.type is InteractionResponseType.deferred_channel_message
    if invite and was_edited_in and race.invited_ids:
        language = await languages.language_for_everyone(interaction)
        ping = Card(invitation(race), pings=race.invited_ids, language=language)
        await replies.send(interaction, ping)


@dataclass(frozen=True)
class Press(Action, name="race"):
    race_id: int
    verb: str  # one that ends in "!" confirms the same verb without it

    async def run(self, interaction: Interaction) -> None:
        handlers = {
            "join": self._join,
            "leave": self._leave,
            "leave!": self._call_off,
            "decline": self._ask_to_decline,
            "start": self._start,
            "play": self._play,
            "begin": self._begin,
            "refresh": self._redraw,
            "standings": self._standings,
            "end": self._ask_to_end,
            "end!": self._end,
            "rematch": self._race_again,
            "new": self._race_again,
        }
        if self.verb not in handlers:
            raise UnknownButton
        await handlers[self.verb](interaction)

    async def _join(self, interaction: Interaction) -> None:
        await race_service.join(visit_of(interaction), self.race_id)
        await self._redraw(interaction)

    async def _leave(self, interaction: Interaction) -> None:
        """An invited opponent isn't asked here, as Decline on older cards takes one tap."""
        race = await self._race(interaction)
        if race.phase is Phase.LOBBY and race.host_id == interaction.user.id:
            question = tr("Leave, and call the race off for everyone? You are its host.")
            await self._ask_to_call_off(interaction, question)
        else:
            await race_service.leave(visit_of(interaction), self.race_id)
            await self._redraw(interaction)

    async def _ask_to_decline(self, interaction: Interaction) -> None:
        race = await self._race(interaction)
        if race.phase is Phase.LOBBY and race.opponent_id == interaction.user.id:
            question = tr("Turn the invitation down, and call the race off?")
            await self._ask_to_call_off(interaction, question)
        else:
            await self._leave(interaction)

    async def _ask_to_call_off(self, interaction: Interaction, question: str) -> None:
        await confirm(interaction, question, trc("a race", "Leave"), Press(self.race_id, "leave!"))

    async def _call_off(self, interaction: Interaction) -> None:
        race = await race_service.leave(visit_of(interaction), self.race_id)
        is_off = race.phase is Phase.CALLED_OFF
        await report(
            interaction, tr("Called off.") if is_off else tr("That race has already started.")
        )
        await self._update_public_card(interaction)

    async def _start(self, interaction: Interaction) -> None:
        await race_service.start(visit_of(interaction), self.race_id)
        await self._redraw(interaction)

    async def _play(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        if rules := await race_service.rules_to_explain(visit, self.race_id):
            play = Button(tr("Play"), Press(self.race_id, "begin"), ButtonStyle.success)
            card = briefing_card(tr("Race"), rules, play)
            if warning := last_call(await self._race(interaction)):
                card.parts.append(warning)
            await replies.send(interaction, card, private=True)
            return
        saved = await race_service.open_game(visit, self.race_id)
        await self._redraw(interaction)
        await send_game(interaction, saved)

    async def _begin(self, interaction: Interaction) -> None:
        """The game comes under the rules and not in their place, so a doubled tap moves no disc."""
        saved = await race_service.open_game(visit_of(interaction), self.race_id)
        await send_game(interaction, saved)
        await self._update_public_card(interaction)

    async def _standings(self, interaction: Interaction) -> None:
        await replies.send(interaction, await self._private_card(interaction), private=True)
        await self._update_public_card(interaction, urgent=False)

    async def _ask_to_end(self, interaction: Interaction) -> None:
        race = await self._race(interaction)
        race.check_may_end(interaction.user.id)
        absent = [name_of(racer.name) for racer in race.racers if not racer.status]
        # Translators: {names} is one name or several.
        question = trn(
            "End the race? {names} will have {n} minute to start. "
            "Whoever does can still finish and win.",
            "End the race? {names} will have {n} minutes to start. "
            "Whoever does can still finish and win.",
            LAST_CALL_MINUTES,
            names=listed(absent),
        )
        await confirm(interaction, question, tr("End race"), Press(self.race_id, "end!"))

    async def _end(self, interaction: Interaction) -> None:
        race = await race_service.make_last_call(visit_of(interaction), self.race_id)
        ends = timestamp(race.start_by or race.deadline)
        # Translators: {when} is like "in 2 minutes".
        notice = tr("The race ends {when}, unless someone starts before then.", when=ends)
        await report(interaction, notice)
        await self._update_public_card(interaction)

    async def _race_again(self, interaction: Interaction) -> None:
        """However many press it, and however often, there is one lobby and one invitation."""
        visit, client = visit_of(interaction), interaction.client
        lobby, is_new = await race_service.join_next(visit, self.race_id), False
        if not lobby:
            check_others_will_see(interaction)
            lobby, is_new = await race_service.open_next(visit, self.race_id)
        if is_new:
            await post_race(interaction, lobby, invite=True)
        elif lobby.host_id != visit.user_id:
            joined = Card(tr("You've joined the next race. Its host starts it."), accent=GREY)
            await replies.send(interaction, joined, private=True)
            await live.update(client, lobby.id, drawing(client, lobby.id))
        elif is_doubled(interaction, lobby.lobby_opened_at):
            await self._redraw(interaction)
        else:  # the host's way back to a lobby whose card has been deleted or has scrolled away
            check_others_will_see(interaction)
            await post_race(interaction, lobby, invite=False)

    async def _redraw(self, interaction: Interaction) -> None:
        if on_private_card(interaction):
            await replies.edit(interaction, await self._private_card(interaction))
            await self._update_public_card(interaction)
        else:
            draw = drawing(interaction.client, self.race_id)
            await live.redraw_clicked(interaction, self.race_id, draw)

    async def _update_public_card(self, interaction: Interaction, *, urgent: bool = True) -> None:
        client = interaction.client
        await live.update(client, self.race_id, drawing(client, self.race_id), urgent=urgent)

    async def _private_card(self, interaction: Interaction) -> Card:
        race = await self._race(interaction)
        return race_card(race, partial(Press, race.id), viewer_id=interaction.user.id)

    async def _race(self, interaction: Interaction) -> Race:
        visit = visit_of(interaction)
        return await race_service.current(visit.database, self.race_id, visit.now)


class RacePlay(Mode, kinds=(Kind.RACE,)):
    def name(self, saved: SavedGame) -> str:
        return tr("Race")

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        closes = timestamp(saved.deadline or 0)
        # Translators: Restart is a button, the count is of moves, {when} is like "in 9 minutes".
        return tr("No hints, and Restart keeps the count. The race closes {when}.", when=closes)

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        press = partial(Press, saved.race_id or 0)
        race = await race_store.load(visit.database, saved.race_id or 0)
        end_race = end_race_buttons(race, press, visit.user_id) if race else []
        return Ending(
            [], [Button(tr("Standings"), press("standings"), ButtonStyle.primary), *end_race]
        )

    async def changed(self, client: Client, saved: SavedGame) -> None:
        race_id, has_ended = saved.race_id or 0, saved.status is not Status.PLAYING
        if has_ended:  # the last to finish closes the race, whether or not it has a card
            await race_service.current(client.database, race_id, clock.now())
        await live.update(client, race_id, drawing(client, race_id), urgent=has_ended)
