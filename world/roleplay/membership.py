"""Who is in a started scene: inviting, joining, leaving and being removed, and moving one's focus."""

import math
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from game.conflict import Player
from game.refusal import Refusal
from game.screen import notice
from world.characters import blocking, lookup, seats
from world.characters.events import Wanted
from world.core.events import publish
from world.core.transactions import transaction
from world.models import ConflictRow, Member, SceneRow, Seat, Statement
from world.roleplay import focus, privacy, publishing, scenes, speech, texts, transcript
from world.roleplay.events import FocusMoved, Invited, MembersChanged, SceneEnded, ScenesChanged
from world.roleplay.scenes import StartedScene
from world.stage import accounts, connections, notify, sessions
from world.stage.connections import Connection

MOST_MEMBERS = 40
"""With those who are invited."""
MOST_RUNNING = 50
MOST_KEPT = 1000
_MOST_INVITATIONS = 200
_MOST_INVITATIONS_FROM_ONE = 10
"""Waiting for one character from one account; and waiting in one scene from one account that is not its host's."""
_MOST_EVER = 200


def memberships(character: int) -> QuerySet[Member]:
    """A character's places in the scenes that they have not deleted, invitations included."""
    return Member.objects.filter(character=character, has_deleted=False).order_by("scene")


def of(scene: StartedScene, character: int) -> Member | None:
    return Member.objects.filter(scene=scene.id, character=character).first()


def find(who: Player, number: int) -> StartedScene:
    """A scene that someone may know of. To anyone else, a private one reads the same as one that does not exist."""
    row = SceneRow.objects.filter(pk=number, is_deleted=False).first()
    if row is None or (row.is_private and not row.is_published and not _knows_of(who, row)):
        raise Refusal(f"You have no scene {number}. Type 'scenes' to see yours, and those that are open.")
    return scenes.started(number)


def _knows_of(who: Player, row: SceneRow) -> bool:
    if row.is_taken_down and accounts.is_staff(who):
        return True
    return publishing.spoken_for(who, row.members.all()).exists()


def check_member(who: Player, scene: StartedScene) -> None:
    if not scene.has(who.id):
        raise Refusal(
            f"You are not in scene {scene.id}. Type 'scene {scene.id}' to see whether you can join."
        )


def check_host(who: Player, scene: StartedScene) -> None:
    check_member(who, scene)
    if scene.row.host is None:
        raise Refusal(
            f"Scene {scene.id} was opened for a challenge. It has no host, and ends with its conflict."
        )
    if scene.row.host != who.id:
        host = next(each.name for each in scene.members if each.id == scene.row.host)
        raise Refusal(f"That is for {host}, who hosts scene {scene.id}. Ask with 'ooc'.")


def check_running(scene: StartedScene) -> None:
    if scene.row.is_ended:
        raise Refusal(f"Scene {scene.id} has ended. Type 'scene/read {scene.id}' to read it.")


def check_room_for_another(who: Player) -> None:
    mine = memberships(who.id).exclude(state="invited")
    if mine.filter(state="in", scene__is_ended=False).count() >= MOST_RUNNING:
        raise Refusal(f"You are in {MOST_RUNNING} scenes, which is the most. End or leave one first.")
    if mine.count() >= MOST_KEPT:
        raise Refusal(
            f"You keep {MOST_KEPT:,} scenes, which is the most. See 'scenes/all', and 'scene/delete' one."
        )


def refreshed(scene: StartedScene, *also: int) -> StartedScene:
    """Read a scene again after changing it, and publish that its members' lists, and those of `also`, have changed."""
    scenes.changed()
    scene = scenes.started(scene.id)
    publish(ScenesChanged([*scene.witnesses(), *also]))
    return scene


def move_focus(who: Player, scene: StartedScene | None, reason: str = "") -> None:
    """Focus the acting connection on a scene that one is in, or with None on one's room.

    `reason` is why, if they did not ask.
    """
    if scene:
        check_member(who, scene)
    if connection := connections.acting_for(who.id):
        _move(who, connection, scene.id if scene else None, reason)
    else:
        focus.store_for_login(who.id, scene.id if scene else None)


def send_back(who: Player, connection: Connection, reason: str) -> None:
    """Return a connection to its room, through no act of its own."""
    _move(who, connection, None, reason, was_lost=True)


