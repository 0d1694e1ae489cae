"""What characters say of themselves."""

from django.db.models import Count, Q, Sum

from game.conflict import Person, Player
from game.names import NAME_CAP
from game.plots import prizes
from game.refusal import Refusal
from game.text import Prose, Sentence, capped, count, fold, squeeze
from world.characters import blocking, lookup, restrictions
from world.characters.texts import EVERYTHING, Owner, TextKind
from world.core.transactions import Cached, clear_caches, transaction
from world.models import GroupMember, Plot, Profile, Relationship, Thanks, Title

FIELDS = {
    "fullname": "Full name",
    "pronouns": "Pronouns",
    "about": "About",
    "hooks": "Hooks",
    "times": "Usually on",
    "likes": "Roleplay likes",
    "limits": "Roleplay limits",
}
RELATIONSHIP_CAP = 200
_OWN = "own:"
"""Starts the key of a field that a player has named."""
_MOST_OWN = 20
_MOST_RELATIONSHIPS = 30
_MOST_PLOTS = 10
_GAMES_LABELS = (
    "status",
    "description",
    "alias",
    "doing",
    "afk",
    "looking for",
    "role",
    "relationships",
    "titles",
    "groups",
    "plots ended",
    "thanked",
)


def standing(character: int) -> dict[str, str]:
    """What the story has given a character, by label, for their profile."""
    titles = (
        Title.objects.filter(holder=character, is_current=True).order_by("id").values_list("prize", flat=True)
    )
    members = (
        GroupMember.objects.filter(character=character, state="in").select_related("group").order_by("id")
    )
    ended = Plot.objects.filter(
        winner=character, is_withheld=False, status__in=("ended", "averted")
    ).order_by("-id")
    thanks = Thanks.objects.filter(profile=character).aggregate(times=Sum("times"), players=Count("pk"))
    found = {
        "Titles": ", ".join(prizes.stored(each).name for each in titles),
        "Groups": ", ".join(
            f"{each.group.name} ({each.title})" if each.title else each.group.name for each in members
        ),
        "Plots ended": "; ".join(ended.values_list("title", flat=True)[:_MOST_PLOTS]),
        "Thanked": f"{count(thanks['times'], 'time')}, by {count(thanks['players'], 'player')}"
        if thanks["times"]
        else "",
    }
    return {label: text for label, text in found.items() if text}


def details(profile: Profile) -> dict[str, str]:
    """The fields that are filled in, by label, with the player's own last."""
    filled = {label: profile.details[name] for name, label in FIELDS.items() if profile.details.get(name)}
    return filled | own_fields(profile)


def own_fields(profile: Profile) -> dict[str, str]:
    """The fields of the player's own naming, by label."""
    own = sorted(each for each in profile.details if each.startswith(_OWN))
    return {each.removeprefix(_OWN): profile.details[each] for each in own}


@transaction()
def fill_in(who: Player, field: str, text: Prose) -> None:
    """Set one of `FIELDS`. Empty text clears it."""
    TEXT.admit(who, text)
    profile = lookup.profile_of(who)
    profile.details[field] = text
    profile.save(update_fields=["details"])


@transaction()
def fill_in_own(who: Player, typed: str, text: Prose) -> str:
    """Set a field of the player's own naming, and return its label. Empty text removes it."""
    TEXT.admit(who, text)
    label = capped(squeeze(typed), NAME_CAP, "A field's name")
    if not label[:1].isalpha() or fold(label) in (*_GAMES_LABELS, *map(fold, FIELDS.values())):
        raise Refusal("A field's name starts with a letter, and is none that the game uses. Choose another.")
    profile, label = lookup.profile_of(who), label[0].upper() + label[1:]
    profile.details = {key: each for key, each in profile.details.items() if fold(key) != fold(_OWN + label)}
    if text and sum(key.startswith(_OWN) for key in profile.details) >= _MOST_OWN:
        raise Refusal(f"You have {_MOST_OWN} fields of your own, which is the most. Clear one first.")
    if text:
        profile.details[_OWN + label] = text
    profile.save(update_fields=["details"])
    return label


def relationships(profile: Profile) -> list[Relationship]:
    """A profile's relationships, under the others' present names. A block hides one."""
    across, shown = blocking.accounts_across(lookup.person(profile)), []
    for each in profile.relationships.select_related("other").order_by("id"):
        if each.other:
            if each.other.account in across:
                continue
            each.name = each.other.name
        shown.append(each)
    return shown


@transaction()
def relate(who: Player, typed: str, text: Sentence) -> str:
    """Set a relationship to a character or to any other name, and return that name. Empty text removes it."""
    other, mine = lookup.exactly(typed), Relationship.objects.filter(profile=who.id)
    name = other.name if other else capped(squeeze(typed), NAME_CAP, "That name")
    same = [
        each.pk for each in mine if fold(each.name) == fold(name) or (other and each.other_id == other.id)
    ]
    mine.filter(pk__in=same).delete()
    if text:
        RELATIONSHIP.admit(who, name, text, to=[other] if other else [])
        if len(mine) - len(same) >= _MOST_RELATIONSHIPS:
            raise Refusal(
                f"You have {_MOST_RELATIONSHIPS} relationships, which is the most. Clear one first."
            )
        Relationship.objects.create(
            profile_id=who.id, other_id=other.id if other else None, name=name, text=text
        )
    return name


def description(character: int) -> str:
    return Profile.objects.filter(pk=character).values_list("description", flat=True).first() or ""


@transaction()
def set_description(character: int, text: Prose) -> None:
    if profile := Profile.objects.filter(pk=character).first():
        TEXT.admit(lookup.person(profile), text)
    Profile.objects.filter(pk=character).update(description=text)


_verbose = Cached(lambda: set(Profile.objects.filter(is_verbose=True).values_list("account", flat=True)))


def is_verbose(who: Person) -> bool:
    """Whether someone's account asked for a conflict's whole board after every move."""
    return who.account in _verbose()


@transaction()
def set_verbose(who: Player, *, on: bool) -> None:
    Profile.objects.filter(account=who.account).update(is_verbose=on)
    _verbose.changed()


def _purge(profile: Profile, owner: Owner) -> None:
    cleared = {"description": "", "details": {}, "alias": "", "alias_folded": "", "doing": ""}
    Profile.objects.filter(pk=profile.pk).update(**cleared, away=None, looking=None)
    clear_caches()


TEXT = TextKind(
    "profile",
    Profile,
    ("description", "details", "alias", "alias_folded", "doing", "away", "looking"),
    public=lambda: ~Q(pk__in=restrictions.withheld().values("pk")),
    readers=lambda who: EVERYTHING,
    blocked="shown",
    purge=_purge,
)
RELATIONSHIP = TextKind(
    "relationship",
    Relationship,
    ("name", "text"),
    owner=lambda owner: Q(profile__in=owner.characters),
    public=lambda: ~Q(profile__in=restrictions.withheld()) & ~Q(other__in=restrictions.unapproved()),
    readers=lambda who: EVERYTHING,
)
