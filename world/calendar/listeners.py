"""Telling players of events, each in their own time zone."""

from collections import defaultdict

from game.clock import HOUR
from game.conflict import Person
from game.screen import Hint, notice
from world.calendar import calendar, events, screens
from world.characters import blocking
from world.characters.events import Deleting, Renamed, Wanted
from world.core import clock, ticker, time_zones
from world.core.app import App
from world.core.events import publish
from world.models import CalendarEvent
from world.stage import notify, sessions


def register(app: App) -> None:
    app.text(calendar.EVENT, calendar.SIGN_UP)
    app.listener(events.EventPlanned, _announce)
    app.listener(events.EventChanged, _tell_of_change, in_transaction=True)
    app.listener(events.EventNear, _remind, in_transaction=True)
    app.listener(events.SignedUp, _tell_host)
    app.listener(Renamed, lambda event: calendar.rename(event.who, event.name), in_transaction=True)
    app.listener(Deleting, lambda event: calendar.forget(event.character), in_transaction=True)
    app.job(_remind_of_those_due, every=10)
    app.job(calendar.forget_old, every=HOUR)


def _announce(planned: events.EventPlanned) -> None:
    who, event = planned.who, planned.event
    by_zone = defaultdict(list)
    for reader in (each.person for each in sessions.online()):
        if reader != who and not blocking.between(who, reader):
            by_zone[time_zones.of(reader.account)].append(reader)
    for readers in by_zone.values():
        with time_zones.reading(readers[0].account):
            news = screens.news(event, f"{who.name} has planned")
        notify.tell((each.id for each in readers), news, Hint(f"event {event.pk}", "Read about it."))


def _tell_of_change(changed: events.EventChanged) -> None:
    who, event = changed.who, changed.event
    what = f"{who.name} has {'called off' if event.is_called_off else 'moved'}"
    for each in event.signups.exclude(character=who.id).exclude(account__in=blocking.accounts_across(who)):
        with time_zones.reading(each.account):
            notify.tell_or_keep(
                each.character, screens.news(event, what), sender=who, source=calendar.EVENT.key(event.pk)
            )


def _remind(near: events.EventNear) -> None:
    host = Person(near.event.host, near.event.host_name, near.event.account)
    signed = near.event.signups.exclude(account__in=blocking.accounts_across(host))
    going = list(signed.values_list("character", flat=True))
    notify.tell(going, screens.reminder(near.event))
    if near.event.reminder_due == near.event.starts:
        for each in going:
            publish(Wanted(each, "event", None))


def _tell_host(signed: events.SignedUp) -> None:
    event = signed.event
    notify.tell(
        {event.host} - {signed.who.id}, notice(f"{signed.who.name} has signed up for event {event.pk}.")
    )


def _remind_of_those_due() -> None:
    ticker.handle_each(CalendarEvent.objects.filter(reminder_due__lte=clock.wall()), calendar.remind)
