"""The buttons on a challenge's card that are for managers: Results, Extend and Close."""

from dataclasses import dataclass

from bot import live, replies
from bot.actions import Action, ask, typed_text
from bot.cards import GREEN, Card, escape, timestamp
from bot.confirmation import confirm, report
from bot.interactions import Interaction, managers_visit
from bot.services.challenge import closing, managing, results
from cogs.challenge.card import drawing
from cogs.challenge.press import PressChallenge, Verb, handles
from hanoi.contests.challenge import Challenge
from hanoi.language.text import tr, trc
from hanoi.notation import durations


@handles(Verb.RESULTS)
async def send_results(interaction: Interaction, challenge: Challenge) -> None:
    visit, limit = managers_visit(interaction), replies.upload_limit(interaction)
    file = await results.results_csv(visit, challenge, limit)
    await replies.send_file(
        interaction, tr("Everyone in {title}:", title=escape(challenge.title)), file
    )


@handles(Verb.EXTEND)
async def ask_how_long(interaction: Interaction, challenge: Challenge) -> None:
    challenge.check_open(managers_visit(interaction).now)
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
        challenge = await managing.extend(visit, self.challenge_id, self.old_deadline, minutes)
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
        await live.update(client, challenge.id, drawing(client, challenge.id))


@handles(Verb.CLOSE)
async def ask_to_close(interaction: Interaction, challenge: Challenge) -> None:
    challenge.check_open(managers_visit(interaction).now)
    question = tr(
        "Close **{title}** now? Unfinished games will end.", title=escape(challenge.title)
    )
    await confirm(
        interaction,
        question,
        trc("end a challenge", "Close"),
        PressChallenge(challenge.id, Verb.CLOSE_CONFIRMED),
    )


@handles(Verb.CLOSE_CONFIRMED)
async def close(interaction: Interaction, challenge: Challenge) -> None:
    visit, client = managers_visit(interaction), interaction.client
    challenge = await closing.close_early(visit, challenge.id)
    await report(interaction, tr("Closed **{title}**.", title=escape(challenge.title)))
    await closing.settle(visit.database, challenge, visit.now)
    await live.update(client, challenge.id, drawing(client, challenge.id))
