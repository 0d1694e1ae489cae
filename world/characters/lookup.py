"""Finding characters by name, and the names they may take."""

from django.db.models import Q

from game.conflict import Person
from game.names import candidates, character_name, pick, skeleton
from game.refusal import Refusal
from game.text import bare, excerpt, fold
from world.models import DeletedName, Name, Partner, Profile
from world.stage import rooms, sessions

_MOST_MATCHES = 30
_MOST_ADDRESSED = 20
_MOST_RESERVED = 20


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


def as_person(partner: Partner) -> Person:
    return Person(-partner.pk, partner.name)


def partners(room: int) -> list[Partner]:
    return list(Partner.objects.filter(room=room).order_by("id"))


def find_here(typed: str, asker: Person) -> Person:
    """A connected character or a sparring partner in the asker's room."""
    room = rooms.room_of(asker.id).id
    here = [*map(as_person, partners(room)), *(each.person for each in sessions.present(room))]
    if bare(typed) in ("me", "myself"):
        return asker
    if (exact := named(typed)) and not any(fold(each.name) == fold(typed) for each in here):
        if (renamed := person(exact.profile)) in here:
            return renamed
        raise Refusal(f"{exact.profile.name} is not here. Type 'look' to see who is.")
    return pick(typed, here, lambda each: each.name, "one here")


def partner_meant(asker: Person, typed: str) -> Partner | None:
    """The sparring partner here that a name means, unless it is a character's."""
    here = partners(rooms.room_of(asker.id).id)
    if not candidates(typed, (each.name for each in here)) or named(typed):
        return None
    meant = find_here(typed, asker)
    return next((each for each in here if as_person(each) == meant), None)


def check_name(typed: str, own: int | None = None, account: int | None = None) -> str:
    """A name that is well formed and that nobody could take for another's. `own` is the character who wants it."""
    name = character_name(typed)
    others = Name.objects.exclude(profile_id=own) if own else Name.objects.all()
    alike = Q(folded=bare(name)) | Q(skeleton=skeleton(name))
    twin = (
        others.filter(alike).first()
        or DeletedName.objects.filter(alike).exclude(account=account or 0).first()
    )
    taken = [twin.text] if twin else list(Partner.objects.values_list("name", flat=True))
    for other in taken:
        if twin or bare(other) == bare(name) or skeleton(other) == skeleton(name):
            problem = "is taken" if other == name else f"is too like the name {other}"
            raise Refusal(f"The name {name} {problem}. Choose another.")
    return name


def claim_name(profile: Profile, name: str) -> None:
    profile.name = name
    profile.save()
    Name.objects.update_or_create(
        folded=bare(name), defaults={"profile": profile, "text": name, "skeleton": skeleton(name)}
    )


def reserve_names(character: int) -> None:
    """A character is being deleted. An account keeps only so many, or it could hoard every name."""
    for each in Name.objects.filter(profile_id=character).select_related("profile"):
        account = each.profile.account
        DeletedName.objects.create(
            account=account, text=each.text, folded=each.folded, skeleton=each.skeleton
        )
        for oldest in DeletedName.objects.filter(account=account).order_by("-id")[_MOST_RESERVED:]:
            oldest.delete()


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
