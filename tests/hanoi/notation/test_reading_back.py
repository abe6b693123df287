"""Whatever the bot prints in a language, it reads back."""

import pickle
from datetime import date

import pytest

from hanoi import Puzzle, Rules, solve
from hanoi.attempt import Attempt
from hanoi.errors import HanoiError, NotationError
from hanoi.language.catalogues import LANGUAGES
from hanoi.language.formats import decimal, long_date, month_and_year
from hanoi.language.text import Text, translate
from hanoi.notation.dates import parse_date
from hanoi.notation.listing import listing_file
from hanoi.notation.numbers import parse_place
from hanoi.play.checking import Outcome, check
from hanoi.reader.reading import read_moves

TODAY = date(2026, 1, 1)
LAST = 2**64 - 1
TOWER = Puzzle.tower(3)
PUZZLES = [TOWER, *(Puzzle.tower(2, rules=Rules.named(name)) for name in ("magnetic", "twins"))]
every_language = pytest.mark.parametrize("language", LANGUAGES)


@every_language
def test_move_numbers(language):
    for number in (7, 1000, 12_345, 10**6, LAST):
        assert parse_place(translate(number, language), LAST) == number
    for space in ("", " ", "\xa0", "\u202f"):
        assert parse_place(translate(decimal(12.5), language) + space + "%", 800) == 100


def test_a_point_or_a_comma_before_an_exponent_is_a_decimal_one():
    assert [parse_place(text, LAST) for text in ("1.5e3", "1,5E3", "1.500")] == [1500] * 3
    for text in ("1.25e1", "1,500e3"):
        with pytest.raises(NotationError, match="can't read"):
            parse_place(text, LAST)
    with pytest.raises(NotationError, match="past the end"):
        parse_place("1.5e" + "9" * 90, LAST)


@every_language
def test_dates(language):
    for month in range(1, 13):
        first = date(1883, month, 1)
        for day in (first, date(1969, month, 20), date(476, month, 4)):
            assert parse_date(translate(long_date(day), language), TODAY) == day
        assert parse_date(translate(month_and_year(first), language), TODAY) == first


@pytest.mark.parametrize(
    "text",
    [
        "1er fevrier 1969",
        "1 FÉVR. 1969",
        "1º de fevereiro de 1969",
        "1.Februar 1969",
        "１９６９年２月１日",
        "1 февраля 1969г",
    ],
)
def test_dates_as_people_type_them(text):
    assert parse_date(text, TODAY) == date(1969, 2, 1)


@pytest.mark.parametrize(
    "text",
    [
        "30 de febrero de 1969",
        "1969年13月1日",
        "20 juillet 69",
        "69년 7월 20일",
        "1 Mond 1969",
        "1 mai 000",
    ],
)
def test_impossible_and_doubtful_dates_are_refused(text):
    with pytest.raises(NotationError, match="can't read"):
        parse_date(text, TODAY)


def assert_read_back(puzzle, write):
    """Each line alone, and the whole page with its line breaks or joined by a command's option."""
    moves = list(solve(puzzle))
    meant = [Attempt(move.source, move.target, int(move.disc)) for move in moves]
    for move, attempt in zip(moves, meant, strict=True):
        for line in (write(move), f"12. {write(move)}", f"…0012. {write(move)} 👈"):
            assert read_moves(line, puzzle, may_infer=False).attempts == [attempt]
    for separator in "\n ":
        page = separator.join(f"{n:2}. {write(move)}" for n, move in enumerate(moves, 1))
        assert read_moves(page, puzzle, may_infer=False).attempts == meant
        assert read_moves(page, puzzle).attempts == meant
        assert check(puzzle, page.encode()).outcome is Outcome.OPTIMAL


@every_language
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.rules.name)
def test_moves(language, puzzle):
    assert_read_back(puzzle, lambda move: translate(move, language))


@every_language
def test_a_move_that_names_no_source(language):
    attempt = Attempt(None, 2, 1)
    assert read_moves(translate(attempt, language), TOWER, may_infer=False).attempts == [attempt]


@pytest.mark.parametrize(
    "word", ["disco", "disque", "Scheibe", "диск", "Диск", "円盤", "ディスク", "원반", "원판"]
)
@pytest.mark.parametrize("form", ["{} {}: {}", "{}{}：{}", "{} {}\u202f: {}", "{}\xa0{}\xa0: {}"])
def test_every_word_for_disc_with_any_spacing(word, form):
    assert_read_back(TOWER, lambda move: form.format(word, move.disc, move.arrow))


def test_a_wrong_disc_is_a_fault_in_any_language():
    verdict = check(TOWER, "1. Scheibe 1: A → C\n2. Scheibe 3: A → B")
    assert (verdict.outcome, verdict.illegal.line) == (Outcome.ILLEGAL, 2)


def test_a_count_of_discs_is_not_taken_for_a_disc():
    text = "\n".join(f"원반 1개를 {'ABC'[m.source]}에서 {'ABC'[m.target]}로" for m in solve(TOWER))
    assert check(TOWER, text).outcome is Outcome.OPTIMAL


@pytest.mark.parametrize("text", ["", "A D", "what?", "0 1\n1 3", "/* AC", b"\1\2\3"])
def test_a_refusal_can_still_be_translated_after_leaving_a_worker(text):
    with pytest.raises(HanoiError) as refusal:
        check(TOWER, text)
    arrived = str(pickle.loads(pickle.dumps(refusal.value)))
    assert isinstance(arrived, Text)
    assert translate(arrived, "ru") == translate(refusal.value, "ru")


def test_a_downloaded_listing_is_in_english():
    assert listing_file(Puzzle.tower(1)).decode().endswith("1 move\n1. disc 1: A → C\n")
