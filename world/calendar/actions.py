"""Signing up for an event, and taking one's name off."""

from game.conflict import Person, Player
from game.screen import Screen, notice
from game.text import excerpt, sentence
from world.calendar import calendar, screens
from world.core.actions import Action, Id, Item, Offer

_COMMENT_CAP = 120


class JoinEvent(Action, frozen=True):
    number: Id
    comment: str = ""

    def run(self, who: Player) -> Screen:
        event = calendar.get(who, self.number)
        calendar.sign_up(who, event, sentence(self.comment, "The comment", _COMMENT_CAP))
        return [screens.news(event, "You have signed up for")]


class LeaveEvent(Action, frozen=True):
    number: Id

    def run(self, who: Player) -> Screen:
        calendar.withdraw(who, calendar.get(who, self.number))
        return [notice(f"Your name is off event {self.number}.")]


def upcoming(who: Person, most: int) -> list[Item]:
    """The next few events, each with the way to join or leave it."""
    going, items = calendar.joined_by(who), []
    for each in calendar.upcoming(who)[:most]:
        about = f"{screens.when(each)}, hosted by {each.host_name}. {excerpt(each.description, 200)}"
        if each.pk in going:
            items.append(
                Item(each.title, about, "going", offers=[Offer("Take your name off", LeaveEvent(each.pk))])
            )
        else:
            items.append(Item(each.title, about, offers=[Offer("Sign up", JoinEvent(each.pk))]))
    return items
