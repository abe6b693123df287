"""A stand-in for German in which every message is the English in capitals."""

import re
from gettext import NullTranslations

import pytest

from hanoi.language.text import Text


class _Capitals(NullTranslations):
    def gettext(self, message):
        return re.sub(r"\{\w+\}", lambda blank: blank[0].lower(), message.upper())

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


def use_catalogues(monkeypatch, translations):
    """Text remembers how it was written, so that is passed by: other tests share the same Text."""
    monkeypatch.setattr("hanoi.language.text.translations", translations)
    monkeypatch.setattr(Text, "in_language", lambda text, to: text._write(to, *text._arguments))


@pytest.fixture
def shouting(monkeypatch):
    def translations(language):
        return _Capitals() if language == "de" else NullTranslations()

    use_catalogues(monkeypatch, translations)


def texts_of(question):
    return [question.prompt, *question.answers, question.explanation, question.source]
