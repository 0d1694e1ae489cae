"""Purging an account: a ban, and an end to everything of theirs that is pending or public.

There can be thousands of facts and closed conflicts, so those are gone through one by one, with the ticker's help.
"""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from game.conflict import SIDES, Person
from game.registry import ruleset_named
from game.text import Sentence
from world.characters import lookup
from world.comms import calendar
from world.conflicts import playing
from world.conflicts.conflict_store import decode
from world.core import audit, ticker
from world.core.transactions import log_errors, saving
from world.ledger import facts, questions, statements
from world.models import (
    Appeal,
    Appearance,
    CalendarEvent,
    ChannelLine,
    ConflictRow,
    Fact,
    LogPlayer,
    Member,
    Npc,
    Portrait,
    Post,
    Profile,
    Purge,
    Relationship,
    SceneLog,
    SceneRow,
    SignUp,
    Statement,
    SubjectName,
    Utterance,
)
from world.roleplay import claims, npcs, scenes
from world.staff import erasing, moderation
from world.subjects import editing


@dataclass(frozen=True)
class Plan:
    """What a purge would do. Each number is a count."""

    characters: list[Person]
    claims: int
    conflicts: int
    facts: int
    lines: int
    posts: int
    events: int
    subjects: int
    npcs: int


class _Theirs:
    """What belongs to an account. Older rows name only the character."""

    def __init__(self, account: int) -> None:
        self.characters = lookup.characters_of(account)
        self.ids = [each.id for each in self.characters]
        self.conflicts = ConflictRow.objects.filter(
            Q(pk__in=ConflictRow.objects.filter(seats__character__in=self.ids).values("pk"))
            | Q(starter_account=account)
            | Q(target_account=account)
        ).order_by("id")
        self.written = Fact.objects.filter(Q(account=account) | Q(author__in=self.ids))
        self.facts = self.written.filter(voided="", is_canon=False).order_by("-id")
        self.lines = Utterance.objects.filter(account=account, author__isnull=False).exclude(
            text=erasing.REMOVED
        )
        self.chat = ChannelLine.objects.filter(account=account)
        self.posts = Post.objects.filter(account=account).exclude(body=erasing.REMOVED)
        self.events = CalendarEvent.objects.filter(account=account).exclude(title=erasing.REMOVED)
        self.subjects = SubjectName.objects.filter(account=account)
        self.npcs = Npc.objects.filter(owner__in=self.ids)


def _pending(account: int) -> QuerySet[Statement]:
    return Statement.objects.filter(account=account, state__in=("open", "held"))


def drop_pending(account: int) -> None:
    """Keep what an account has narrated, and is not yet a fact, from ever becoming one."""
    ids = [each.id for each in lookup.characters_of(account)]
    for claim in Utterance.objects.filter(author__in=ids, kind="narrate").exclude(claim=""):
        claims.statement_of(claim)  # one from an earlier release has none yet
    for each in _pending(account):
        statements.drop(each)


def plan(staff: Person, target: Person) -> Plan:
    theirs = _Theirs(account := moderation.account_of(staff, target))
    return Plan(
        theirs.characters,
        _pending(account).count(),
        theirs.conflicts.filter(is_open=True).count(),
        theirs.facts.count(),
        theirs.lines.count() + theirs.chat.count(),
        theirs.posts.count(),
        theirs.events.count(),
        theirs.subjects.count(),
        theirs.npcs.count(),
    )


def purge(staff: Person, target: Person, reason: Sentence) -> Plan:
    """Purge an account, and return what was done, or will have been in a few moments."""
    done = _begin(staff, target, reason)
    with log_errors("Going on with a purge"):  # the ticker will try again
        carry_on(target.account or 0)
    return done


def carry_on(account: int) -> None:
    """Go on with a purge that has begun, for as long as nobody is kept waiting."""
    row, theirs = Purge.objects.get(pk=account), _Theirs(account)
    ticker.repeat(lambda: _take_a_step(row, theirs))


@saving()
def _take_a_step(row: Purge, theirs: _Theirs) -> bool:
    """Void one fact, or else clear one conflict. Returns whether there was either."""
    if fact := theirs.facts.first():
        facts.strike_out(Person(row.staff, row.staff_name, row.staff_account), fact, Sentence(row.reason))
    elif conflict := theirs.conflicts.filter(pk__gt=row.cleared_to).first():
        _clear_conflict(conflict, row.account)
        row.cleared_to = conflict.pk
        row.save()
    else:
        row.delete()
        return False
    return True


@saving()
def _begin(staff: Person, target: Person, reason: Sentence) -> Plan:
    done, account = plan(staff, target), target.account or 0
    theirs = _Theirs(account)
    Appeal.objects.filter(account=account, is_waiting=True).delete()
    for key in list(theirs.conflicts.filter(is_open=True).values_list("pk", flat=True)):
        playing.cancel(key, f"staff have removed one of its players. ({staff.name})")
    moderation.ban(staff, target, reason)
    questions.end_those_asked_by(account)
    theirs.conflicts.update(is_withheld=True)  # they can name their Traits
    Purge(account, staff.id, staff.name, staff.account, reason).save()
    _clear_scenes(theirs, account)
    _clear_community(staff, theirs, account)
    for character in theirs.ids:
        claims.drop_claims(character)
        npcs.forget(character)
    if done.subjects:
        editing.remove_added_by(account)
    Relationship.objects.filter(profile__in=theirs.ids).delete()
    Portrait.objects.filter(profile__in=theirs.ids).delete()
    Profile.objects.filter(account=account).update(description="", details={}, doing="", looking=None)
    audit.record(staff, "purge", target.name, reason)
    return done


def _clear_conflict(row: ConflictRow, account: int) -> None:
    """Remove their side's stakes, wherever those are quoted."""
    conflict = decode(row)
    stakes = ruleset_named(row.ruleset).stakes(conflict)
    for side in (each for each in SIDES if conflict.principal(each).account == account and stakes.get(each)):
        erasing.remove_from_conflict(row, remove := erasing.remover(stakes[side]))
        for fact in Fact.objects.filter(conflict=row, voided=""):
            if not (fact.is_canon and fact.account == account):
                erasing.rewrite(fact, remove(fact.text), remove(fact.answers))
    Appearance.objects.filter(conflict=row).delete()


def _clear_scenes(theirs: _Theirs, account: int) -> None:
    """Blank their lines, and take down what they gave a title to. The rest is published without waiting for them."""
    erasing.blank(theirs.lines)
    places = LogPlayer.objects.filter(account=account)
    started = [
        each.log_id
        for each in places
        if not LogPlayer.objects.filter(log=each.log_id, pk__lt=each.pk).exists()
    ]
    SceneLog.objects.filter(pk__in=started).update(is_published=False, title=erasing.REMOVED)
    places.update(is_passing=True, agrees=False)
    Member.objects.filter(account=account).update(is_omitted=True, has_say=False)
    SceneRow.objects.filter(host__in=theirs.ids).update(
        is_published=False, title=erasing.REMOVED, summary="", warning=""
    )
    scenes.changed()


def _clear_community(staff: Person, theirs: _Theirs, account: int) -> None:
    theirs.chat.delete()
    theirs.posts.filter(replies=None).delete()
    theirs.posts.update(subject=erasing.REMOVED, body=erasing.REMOVED)
    theirs.events.update(title=erasing.REMOVED, description="")
    for event in calendar.upcoming().filter(account=account):
        calendar.call_off(staff, event)
    SignUp.objects.filter(account=account).delete()
