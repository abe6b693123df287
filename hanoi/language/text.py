"""`Text`: an English string that remembers how it was made, and so can be made in any language.

    tr("Disc {disc} can't go on disc {below}.", disc=3, below=2)
    trn("{n} move to go", "{n} moves to go", 5)

A blank can be a number, which is written as the language does, or more `Text`. A number after
a # in the English is a label, and so has no separators. Put pieces together with `+` or `joined`.
An f-string, `str.join` or `strip` would keep only the English, so mypy refuses them, with
`tools/lost_translations.py`.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, Self

from babel.numbers import get_group_symbol

from hanoi.language.catalogues import ENGLISH, locale_of, translations


class Text(str):
    __slots__ = ("_arguments", "_write", "_written")

    _write: Callable[..., str]
    _arguments: tuple[Any, ...]
    _written: dict[str, str]  # by language, as a label is sent again and again

    def __new__(cls, write: Callable[..., str], *arguments: Any) -> Self:
        """`write(language, *arguments)` gives the string. A lambda can't be sent to a worker."""
        text = super().__new__(cls, write(ENGLISH, *arguments))
        text._write, text._arguments, text._written = write, arguments, {}
        return text

    def in_language(self, language: str) -> str:
        if language == ENGLISH:
            return self
        if language not in self._written:
            self._written[language] = self._write(language, *self._arguments)
        return self._written[language]

    def __add__(self, other: str) -> "Text":
        return joined("", [self, other])

    def __radd__(self, other: str) -> "Text":
        return joined("", [other, self])

    def __str__(self) -> str:
        return self  # so that `str` of an error, a move or a puzzle can still be translated

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (self._write, *self._arguments)


def tr(english: str, /, **blanks: object) -> Text:
    """A whole sentence or label, with named blanks."""
    return Text(_write_message, english, blanks) if blanks else _fixed(english)


def trn(one: str, many: str, n: int, /, **blanks: object) -> Text:
    """A message whose form depends on a count, which fills the blank `{n}`."""
    return Text(_write_plural, one, many, n, blanks)


def trc(context: str, english: str, /, **blanks: object) -> Text:
    """A message with a context, for English that has two meanings, such as “Close”."""
    return Text(_write_in_context, context, english, blanks)


def joined(separator: str, parts: Iterable[object]) -> Text:
    return Text(_write_joined, separator, tuple(parts))


def applied(function: Callable[[str], str], text: str) -> Text:
    """The text with a function, such as escaping, applied after it has been translated."""
    return Text(_write_applied, function, text)


def verbatim(text: str) -> Text:
    """Words that no language changes: someone's name or typing, code, or a command."""
    return Text(write_verbatim, text)


def translate(value: object, language: str) -> str:
    if type(value) is int:
        digits = f"{value:,}"
        return digits if language == ENGLISH else digits.replace(",", _group_symbol(language))
    text = value if isinstance(value, str) else str(value)
    return text.in_language(language) if isinstance(text, Text) else text


def write_verbatim(language: str, text: str) -> str:
    return text


@lru_cache(maxsize=1024)
def _fixed(english: str) -> Text:
    return Text(_write_message, english, {})


def _write_message(language: str, english: str, blanks: dict[str, object]) -> str:
    return _filled(translations(language).gettext(english), english, blanks, language)


def _write_plural(language: str, one: str, many: str, n: int, blanks: dict[str, object]) -> str:
    return _filled(
        translations(language).ngettext(one, many, n), many, {"n": n, **blanks}, language
    )


def _write_in_context(language: str, context: str, english: str, blanks: dict[str, object]) -> str:
    return _filled(translations(language).pgettext(context, english), english, blanks, language)


def _write_joined(language: str, separator: str, parts: tuple[object, ...]) -> str:
    return separator.join([translate(part, language) for part in parts])


def _write_applied(language: str, function: Callable[[str], str], text: str) -> str:
    return function(_plain(translate(text, language)))


def _filled(template: str, english: str, blanks: dict[str, object], language: str) -> str:
    if not blanks:
        return template
    if "#{" in english:
        blanks = blanks | {name: str(blanks[name]) for name in blanks if f"#{{{name}}}" in english}
    return template.format_map({name: translate(each, language) for name, each in blanks.items()})


def _plain(text: str) -> str:
    return str.__str__(text)


@cache
def _group_symbol(language: str) -> str:
    # Babel's own formatting rounds past 28 digits, and a count of moves can have 302.
    return get_group_symbol(locale_of(language))
