"""Watching subjects, and working out who is to hear of a new fact."""

from collections.abc import Collection

from game.conflict import Person
from game.refusal import Refusal
from world.characters import blocking
from world.characters.lookup import person
from world.core.transactions import transaction
from world.models import Fact, Profile, Subject, SubjectWatch
from world.stage import sessions

_MOST_WATCHED = 50
_MOST_KEPT = 3


def _is_blocked(who: Person, account: int | None) -> bool:
    return blocking.between(who, Person(0, "", account))


def _is_closed_to(who: Person, subject: Subject) -> bool:
    """Nobody follows a character across a block. An NPC is left open, or a refusal would give away whose it is."""
    return subject.kind == Subject.Kind.CHARACTER and _is_blocked(who, subject.account)


def watched_by(who: Person) -> list[Subject]:
    return list(Subject.objects.filter(watches__character=who.id).order_by("name"))


def is_watching(who: Person, subject: Subject) -> bool:
    return subject.watches.filter(character=who.id).exists()


@transaction()
def watch(who: Person, subject: Subject) -> None:
    if subject.kind == Subject.Kind.CHARACTER:
        blocking.check(who, Person(0, subject.name, subject.account))
    if is_watching(who, subject):
        raise Refusal(f"You watch {subject.name} already. To stop, type 'subject/unwatch {subject.name}'.")
    if len(watched_by(who)) >= _MOST_WATCHED:
        raise Refusal(
            f"You watch {_MOST_WATCHED} subjects, which is the most. Drop one with 'subject/unwatch'."
        )
    SubjectWatch.objects.create(subject=subject, character=who.id)


@transaction()
def unwatch(who: Person, subject: Subject) -> None:
    if not subject.watches.filter(character=who.id).delete()[0]:
        raise Refusal(f"You do not watch {subject.name}. Type 'subject/watch' to see what you do.")


def forget(character: int) -> None:
    SubjectWatch.objects.filter(character=character).delete()


@transaction()
def pass_on(fact: Fact, shown_to: Collection[int]) -> dict[int, list[Subject]]:
    """Keep a new fact for its watchers who are away. Returns those who are connected, with what each watches."""
    found = SubjectWatch.objects.filter(subject__mentions__fact=fact).exclude(character__in=shown_to)
    watches = list(found.select_related("subject").order_by("subject__name"))
    profiles = Profile.objects.in_bulk({each.character for each in watches})
    connected: dict[int, list[Subject]] = {}
    away = []
    for each in watches:
        who = person(profiles[each.character])
        if _is_blocked(who, fact.account) or _is_closed_to(who, each.subject):
            continue
        if sessions.is_online(who.id):
            connected.setdefault(who.id, []).append(each.subject)
        else:
            each.missed, each.latest = each.missed + 1, [*each.latest, fact.pk][-_MOST_KEPT:]
            away.append(each)
    SubjectWatch.objects.bulk_update(away, ["missed", "latest"])
    return connected


def take_missed(who: Person) -> list[tuple[Subject, list[Fact], int]]:
    """Clear what was kept for a login. Returns each subject, its latest facts that still stand, and how many more."""
    waiting = SubjectWatch.objects.filter(character=who.id, missed__gt=0)
    if not (watches := list(waiting.select_related("subject").order_by("subject__name"))):
        return []
    kept = Fact.objects.in_bulk({key for each in watches for key in each.latest})
    news = []
    for each in (each for each in watches if not _is_closed_to(who, each.subject)):
        latest = [kept.pop(key) for key in each.latest if key in kept]
        shown = [fact for fact in latest if fact.stands and not _is_blocked(who, fact.account)]
        news.append((each.subject, shown, each.missed - len(each.latest)))
    with transaction():
        waiting.update(missed=0, latest=[])
    return news
