"""Events, and real times in each reader's zone."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest

from commands import places, real_times
from game.refusal import Refusal
from tests.stage import PASSWORD
from world.calendar import calendar
from world.models import CalendarEvent

NOW = datetime(2027, 3, 13, 12, tzinfo=ZoneInfo("America/New_York"))
"""A Saturday, on the eve of daylight saving."""


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("8pm", "03-14 01:00"),
        ("tomorrow 8pm", "03-15 00:00"),
        ("Saturday 11am", "03-20 15:00"),
        ("7 Nov noon", "11-07 17:00"),
        ("2027-11-07 05:30 UTC", "11-07 05:30"),
        ("Friday 8.30pm", "03-20 00:30"),
        ("Friday 20.30", "03-20 00:30"),
        ("Tues 8pm", "03-17 00:00"),
        ("Thurs. at 8 p.m.", "03-19 00:00"),
        ("next Friday 8pm", "03-20 00:00"),
        ("next Saturday 8pm", "03-21 00:00"),
        ("8:15 PM tomorrow", "03-15 00:15"),
        ("tonight at 8", "03-14 01:00"),
        ("Monday evening 7:30", "03-15 23:30"),
        ("Fri, March 19th, 2027 20h30", "03-20 00:30"),
        ("the 2nd of April at 12am", "04-02 04:00"),
        ("2027-03-19T20:00Z", "03-19 20:00"),
        ("Fri 2027-03-19 20:00 EDT", "03-20 00:00"),
        ("29 Feb 9am", "02-29 14:00"),
        ("Friday\u00a0８:00\u202fPM", "03-20 00:00"),
    ],
)
def test_a_time_is_read_by_the_clocks_of_its_own_day(typed, in_utc):
    assert f"{datetime.fromtimestamp(real_times.moment(typed, NOW), UTC):%m-%d %H:%M}" == in_utc


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("tomorrow 2:30am", "twice or not at all"),
        ("7 Nov 1:30am", "twice or not at all"),
        ("4/5 8pm", "either way round"),
        ("Friday 8pm PST", "not a time"),
        ("Friday", "not a time"),
        ("Friday 20 March 8pm", "is a Saturday, not a Friday"),
        ("tomorrow Friday 8pm", "is a Sunday, not a Friday"),
        ("tomorrow 20 March 8pm", "not tomorrow"),
        ("tonight 8am", "unclear"),
        ("Friday 20am", "disagree"),
        ("Friday 8pm 9pm", "because of '9pm'"),
        ("Friday 8-10pm", "because of '8-10pm'"),
        ("Friday Saturday 8pm", "because of 'saturday'"),
        ("Friday 8pm +2", "because of '\\+2'"),
        ("Friday 8pm 30", "because of '30'"),
        ("last Friday 8pm", "because of 'last'"),
        ("Friday 8pm EST", "on EDT, not EST"),
        ("Friday midnight", "start of that day or at its end"),
        ("30 Feb 8pm", "no such day"),
        ("2027-13-01 8pm", "no such day"),
        ("Friday 25:00", "no such day or hour"),
        ("9.10 8pm", "either way round"),
        ("in 2h", "because of 'in'"),
        ("Friday 8 o'clock", "unclear"),
        ("tomorrow this evening 8", "disagree"),
        ("9999-12-31 23:59", "too far off"),
    ],
)
def test_a_time_in_doubt_is_refused(typed, answer):
    with pytest.raises(Refusal, match=answer):
        real_times.moment(typed, NOW)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Spain", "Europe/Madrid"),
        ("Seattle", "America/Los_Angeles"),
        ("delhi", "Asia/Kolkata"),
        ("New York", "America/New_York"),
        ("UK", "Europe/London"),
        ("London", "Europe/London"),
        ("London, Ontario", "America/Toronto"),
        ("Portland ME", "America/New_York"),
        ("Queensland", "Australia/Brisbane"),
        ("Sao Paulo", "America/Sao_Paulo"),
        ("München", "Europe/Berlin"),
        ("東京", "Asia/Tokyo"),
        ("Москва", "Europe/Moscow"),
        ("US Pacific time", "US/Pacific"),
        ("america/new york", "America/New_York"),
        ("Lord Howe", "Australia/Lord_Howe"),
        ("utc", "UTC"),
        ("WA, USA", "America/Los_Angeles"),
        ("Seattle, WA, USA", "America/Los_Angeles"),
        ("Kerala", "Asia/Kolkata"),
        ("Goa", "Asia/Kolkata"),
        ("Bavaria", "Europe/Berlin"),
        ("Deutschland", "Europe/Berlin"),
        ("Україна", "Europe/Kyiv"),
    ],
)
def test_a_place_gives_its_zone(game, typed, zone):
    assert places.find(typed).zone == zone


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Pacific", "America/Los_Angeles .*Vancouver|Vancouver.*America/Los_Angeles"),
        ("Georgia", "America/New_York.*Asia/Tbilisi|Tbilisi.*New_York"),
        ("Australia", "Australia/Brisbane"),
        ("Portland", "Oregon.*Maine"),
        ("PST", "no time zone"),
        ("Surrey", "Europe/London"),
        ("WA", "Australia/Perth"),
        ("GMT+2", "no time zone"),
        ("|", "no time zone"),
    ],
)
def test_a_place_in_doubt_offers_a_choice(game, typed, answer):
    with pytest.raises(Refusal, match=answer):
        places.find(typed)


def test_the_feed_keeps_a_backslash_and_the_page_subscribes_to_it(game, ann, client):
    assert re.search(r"Fri 20\S+ 20:30 UTC", ann.does(r"event/create Yes\No = next Friday 8.30pm"))
    assert rb"SUMMARY:Yes\\No" in client.get("/events/calendar.ics").content
    assert 'href="webcal://testserver/events/calendar.ics"' in client.get("/events/").text


def test_each_reader_has_their_own_zone_and_the_feed_has_utc(game, ann, bob, client):
    year = datetime.fromtimestamp(game.time, UTC).year + 1
    assert "large city" in ann.cannot("timezone EST")
    bob.does("tz London")
    ann.does("timezone New York", f"+event/create Heist; rope, too = {year}-07-01 15:00")
    assert "20:00 BST" in bob.read() and "15:00 EDT" in ann.does("+events")
    assert "19:00 UTC" in client.get("/events/").text
    client.post("/login/", {"name": "Bob", "password": PASSWORD})
    assert "20:00 BST" in client.get("/events/").text
    bob.does("event/join 1")
    assert "Only Ann" in bob.cannot("event/cancel 1")
    ann.does("event/describe 1 = One.%rEND:VEVENT", f"event/move 1 = {year}-12-01 15:00")
    assert "20:00 GMT" in bob.read()
    ann.does("event/cancel 1")
    (event,) = icalendar.Calendar.from_ical(client.get("/events/calendar.ics").content).walk("VEVENT")
    assert (event.start, event.end - event.start) == (
        datetime(year, 12, 1, 20, tzinfo=UTC),
        timedelta(hours=2),
    )
    assert (event["summary"], event["status"], event["sequence"]) == ("Heist; rope, too", "CANCELLED", 3)
    assert event["description"].startswith("One.\nEND:VEVENT")
    game.admin.does("tune web.private = on")
    client.cookies.clear()
    assert client.get("/events/calendar.ics").status_code == 302


def test_reminders_come_three_times_but_not_across_a_block_and_events_are_capped(
    game, ann, bob, cy, monkeypatch
):
    monkeypatch.setattr(calendar, "_MOST_HOSTED", 1)
    when = f"{datetime.fromtimestamp(game.time, UTC) + timedelta(hours=30):%Y-%m-%d %H:%M}"
    ann.does(f"event/create Heist = {when}")
    assert "the most" in ann.cannot(f"event/create More = {when}")
    bob.does("event/join 1")
    cy.does("event/join 1", "block Ann")
    for wait, reminders in (("5h", 0), ("1h", 1), ("22h", 0), ("1h", 1), ("1h", 1), ("1h", 0)):
        game.wait(wait)
        assert bob.read().count("Heist") == reminders
    assert "Heist" not in cy.read() + cy("events") + cy("event 1") + game.login("Cy").greeting
    game.wait("91d")
    assert not CalendarEvent.objects.exists()
