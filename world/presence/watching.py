"""Being told when friends connect and disconnect. It is by character, so it gives away nobody's others."""

from game.conflict import Person
from game.refusal import Refusal
from game.text import fold
from world.characters import blocking, lookup
from world.core.transactions import transaction
from world.models import Profile, Watch
from world.stage import sessions

_MOST = 100


def watched_by(who: Person) -> list[Profile]:
    """Those whom someone watches, the connected first."""
    found = Profile.objects.filter(watchers__watcher=who.id)
    return sorted(found, key=lambda each: (not sessions.is_online(each.pk), fold(each.name)))


def to_tell_of(who: Person) -> list[int]:
    """The characters who are to hear that someone has come or gone."""
    watchers = Profile.objects.filter(
        watches__watched=who.id, watches__watched__is_unwatched=False, hears_watch=True
    )
    people = (lookup.person(each) for each in watchers.only("name", "account"))
    return [each.id for each in people if not blocking.between(who, each)]


@transaction()
def watch(who: Person, other: Person) -> None:
    blocking.check(who, other)
    if other == who:
        raise Refusal("That is you. Name a friend.")
    if Watch.objects.filter(watcher=who.id).count() >= _MOST:
        raise Refusal(
            f"You watch {_MOST} characters, which is the most. Drop one with 'watch/remove <name>'."
        )
    Watch.objects.get_or_create(watcher_id=who.id, watched_id=other.id)


@transaction()
def stop(who: Person, other: Person) -> None:
    if not Watch.objects.filter(watcher=who.id, watched=other.id).delete()[0]:
        raise Refusal(f"You do not watch {other.name}. Type 'watch' to see whom you do.")


@transaction()
def set_hearing(who: Person, *, on: bool) -> None:
    Profile.objects.filter(pk=who.id).update(hears_watch=on)


@transaction()
def set_hidden(who: Person, *, on: bool) -> None:
    Profile.objects.filter(pk=who.id).update(is_unwatched=on)
