"""The buttons on a challenge's card that are for managers: Post here, Results, Extend and Close."""

from dataclasses import dataclass

from bot import replies
from bot.actions import Action, ask, typed_text
from bot.cards import GREEN, Card, escape, timestamp
from bot.interactions import Interaction, managers_visit
from bot.visit import Visit
from bot.widgets.confirmation import confirm, report
from cogs.challenge import results, service, setting
from cogs.challenge.cards import ChallengeCard, PressChallenge, Verb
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
        label=tr("How many more hours?"),
        # Translators: people type these, so use digits and the plain names of the units.
        example=tr("Such as 24, or 2 days, or 90 minutes"),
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
        await replies.send(interaction, card, private=True)
        await ChallengeCard(client, challenge.id).update()


@PressChallenge.on(Verb.CLOSE)
async def ask_to_close(interaction: Interaction, challenge: Challenge) -> None:
    challenge.check_open(_manager_of(interaction, challenge).now)
    question = tr(
        "Close **{title}** now? Unfinished games will end.", title=escape(challenge.title)
    )
    await confirm(
        interaction,
        question,
        trc("end a challenge", "Close"),
        PressChallenge(challenge.id, Verb.CLOSE_CONFIRMED),
    )


@PressChallenge.on(Verb.CLOSE_CONFIRMED)
async def close(interaction: Interaction, challenge: Challenge) -> None:
    visit, client = managers_visit(interaction), interaction.client
    challenge = await service.close_early(visit, challenge.id)
    await report(interaction, tr("Closed **{title}**.", title=escape(challenge.title)))
    await service.settle(visit.database, challenge, visit.now)
    await ChallengeCard(client, challenge.id).update()
