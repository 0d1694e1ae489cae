"""Pages: private messages between characters, which wait for whoever is away."""

from collections.abc import Iterable, Sequence
from functools import partial

from django.db.models import Max, Q, QuerySet

from game.clock import DAY, HOUR, MINUTE
from game.conflict import Player
from game.refusal import Refusal
from game.text import Prose, listed
from world.characters import blocking, lookup
from world.characters.texts import TextKind
from world.core import clock, paging
from world.core.storage import unless_unable_to_save
from world.core.transactions import on_commit, transaction
from world.models import PageCopy, Profile
from world.roleplay import speech
from world.roleplay.misdirection import NotSent
from world.stage import accounts, connections, sessions

KEPT = 30 * DAY
_MOST_KEPT = 500
"""The most pages that one character keeps from any one account."""
_MOST_UNANSWERED = 250
"""The longest unanswered run. It is under `_MOST_KEPT`, so that a flood cannot push a page out of a report."""
_MOST_WAITING_FROM_ONE = 20
_FORGOTTEN_AT_ONCE = 1000
_CONVERSATION = 12 * HOUR
"""For this long, a page with no name goes to the last partner."""
_PAUSE = 30 * MINUTE
"""For this long after a page that someone has answered, their next line may still be meant for its sender."""
_TOO_NEW = 3
"""Seconds for which a page may not have been noticed by someone who was typing."""


def _lately(who: Player) -> QuerySet[PageCopy]:
    return TEXT.readable(who).filter(is_waiting=False).order_by("-id")


def _others(page: PageCopy | None) -> list[Player]:
    """Everyone on a page but the owner of this copy, by their present names."""
    if page is None:
        return []
    others = [each for each in (page.sender, *page.recipients) if each != page.owner]
    return people(others or [page.owner])


def _party(page: PageCopy) -> set[int]:
    return {page.sender, *page.recipients}


def people(keys: Sequence[int]) -> list[Player]:
    found = Profile.objects.in_bulk(keys)
    return [lookup.person(found[each]) for each in keys if each in found]


def last_partners(who: Player) -> list[Player]:
    """Whom a page with no name goes to: those last paged on this connection, or on any, or else the last sender."""
    since, connection = clock.wall() - _CONVERSATION, connections.acting_for(who.id)
    if connection:
        sent, keys = connection.remembered.get("paged", (0, ()))
        if sent > since:
            return people(keys)
    recent = _lately(who).filter(sent__gt=since)
    latest = recent.filter(sender=who.id).first() or recent.first()
    _check_unchanged(who, latest, recent)
    return _others(latest)


def last_senders(who: Player) -> list[Player]:
    """Whom `reply` goes to: the others on the last page received. Refuses if that interrupted another conversation."""
    received = _lately(who).exclude(sender=who.id)
    latest = received.first()
    _check_unchanged(who, latest, received)
    return _others(latest)


def _check_unchanged(who: Player, latest: PageCopy | None, pages: QuerySet[PageCopy]) -> None:
    """Refuse to answer `latest` if the line may have been begun as an answer to another of `pages`."""
    if latest is None:
        return
    connection, now = connections.acting_for(who.id), clock.wall()
    begun = connection.begun_at if connection else now
    rival = next((each for each in pages[:_MOST_KEPT] if _party(each) != _party(latest)), None)
    if rival is None or latest.sent > now:  # the system's clock may have been set back
        return
    cut_in = pages.filter(pk__gt=rival.pk).last() or latest
    may_be_unnoticed = rival.sent < now - _TOO_NEW < cut_in.sent
    if cut_in.sent <= begun and not may_be_unnoticed:
        return
    gap = cut_in.sent - rival.sent
    is_answered = _lately(who).filter(sender=who.id, pk__gte=rival.pk, sent__lte=begun).exists()
    if gap < (_PAUSE if is_answered else _CONVERSATION):
        if latest.sender == who.id:
            news = f"You have only just paged {latest.addressed} on another connection"
        else:
            news = f"{latest.sender_name} has only just paged you"
        raise NotSent(f"{news}, so nothing was sent. Say whom you mean: 'page <name> = <text>'.")


@transaction()
def send(who: Player, recipients: list[Player], words: Prose) -> PageCopy:
    if not recipients:
        raise Refusal("There is nobody to answer just now. Type 'page <name> = <text>'.")
    TEXT.admit(who, *(words for _ in (who, *recipients)), to=recipients)
    for each in recipients:
        if not sessions.is_online(each.id):
            _check_room_to_wait(who, each)
        _check_answered(who, each)
    everyone = list(dict.fromkeys(each.id for each in (who, *recipients)))
    copies = [
        PageCopy(
            owner=owner,
            sender=who.id,
            sender_name=who.name,
            account=who.account,
            recipients=[each.id for each in recipients],
            addressed=listed(each.name for each in recipients),
            conversation=_conversation_key(set(everyone) - {owner} or {owner}),
            text=speech.spoken(who.name, words),
            sent=clock.wall(),
            is_waiting=owner != who.id and not sessions.is_online(owner),
        )
        for owner in everyone
    ]
    for copy in PageCopy.objects.bulk_create(copies):
        paging.keep_latest(_from(who, copy.owner).filter(is_waiting=False), _MOST_KEPT)
    if connection := connections.acting_for(who.id):
        on_commit(partial(connection.remember, "paged", (clock.wall(), [each.id for each in recipients])))
    return copies[0]


