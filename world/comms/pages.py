"""Pages: private messages between characters, which wait for whoever is away."""

from django.db.models import QuerySet

from game.clock import DAY, HOUR, MINUTE
from game.conflict import Person
from game.refusal import Refusal
from game.text import Prose, listed
from world.characters import blocking, lookup
from world.comms.chat_events import PageSent
from world.core import clock, paging
from world.core.events import publish
from world.core.storage import unless_unable_to_save
from world.core.transactions import saving
from world.models import PageCopy, Profile
from world.roleplay import speech
from world.stage import accounts, sessions

KEPT = 30 * DAY
_MOST_KEPT = 200
_MOST_WAITING = 100
_MOST_WAITING_FROM_ONE = 20
_FORGOTTEN_AT_ONCE = 1000
_CONVERSATION = 12 * HOUR
"""For this long, a page with no name goes to the last partner."""
_TOO_NEW = 3
"""Seconds for which a page may not have been noticed by someone who was typing."""


def _lately(who: Person) -> QuerySet[PageCopy]:
    return PageCopy.objects.filter(owner=who.id, is_waiting=False).order_by("-id")


def _others(page: PageCopy | None) -> list[Person]:
    """Everyone on a page but the owner of this copy, by their present names."""
    if page is None:
        return []
    keys = [each for each in (page.sender, *page.recipients) if each != page.owner] or [page.owner]
    found = Profile.objects.in_bulk(keys)
    return [lookup.person(found[each]) for each in keys if each in found]


def last_partners(who: Person) -> list[Person]:
    """Whoever someone last paged, if that was lately, or else whoever last paged them."""
    recent = _lately(who).filter(sent__gt=clock.wall() - _CONVERSATION)
    return _others(recent.filter(sender=who.id).first() or recent.first())


def last_senders(who: Person) -> list[Person]:
    """Everyone else on the last page that someone got. It refuses if that has only just cut in on another."""
    latest, before, *_ = *_lately(who).exclude(sender=who.id)[:2], None, None
    others, moment = _others(latest), clock.wall() - _TOO_NEW
    is_cutting_in = (
        latest and before and moment - 10 * MINUTE < before.sent < moment < latest.sent <= clock.wall()
    )
    if latest and is_cutting_in and set(others) != set(_others(before)):
        raise Refusal(
            f"{latest.sender_name} has only just paged you, so nothing was sent. Say whom you mean: "
            "'page <name> = <text>'."
        )
    return others


@saving()
def send(who: Person, recipients: list[Person], words: Prose) -> None:
    if not recipients:
        raise Refusal("There is nobody to answer just now. Type 'page <name> = <text>'.")
    for each in recipients:
        blocking.check_message(who, each)
        if not sessions.is_online(each.id):
            _check_room_to_wait(who, each)
    copies = [
        PageCopy(
            owner=owner,
            sender=who.id,
            sender_name=who.name,
            account=who.account or 0,
            recipients=[each.id for each in recipients],
            addressed=listed(each.name for each in recipients),
            text=speech.spoken(who.name, words),
            sent=clock.wall(),
            is_waiting=owner != who.id and not sessions.is_online(owner),
        )
        for owner in dict.fromkeys(each.id for each in (who, *recipients))
    ]
    for copy in PageCopy.objects.bulk_create(copies):
        paging.keep_latest(PageCopy.objects.filter(owner=copy.owner, is_waiting=False), _MOST_KEPT)
    publish(PageSent(who, recipients, copies[0]))


def _check_room_to_wait(who: Person, other: Person) -> None:
    senders = list(PageCopy.objects.filter(owner=other.id, is_waiting=True).values_list("account", flat=True))
    if len(senders) >= _MOST_WAITING or senders.count(who.account or 0) >= _MOST_WAITING_FROM_ONE:
        raise Refusal(
            f"{other.name} has too many pages waiting, so nothing was sent. Try 'mail {other.name} = <subject>/<text>'."
        )


def kept(who: Person, other: Person | None = None) -> list[PageCopy]:
    """The pages that someone has sent or been shown, newest first, or those that another was also on."""
    return [each for each in _lately(who) if other is None or other.id in (each.sender, *each.recipients)]


def from_account(who: Person, sender: Person) -> list[PageCopy]:
    """The last few pages that someone got from any of another's characters, oldest first."""
    return list(_lately(who).filter(account=sender.account or 0)[: paging.PAGE])[::-1]


def take_waiting(who: Person) -> tuple[list[PageCopy], int]:
    """Mark the first few pages that waited for someone as shown. Returns them, and how many are left.

    Any from a player whom they have blocked since are dropped.
    """
    if not (waiting := list(PageCopy.objects.filter(owner=who.id, is_waiting=True).order_by("id"))):
        return [], 0
    blocked = {each for each in blocking.accounts_across(who) if accounts.role(each) != "staff"}
    wanted = [each for each in waiting if each.account not in blocked]
    shown = wanted[: paging.PAGE]
    with unless_unable_to_save(), saving():
        PageCopy.objects.filter(owner=who.id, is_waiting=True, account__in=blocked).delete()
        PageCopy.objects.filter(pk__in=[each.pk for each in shown]).update(is_waiting=False)
    return shown, len(wanted) - len(shown)


def forget(character: int) -> None:
    PageCopy.objects.filter(owner=character).delete()


@saving()
def forget_old() -> None:
    old = PageCopy.objects.filter(sent__lt=clock.wall() - KEPT, is_waiting=False)
    PageCopy.objects.filter(pk__in=old.values("pk")[:_FORGOTTEN_AT_ONCE]).delete()
