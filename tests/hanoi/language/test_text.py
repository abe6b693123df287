import pickle
from datetime import date

import pytest

from hanoi import HanoiError
from hanoi.language.catalogues import LANGUAGES, language_for
from hanoi.language.formats import duration, listed, long_date, month_name, rounded, stopwatch
from hanoi.language.text import applied, joined, tr, translate, trn, verbatim
from tests.languages import unmarked_in


def test_text_is_its_english_and_crosses_to_a_worker_whole():
    text = "- " + trn("{n} hat for {who}", "{n} hats for {who}", 2000, who=listed(["A", "B"])) + "."
    error = pickle.loads(pickle.dumps(HanoiError(text)))
    assert str(error) == text == "- 2,000 hats for A and B."
    assert translate(error, "de") == "- 2.000 hats for A und B."  # no catalogue has this message


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_number_after_a_hash_is_a_label_however_the_translation_puts_it(language):
    assert "1000" in translate(tr("Daily #{number}", number=1000), language)
    assert tr("#{day} had {n}", day=1000, n=1000) == "#1000 had 1,000"


def test_a_blank_is_never_read_as_a_template():
    assert translate(tr("{a} and {b}!", a="{b}", b="{0"), "fr") == "{b} and {0!"


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        (joined("", [2**128]), "de", "340.282.366.920.938.463.463.374.607.431.768.211.456"),
        (stopwatch(61_005), "fr", "1:01,005"),
        (duration(18_433), "ru", "5 часов 7 минут"),
        (rounded(584_542_046_090), "de", "585 Milliarden"),
        (long_date(date(1969, 7, 20)), "ja", "1969年7月20日"),
        (month_name(date(2026, 1, 31)), "ru", "январь"),
        (applied(str.upper, listed(["a", "b"], "or")), "de", "A ODER B"),
    ],
)
def test_figures_follow_the_language(text, language, expected):
    assert translate(text, language) == expected


def test_which_language_a_locale_gets():
    locales = ["es-419", "pt-BR", "en-GB", "uk", None]
    assert list(map(language_for, locales)) == ["es-ES", "pt-BR", "en-US", "en-US", "en-US"]


def test_the_pseudo_language_finds_what_is_unmarked_and_only_that():
    marked = tr("Hello {name}", name=verbatim("Ann")) + " <t:1:R> A → B 2a"
    leaks = [f"## {marked}", tr("Hello {name}", name="you"), marked + " again"]
    assert len(unmarked_in(leaks)) == 3 and unmarked_in([marked]) == []
