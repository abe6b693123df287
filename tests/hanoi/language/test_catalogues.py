"""What every translation must keep from its English. A missing one is no fault."""

import re

import pytest
from babel.messages import Message

from tools.catalogues import TRANSLATED, missing, read

_BLANK = re.compile(r"\{[^{}]*\}|[{}]")
_MARKUP = re.compile(r"\*\*|`[^`]*`|\]\(|<[@#t/]|\n|/hanoi [a-z]+", re.ASCII)


def faults_in(message, plural_forms):
    english = message.id[1] if message.pluralizable else message.id
    forms = message.string if message.pluralizable else [message.string]
    if message.pluralizable and len(forms) != plural_forms:
        yield f"needs {plural_forms} plural forms"
    for form in forms:
        if set(_BLANK.findall(form)) != set(_BLANK.findall(english)):
            yield "has other blanks"
        if sorted(_MARKUP.findall(form)) != sorted(_MARKUP.findall(english)):
            yield "has other markup, commands or line breaks"


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_translation_has_its_sources_blanks_and_markup_and_every_plural_form(language):
    catalogue = read(language)
    untranslated = {id(message) for message in missing(catalogue)}
    assert [
        (message.id, fault)
        for message in catalogue
        if message.id and id(message) not in untranslated
        for fault in faults_in(message, catalogue.num_plurals)
    ] == []


@pytest.mark.parametrize(
    ("english", "translated"),
    [("{a} won", "{b} gewann"), ("**Won**", "Gewonnen"), (("{n} a", "{n} as"), ("{n} x",))],
)
def test_a_broken_translation_is_found(english, translated):
    assert list(faults_in(Message(english, translated), plural_forms=2))
