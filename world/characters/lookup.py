"""Finding characters by name."""

from game.conflict import Person
from game.names import candidates, pick
from game.refusal import Refusal
from game.text import bare, excerpt, fold
from world.models import Name, Profile
from world.stage import rooms, sessions

_MOST_MATCHES = 30
_MOST_ADDRESSED = 20


def person(profile: Profile) -> Person:
    return Person(profile.character, profile.name, profile.account)


def profile_of(who: Person) -> Profile:
    return Profile.objects.get(pk=who.id)


def named(typed: str) -> Name | None:
    """The name, past or present, that was typed in full."""
    return Name.objects.select_related("profile").filter(folded=bare(typed)).first()


def find(typed: str, asker: Person | None = None) -> Person:
    """Any character, online or not. After an exact name, someone in the room is the likeliest."""
    wanted = bare(typed)
    if asker and wanted in ("me", "myself"):
        return asker
    if not wanted:
        raise Refusal("Whom do you mean? Give a character's name.")
    if exact := named(typed):
        return person(exact.profile)
    here = rooms.find_room_of(asker.id) if asker else None
    near = [each.person for each in sessions.present(here.id)] if here else []
    if not candidates(typed, (each.name for each in near)):
        names = Name.objects.select_related("profile").filter(folded__startswith=wanted)
        near = [person(each.profile) for each in names[:_MOST_MATCHES] if each.text == each.profile.name]
    if not near:
        raise Refusal(f"There is no character called '{excerpt(typed)}'. Type 'who' to see who is on.")
    return pick(typed, near, lambda each: each.name, "character")


def characters_of(account: int | None) -> list[Person]:
    return [person(each) for each in Profile.objects.filter(account=account or 0).order_by("character")]


def find_all(typed: str, asker: Person) -> list[Person]:
    """Several characters, parted by commas, by "and" or, as on a MUSH, by spaces."""
    names = []
    for part in filter(bare, typed.split(",")):
        words = [each for each in fold(part).split() if each != "and"]
        names += [part] if named(part) or not all(map(named, words[:_MOST_ADDRESSED])) else words
    if not 0 < len(names) <= _MOST_ADDRESSED:
        raise Refusal(f"Name 1 to {_MOST_ADDRESSED} characters, with commas between them.")
    return list(dict.fromkeys(find(each, asker) for each in names))