def _from(sender: Player, owner: int) -> QuerySet[PageCopy]:
    """A character's copies of the pages that any of a sender's characters wrote, newest first."""
    return PageCopy.objects.filter(owner=owner, account=sender.account or 0).order_by("-id")


def _check_room_to_wait(who: Player, other: Player) -> None:
    if _from(who, other.id).filter(is_waiting=True).count() >= _MOST_WAITING_FROM_ONE:
        raise Refusal(
            f"{other.name} has too many pages of yours waiting, so nothing was sent. "
            f"Try 'mail {other.name} = <subject>/<text>'."
        )


def _check_answered(who: Player, other: Player) -> None:
    """Refuse a page to someone who has had a long run of them from this account, and has answered none."""
    run_start = _from(who, other.id).values_list("pk", flat=True)[_MOST_UNANSWERED - 1 :].first()
    if run_start is None or who.account == other.account:
        return
    mine = [each.id for each in lookup.characters_of(who.account)]
    answers = PageCopy.objects.filter(owner__in=mine, account=other.account or 0, pk__gt=run_start)
    if not answers.exists():
        raise Refusal(
            f"{other.name} has not answered your last {_MOST_UNANSWERED} pages, so nothing was sent. "
            f"Wait for an answer, or try 'mail {other.name} = <subject>/<text>'."
        )


def _conversation_key(others: Iterable[int]) -> str:
    return f",{','.join(map(str, sorted(others)))},"


def others_on(page: PageCopy) -> tuple[int, ...]:
    """The characters on a page besides this copy's owner, in order. For a page to oneself, the owner."""
    return tuple(map(int, page.conversation.strip(",").split(",")))


def kept(who: Player, other: Player | None = None) -> QuerySet[PageCopy]:
    """The pages that someone has sent or been shown, newest first. With `other`, only those that include them."""
    if other is None or other.id == who.id:
        return _lately(who)
    return _lately(who).filter(conversation__contains=_conversation_key([other.id]))


def conversation(who: Player, others: Iterable[int]) -> QuerySet[PageCopy]:
    """Someone's pages with exactly these others, newest first."""
    return _lately(who).filter(conversation=_conversation_key(others))


def latest_of_each_conversation(who: Player, *, only_received: bool = False) -> QuerySet[PageCopy]:
    """The last page of each of someone's conversations, newest first."""
    copies = _lately(who).exclude(sender=who.id) if only_received else _lately(who)
    latest = copies.order_by().values("conversation").annotate(last=Max("id")).values("last")
    return PageCopy.objects.filter(pk__in=latest).order_by("-id")


def from_account(who: Player, sender: Player) -> list[PageCopy]:
    """Every kept page that someone was shown from any of another's characters, oldest first."""
    return list(_from(sender, who.id).filter(is_waiting=False))[::-1]


def take_waiting(who: Player) -> tuple[list[PageCopy], int]:
    """Mark the first few pages that waited for someone as shown. Returns them, and how many are left.

    Any from a player whom they have blocked since are dropped.
    """
    waiting = PageCopy.objects.filter(owner=who.id, is_waiting=True).order_by("id")
    if not waiting.exists():
        return [], 0
    blocked = {each for each in blocking.accounts_across(who) if accounts.role(each) != "staff"}
    wanted = waiting.exclude(account__in=blocked)
    shown, total = list(wanted[: paging.PAGE]), wanted.count()
    with unless_unable_to_save(), transaction():
        waiting.filter(account__in=blocked).delete()
        PageCopy.objects.filter(pk__in=[each.pk for each in shown]).update(is_waiting=False)
    return shown, total - len(shown)


def forget(character: int) -> None:
    PageCopy.objects.filter(owner=character).delete()


@transaction()
def forget_old() -> None:
    old = PageCopy.objects.filter(sent__lt=clock.wall() - KEPT, is_waiting=False)
    PageCopy.objects.filter(pk__in=old.values("pk")[:_FORGOTTEN_AT_ONCE]).delete()


TEXT = TextKind(
    "page",
    PageCopy,
    ("text",),
    readers=lambda who: Q(owner=who.id),
    muted="only to staff",
    blocked="refused but from staff",
    purge="keep",  # it is private, and may be evidence
)
