import re
from gettext import NullTranslations

from cogs.trivia.questions.pool import _drafted, keys
from hanoi.language.text import translate
from tests.cogs.trivia.trivia_language import use_catalogues
from tools.catalogues import template


async def test_translators_get_every_message_that_a_question_looks_up(monkeypatch):
    looked_up = set()

    class Recording(NullTranslations):
        def gettext(self, message):
            return self.pgettext(None, message)

        def ngettext(self, one, many, n):
            return self.pgettext(None, one)

        def pgettext(self, context, message):
            looked_up.add((message, context))
            return message

    catalogue = await template()
    texts = [text for key in keys(None) for text in _drafted(key).texts]
    use_catalogues(monkeypatch, lambda _: Recording())
    for text in texts:
        translate(text, "de")

    assert {("None", "answer to patterns.round-trip"), ("{n} time", None)} <= looked_up
    assert {("Arithmetic", None), ("The 1883 leaflet, in translation", None)} <= looked_up
    assert [each for each in looked_up if catalogue.get(*each) is None] == []
    assert not [english for english, _ in looked_up if "{" in re.sub(r"\{\w+\}", "", english)]
    toy = [each for each in catalogue if "legend.toy-discs" in "".join(each.auto_comments)]
    assert [each.id for each in toy if "the source" not in each.auto_comments[0]] == [
        "How many discs did the original toy have?",
        "It had eight wooden discs, so a perfect game took {moves_classic_8} moves.",
    ]
    assert any(each.auto_comments[0].endswith("{moves_classic_8} is 255.") for each in toy)
