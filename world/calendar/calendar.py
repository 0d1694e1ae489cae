"""The calendar: events at real times, who has signed up, and reminders."""

from django.db.models import QuerySet

from game.clock import DAY, HOUR, MINUTE, WEEK, YEAR
from game.conflict import Person, Player
from game.redaction import REMOVED
from game.refusal import Refusal
from game.text import Prose, Sentence
from world.calendar.events import EventChanged, EventNear, EventPlanned, SignedUp
from world.characters import blocking
from world.characters.texts import EVERYTHING, Owner, TextKind
from world.core import audit, clock
from world.core.events import publish
from world.core.transactions import transaction
from world.models import CalendarEvent, SignUp
from world.stage import accounts

_USUAL_LENGTH = 2 * HOUR
_REMINDERS = (DAY, HOUR, 0)
"""When reminders are sent, in seconds before an event starts."""
_KEPT = 90 * DAY
_MOST_HOSTED = 10
_MOST_PLANNED = 500
_MOST_SIGNED_UP = 100


def upcoming(who: Person | None = None) -> QuerySet[CalendarEvent]:
    """The events that have not ended, soonest first. A block between `who` and a host hides that host's."""
    found = EVENT.readable(who) if who else EVENT.readable()
    return found.filter(ends__gt=clock.wall(), is_called_off=False).order_by("starts", "id")


def joined_by(who: Person) -> set[int]:
    """The events to come that someone has signed up for."""
    return set(upcoming(who).filter(signups__character=who.id).values_list("pk", flat=True))


def get(who: Player, number: int) -> CalendarEvent:
    event = CalendarEvent.objects.filter(pk=number).first()
    if event is None or (event.account in blocking.accounts_across(who) and not accounts.is_staff(who)):
        raise Refusal(f"There is no event {number}. Type 'events' to see what is planned.")
    return event


def _set_time(event: CalendarEvent, starts: float, length: float) -> None:
    now = clock.wall()
    if not now < starts < now + 2 * YEAR:
        raise Refusal(
            f"{clock.stamp(starts)} is not within the next two years. Give a time to come.", field="when"
        )
    event.starts, event.ends = starts, starts + length
    _set_reminder(event)


def _set_reminder(event: CalendarEvent) -> None:
    to_come = [event.starts - each for each in _REMINDERS if event.starts - each > clock.wall()]
    event.reminder_due = min(to_come, default=None)


@transaction()
def plan(who: Player, title: Sentence, starts: float) -> CalendarEvent:
    """Put an event on the calendar, with its host signed up."""
    planned = CalendarEvent.objects.filter(ends__gt=clock.wall())
    if planned.filter(account=who.account).count() >= _MOST_HOSTED and not accounts.is_staff(who):
        raise Refusal(
            f"You have {_MOST_HOSTED} events on the calendar, which is the most. Wait until one is past."
        )
    if planned.count() >= _MOST_PLANNED:
        raise Refusal(f"The calendar has {_MOST_PLANNED} events, which is the most. Wait until one is past.")
    EVENT.admit(who, title)
    event = CalendarEvent(
        title=title, host=who.id, host_name=who.name, account=who.account, posted=clock.wall()
    )
    _set_time(event, starts, _USUAL_LENGTH)
    event.changed = event.posted
    event.save()
    event.signups.create(character=who.id, account=event.account, name=who.name)
    publish(EventPlanned(who, event))
    return event


def _check_to_come(event: CalendarEvent) -> None:
    if event.is_called_off or event.ends <= clock.wall():
        raise Refusal(f"Event {event.pk} is {'called off' if event.is_called_off else 'over'}.")


def _revise(who: Player, event: CalendarEvent, action: str) -> None:
    """Save a change by an event's host, or by staff."""
    if event.account != who.account:
        if not accounts.is_staff(who):
            raise Refusal(f"Only {event.host_name}, and staff, can change event {event.pk}.")
        audit.record(who, "event", f"{event.pk}: {event.title}", action)
    event.revision, event.changed = event.revision + 1, clock.wall()
    event.save()


@transaction()
def describe(who: Player, event: CalendarEvent, text: Prose) -> None:
    EVENT.admit(who, text)
    event.description = text
    _revise(who, event, "described it")


@transaction()
def retitle(who: Player, event: CalendarEvent, title: Sentence) -> None:
    EVENT.admit(who, title)
    event.title = title
    _revise(who, event, "retitled it")


@transaction()
def move(who: Player, event: CalendarEvent, starts: float) -> None:
    _check_to_come(event)
    _set_time(event, starts, event.ends - event.starts)
    _revise(who, event, "moved it")
    publish(EventChanged(who, event))


@transaction()
def set_length(who: Player, event: CalendarEvent, seconds: int) -> None:
    _check_to_come(event)
    if not MINUTE <= seconds <= WEEK:
        raise Refusal("An event lasts from a minute to a week.")
    event.ends = event.starts + seconds
    _revise(who, event, "changed its length")


@transaction()
def call_off(who: Player, event: CalendarEvent) -> None:
    """Call an event off. It stays in the feed, so that calendar programs learn of that."""
    _check_to_come(event)
    event.is_called_off, event.reminder_due = True, None
    _revise(who, event, "called it off")
    publish(EventChanged(who, event))


@transaction()
def sign_up(who: Player, event: CalendarEvent, comment: Sentence) -> None:
    _check_to_come(event)
    SIGN_UP.admit(who, who.name, comment)
    if event.signups.exclude(character=who.id).count() >= _MOST_SIGNED_UP:
        raise Refusal(f"Event {event.pk} has {_MOST_SIGNED_UP} signed up, which is the most.")
    fields = {"account": who.account, "name": who.name, "comment": comment}
    _, is_new = event.signups.update_or_create(character=who.id, defaults=fields)
    if is_new:
        publish(SignedUp(who, event))


@transaction()
def withdraw(who: Person, event: CalendarEvent) -> None:
    if not event.signups.filter(character=who.id).delete()[0]:
        raise Refusal(f"You have not signed up for event {event.pk}.")


@transaction()
def remind(number: int) -> None:
    event = CalendarEvent.objects.get(pk=number)
    _set_reminder(event)
    event.save(update_fields=["reminder_due"])
    if event.ends > clock.wall():
        publish(EventNear(event))


def rename(who: Player, name: str) -> None:
    CalendarEvent.objects.filter(account=who.account, host=who.id).update(host_name=name)
    SignUp.objects.filter(character=who.id).update(name=name)


def forget(character: int) -> None:
    SignUp.objects.filter(character=character).delete()


@transaction()
def forget_old() -> None:
    CalendarEvent.objects.filter(ends__lt=clock.wall() - _KEPT).delete()


def _purge(event: CalendarEvent, owner: Owner) -> None:
    """Clear an event's words, and call it off if it is still to come."""
    is_to_come = upcoming().filter(pk=event.pk).exists()
    event.title, event.description = REMOVED, ""
    event.revision, event.changed = event.revision + 1, clock.wall()
    if is_to_come:
        event.is_called_off, event.reminder_due = True, None
        publish(EventChanged(owner.staff, event))
    event.save()


EVENT = TextKind(
    "event",
    CalendarEvent,
    ("title", "description"),
    bylines=("host_name",),
    public=lambda: EVERYTHING,
    blocked="hidden",
    purge=_purge,
)
SIGN_UP = TextKind(
    "sign-up", SignUp, ("comment",), bylines=("name",), public=lambda: EVERYTHING, blocked="shown"
)
