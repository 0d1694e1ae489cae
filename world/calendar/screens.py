"""The calendar, as screens. Times are in the current time zone; see `world.core.time_zones`."""

from datetime import datetime

from django.utils import timezone

from game.clock import DAY, MINUTE, exactly, roughly
from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, heading, notice, title
from world.calendar import calendar
from world.characters import blocking
from world.core import clock, paging, time_zones
from world.models import CalendarEvent


def when(event: CalendarEvent) -> str:
    return f"{datetime.fromtimestamp(event.starts, timezone.get_current_timezone()):%a} {clock.stamp(event.starts)}"


def _how_soon(event: CalendarEvent) -> str:
    left = event.starts - clock.wall()
    if event.is_called_off or event.ends <= clock.wall():
        return "called off" if event.is_called_off else "over"
    return f"in {roughly(round(left / MINUTE) * MINUTE)}" if left >= MINUTE else "on now"


def zone_hint(who: Person) -> list[Block]:
    if time_zones.is_chosen(who.account):
        return []
    return [Hint("timezone <city>", "Times are in UTC until you choose a zone.")]


def listing(who: Person, number: int) -> list[Block]:
    events, more = paging.one_page(calendar.upcoming(who), number, "events/list")
    going = calendar.joined_by(who)
    rows = [
        (f"{each.pk}{' (going)' if each.pk in going else ''}", when(each), each.title, each.host_name)
        for each in events
    ]
    plan = Hint("event/create <title> = <when>", "Plan one.")
    if not rows:
        return [notice("No events are planned."), plan]
    grid = Grid(("Event", "When", "Title", "Host"), rows)
    return [title("Events"), grid, *more, Hint("event <number>", "Read about one."), plan, *zone_hint(who)]


def in_full(who: Person, event: CalendarEvent) -> list[Block]:
    signed = list(event.signups.exclude(account__in=blocking.accounts_across(who)).order_by("id"))
    blocks: list[Block] = [
        title(f"Event {event.pk}: {event.title}"),
        Line(f"{when(event)}, for {exactly(event.ends - event.starts)} ({_how_soon(event)})", label="When"),
        Line(event.host_name, label="Host"),
    ]
    if event.description:
        blocks.append(Line(event.description, label="About"))
    blocks.append(Line(", ".join(each.name for each in signed) or "nobody yet", label="Going"))
    blocks += (Line(each.comment, "item", each.name) for each in signed if each.comment)
    if event.account == who.account and not event.description:
        blocks.append(Hint(f"event/describe {event.pk} = <text>", "Say what it is."))
    is_going = any(each.character == who.id for each in signed)
    if not is_going and event.ends > clock.wall() and not event.is_called_off:
        blocks.append(Hint(f"event/join {event.pk}", "Sign up, and be reminded."))
    return blocks + zone_hint(who)


def news(event: CalendarEvent, what: str) -> Line:
    """A notice about an event. `what` starts the sentence, as in "Bob has moved"."""
    time = "" if event.is_called_off else f", {when(event)}"
    return notice(f"{what} event {event.pk}{time}: {event.title}")


def reminder(event: CalendarEvent) -> Line:
    return notice(f"Event {event.pk} is {_how_soon(event)}: {event.title}")


def coming_up(who: Person) -> list[Block]:
    """For a login, the events of the next two days that someone has signed up for."""
    soon = calendar.upcoming(who).filter(signups__character=who.id, starts__lt=clock.wall() + 2 * DAY)[:5]
    return [heading("Coming up"), *map(reminder, soon)] if soon else []
