"""Holds every card that a test draws against a pseudo-language, and against the real ones."""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from unittest.mock import patch

from bot import actions
from bot.cards import Button, Card, Menu, Picture
from hanoi.language import text
from hanoi.language.text import Text, translate, write_verbatim
from tests.limits import COMPONENTS_V2, check_message, check_modal
from tools.catalogues import TRANSLATED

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

    def without_verbatim(self, language):
        """Also passes by what the text remembers of real languages, and leaves nothing there."""
        return "" if self._write is write_verbatim else self._write(language, *self._arguments)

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


class Watcher:
    """Notes each card and form that the bot sends, to check them afterwards in every language."""

    def __init__(self, monkeypatch):
        self.cards, self.forms = {}, {}
        self._render, self._build_form = Card.render, actions.build_form

        def render(card, *args, **kwargs):
            self.cards[tuple(texts_of(card))] = card
            return self._render(card, *args, **kwargs)

        def build_form(action, title, field, file_label, language):
            self.forms[title, field.label, field.example, file_label or ""] = (
                action,
                title,
                field,
                file_label,
            )
            return self._build_form(action, title, field, file_label, language)

        monkeypatch.setattr(Card, "render", render)
        monkeypatch.setattr(actions, "build_form", build_form)

    def unmarked(self):
        return unmarked_in(text for texts in (*self.cards, *self.forms) for text in texts)

    def check_limits(self):
        for language in TRANSLATED:
            for card in self.cards.values():
                # Text boards are the longer way to send a card, and need no drawing.
                view, files = self._render(card, True, language)
                attachments = [{"filename": file.filename} for file in files]
                sent = {"flags": COMPONENTS_V2, "allowed_mentions": {}, "attachments": attachments}
                check_message(sent | {"components": view.to_components()})
            for form in self.forms.values():
                check_modal(self._build_form(*form, language).to_dict())
