"""What stays private when a scene gains new members, and what becomes public when it is published.

A newcomer reads a scene from its start only if those who wrote in private agree. While the scene is private, anyone
who is still in it counts as agreeing, since they can see who is invited. Otherwise each says so with `scene/share`.
"""

from django.db.models import Q

from game.conflict import Person
from game.refusal import Refusal
from world.core.events import publish
from world.core.transactions import transaction
from world.ledger import secrets
from world.models import ConflictRow, Member, Seat, Secret, Utterance
from world.roleplay import scenes, transcript
from world.roleplay.events import PastShared
from world.roleplay.scenes import Scene, StartedScene


def is_private(scene: Scene, line: Utterance | None = None) -> bool:
    """Whether a scene is private now or, given one of its lines, was when that was written."""
    if not isinstance(scene, StartedScene):
        return False
    return scene.row.is_private or (line is not None and line.pk <= scene.row.private_to)


def _unshared(scene: StartedScene) -> dict[Member, int]:
    """Each member who took part in private and has not agreed to newcomers' reading it, with the last line that hides."""
    row = scene.row
    members = list(row.members.all()) if row.is_private or row.private_to else []
    bounds = {
        each: max(row.private_to, each.left_at if row.is_private and each.state != "in" else 0)
        for each in members
    }
    private = ConflictRow.objects.filter(scene=scene.id, is_private=True)
    found = {}
    for member, bound in bounds.items():
        if bound >= member.shared_to and bound:
            lines = scene.lines().filter(account=member.account, pk__gt=member.shared_to, pk__lte=bound)
            seats = Seat.objects.filter(conflict__in=private, character=member.character)
            if (member.has_say or member.is_omitted) and (
                lines.exists() or seats.filter(conflict__after_line__range=(member.shared_to, bound)).exists()
            ):
                found[member] = bound
    return found


def holdouts(scene: StartedScene) -> list[Member]:
    """Those who took part in private, and have not agreed that newcomers may read it."""
    return list(_unshared(scene))


def hidden_to(scene: StartedScene) -> int:
    """The last line that is hidden from someone who joins now; 0 if they read it all."""
    return max(_unshared(scene).values(), default=0)


def admit(scene: StartedScene, member: Member) -> None:
    """Settle what someone who is joining may read, and let them know the secrets that were made in it."""
    if (last := hidden_to(scene)) > member.left_at:
        if not member.hidden_to:
            member.hidden_after = member.left_at
        member.hidden_to = max(member.hidden_to, last)
        member.save(update_fields=["hidden_after", "hidden_to"])
    _let_know(scene, member)


def _let_know(scene: StartedScene, member: Member) -> None:
    hidden = Q(statement__claim__gt=member.hidden_after, statement__claim__lte=member.hidden_to)
    secrets.let_know(secrets.of_scene(scene.id).exclude(hidden).only("is_secret"), [member.character])


def note_agreement(who: Person, scene: StartedScene) -> None:
    """Store that someone agrees to newcomers reading what they have written so far."""
    scene.row.members.filter(character=who.id).update(shared_to=transcript.last_line(scene) + 1)


@transaction()
def share(who: Person, scene: StartedScene) -> None:
    """Agree that newcomers may read what one wrote in private. Once all have, those who joined since can too."""
    if not any(each.character == who.id for each in holdouts(scene)):
        raise Refusal(f"Nothing of yours in scene {scene.id} is kept from its newcomers.")
    note_agreement(who, scene)
    if not (waiting := holdouts(scene)):
        for member in scene.row.members.filter(state="in", hidden_to__gt=0):
            member.hidden_after = member.hidden_to = 0
            member.save(update_fields=["hidden_after", "hidden_to"])
            _let_know(scene, member)
        scenes.changed()
    publish(PastShared(scene, who, waiting))


def follow_publishing(scene: StartedScene) -> None:
    """Have the ticker reveal a published scene's secrets, or stop if it is no longer published.

    Those of an account that is gone, and those that answered its words, stay secret, since it never agreed.
    """
    omitted = scene.row.members.filter(is_omitted=True).values("character")
    Secret.objects.filter(scene=scene.id).exclude(fact__author__in=omitted).exclude(
        awaits__in=omitted
    ).update(is_due=scene.row.is_published)