@transaction()
def _move(
    who: Player, connection: Connection, after: int | None, reason: str, *, was_lost: bool = False
) -> None:
    before, was_busy = focus.held_by(connection).scene, focus.is_busy(who.id)
    focus.move(connection, after, was_lost=was_lost)
    if before != after:
        publish(FocusMoved(who, connection, before, after, reason, was_busy, focus.is_busy(who.id)))


def set_state(scene: int, who: Player, state: str, **more: object) -> Member:
    defaults = {"account": who.account, "name": who.name, "state": state, **more}
    return Member.objects.update_or_create(defaults, scene_id=scene, character=who.id)[0]


@transaction()
def invite(who: Player, scene: StartedScene, guests: Sequence[Player]) -> None:
    """Let some characters join. Any member may invite, but only the host someone who was removed."""
    check_member(who, scene)
    check_running(scene)
    claimed = ConflictRow.objects.filter(scene=scene.id).values("claim")
    is_over_a_secret = (
        scene.row.host is None and Statement.objects.filter(claim__in=claimed, is_secret=True).exists()
    )
    for guest in guests:
        if is_over_a_secret:
            raise Refusal(
                f"Scene {scene.id} is about words that were written in private, so only their readers may join."
            )
        texts.SCENE.admit(who, scene.row.title, to=[guest])
        lookup.check_is_played(guest)
        state = member.state if (member := of(scene, guest.id)) else ""
        if state in ("in", "invited"):
            raise Refusal(
                f"{guest.name} is {'in' if state == 'in' else 'invited to'} scene {scene.id} already."
            )
        if state == "removed" and who.id != scene.row.host:
            raise Refusal(f"The host removed {guest.name}, so only the host can invite them again.")
        _check_space(scene)
        _check_room_to_invite(who, scene, guest)
        add_guest(who, scene, guest)


def _check_room_to_invite(who: Player, scene: StartedScene, guest: Player) -> None:
    waiting = memberships(guest.id).filter(state="invited")
    if waiting.filter(invited_by=who.account).count() >= _MOST_INVITATIONS_FROM_ONE:
        raise Refusal(
            f"{guest.name} has {_MOST_INVITATIONS_FROM_ONE} invitations of yours waiting, so nobody was invited. "
            "Wait for them to answer one."
        )
    if waiting.count() >= _MOST_INVITATIONS:
        raise Refusal(f"{guest.name} has too many invitations waiting, so nobody was invited.")
    sent_here = scene.row.members.filter(state="invited", invited_by=who.account)
    if who.id != scene.row.host and sent_here.count() >= _MOST_INVITATIONS_FROM_ONE:
        raise Refusal(
            f"Only a host can have over {_MOST_INVITATIONS_FROM_ONE} invitations to a scene waiting, "
            "so nobody was invited."
        )


def drop_invitations_between(one: Player, other: Player) -> None:
    """End the invitations that either of two accounts has from the other.

    One to a scene that was opened for a challenge stays, since its guest is a party to the conflict.
    """
    waiting = Member.objects.filter(state="invited", scene__host__isnull=False)
    for guest, inviter in ((one, other), (other, one)):
        decline(waiting.filter(account=guest.account, invited_by=inviter.account))


def add_guest(who: Player, scene: StartedScene, guest: Player) -> None:
    """Store and publish an invitation that has been checked."""
    set_state(scene.id, guest, "invited", has_deleted=False, invited_by=who.account)
    publish(Invited(scene, who, guest))
    publish(Wanted(guest.id, "invited", scene.id))
    publish(ScenesChanged([guest.id]))


def _check_space(scene: StartedScene) -> None:
    places = scene.row.members
    if places.filter(state__in=("in", "invited")).count() >= MOST_MEMBERS or places.count() >= _MOST_EVER:
        raise Refusal(f"Scene {scene.id} is full: it takes {MOST_MEMBERS}, with those who are invited.")


