"""Finding conflicts, open and closed, and who may know of them. Nothing here writes."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from game.conflict import Person, Player
from game.refusal import Refusal
from world.characters import seats
from world.characters.texts import NOTHING
from world.conflicts import texts
from world.ledger import statements
from world.models import ConflictRow, Fact, Statement
from world.roleplay import scenes
from world.roleplay.scenes import Scene


def get(number: int) -> ConflictRow:
    if (row := ConflictRow.objects.filter(pk=number).first()) is None:
        raise Refusal(f"There is no conflict {number}. Type 'history' to see yours.")
    return row


def check_readable(who: Person, row: ConflictRow) -> ConflictRow:
    """Return a conflict, if this person may read its words."""
    if texts.TEXT.can_read(row, who):
        return row
    check_dice(who, row)
    raise Refusal(
        f"The words of conflict {row.pk} are for its players. Type 'verify {row.pk}' to see its dice."
    )


def check_dice(who: Person, row: ConflictRow) -> ConflictRow:
    """Return a conflict, if this person may check its dice."""
    if not with_public_dice().filter(pk=row.pk).exists() and not texts.TEXT.can_read(row, who):
        raise Refusal(f"Conflict {row.pk} is in a private scene, and is for its members alone.")
    return row


def with_public_dice() -> QuerySet[ConflictRow]:
    """The closed conflicts whose dice anyone may check: public ones, and those that wrote a fact that is public now."""
    wrote_public_fact = Exists(Fact.objects.filter(conflict=OuterRef("pk")))
    return ConflictRow.objects.filter(Q(is_private=False) | Q(wrote_public_fact), is_open=False)


def known_to(viewer: Player | None, rows: QuerySet[ConflictRow]) -> QuerySet[ConflictRow]:
    """Those of some conflicts that a viewer, or with None the public, may know to have happened."""
    return rows.filter(Q(is_private=False) | (texts.TEXT.readers(viewer) if viewer else NOTHING))


def of(character: int) -> QuerySet[ConflictRow]:
    """The conflicts that a character took part in, latest first."""
    return ConflictRow.objects.filter(seats__character=character).order_by("-seats__conflict_id")


def open_in(scene: Scene) -> QuerySet[ConflictRow]:
    where = {"scene": scene.id} if scene.id else {"room": scene.room, "scene": None}
    return ConflictRow.objects.filter(is_open=True, **where).order_by("id")


def at_hand(who: Person, scene: Scene) -> ConflictRow | None:
    """Someone's conflict in a scene, or else one that follows them there, or else the scene's latest real one."""
    if seated := seats.at(who.id, scene.place) or next(iter(scenes.following(who.id, scene)), None):
        return ConflictRow.objects.get(pk=seated.conflict)
    return open_in(scene).filter(sparring=False).last()


def statement_at_stake(
    who: Person, scene: Scene, author: Person | None, claim: int | None
) -> Statement | None:
    """One side's text in an open conflict over a claim: an `author`'s, or else the claim's own.

    With a `claim`, it is from any conflict that this person can read, and otherwise from one in their scene or their own.
    """
    mine = ConflictRow.objects.filter(pk__in=[each.conflict for each in seats.all_of(who.id)])
    rows = ConflictRow.objects.filter(claim=claim, is_open=True) if claim else open_in(scene) | mine
    for row in rows.exclude(claim=None):
        texts = statements.on_claim(row.claim or 0).filter(Q(version_in=None) | Q(version_in=row.pk))
        if found := (texts.filter(author=author.id) if author else texts).first():
            check_readable(who, row)
            return found
    return None
