"""What becomes of a started scene afterwards: its players publish it, or delete it."""

from game.conflict import Player
from game.refusal import Refusal
from world.core import ticker
from world.core.events import publish
from world.core.transactions import transaction
from world.ledger import documents
from world.models import ConflictRow, Member, Profile, SceneRow, Utterance
from world.roleplay import membership, publishing, scenes, texts
from world.roleplay.events import PublishingChanged, SceneConsentChanged
from world.roleplay.scenes import StartedScene

_REMOVED_AT_ONCE = 100


def reader(who: Player | None, scene: StartedScene) -> Member | None:
    """The place from which someone reads a scene's story, or None if they read it as published. Anyone else is refused."""
    member = membership.of(scene, who.id) if who else None
    if member and not member.has_deleted and (member.state == "in" or member.left_at):
        return member
    if not texts.SCENE.can_read(scene.row):
        raise Refusal(f"Only the players of scene {scene.id} can read it, until they all publish it.")
    return None


@transaction()
def set_consent(who: Player, scene: StartedScene, *, agrees: bool) -> None:
    own = publishing.spoken_for(who, scene.row.members.filter(has_say=True))
    if own.exists() and not scene.row.is_ended:
        raise Refusal(f"Scene {scene.id} is still running. Its host can type 'scene/end'.")
    publishing.set_consent(who, scene.row, own, agrees=agrees)
    was_published, scene = scene.row.is_published, membership.refreshed(scene)
    publish(SceneConsentChanged(scene, who, agrees))
    if scene.row.is_published != was_published:
        publish(PublishingChanged(scene))


@transaction()
def delete(who: Player, scene: StartedScene) -> bool:
    """Give up one's own copy of a scene that has ended, or that one has left. Returns whether it was the last."""
    member = membership.of(scene, who.id)
    if member is None or member.has_deleted or member.state == "invited":
        raise Refusal(f"You keep no copy of scene {scene.id}.")
    if member.state == "in" and not scene.row.is_ended:
        raise Refusal(f"Scene {scene.id} is still running. Leave it or end it first.")
    membership.drop_focus(who, scene)
    return _give_up(member, scene)


def _give_up(member: Member, scene: StartedScene) -> bool:
    Member.objects.filter(pk=member.pk).update(has_deleted=True, unread=0)
    is_last = not scene.row.members.filter(has_deleted=False).exclude(state="invited").exists()
    if is_last:
        SceneRow.objects.filter(pk=scene.id).update(is_deleted=True, is_published=False)
        documents.refresh(scene.row)
    membership.refreshed(scene, member.character)
    return is_last


def forget(character: int) -> None:
    """Take a character who is being deleted out of their scenes.

    Their say passes to their account. If that has no other character to use it, their lines are never published.
    """
    profile = Profile.objects.get(pk=character)
    membership.decline(membership.memberships(character).filter(state="invited"))
    for member in membership.memberships(character):
        if member.state == "in":
            membership.put_out(
                Player(character, member.name, member.account), scenes.started(member.scene_id), "left"
            )
        _give_up(member, scenes.started(member.scene_id))
    if not Profile.objects.filter(account=profile.account).exclude(pk=character).exists():
        Member.objects.filter(account=profile.account).update(is_omitted=True, has_say=False)


def rename(who: Player, name: str) -> None:
    membership.memberships(who.id).exclude(scene__is_ended=True).update(name=name)
    scenes.changed()


def remove_deleted() -> None:
    """Remove the lines of a scene that all its members have deleted, and at last the scene.

    It waits until no claim or conflict of the scene's is open, so that deleting one escapes nothing.
    """
    ticker.repeat(_remove_some)


@transaction()
def _remove_some() -> bool:
    for row in SceneRow.objects.filter(is_deleted=True).order_by("id")[:20]:
        if (
            row.lines.exclude(claim="").exists()
            or ConflictRow.objects.filter(scene=row.pk, is_open=True).exists()
        ):
            continue
        batch = list(row.lines.values_list("pk", flat=True)[:_REMOVED_AT_ONCE])
        Utterance.objects.filter(pk__in=batch).delete()
        if len(batch) < _REMOVED_AT_ONCE:
            row.delete()
            scenes.changed()
        return True
    return False
