"""What characters say of themselves."""

from game.conflict import Person
from game.text import Prose
from world.characters import lookup
from world.core.transactions import Cached, saving
from world.models import Profile

FIELDS = {
    "pronouns": "Pronouns",
    "about": "About",
    "hooks": "Hooks",
    "times": "Usually on",
    "likes": "Roleplay likes",
    "limits": "Roleplay limits",
}


def details(profile: Profile) -> dict[str, str]:
    """The fields that are filled in, by label."""
    return {label: profile.details[name] for name, label in FIELDS.items() if profile.details.get(name)}


@saving()
def fill_in(who: Person, field: str, text: Prose) -> None:
    """Set one of `FIELDS`. Empty text clears it."""
    profile = lookup.profile_of(who)
    profile.details[field] = text
    profile.save(update_fields=["details"])


def description(character: int) -> str:
    return Profile.objects.filter(pk=character).values_list("description", flat=True).first() or ""


@saving()
def set_description(character: int, text: Prose) -> None:
    Profile.objects.filter(pk=character).update(description=text)


_verbose = Cached(lambda: set(Profile.objects.filter(is_verbose=True).values_list("account", flat=True)))


def is_verbose(who: Person) -> bool:
    """Whether someone's account asked for a conflict's whole board after every move."""
    return who.account in _verbose()


@saving()
def set_verbose(who: Person, *, on: bool) -> None:
    Profile.objects.filter(account=who.account or 0).update(is_verbose=on)
    _verbose.changed()
