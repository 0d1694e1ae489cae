"""NPCs: characters with no sheet, whom a player makes, describes, speaks for and can share."""

from django.db.models import Q, QuerySet

from game.conflict import Person, Player
from game.names import pick, skeleton
from game.record.mentions import names_any
from game.refusal import Refusal
from game.text import Prose, bare
from world.characters import copies, lookup, names
from world.characters.texts import TextKind
from world.core import audit
from world.core.events import publish
from world.core.transactions import transaction
from world.models import Fact, Npc, NpcShare
from world.roleplay import transcript
from world.roleplay.events import NpcCreated, NpcDeleting, NpcShared, NpcShown
from world.roleplay.scenes import Scene
from world.stage import accounts

_MOST_OWNED = 20
_MOST_SHARES = 20
_MOST_BORROWED = 100
_MOST_BORROWED_FROM_ONE = 20


def voiced_by(who: Person) -> QuerySet[Npc]:
    """The NPCs that someone may speak for."""
    shared = NpcShare.objects.filter(character=who.id).values("npc")
    return Npc.objects.filter(Q(owner=who.id) | Q(pk__in=shared)).order_by("name")


def named(typed: str) -> Npc | None:
    """Anyone's NPC, by its whole name. For showing one, see `known`."""
    return Npc.objects.filter(folded=bare(typed)).first()


def known(who: Person, scene: Scene, typed: str) -> Npc | None:
    """The NPC with a whole name, if it is public, or someone may speak for it, or it has spoken in their scene."""
    npc = named(typed)
    if npc and (TEXT.can_read(npc, who) or transcript.lines_for(scene, who.id).filter(npc=npc.name).exists()):
        return npc
    return None


def show(found: QuerySet[Npc]) -> None:
    """Make some NPCs public, since they have been used in public."""
    for npc in found.filter(is_public=False):
        Npc.objects.filter(pk=npc.pk).update(is_public=True)
        publish(NpcShown(npc))


def show_those_named(fact: Fact) -> None:
    """Make public those of its author's own NPCs that a public fact names."""
    if private := list(Npc.objects.filter(owner=fact.author, is_public=False)):
        show(Npc.objects.filter(pk__in=[each.pk for each in private if names_any(fact.text, [each.name])]))


def find(who: Person, typed: str) -> Npc:
    """The NPC that a name means, among those that someone may speak for."""
    mine = list(voiced_by(who))
    if (exact := named(typed)) and exact.is_public and exact not in mine:
        raise Refusal(
            f"{exact.name} is not yours to speak for. Its owner can type 'npc/share {exact.name} = {who.name}'."
        )
    if not mine:
        raise Refusal("You have no NPC. Make one with 'npc/create <name>'.")
    return pick(typed, mine, lambda each: each.name, "NPC of yours")


@transaction()
def create(who: Player, name: str) -> Npc:
    if Npc.objects.filter(owner=who.id).count() >= _MOST_OWNED:
        raise Refusal(f"You have {_MOST_OWNED} NPCs, which is the most. Remove one with 'npc/delete <name>'.")
    name = names.check_name(name, account=who.account)
    TEXT.admit(who, name)
    npc = Npc.objects.create(name=name, folded=bare(name), skeleton=skeleton(name), owner=who.id)
    publish(NpcCreated(npc, who))
    return npc


def _check_owner(who: Person, npc: Npc) -> None:
    if npc.owner != who.id:
        raise Refusal(f"Only the player who made {npc.name} can do that.")


@transaction()
def describe(who: Player, npc: Npc, text: Prose) -> None:
    _check_owner(who, npc)
    TEXT.admit(who, text)
    Npc.objects.filter(pk=npc.pk).update(description=text)


@transaction()
def share(who: Player, npc: Npc, other: Person) -> None:
    _check_owner(who, npc)
    TEXT.admit(who, npc.name, to=[other])
    if other.id == who.id:
        raise Refusal(f"{npc.name} is yours already. Name another player.")
    if (
        npc.shares.count() >= _MOST_SHARES
        or NpcShare.objects.filter(character=other.id).count() >= _MOST_BORROWED
    ):
        raise Refusal(
            f"An NPC is shared with at most {_MOST_SHARES}, and a player is lent at most {_MOST_BORROWED}."
        )
    if _lent_by(who).filter(character=other.id).exclude(npc=npc).count() >= _MOST_BORROWED_FROM_ONE:
        raise Refusal(
            f"You lend {other.name} {_MOST_BORROWED_FROM_ONE} NPCs, which is the most. Take one back with 'npc/unshare'."
        )
    if NpcShare.objects.get_or_create(character=other.id, npc=npc)[1]:
        publish(NpcShared(npc, who, other))


def _lent_by(lender: Person) -> QuerySet[NpcShare]:
    """The shares of the NPCs that any of a lender's characters own."""
    return NpcShare.objects.filter(npc__owner__in=[each.id for each in lookup.characters_of(lender.account)])


def return_borrowed(borrower: Person, lender: Person) -> None:
    """End every share that one account has of another's NPCs."""
    _lent_by(lender).filter(
        character__in=[each.id for each in lookup.characters_of(borrower.account)]
    ).delete()


@transaction()
def unshare(who: Person, npc: Npc, other: Person) -> None:
    """Stop someone speaking for an NPC. Its owner may, and so may they."""
    if other.id != who.id:
        _check_owner(who, npc)
    if not npc.shares.filter(character=other.id).delete()[0]:
        raise Refusal(f"{npc.name} is not shared with {other.name}.")


@transaction()
def delete(who: Player, npc: Npc) -> None:
    """Delete an NPC, as its owner or as staff. Its lines stay."""
    if npc.owner != who.id and accounts.is_staff(who):
        audit.record(who, "delete", f"NPC {npc.name}", npc.description)
    else:
        _check_owner(who, npc)
    _remove(npc)


def _remove(npc: Npc) -> None:
    publish(NpcDeleting(npc))
    copies.drop_notices([TEXT.key(npc.pk)])
    npc.delete()


def forget(character: int) -> None:
    """Clear up after a character who is being deleted."""
    NpcShare.objects.filter(character=character).delete()
    for npc in Npc.objects.filter(owner=character):
        _remove(npc)


TEXT = TextKind(
    "NPC",
    Npc,
    ("name", "folded", "skeleton", "description"),
    owner=lambda owner: Q(owner__in=owner.characters),
    public=lambda: Q(is_public=True),
    readers=lambda who: Q(pk__in=voiced_by(who).values("pk")),
    purge=lambda npc, owner: _remove(npc),
)
