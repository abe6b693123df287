import pytest

from hanoi.language.formats import YEAR, duration, file_size, stopwatch


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0, "less than a second"),
        (1, "1 second"),
        (3600, "1 hour"),
        (18_433, "5 hours 7 minutes"),
        (2**30, "34 years 9 days"),
        (136 * YEAR, "about 136 years"),
        (2**64 - 1, "about 585 billion years"),
        (2**1000, "about 3.40 × 10^293 years"),
    ],
)
def test_durations(seconds, text):
    assert duration(seconds) == text


def test_play_times_and_sizes():
    assert [stopwatch(ms) for ms in (1500, 61_005, 7_200_000)] == [
        "1.500 s",
        "1:01.005",
        "2:00:00.000",
    ]
    assert [file_size(size) for size in (999, 26_214_400, 7 * 10**20)] == [
        "999 bytes",
        "26.2 MB",
        "700 EB",
    ]
