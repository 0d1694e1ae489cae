"""Starting and ending a scene, and what its host decides."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from game.conflict import Pace, Player
from game.refusal import Refusal
from game.text import Sentence
from world.characters import blocking, lookup
from world.core import clock
from world.core.events import publish
from world.core.transactions import transaction
from world.ledger import documents
from world.models import ConflictRow, Profile, SceneRow
from world.roleplay import claims, focus, membership, privacy, scenes, speech, texts, transcript
from world.roleplay.events import (
    MembersChanged,
    PaceChanged,
    PastShared,
    PublishingChanged,
    SceneEnded,
    ScenesChanged,
)
from world.roleplay.scenes import Scene, StartedScene
from world.stage import rooms
from world.stage.rooms import RoomInfo

_MOST_SETTINGS = 10


def _create(setting: Scene, title: str, members: list[Player], **fields: object) -> StartedScene:
    """Store a scene that takes its room, ruleset and description from another."""
    if isinstance(setting, StartedScene):
        description = setting.row.description
    else:
        description = rooms.description(setting.room) if rooms.info(setting.room) else ""
    row = SceneRow.objects.create(
        room=setting.room,
        room_name=setting.room_name,
        description=description,
        ruleset=setting.ruleset.name if setting.ruleset else "",
        difficulty=setting.difficulty,
        title=title,
        writers={"title": members[0].account},
        started=clock.wall(),
        **fields,
    )
    for each in members:
        membership.set_state(row.pk, each, "in", has_say=True)
    scenes.changed()
    publish(ScenesChanged([each.id for each in members]))
    return scenes.started(row.pk)


def settings_for(who: Player) -> dict[str, RoomInfo]:
    """Where someone could set a scene, each described: their own room, and the rooms that the lobby opens on."""
    doors = (way for way in rooms.exits(rooms.lobby()) if not (way.locked or way.is_hidden or way.condition))
    found = [
        rooms.room_of(who.id),
        *filter(None, (rooms.info(way.destination) for way in islice(doors, _MOST_SETTINGS))),
    ]
    found.sort(key=lambda each: each.ruleset is None)
    return {
        f"{each.name} ({each.ruleset.name if each.ruleset else 'talk only, with no conflicts'})": each
        for each in found
    }


@transaction()
def start(who: Player, title: Sentence, room: RoomInfo | None = None) -> StartedScene:
    """Start a private, live scene, set by default in the room where one stands, and focus on it."""
    texts.SCENE.admit(who, title)
    membership.check_room_for_another(who)
    scene = _create(scenes.of_room(room or rooms.room_of(who.id)), title, [who], host=who.id)
    membership.move_focus(who, scene)
    return scene


def start_for_conflict(
    who: Player, other: Player, setting: Scene, title: str, guests: Iterable[int] = (), **fields: object
) -> StartedScene:
    """Start a scene that holds one conflict, and invite some characters who might help.

    It has no host, so that neither side can change its pace or choose who may help.
    """
    scene = _create(setting, title, [who, other], **fields)
    invited = Profile.objects.filter(pk__in=list(guests)).exclude(pk__in=(who.id, other.id))
    for guest in map(lookup.person, invited[: membership.MOST_MEMBERS - 2]):
        if not blocking.between(guest, who) and not blocking.between(guest, other):
            membership.add_guest(who, scene, guest)
    return scene


def admit_objector(who: Player, scene: StartedScene) -> None:
    """Make someone a member of a second look's scene, whatever blocks there are."""
    if not scene.has(who.id):
        membership.set_state(scene.id, who, "in", has_say=True, agrees=False, has_deleted=False)
        publish(MembersChanged(membership.refreshed(scene)))


def _change(
    who: Player, scene: StartedScene, note: str, source: str | None = None, **fields: object
) -> StartedScene:
    """As the host, change some of a running scene's fields, and say so in it."""
    membership.check_host(who, scene)
    membership.check_running(scene)
    if all(getattr(scene.row, name) == value for name, value in fields.items()):
        raise Refusal(f"Scene {scene.id} is that way already. Type 'scene' to see how it stands.")
    SceneRow.objects.filter(pk=scene.id).update(**fields)
    speech.add_note(scene := membership.refreshed(scene), note, source=source)
    return scene


