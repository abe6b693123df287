"""The languages that the bot speaks, and their gettext catalogues."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en-US"
# Each language's Discord locale, and what its speakers call it.
LANGUAGES = {
    ENGLISH: "English",
    "es-ES": "Español",
    "pt-BR": "Português do Brasil",
    "fr": "Français",
    "de": "Deutsch",
    "ru": "Русский",
    "ja": "日本語",
    "ko": "한국어",
}
_STAND_INS = {"es-419": "es-ES"}


def language_for(locale: str | None) -> str:
    """The language in which to answer a Discord locale. One that has none gets English."""
    locale = _STAND_INS.get(locale or "", locale)
    return locale if locale in LANGUAGES else ENGLISH


def catalogue_name(language: str) -> str:
    return f"{language.replace('-', '_')}.po"


@cache
def translations(language: str) -> NullTranslations:
    """Compiled in memory when first needed, so that installing takes no extra step."""
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    with (files("hanoi.language") / "locales" / catalogue_name(language)).open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def locale_of(language: str) -> Locale:
    """Babel's rules for a language. The bot's English puts the day first in a date."""
    return Locale.parse("en-GB" if language == ENGLISH else language, sep="-")
