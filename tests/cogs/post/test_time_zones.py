import random
import zoneinfo
from datetime import UTC, date, datetime, timedelta
from importlib.resources import files

import pytest

from cogs.post import time_zones
from cogs.post.time_zones import named, post_time, suggestions
from hanoi import HanoiError

QUARTER = timedelta(minutes=15)
AWKWARD = [
    *("Europe/London", "Europe/Berlin", "America/New_York", "America/St_Johns", "America/Nuuk"),
    *("America/Santiago", "America/Havana", "Atlantic/Azores", "Australia/Lord_Howe"),
    *("Australia/Adelaide", "Pacific/Chatham", "Antarctica/Troll", "Africa/Casablanca"),
    *("Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"),
]


def due(day, hour, zone):
    moment = datetime.fromtimestamp(post_time(date.fromisoformat(day), hour, zone) / 1000, UTC)
    return f"{moment:%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("zone", "hour", "expected"),
    [
        ("UTC", 9, ["03-28 09:00", "03-29 09:00"]),
        ("Europe/Berlin", 8, ["03-28 07:00", "03-29 06:00", "10-24 06:00", "10-25 07:00"]),
        ("Europe/Berlin", 2, ["03-29 01:00", "03-30 00:00", "10-25 00:00", "10-26 01:00"]),
        ("Europe/London", 0, ["03-29 00:00", "03-30 23:00", "10-24 23:00", "10-25 00:00"]),
        ("America/New_York", 19, ["10-31 23:00", "11-01 00:00", "11-02 00:00"]),
        ("Asia/Kolkata", 5, ["06-01 23:30"]),
        ("Asia/Kathmandu", 8, ["06-01 02:15"]),
    ],
)
def test_times_worked_out_from_the_calendar(zone, hour, expected):
    assert [due(f"2026-{each[:5]}", hour, zone) for each in expected] == expected


def watch_the_clock(zone, day):
    """When a wall clock first reaches each hour in a UTC day, looking every 15 minutes."""
    begins = datetime(day.year, day.month, day.day, tzinfo=UTC)
    reached, latest = {}, None
    for quarters in range(-12, 96):
        moment = begins + quarters * QUARTER
        wall = moment.astimezone(zone).replace(tzinfo=None)
        latest = latest or wall
        without_a_jump = moment
        while latest < wall:
            latest += QUARTER
            if latest.minute == 0 and moment >= begins:
                reached.setdefault(latest.hour, moment if latest == wall else without_a_jump)
            without_a_jump += QUARTER
    return {hour: reached.get(hour, begins) for hour in range(24)}


def test_every_hour_around_every_clock_change_agrees_with_watching_the_clock():
    chance = random.Random(25)
    year = [datetime(2026, 1, 1, tzinfo=UTC) + timedelta(n) for n in range(366)]
    changes = 0
    for name in AWKWARD + chance.sample(suggestions(""), 60):
        with files("tzdata").joinpath("zoneinfo", name).open("rb") as file:
            zone = zoneinfo.ZoneInfo.from_file(file)
        offsets = [each.astimezone(zone).utcoffset() for each in year]
        changed = [year[n] for n in range(365) if offsets[n] != offsets[n + 1]]
        changes += len(changed)
        days = [each + timedelta(n) for each in changed for n in (-1, 0, 1, 2)]
        for day in [each.date() for each in (*days, chance.choice(year))]:
            for hour, moment in watch_the_clock(zone, day).items():
                late = timedelta(
                    milliseconds=post_time(day, hour, name), seconds=-moment.timestamp()
                )
                assert late == timedelta(), (name, day, hour)
    assert changes > 40


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" europe/BERLIN ", "Europe/Berlin"),
        ("america / new york", "America/New_York"),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("St. John's", "America/St_Johns"),
        ("port au prince", "America/Port-au-Prince"),
        ("istanbul", "Europe/Istanbul"),
        ("Buenos Aires", "America/Argentina/Buenos_Aires"),
        ("calcutta", "Asia/Calcutta"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_can_be_typed_in_any_ordinary_way(typed, name):
    assert named(typed) == name


def test_every_zone_in_tzdata_is_known_by_its_own_name():
    names = set((files("tzdata") / "zones").read_text().split()) - {"Factory", "EST", "MST"}
    assert {name: named(name) for name in names} == {name: name for name in names}


@pytest.mark.parametrize(
    "typed", ["Atlantis", "GMT+2", "EST", "Europe", " ", "../zones", "localtime"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(HanoiError, match="isn't a time zone"):
        named(typed)


def test_a_name_that_two_zones_end_in_is_refused():
    with pytest.raises(HanoiError, match="could be Canada/Central or US/Central"):
        named("central")


def test_suggestions_lead_with_the_likeliest():
    assert suggestions("")[0] == "UTC"
    assert suggestions("new y") == ["America/New_York"]
    assert suggestions("ROM")[0] == "Europe/Rome" and suggestions("lon")[0] == "Europe/London"
    assert suggestions("man")[0] == "Asia/Manila" and suggestions("Atlantis") == []
    assert suggestions("ind")[0].startswith(("America/Indiana", "Indian/"))


def test_a_stored_zone_that_tzdata_lacks_is_read_as_utc():
    assert due("2026-06-01", 8, "US/Pacific-New") == "06-01 08:00"


def test_the_hosts_zone_files_are_not_used(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes(files("tzdata").joinpath("zoneinfo/UTC").read_bytes())
    zoneinfo.reset_tzpath([tmp_path])
    zoneinfo.ZoneInfo.clear_cache()
    time_zones._zone.cache_clear()
    try:
        assert due("2031-06-01", 12, "Asia/Tokyo") == "06-01 03:00"
    finally:
        zoneinfo.reset_tzpath()