@transaction()
def describe(
    who: Player, scene: StartedScene, field: Literal["title", "summary", "warning"], text: Sentence
) -> None:
    """Set the title, the summary or the content warning. Empty text clears either of the last two."""
    texts.SCENE.admit(who, text)
    label = "content warning" if field == "warning" else field
    note = f"{who.name} sets the {label}: {text}" if text else f"{who.name} clears the {label}."
    _change(who, scene, note, texts.description_by(scene.id, who.account), **{field: text})
    SceneRow.objects.filter(pk=scene.id).update(writers={**scene.row.writers, field: who.account})
    scenes.changed()


@transaction()
def make_private(who: Player, scene: StartedScene) -> None:
    _change(who, scene, f"{who.name} makes the scene private.", is_private=True)


@transaction()
def make_open(who: Player, scene: StartedScene) -> None:
    """Let anyone join a scene. What is written from now on is public, and the host shares their own earlier lines."""
    membership.check_host(who, scene)
    if conflict := ConflictRow.objects.filter(scene=scene.id, is_open=True, is_private=True).first():
        raise Refusal(f"Conflict {conflict.pk} is private, and must end before the scene is opened.")
    if scene.row.is_private:
        SceneRow.objects.filter(pk=scene.id).update(private_to=transcript.last_line(scene))
    privacy.note_agreement(who, scene)
    note = f"{who.name} opens the scene. Anyone may now join it, and its new facts are public."
    scene = _change(who, scene, note, is_private=False)
    focus.note_opened(set(scene.witnesses()) - {who.id}, scene.id)
    publish(PastShared(scene, who, privacy.holdouts(scene)))


@transaction()
def set_pace(who: Player, scene: StartedScene, pace: Pace) -> None:
    scene = _change(who, scene, f"{who.name} sets the pace to {pace}.", pace=pace)
    SceneRow.objects.filter(pk=scene.id).update(slow_from=transcript.last_line(scene))
    scene = membership.refreshed(scene)
    claims.lengthen_windows(scene)
    publish(PaceChanged(scene))


@transaction()
def hand_over(who: Player, scene: StartedScene, other: Player) -> None:
    if not scene.has(other.id):
        raise Refusal(f"{other.name} is not in scene {scene.id}. Invite them first.")
    _change(who, scene, f"{other.name} is now the host.", host=other.id)


@transaction()
def end(who: Player, scene: StartedScene) -> None:
    """As the host, end a scene. It can then be read and published, and its open claims can still be challenged."""
    membership.check_host(who, scene)
    membership.check_running(scene)
    if conflict := ConflictRow.objects.filter(scene=scene.id, is_open=True).first():
        raise Refusal(f"Conflict {conflict.pk} is still open in scene {scene.id}, and must end first.")
    speech.add_note(
        scene,
        f"{who.name} ends the scene. It is published if all its players type 'scene/publish {scene.id}'.",
    )
    membership.drop_focus(who, scene)
    close(scene)


def close(scene: StartedScene) -> None:
    """Mark a scene as ended, and send everyone who is focused on it back to their room."""
    SceneRow.objects.filter(pk=scene.id).update(is_ended=True)
    membership.decline(scene.row.members.filter(state="invited"))
    for each in scene.members:
        membership.lose_focus(each, scene, f"Scene {scene.id} has ended")
    publish(SceneEnded(membership.refreshed(scene)))


def reopen(scene: StartedScene) -> StartedScene:
    """Start an ended scene again, for a challenge to one of its claims. Its players must agree afresh to publish it."""
    SceneRow.objects.filter(pk=scene.id).update(is_ended=False, is_published=False)
    documents.refresh(scene.row)
    scene.row.members.update(agrees=False)
    scene.row.members.filter(state="in").update(has_deleted=False)
    was_published, scene = scene.row.is_published, membership.refreshed(scene)
    if was_published:
        publish(PublishingChanged(scene))
    return scene