@transaction()
def join(who: Player, scene: StartedScene) -> StartedScene:
    """Become a member, with all that they may read of the scene still unread."""
    check_running(scene)
    state = member.state if (member := of(scene, who.id)) else ""
    if state == "in":
        return scene
    if state != "invited" and not seats.at(who.id, scene.id):
        if scene.row.is_private or state == "removed":
            raise Refusal(f"Joining scene {scene.id} needs an invitation. Ask one of its players.")
        _check_space(scene)
    # In a scene that was opened for a conflict, a later block could turn away the other side's friends.
    as_of = scene.row.started if scene.row.host is None else math.inf
    if any(blocking.between(who, each, as_of) for each in scene.members):
        raise Refusal(f"A block stands between you and someone in scene {scene.id}, so you cannot join it.")
    check_room_for_another(who)
    member = set_state(scene.id, who, "in", has_say=True, agrees=False, has_deleted=False)
    privacy.admit(scene, member)
    speech.add_note(scene, f"{who.name} joins the scene.")
    Member.objects.filter(pk=member.pk).update(unread=transcript.count_unread(scene, member))
    publish(MembersChanged(scene := refreshed(scene)))
    return scene


@transaction()
def leave(who: Player, scene: StartedScene) -> None:
    """Leave a scene, or turn down an invitation. A conflict there goes on, and a claim stays open."""
    if (member := of(scene, who.id)) and member.state == "invited":
        decline(Member.objects.filter(pk=member.pk))
        return
    check_member(who, scene)
    speech.add_note(scene, f"{who.name} leaves the scene.")
    put_out(who, scene, "left")
    drop_focus(who, scene)


def decline(invitations: QuerySet[Member]) -> None:
    """End some invitations. Someone who was in the scene before keeps their earlier place in it."""
    publish(ScenesChanged(list(invitations.values_list("character", flat=True))))
    invitations.filter(left_at=0).delete()
    invitations.update(state="left")


@transaction()
def remove(who: Player, scene: StartedScene, other: Player) -> None:
    """As the host, put someone out of a scene, or take back their invitation."""
    check_host(who, scene)
    if other.id == who.id:
        raise Refusal("To go yourself, type 'scene/leave'.")
    if (member := of(scene, other.id)) and member.state == "invited":
        decline(Member.objects.filter(pk=member.pk))
        return
    if not scene.has(other.id):
        raise Refusal(f"{other.name} is not in scene {scene.id}.")
    seats.check_free(other, f"{other.name} is", place=scene.id)
    seats.check_free(who, "They could still take a side. You are", place=scene.id)
    speech.add_note(scene, f"{who.name} removes {other.name} from the scene.")
    put_out(other, scene, "removed")
    lose_focus(other, scene, f"{who.name} has removed you from scene {scene.id}")


def drop_focus(who: Player, scene: StartedScene) -> None:
    """Take someone's connections off a scene, by their own act on one of them."""
    connection = connections.acting_for(who.id)
    if connection and focus.held_by(connection).scene == scene.id:
        move_focus(who, None)
    elif connection and focus.at_login(who.id) == scene.id:
        focus.store_for_login(who.id, None)
    lose_focus(who, scene, f"You are done with scene {scene.id} on another connection")


def lose_focus(who: Player, scene: StartedScene, reason: str) -> None:
    """Send each of someone's connections that is on a scene back to their room, through no act of its own."""
    if focus.at_login(who.id) == scene.id:
        focus.store_for_login(who.id, None, was_lost=True)
        if not sessions.is_online(who.id):
            notify.tell_or_keep(who.id, notice(f"{reason}, so your words now go to your room."))
    for each in sessions.connections_of([who.id]):
        if focus.held_by(each).scene == scene.id:
            send_back(who, each, reason)


def put_out(who: Player, scene: StartedScene, state: str) -> None:
    """End a membership. They keep a say in publishing only if they took part, and the next in line becomes host."""
    took_part = (
        scene.lines().filter(Q(author=who.id) | Q(author=None, account=who.account)).exists()
        or who.account in (scene.row.writers.get("summary"), scene.row.writers.get("warning"))
        or Seat.objects.filter(character=who.id, place=scene.id).exists()
    )
    set_state(scene.id, who, state, left_at=transcript.last_line(scene), unread=0, has_say=took_part)
    rest = [each for each in scene.members if each.id != who.id]
    if not rest:
        SceneRow.objects.filter(pk=scene.id).update(is_ended=True)
        decline(scene.row.members.filter(state="invited"))
        publish(SceneEnded(scene))
    elif scene.row.host == who.id:
        SceneRow.objects.filter(pk=scene.id).update(host=rest[0].id)
        speech.add_note(refreshed(scene), f"{rest[0].name} is now the host.")
    publish(MembersChanged(refreshed(scene, who.id)))
