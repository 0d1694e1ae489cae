"""Events, and the time zone in which real times are read."""

from datetime import datetime

from commands import parsing, places, real_times
from commands.base import Command
from game.clock import parse_duration
from game.text import TITLE_CAP, Sentence, identifier, prose, sentence
from world.calendar import actions, calendar, screens
from world.core import clock, time_zones
from world.models import CalendarEvent


class CmdEvents(Command):
    """See what is planned, sign up, or plan something. Times are real, and in your time zone.

    Usage:
      events    List those to come.
      event <number>    Read about one.
      event/join <number> [= <comment>]    Sign up. You are reminded a day before, an hour before and at its start.
      event/leave <number>    Take your name off.
      event/create <title> = <when>    Plan one, of two hours.
      event/describe <number> = <text>    Say what yours is.
      event/title <number> = <title>    Retitle it.
      event/move <number> = <when>    Those who have signed up are told.
      event/length <number> = <duration>    Such as 3h.
      event/cancel <number>    Call it off.

    Events are public. The web site has them too, with a feed for your own calendar.

    Example:
      event/create The bank job = Friday 8pm
    """

    key = "events"
    aliases = ["event", "calendar"]
    help_category = "people"

    def run(self) -> None:
        if self.text:
            self.show(*screens.in_full(self.who, self._event()))
        else:
            self.on_list()

    def on_list(self) -> None:
        self.show(*screens.listing(self.who, parsing.page_number(self.text)))

    def on_create(self) -> None:
        title, when = self.both()
        self.show(*screens.in_full(self.who, calendar.plan(self.who, self._title(title), self._moment(when))))

    on_add = on_create

    def on_join(self) -> None:
        self.do(actions.JoinEvent(identifier(self.left, "event"), self.right))

    on_signup = on_join

    def on_leave(self) -> None:
        self.do(actions.LeaveEvent(identifier(self.left, "event")))

    def on_describe(self) -> None:
        calendar.describe(self.who, event := self._event(), prose(self.both()[1], "The description"))
        self.show(*screens.in_full(self.who, event))

    def on_title(self) -> None:
        calendar.retitle(self.who, event := self._event(), self._title(self.both()[1]))
        self.show(*screens.in_full(self.who, event))

    def on_move(self) -> None:
        calendar.move(self.who, event := self._event(), self._moment(self.both()[1]))
        self.show(screens.news(event, "You have moved"))

    def on_length(self) -> None:
        calendar.set_length(self.who, event := self._event(), parse_duration(self.both()[1]))
        self.show(*screens.in_full(self.who, event))

    def on_cancel(self) -> None:
        calendar.call_off(self.who, event := self._event())
        self.show(screens.news(event, "You have called off"))

    on_delete = on_cancel

    def _event(self) -> CalendarEvent:
        return calendar.get(self.who, identifier(self.left, "event"))

    def _title(self, typed: str) -> Sentence:
        return sentence(typed, "The title", TITLE_CAP)

    def _moment(self, typed: str) -> float:
        return real_times.moment(typed, datetime.fromtimestamp(clock.wall(), time_zones.of(self.who.account)))


class CmdTimezone(Command):
    """Choose the zone in which you see every real time. It follows daylight saving, and nobody else sees it.

    Usage:
      timezone    See yours.
      timezone <name>    A city, a state or a country, or a zone such as Europe/Paris.

    Example:
      timezone New York
    """

    key = "timezone"
    help_category = "account"

    def run(self) -> None:
        account = self.who.account
        zone = places.choose(account, self.text) if self.text else time_zones.of(account).key
        with time_zones.reading(account):
            self.reply(f"Your time zone is {zone}, where it is {clock.stamp(clock.wall())}.")
        self.show(*screens.zone_hint(self.who))
