import pytest

from hanoi import NotationError
from hanoi.language.catalogues import LANGUAGES
from hanoi.language.formats import duration
from hanoi.language.text import translate
from hanoi.notation.durations import parse_minutes


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        (" 24 ", 1440),
        ("+2", 120),
        ("1.5 Hours", 90),
        ("1,5h", 90),
        ("90 min", 90),
        ("2d 12h", 3600),
        ("1h30m", 90),
        ("1h30", 90),
        ("1 h 05", 65),
        ("1d 2h30", 1590),
        ("1시간 30", 90),
        ("a week", 10_080),
        ("1 day and 2 hours.", 1560),
        ("2 more days", 2880),
        ("２４", 1440),
        ("1 Tag und 2 Std.", 1560),
        ("2 días", 2880),
        ("1,5 часа", 90),
        ("1日12時間", 2160),
        ("1주", 10_080),
    ],
)
def test_lengths_as_people_type_them(text, minutes):
    assert parse_minutes(text) == minutes


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_length_is_read_back_in_every_language(language):
    for minutes in (1, 2, 45, 60, 150, 300, 1440, 3000, 7200):
        assert parse_minutes(translate(duration(minutes * 60), language)) == minutes


@pytest.mark.parametrize(
    "text",
    ["", "soon", "-2", "0", "2 months", "1 2", "1,000", "17:00", "1h3", "1h75", "2d 12", "9" * 400],
)
def test_anything_else_is_refused(text):
    with pytest.raises(NotationError):
        parse_minutes(text)
