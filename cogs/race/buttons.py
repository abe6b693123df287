"""The buttons on a race's card, and keeping that card up to date."""

from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle, InteractionResponseType

from bot import clock, replies
from bot.actions import Verbs
from bot.cards import GREY, Button, Card, timestamp
from bot.games.buttons import send_game
from bot.games.card import briefing_card
from bot.interactions import (
    Interaction,
    is_doubled,
    is_forced_private,
    language_for_everyone,
    on_private_card,
    visit_of,
)
from bot.live.cards import LiveCard, stale_after
from bot.widgets.confirmation import confirm, report
from cogs.race import own_cards, service
from cogs.race.cards import (
    invitation,
    last_call,
    names_of,
    race_card,
    summons,
)
from cogs.race.rules import LAST_CALL_MINUTES, RACES, Phase, Race
from db.cards import Place
from hanoi import HanoiError
from hanoi.language.text import tr, trc, trn


class RaceCard(LiveCard, table=RACES):
    invites = False  # whether it notifies those who are asked to join

    async def draw(self, place: Place | None) -> Card:
        race = await service.current(self.database, self.id, clock.now())
        card = race_card(race, partial(Press, self.id), stale_after(place))
        card.pings = race.invited_ids if self.invites else []
        return card

    async def attend(self) -> bool:
        race = await service.current(self.database, self.id, clock.now())  # even with no card
        if race.phase is Phase.FINISHED:
            await own_cards.show_outcome(self.client, race)
        return await self.redraw()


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
    card = RaceCard(interaction.client, race.id)
    card.invites = invite
    await card.post(interaction)
    # A slow answer is edited into a placeholder, and a mention in an edit notifies nobody.
    was_edited_in = interaction.response.type is InteractionResponseType.deferred_channel_message
    if invite and was_edited_in and race.invited_ids:
        language = await language_for_everyone(interaction)
        ping = Card(invitation(race), pings=race.invited_ids, language=language)
        await replies.send(interaction, ping)


def _can_summon(interaction: Interaction) -> bool:
    return not (is_forced_private(interaction) or replies.must_be_private(interaction))


async def _summon(interaction: Interaction, race: Race) -> None:
    """Mention those who haven't begun. It takes a new message, as an edit notifies nobody."""
    others = (racer.user_id for racer in race.yet_to_begin)
    user_ids = [user_id for user_id in others if user_id and user_id != interaction.user.id]
    if user_ids and _can_summon(interaction):
        card = summons(race, user_ids, partial(Press, race.id))
        card.language = await language_for_everyone(interaction)
        await replies.send(interaction, card)


@dataclass(frozen=True)
class Press(Verbs[Race], name="race"):
    race_id: int
    verb: str  # one that ends in "!" confirms the same verb without it

    async def load(self, interaction: Interaction) -> Race:
        visit = visit_of(interaction)
        return await service.current(visit.database, self.race_id, visit.now)


@Press.on("join")
async def _join(interaction: Interaction, race: Race) -> None:
    await _show_entry(interaction, await service.join(visit_of(interaction), race.id))


@Press.on("leave")
async def _leave(interaction: Interaction, race: Race) -> None:
    if race.phase is not Phase.LOBBY or interaction.user.id not in (race.host_id, race.opponent_id):
        await _redraw(interaction, await service.leave(visit_of(interaction), race.id))
        return
    if interaction.user.id == race.host_id:
        question = tr("Leave, and call the race off for everyone? You are its host.")
    else:
        question = tr("Turn the invitation down, and call the race off?")
    await confirm(interaction, question, trc("a race", "Leave"), Press(race.id, "leave!"))


@Press.on("leave!")
async def _call_off(interaction: Interaction, race: Race) -> None:
    race = await service.leave(visit_of(interaction), race.id)
    is_off = race.phase is Phase.CALLED_OFF
    await report(interaction, tr("Called off.") if is_off else tr("That race has already started."))
    await RaceCard(interaction.client, race.id).update()


@Press.on("start")
async def _ask_to_start(interaction: Interaction, race: Race) -> None:
    if race.phase is not Phase.LOBBY or not race.invited:
        await _start(interaction, race)
        return
    race.check_may_start(interaction.user.id)
    # Translators: {names} is one name or several.
    question = tr(
        "Start without {names}? They can join late, but the race won't wait for them.",
        names=names_of(race.invited),
    )
    await confirm(interaction, question, trc("a race", "Start"), Press(race.id, "start!"))


@Press.on("start!")
async def _start(interaction: Interaction, race: Race) -> None:
    await _show_entry(interaction, await service.start(visit_of(interaction), race))


