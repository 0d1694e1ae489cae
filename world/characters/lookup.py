"""Finding characters by name."""

import re

from game.conflict import Person
from game.names import candidates, pick
from game.refusal import Refusal
from game.text import bare, excerpt, fold
from world.models import Name, Profile
from world.stage import rooms, sessions

_MOST_MATCHES = 30
_MOST_ADDRESSED = 20
_MOST_NAME_WORDS = 5


def person(profile: Profile) -> Person:
    return Person(profile.character, profile.name, profile.account)


def profile_of(who: Person) -> Profile:
    return Profile.objects.get(pk=who.id)


def named(typed: str) -> Name | None:
    """The name, past or present, that was typed in full."""
    return Name.objects.select_related("profile").filter(folded=bare(typed)).first()


def exactly(typed: str) -> Person | None:
    """The character whose whole name or alias was typed."""
    name = named(typed)
    profile = name.profile if name else Profile.objects.filter(alias_folded=bare(typed) or "?").first()
    return person(profile) if profile else None


def name_at_start(text: str) -> str:
    """The name of a character that some text may start with, or else nothing."""
    words = re.sub('["“”,:]', " ", text).split()[:_MOST_NAME_WORDS]
    for size in range(len(words), 0, -1):
        if found := exactly(" ".join(words[:size])):
            return found.name
    is_a_first_name = bool(words) and words[0][0].isupper() and bare(words[0]) not in ("the", "a", "i")
    name = Name.objects.filter(folded__startswith=f"{bare(words[0])} ").first() if is_a_first_name else None
    return name.profile.name if name else ""


def find(typed: str, asker: Person | None = None, *, is_private: bool = False) -> Person:
    """Any character, online or not. After an exact name or alias, someone in the room is the likeliest.

    With `is_private`, part of a name will not do for someone who is offline, who could be any stranger.
    """
    wanted = bare(typed)
    if asker and wanted in ("me", "myself"):
        return asker
    if not wanted:
        raise Refusal("Whom do you mean? Give a character's name.")
    if exact := exactly(typed):
        return exact
    here = rooms.find_room_of(asker.id) if asker else None
    near = [each.person for each in sessions.present(here.id)] if here else []
    if not candidates(typed, (each.name for each in near)):
        names = Name.objects.select_related("profile").filter(folded__startswith=wanted)
        near = [person(each.profile) for each in names[:_MOST_MATCHES] if each.text == each.profile.name]
    if not near:
        raise Refusal(f"There is no character called '{excerpt(typed)}'. Type 'who' to see who is on.")
    found = pick(typed, near, lambda each: each.name, "character")
    if is_private and not sessions.is_online(found.id):
        raise Refusal(
            f"Nobody who is connected is called '{excerpt(typed)}'. For {found.name}, give the whole name."
        )
    return found


def characters_of(account: int | None) -> list[Person]:
    return [person(each) for each in Profile.objects.filter(account=account or 0).order_by("character")]


def find_all(typed: str, asker: Person, *, is_private: bool = False) -> list[Person]:
    """Several characters, parted by commas, by "and" or, as on a MUSH, by spaces, with quotes round a long name."""
    names: list[str] = []
    for part in filter(bare, re.split('[,"“”]', typed)):
        words = [each for each in fold(part).split() if each != "and"]
        names += [part] if named(part) or not all(map(exactly, words[:_MOST_ADDRESSED])) else words
    if not 0 < len(names) <= _MOST_ADDRESSED:
        raise Refusal(f"Name 1 to {_MOST_ADDRESSED} characters, with commas between them.")
    return list(dict.fromkeys(find(each, asker, is_private=is_private) for each in names))
