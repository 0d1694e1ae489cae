"""The names that characters may take, and changing one."""

from django.db.models import Q

from game.conflict import Player
from game.names import character_name, skeleton
from game.record import subjects
from game.refusal import Refusal
from game.text import bare
from world.characters import lookup, profiles, restrictions
from world.characters.events import Renamed
from world.characters.sheets import sheets_of
from world.characters.texts import EVERYTHING, Owner, TextKind
from world.core.events import publish
from world.core.transactions import on_commit, transaction
from world.models import DeletedName, Name, Npc, Partner, Profile, Subject, SubjectName
from world.stage import accounts

_MOST_RESERVED = 20
_ALIAS_CAP = 10


def check_name(typed: str, own: int | None = None, account: int | None = None) -> str:
    """Return a name, tidied. Refuses one that is malformed, or too like another character's or a subject's.

    `own` is the character who wants it, and `account` their account, which may reuse its deleted names.
    """
    name = character_name(typed)
    others = Name.objects.exclude(profile_id=own) if own else Name.objects.all()
    alike = Q(folded=bare(name)) | Q(skeleton=skeleton(name))
    aliased = Profile.objects.filter(alias_folded=bare(name)).exclude(pk=own or 0)
    deleted = DeletedName.objects.filter(alike).exclude(account=account or 0)
    twin = (
        others.filter(alike).values_list("text", flat=True).first()
        or deleted.values_list("text", flat=True).first()
        or Npc.objects.filter(alike).values_list("name", flat=True).first()
        or aliased.values_list("alias", flat=True).first()
        or _partner_name_like(name)
    )
    if twin:
        problem = "is taken" if twin == name else f"is too like the name {twin}"
        raise Refusal(f"The name {name} {problem}. Choose another.")
    for each in subject_names_like(name, is_personal=True):
        if not _may_take(each.subject, own, account):
            raise Refusal(
                f"The name {name} is taken: the record has a subject called {each.text}. Choose another."
            )
    return name


def _partner_name_like(name: str) -> str | None:
    for other in Partner.objects.values_list("name", flat=True):
        if bare(other) == bare(name) or skeleton(other) == skeleton(name):
            return other
    return None


def subject_names_like(name: str, *, is_personal: bool) -> list[SubjectName]:
    """The names and aliases of subjects that a new name could be taken for."""
    forms = subjects.forms(name)
    near = SubjectName.objects.filter(Q(key=forms["key"]) | Q(skeleton=forms["skeleton"])).select_related(
        "subject"
    )
    return [each for each in near.order_by("id") if subjects.are_alike(name, each, is_personal=is_personal)]


def _may_take(subject: Subject, own: int | None, account: int | None) -> bool:
    """A character may take their own alias, and an account the name of a character or NPC that it has deleted."""
    if subject.source is not None:
        return subject.kind == Subject.Kind.CHARACTER and subject.source == own
    return subject.is_person and account is not None and subject.account == account


def claim_name(profile: Profile, name: str) -> None:
    """Save a profile under a name that has been checked."""
    profile.name = name
    profile.save()
    Name.objects.update_or_create(
        folded=bare(name), defaults={"profile": profile, "text": name, "skeleton": skeleton(name)}
    )


@transaction()
def rename(who: Player, typed: str, *, is_successor: bool = False) -> str:
    """Give a character a new name everywhere, and return it. The old one still logs in."""
    name = check_name(typed, own=who.id, account=who.account)
    claim_name(lookup.profile_of(who), name)
    sheets_of(who.id).set_on_all(name=name)
    on_commit(lambda: accounts.rename(who.id, name))
    publish(Renamed(who, name, is_successor))
    return name


@transaction()
def set_alias(who: Player, typed: str) -> str:
    """Give a character a short name to be reached by, and return it. Empty text clears it."""
    alias = check_name(typed, own=who.id, account=who.account) if typed else ""
    if len(alias) > _ALIAS_CAP or " " in alias:
        raise Refusal(f"An alias is one word of up to {_ALIAS_CAP} characters.")
    profiles.TEXT.admit(who, alias)
    longer = Name.objects.filter(folded__startswith=bare(alias)).exclude(profile_id=who.id).first()
    if alias and longer:  # or it would catch the pages of those who shorten that name
        raise Refusal(f"{alias} is the start of the name {longer.text}. Choose another.")
    Profile.objects.filter(pk=who.id).update(alias=alias, alias_folded=bare(alias))
    return alias


def reserve_names(character: int) -> None:
    """Reserve a deleted character's names for their account. Only the latest are kept, to prevent hoarding."""
    for each in Name.objects.filter(profile_id=character).select_related("profile"):
        account = each.profile.account
        DeletedName.objects.create(
            character=character, account=account, text=each.text, folded=each.folded, skeleton=each.skeleton
        )
        for oldest in DeletedName.objects.filter(account=account).order_by("-id")[_MOST_RESERVED:]:
            oldest.delete()


def _purge(name: Name, owner: Owner) -> None:
    """Stop showing a former name. It stays reserved, so that nobody else can take it."""
    if name.text in owner.former_names:
        DeletedName.objects.create(
            character=name.profile_id,
            account=owner.account,
            text=name.text,
            folded=name.folded,
            skeleton=name.skeleton,
        )
        name.delete()


TEXT = TextKind(
    "name",
    Name,
    ("text", "folded", "skeleton"),
    owner=lambda owner: Q(profile__in=owner.characters),
    public=lambda: ~Q(profile__in=restrictions.unapproved()),
    readers=lambda who: EVERYTHING,
    blocked="shown",
    purge=_purge,
    is_counted=False,
)
