"""/hanoi settings and /hanoi data: what is kept about a player, under their control."""

from dataclasses import dataclass

from discord import app_commands

from bot import replies
from bot.actions import Action
from bot.cards import Card
from bot.confirmation import confirm, report
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.languages import own_language
from bot.options import AUTO, choices, language_option
from bot.services import account as account_service
from db import players
from hanoi.language.catalogues import LANGUAGES
from hanoi.language.text import tr, verbatim

_STYLES = {
    "picture": tr("Boards are drawn as pictures for you."),
    "text": tr("Boards are written as text for you."),
}


@dataclass(frozen=True)
class Erase(Action, name="erase"):
    async def run(self, interaction: Interaction) -> None:
        await account_service.erase_player(visit_of(interaction))
        interaction.client.dispatch("player_erased")  # for the cards that still show their name
        await report(interaction, tr("Deleted. The bot now holds nothing about you."))


class Account(Feature):
    topic = Topic.YOU

    @app_commands.command(
        description="Choose your language, and picture or text boards", extras=PRIVATE
    )
    @app_commands.describe(
        style="text suits screen readers and slow connections",
        language="auto follows your Discord language",
    )
    @app_commands.choices(style=choices(*_STYLES))
    @language_option
    async def settings(
        self, interaction: Interaction, style: str | None = None, language: str | None = None
    ) -> None:
        visit = visit_of(interaction)
        if style:
            await account_service.set_style(visit, style)
        if language:
            await account_service.set_language(visit, None if language == AUTO else language)
        chosen = await players.preferences_of(visit.database, visit.user_id)
        name = verbatim(LANGUAGES[await own_language(interaction, chosen)])
        card = Card(
            _STYLES[chosen.style],
            tr("Your language is {language}.", language=name)
            if chosen.language
            else tr("Your language follows Discord's: {language}.", language=name),
            tr("-# `/hanoi settings` with `style` or `language` changes these."),
        )
        await replies.send(interaction, card, private=True)

    data = app_commands.Group(name="data", description="What the bot stores about you")

    @data.command(description="Download everything stored about you", extras=PRIVATE)
    async def export(self, interaction: Interaction) -> None:
        file = await account_service.personal_json(
            visit_of(interaction), replies.upload_limit(interaction)
        )
        await replies.send_file(interaction, tr("Everything that this bot stores about you:"), file)

    @data.command(description="Delete everything stored about you")
    async def delete(self, interaction: Interaction) -> None:
        question = tr(
            "Delete your games, scores, streak, rating, challenge entries, answers, "
            "names and settings, in every server?"
        )
        await confirm(interaction, question, tr("Delete everything"), Erase())


setup = Account.setup
