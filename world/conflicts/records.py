"""Finding conflicts, open and closed. Nothing here writes."""

from django.db.models import Q, QuerySet

from game.conflict import Person
from game.refusal import Refusal
from world.characters import seats
from world.ledger import statements
from world.models import ConflictRow, Statement
from world.roleplay import scenes
from world.roleplay.scenes import Scene


def get(number: int) -> ConflictRow:
    if (row := ConflictRow.objects.filter(pk=number).first()) is None:
        raise Refusal(f"There is no conflict {number}. Type 'history' to see yours.")
    return row


def check_readable(who: Person, row: ConflictRow) -> ConflictRow:
    """Return a conflict, unless it is still open in a private scene that this person has no part in."""
    if row.is_open and row.scene and (scene := scenes.started(row.scene)).row.is_private:
        is_theirs = scene.has(who.id) or any(each.conflict == row.pk for each in seats.all_of(who.id))
        if not is_theirs:
            raise Refusal(f"Conflict {row.pk} is in a private scene. Anyone can read it once it has closed.")
    return row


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
