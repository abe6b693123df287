"""Gives Discord the descriptions of commands, options and choices in each language.

Their names stay English, so that the manual and other players' advice hold for everyone. A message
command has only a name, which is picked from a menu and never typed, so that is translated.
"""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from hanoi.language.catalogues import ENGLISH, language_for, translations

CHOICE = "choice"  # the context of a choice's name in the catalogues

_DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language, english = language_for(locale.value), string.message
        if language == ENGLISH:
            return None
        if context.location is Location.choice_name:
            translated = translations(language).pgettext(CHOICE, english)
        elif context.location in _DESCRIPTIONS or isinstance(
            context.data, app_commands.ContextMenu
        ):
            translated = translations(language).gettext(english)
        else:
            return None
        return None if translated == english else translated
