import zoneinfo
from datetime import UTC, date, datetime, timedelta
from importlib.resources import files

import pytest

from cogs.post import time_zones
from cogs.post.service import post_time
from hanoi import HanoiError, periods

AWKWARD = [
    *("Europe/London", "Europe/Berlin", "America/New_York", "America/St_Johns", "America/Nuuk"),
    *("America/Santiago", "America/Havana", "Atlantic/Azores", "Australia/Lord_Howe"),
    *("Australia/Adelaide", "Pacific/Chatham", "Antarctica/Troll", "Africa/Casablanca"),
    *("Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"),
]
WINTER, SUMMER = (periods.start_of(date(2026, month, 15)) for month in (1, 7))


def named(typed):
    return time_zones.named(typed, WINTER)


def suggestions(typed, now=WINTER):
    return [each.zone for each in time_zones.suggestions(typed, now)]


def due(day, hour, zone):
    moment = datetime.fromtimestamp(post_time(date.fromisoformat(day), hour, zone) / 1000, UTC)
    return f"{moment:%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("zone", "hour", "expected"),
    [
        ("UTC", 9, {"03-28": "03-28 09:00"}),
        ("Asia/Tokyo", 8, {"03-28": "03-27 23:00"}),
        ("Europe/Berlin", 2, {"03-29": "03-29 01:00", "10-25": "10-25 00:00"}),
        ("Europe/London", 0, {"03-29": "03-29 00:00", "03-30": "03-29 23:00"}),
        ("America/New_York", 19, {"10-31": "10-31 23:00", "11-01": "11-02 00:00"}),
        ("Asia/Kathmandu", 8, {"06-01": "06-01 02:15"}),
        ("America/Nuuk", 23, {"03-28": "03-29 00:00"}),  # 23:00 becomes midnight, so it is 22:00
    ],
)
def test_times_worked_out_from_the_calendar(zone, hour, expected):
    assert {day: due(f"2026-{day}", hour, zone) for day in expected} == expected


@pytest.mark.parametrize("name", AWKWARD)
def test_a_post_is_due_on_its_own_date_and_at_its_hour_unless_the_clocks_skip_that(name):
    with files("tzdata").joinpath("zoneinfo", name).open("rb") as file:
        zone = zoneinfo.ZoneInfo.from_file(file)
    off_the_hour = 0
    for day in (date(2026, 1, 1) + timedelta(n) for n in range(365)):
        for hour in (0, 1, 2, 3, 23):
            wall = datetime.fromtimestamp(post_time(day, hour, name) / 1000, zone)
            assert wall.date() == day
            off_the_hour += (wall.hour, wall.minute) != (hour, 0)
    assert off_the_hour <= 2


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
        ("calcutta", "Asia/Kolkata"),
        ("utc", "UTC"),
        ("東京", "Asia/Tokyo"),
        ("Москва", "Europe/Moscow"),
        ("서울", "Asia/Seoul"),
        ("Nueva York", "America/New_York"),
        ("U.K.", "Europe/London"),
        ("India", "Asia/Kolkata"),
        ("Deutschland", "Europe/Berlin"),
        ("Asia/Tokyo · 東京 · 21:04", "Asia/Tokyo"),
    ],
)
def test_a_zone_can_be_typed_in_any_ordinary_way(typed, name):
    assert named(typed) == name


def test_every_zone_in_tzdata_is_known_by_its_own_name():
    names = set((files("tzdata") / "zones").read_text().split()) - {"Factory", "EST", "MST"}
    assert {name: named(name) for name in names} == {name: name for name in names}


@pytest.mark.parametrize(
    "typed", ["Atlantis", "GMT+99", "EST", "Europe", " ", "../zones", "localtime"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(HanoiError, match="isn't a time zone"):
        named(typed)


@pytest.mark.parametrize(
    ("typed", "example"), [("España", "Europe/Madrid"), ("USA", "America/Chicago")]
)
def test_a_country_that_keeps_several_times_is_refused(typed, example):
    with pytest.raises(HanoiError, match=f"more than one time zone.*{example}"):
        named(typed)


def test_suggestions_lead_with_the_likeliest():
    assert suggestions("")[0] == "UTC"
    assert suggestions("new y") == ["America/New_York"]
    assert suggestions("ROM")[0] == "Europe/Rome" and suggestions("lon")[0] == "Europe/London"
    assert suggestions("man")[0] == "Asia/Manila" and suggestions("Atlantis") == []
    assert suggestions("ind")[0] == "Asia/Kolkata" and suggestions("India") == ["Asia/Kolkata"]
    assert suggestions("Моск")[0] == "Europe/Moscow"


@pytest.mark.parametrize("typed", ["GMT+2", "utc +02:00", "+2", "ＧＭＴ＋２"])
def test_an_offset_suggests_the_places_that_have_it_now(typed):
    winter, summer = suggestions(typed), suggestions(typed, SUMMER)
    assert "Europe/Athens" in winter and "Europe/Berlin" not in winter
    assert "Europe/Berlin" in summer and "Etc/GMT+2" not in winter + summer
    with pytest.raises(HanoiError, match=r"when your clocks change.*Europe/Athens"):
        named(typed)


def test_a_zone_whose_sign_is_reversed_is_never_suggested_for_part_of_its_name():
    assert not [zone for zone in suggestions("gmt+") + suggestions("etc") if "Etc/GMT" in zone]
    assert suggestions("UTC-3:30") == ["America/St_Johns"]


def test_a_stored_zone_that_tzdata_lacks_is_read_as_utc():
    assert due("2026-06-01", 8, "US/Pacific-New") == "06-01 08:00"


def test_the_hosts_zone_files_are_not_used(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes(files("tzdata").joinpath("zoneinfo/UTC").read_bytes())
    zoneinfo.reset_tzpath([tmp_path])
    zoneinfo.ZoneInfo.clear_cache()
    periods._zone.cache_clear()
    try:
        assert due("2031-06-01", 12, "Asia/Tokyo") == "06-01 03:00"
    finally:
        zoneinfo.reset_tzpath()