async def _show_entry(interaction: Interaction, entry: service.Entry) -> None:
    await _redraw(interaction, entry.race)
    if entry.has_just_started:
        await _summon(interaction, entry.race)


async def _explain_rules(interaction: Interaction, race: Race) -> bool:
    """Answer with the race's rules if they are new to this person, and say whether they were."""
    if rules := await service.rules_to_explain(visit_of(interaction), race):
        play = Button(tr("Play"), Press(race.id, "begin"), ButtonStyle.success)
        card = briefing_card(tr("Race"), rules, play)
        if warning := last_call(race):
            card.parts.append(warning)
        await replies.send(interaction, card, private=True)
    return rules is not None


@Press.on("come")
async def _come(interaction: Interaction, race: Race) -> None:
    """Play, on a summons, which mustn't turn into the race's card."""
    if not await _explain_rules(interaction, race):
        await _begin(interaction, race)


@Press.on("play")
async def _play(interaction: Interaction, race: Race) -> None:
    visit = visit_of(interaction)
    if await _explain_rules(interaction, race):
        return
    saved = await service.open_game(visit, race.id)
    await _redraw(interaction, await service.current(visit.database, race.id, visit.now))
    await send_game(interaction, saved)


@Press.on("begin")
async def _begin(interaction: Interaction, race: Race) -> None:
    """The game comes under the rules and not in their place, so a doubled tap moves no disc."""
    await send_game(interaction, await service.open_game(visit_of(interaction), race.id))
    await RaceCard(interaction.client, race.id).update()


@Press.on("standings")
async def _standings(interaction: Interaction, race: Race) -> None:
    await replies.send(interaction, _private_card(interaction, race), private=True)
    await RaceCard(interaction.client, race.id).update(urgent=False)


@Press.on("end")
async def _ask_to_end(interaction: Interaction, race: Race) -> None:
    race.check_may_end(interaction.user.id)
    # Translators: {names} is one name or several.
    question = trn(
        "End the race? {names} will have {n} minute to start. "
        "Whoever does can still finish and win.",
        "End the race? {names} will have {n} minutes to start. "
        "Whoever does can still finish and win.",
        LAST_CALL_MINUTES,
        names=names_of(race.yet_to_begin),
    )
    if _can_summon(interaction):
        question += " " + tr("They will be mentioned in the channel.")
    await confirm(interaction, question, tr("End race"), Press(race.id, "end!"))


@Press.on("end!")
async def _end(interaction: Interaction, race: Race) -> None:
    race = await service.make_last_call(visit_of(interaction), race.id)
    ends = timestamp(race.start_by or race.deadline)
    # Translators: {when} is like "in 2 minutes".
    notice = tr("The race ends {when}, unless someone is still playing then.", when=ends)
    await report(interaction, notice)
    await RaceCard(interaction.client, race.id).update()
    await _summon(interaction, race)


@Press.on("rematch", "new")
async def _race_again(interaction: Interaction, race: Race) -> None:
    """However many press it, and however often, there is one lobby and one invitation."""
    visit = visit_of(interaction)
    lobby, is_new = await service.next_to_join(visit, race.id), False
    if not lobby:
        check_others_will_see(interaction)
        lobby, is_new = await service.open_next(visit, race.id)
    if is_new:
        await post_race(interaction, lobby, invite=True)
    elif lobby.host_id != visit.user_id or lobby.phase is not Phase.LOBBY:
        await _join_from_afar(interaction, lobby)
    elif is_doubled(interaction, lobby.lobby_opened_at):
        await _redraw(interaction, race)
    else:  # the host's way back to a lobby whose card has been deleted or has scrolled away
        check_others_will_see(interaction)
        await post_race(interaction, lobby, invite=False)


async def _join_from_afar(interaction: Interaction, race: Race) -> None:
    """Join from an earlier race's card, which stays as it is."""
    race, has_just_started = await service.join(visit_of(interaction), race.id)
    joined = Card(tr("You've joined the next race. Its host starts it."), accent=GREY)
    card = joined if race.phase is Phase.LOBBY else _private_card(interaction, race)
    await replies.send(interaction, card, private=True)
    await RaceCard(interaction.client, race.id).update()
    if has_just_started:
        await _summon(interaction, race)


@Press.on("refresh")
async def _redraw(interaction: Interaction, race: Race) -> None:
    public = RaceCard(interaction.client, race.id)
    if on_private_card(interaction):
        await replies.edit(interaction, _private_card(interaction, race))
        await public.update()
    else:
        await public.redraw_clicked(interaction)


def _private_card(interaction: Interaction, race: Race) -> Card:
    return race_card(race, partial(Press, race.id), viewer_id=interaction.user.id)
