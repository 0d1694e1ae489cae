"""Finding characters by name."""

import re

from game.conflict import Person, Player
from game.names import NAME_CAP, candidates, pick
from game.refusal import Refusal
from game.text import SENTENCE_CAP, bare, capped, excerpt, fold, squeeze
from world.models import Name, Profile, RosterEntry
from world.stage import rooms, sessions

_MOST_MATCHES = 30
_MOST_ADDRESSED = 20
_LONGEST_LIST = _MOST_ADDRESSED * (NAME_CAP + len('"", and '))
_MOST_NAME_WORDS = 5


def person(profile: Profile) -> Player:
    return Player(profile.character, profile.name, profile.account)


def profile_of(who: Person) -> Profile:
    return Profile.objects.get(pk=who.id)


def named(typed: str) -> Name | None:
    """The name, past or present, that was typed in full."""
    return Name.objects.select_related("profile").filter(folded=bare(typed)).first()


def exactly(typed: str) -> Player | None:
    """The character whose whole name or alias was typed."""
    name = named(typed)
    profile = name.profile if name else Profile.objects.filter(alias_folded=bare(typed) or "?").first()
    return person(profile) if profile else None


def name_at_start(text: str) -> str:
    """The name of the character whose whole name, alias or first name starts a text, or ""."""
    words = re.sub('["“”,:]', " ", text).split()[:_MOST_NAME_WORDS]
    for size in range(len(words), 0, -1):
        if found := exactly(" ".join(words[:size])):
            return found.name
    if not words or not words[0][0].isupper() or bare(words[0]) in ("the", "a", "i"):
        return ""
    name = Name.objects.filter(folded__startswith=f"{bare(words[0][:SENTENCE_CAP])} ").first()
    return name.profile.name if name else ""


def find(typed: str, asker: Person | None = None) -> Player:
    """The character to send something to, grant something to, or act against.

    A whole name or alias finds anyone. Part of a name finds only someone who is connected, since among those who
    are offline it could be any stranger's.
    """
    found = find_to_read(typed, asker)
    is_self = asker is not None and found.id == asker.id
    if not is_self and not sessions.is_online(found.id) and exactly(typed) is None:
        raise Refusal(
            f"Nobody who is connected is called '{excerpt(typed)}'. For {found.name}, give the whole name."
        )
    return found


def find_to_read(typed: str, asker: Person | None = None) -> Player:
    """Any character, by all or part of a name, for a command that only shows something about them.

    After an exact name or alias, someone in the room is the likeliest.
    """
    wanted = bare(capped(typed, SENTENCE_CAP, "That name"))
    if asker and wanted in ("me", "myself"):
        return asker.as_player()
    if not wanted:
        raise Refusal("Whom do you mean? Give a character's name.")
    if exact := exactly(typed):
        return exact
    here = rooms.find_room_of(asker.id) if asker else None
    near = sessions.people_in(here.id) if here else []
    if not candidates(typed, (each.name for each in near)):
        names = Name.objects.select_related("profile").filter(folded__startswith=wanted)
        near = [person(each.profile) for each in names[:_MOST_MATCHES] if each.text == each.profile.name]
    if not near:
        raise Refusal(f"There is no character called '{excerpt(typed)}'. Type 'who' to see who is on.")
    return pick(typed, near, lambda each: each.name, "character")


def check_is_played(who: Person) -> None:
    if not sessions.is_online(who.id) and RosterEntry.objects.filter(profile=who.id).exists():
        raise Refusal(f"{who.name} is on the roster, and has no player to read that. See 'roster'.")


def characters_of(account: int | None) -> list[Player]:
    return [person(each) for each in Profile.objects.filter(account=account or 0).order_by("character")]


def find_all(typed: str, asker: Person) -> list[Player]:
    """Find each character in a list. Commas, "and" or spaces separate the names, and quotes keep one together."""
    return list(dict.fromkeys(find(each, asker) for each in _split_names(typed)))


def find_readers(typed: str, asker: Person) -> list[Player]:
    """Find each character in a list of those to whom something is to be sent."""
    found = find_all(typed, asker)
    for each in found:
        check_is_played(each)
    return found


def _split_names(typed: str) -> list[str]:
    """The names in a list. One that is too long is refused before any name is looked up."""
    wrong_length = Refusal(f"Name 1 to {_MOST_ADDRESSED} characters, with commas between them.")
    if len(squeeze(typed)) > _LONGEST_LIST:
        raise wrong_length
    parts = [
        (part, [each for each in fold(part).split() if each != "and"])
        for part in filter(bare, re.split('[,"“”]', typed))
    ]
    wanted = {bare(each) for part, words in parts for each in (part, *words)} - {""}
    known = set(Name.objects.filter(folded__in=wanted).values_list("folded", flat=True))
    aliases = Profile.objects.filter(alias_folded__in=wanted).values_list("alias_folded", flat=True)
    names: list[str] = []
    for part, words in parts:
        is_several = bare(part) not in known and all(
            bare(each) in known or bare(each) in aliases for each in words
        )
        names += words if is_several else [part]
    if not 0 < len(names) <= _MOST_ADDRESSED:
        raise wrong_length
    return names
