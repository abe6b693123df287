"""/hanoi settings, /hanoi data and /hanoi admin language: what people choose, and what is kept."""

from dataclasses import dataclass

from discord import app_commands

from bot import personal_data, replies
from bot.actions import Action
from bot.cards import Card
from bot.deferral import PRIVATE
from bot.feature import ADMIN, Feature, Topic
from bot.interactions import Client, Interaction, managers_visit, own_language, visit_of
from bot.options import AUTO, choices, language_option
from bot.widgets.confirmation import confirm, report
from db import players, servers
from hanoi.language.catalogues import LANGUAGES, language_for
from hanoi.language.text import tr, verbatim

_STYLES = {
    "picture": tr("Boards are drawn as pictures for you."),
    "text": tr("Boards are written as text for you."),
}


@dataclass(frozen=True)
class Erase(Action, name="erase"):
    async def run(self, interaction: Interaction) -> None:
        visit, client = visit_of(interaction), interaction.client
        is_scrubbed = await personal_data.erase(
            visit.database, Feature.all_of(client), visit.user_id, visit.now, patience=1
        )
        client.dispatch("something_due")  # for the cards that still show their name
        outcome = (
            tr("Deleted. The bot now holds nothing about you.")
            if is_scrubbed
            else tr("Deleted. The last traces will leave the bot's files within the hour.")
        )
        backups = tr(
            "A copy made for an upgrade is gone within 30 days. Backups are up to the bot's host."
        )
        await report(interaction, outcome + "\n-# " + backups)


async def _language_card(client: Client, guild_id: int) -> Card:
    chosen = await servers.language_of(client.database, guild_id)
    guild = client.get_guild(guild_id)
    automatic = guild.preferred_locale.value if guild and "COMMUNITY" in guild.features else None
    return Card(
        tr("Shared cards in this server use this language: **{language}**.", language=_name(chosen))
        if chosen
        else tr("The language of shared cards in this server is set to `auto`."),
        tr(
            "With `auto`, they use this Community server's language: {language}.",
            language=_name(automatic),
        )
        if automatic
        else tr("With `auto`, each is in the language of whoever started it."),
        "-# "
        + tr(
            "Shared cards are posts, races, sprints, challenges and trivia rounds. "
            "What one person sees or plays is in their own language."
        ),
    )


def _name(language: str) -> str:
    return verbatim(LANGUAGES[language_for(language)])


class Account(Feature):
    topic = Topic.YOU
    order = 76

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
            await players.set_style(visit.database, visit.user_id, style)
        if language:
            await players.set_language(
                visit.database, visit.user_id, None if language == AUTO else language
            )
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
        file = await personal_data.personal_json(
            visit_of(interaction), replies.upload_limit(interaction)
        )
        await replies.send_file(interaction, tr("Everything that this bot stores about you:"), file)

    @data.command(description="Delete everything stored about you")
    async def delete(self, interaction: Interaction) -> None:
        question = tr(
            "Delete your games, scores, streak, rating, challenge entries, answers, "
            "names and settings, in every server?"
        )
        kept = tr(
            # Translators: "scrambled" means made unreadable, and has nothing to do with a scramble.
            "-# If you are in a contest that still takes entries or late work, the bot keeps a "
            "scrambled code until that ends. It names nobody, and only stops you from taking that "
            "contest again."
        )
        await confirm(interaction, question + "\n" + kept, tr("Delete everything"), Erase())

    @app_commands.command(
        description="Managers: set the language of shared cards", extras=ADMIN | PRIVATE
    )
    @app_commands.describe(language="Leave it out to see the setting")
    @language_option
    async def language(self, interaction: Interaction, language: str | None = None) -> None:
        visit = managers_visit(interaction)
        if language:
            await servers.set_language(
                visit.database, visit.guild_id, None if language == AUTO else language
            )
        await replies.send(
            interaction, await _language_card(self.bot, visit.guild_id), private=True
        )


setup = Account.setup
