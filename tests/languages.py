"""Holds every card that a test draws against a pseudo-language, and against the real ones."""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from unittest.mock import patch

from bot.cards import Button, Menu, Picture
from hanoi.language import text
from hanoi.language.text import Text, translate, write_verbatim

# Mentions, timestamps, links, code and a disc's mark: letters that are no language's words.
_NOT_WORDS = re.compile(r"<[@#t/][^>]*>|\(https://[^)]*\)|`[^`]*`|\d[ab]\b")
_WORD = re.compile(r"[A-Za-z]*[a-z][A-Za-z]*")


class _Pseudo(NullTranslations):
    """Turns every marked message into its blanks alone."""

    def gettext(self, message):
        return " ".join(re.findall(r"\{\w+\}", message))

    def ngettext(self, one, many, n):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


@contextmanager
def _pseudo_language():
    """It borrows Japanese dates, lists and units, which have no Latin letters."""
    in_language = Text.in_language

    def without_verbatim(self, language):
        return "" if self._write is write_verbatim else in_language(self, language)

    with (
        patch.object(text, "translations", lambda _: _Pseudo()),
        patch.object(Text, "in_language", without_verbatim),
    ):
        yield "ja"


def unmarked_in(texts):
    """Those that would still hold an English word in another language."""
    with _pseudo_language() as language:
        left = [(each, _NOT_WORDS.sub("", translate(each, language))) for each in texts]
    return [
        f"{_WORD.findall(rest)[:6]} in {each[:120]!r}" for each, rest in left if _WORD.search(rest)
    ]


def texts_of(card):
    for part in card.parts:
        match part:
            case str():
                yield part
            case Picture():
                yield from (part.alt, part.as_text)
            case Menu():
                yield from (part.placeholder, *part.options.values())
            case [Button(), *_]:
                yield from (button.label for button in part)
