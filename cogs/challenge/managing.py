"""The buttons on a challenge's card that are for managers: Post here, Results, Extend and Close."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot import replies
from bot.actions import Action, ask, typed_text
from bot.cards import GREEN, RED, Card, escape, timestamp
from bot.interactions import Interaction, managers_visit, on_private_card
from bot.visit import Visit
from bot.widgets.confirmation import confirm, report
from cogs.challenge import results, service, setting
from cogs.challenge.cards import ChallengeCard, PressChallenge, Verb, button
from cogs.challenge.entering import redraw_the_copy
from cogs.challenge.rules import Challenge
from hanoi import HanoiError
from hanoi.language.text import tr, trc
from hanoi.notation import durations


def _manager_of(interaction: Interaction, challenge: Challenge) -> Visit:
    """An entrant can call up a copy of the card in a server that they manage themselves."""
    visit = managers_visit(interaction)
    if visit.guild_id != challenge.guild_id:
        raise HanoiError(tr("That challenge belongs to another server."))
    return visit


@PressChallenge.on(Verb.POST)
async def post_here(interaction: Interaction, challenge: Challenge) -> None:
    """For a card that Discord refused, or that was deleted or has scrolled away."""
    _manager_of(interaction, challenge)
    await ChallengeCard(interaction.client, challenge.id).post(interaction)


@PressChallenge.on(Verb.RESULTS)
async def send_results(interaction: Interaction, challenge: Challenge) -> None:
    visit, limit = _manager_of(interaction, challenge), replies.upload_limit(interaction)
    file = await results.results_csv(visit, challenge, limit)
    await replies.send_file(
        interaction, tr("Everyone in {title}:", title=escape(challenge.title)), file
    )


@PressChallenge.on(Verb.EXTEND)
async def ask_how_long(interaction: Interaction, challenge: Challenge) -> None:
    challenge.check_open(_manager_of(interaction, challenge).now)
    await ask(
        interaction,
        ExtendChallenge(challenge.id, challenge.deadline),
        title=tr("Extend the challenge"),
        # Translators: how much time to add to a deadline.
        label=tr("How much longer?"),
        example=durations.EXAMPLES,
        max_length=durations.MAX_LENGTH,
    )


@dataclass(frozen=True)
class ExtendChallenge(Action, name="extend-challenge"):
    challenge_id: int
    old_deadline: int

    async def run(self, interaction: Interaction) -> None:
        visit, client = managers_visit(interaction), interaction.client
        minutes = durations.parse_minutes(typed_text(interaction))
        challenge = await setting.extend(visit, self.challenge_id, self.old_deadline, minutes)
        card = Card(
            tr(
                "**{title}** now closes on {date_and_time}.",
                title=escape(challenge.title),
                date_and_time=timestamp(challenge.deadline, "F"),
            ),
            tr("Games under way have the extra time too."),
            accent=GREEN,
        )
        if on_private_card(interaction):
            await redraw_the_copy(interaction, challenge)
        await replies.send(interaction, card, private=True)
        await ChallengeCard(client, challenge.id).update()


@PressChallenge.on(Verb.CLOSE)
async def ask_to_close(interaction: Interaction, challenge: Challenge) -> None:
    challenge.check_open(_manager_of(interaction, challenge).now)
    question = tr(
        "Close **{title}** now? Unfinished games will end.", title=escape(challenge.title)
    )
    label = trc("end a challenge", "Close")
    if not on_private_card(interaction):
        await confirm(
            interaction, question, label, PressChallenge(challenge.id, Verb.CLOSE_CONFIRMED)
        )
        return
    # A private card can be edited only by its own buttons, so the question takes the copy's place.
    buttons = [
        button(label, challenge, Verb.CLOSE_FROM_COPY, ButtonStyle.danger),
        button(tr("Cancel"), challenge, Verb.SHOW_AGAIN),
    ]
    card = Card(question, tr("This can't be undone."), buttons, accent=RED)
    await replies.edit(interaction, card)


@PressChallenge.on(Verb.CLOSE_CONFIRMED)
async def close(interaction: Interaction, challenge: Challenge) -> None:
    challenge = await service.close_early(_manager_of(interaction, challenge), challenge.id)
    await report(interaction, tr("Closed **{title}**.", title=escape(challenge.title)))
    await _wind_up(interaction, challenge)


@PressChallenge.on(Verb.CLOSE_FROM_COPY)
async def close_from_a_copy(interaction: Interaction, challenge: Challenge) -> None:
    challenge = await service.close_early(_manager_of(interaction, challenge), challenge.id)
    await redraw_the_copy(interaction, challenge)
    await _wind_up(interaction, challenge)


async def _wind_up(interaction: Interaction, closed: Challenge) -> None:
    await service.settle(interaction.client.database, closed, closed.deadline)
    await ChallengeCard(interaction.client, closed.id).update()
