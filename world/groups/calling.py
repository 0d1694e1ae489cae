"""Calling a group's members to a conflict in which they could help."""

from game.conflict import Player
from game.refusal import Refusal
from game.screen import Hint, notice
from world.characters import blocking, restrictions, seats
from world.characters.events import Wanted
from world.characters.sheets import sheets_of
from world.conflicts.conflict_store import LoadedConflict
from world.core.events import publish
from world.core.transactions import transaction
from world.groups import groups, members
from world.models import ConflictRow, Group
from world.roleplay import membership, scenes
from world.roleplay.events import ScenesChanged
from world.roleplay.scenes import StartedScene
from world.stage import notify, sessions


@transaction()
def call(who: Player, group: Group) -> list[Player]:
    """Tell a group of one's conflict, once, and return who was told. In a live one, that is those who are connected."""
    members.require(who, group)
    restrictions.check_unmuted(who.account)
    seated = seats.at(who.id, scenes.current(who.id).place) or seats.of(who.id)
    if seated is None or (row := ConflictRow.objects.get(pk=seated.conflict)).sparring:
        raise Refusal("A group is called to a real conflict, and you are in none.")
    if row.is_private:
        raise Refusal(
            f"Conflict {row.pk} is in a private scene. Use 'scene/invite <name>' for those whom you want."
        )
    loaded = LoadedConflict(row)
    conflict, scene = loaded.conflict, loaded.scene
    if conflict.winner or group.pk in conflict.called:
        why = (
            "Its dice have been rolled" if conflict.winner else f"{group.name} has been called to it already"
        )
        raise Refusal(f"{why}, so nobody was told of conflict {row.pk}.")
    conflict.called.append(group.pk)
    loaded.save()
    called = [each for each in members.people(group) if _could_help(each, loaded)]
    said = f"{who.name} calls {group.name} to conflict {row.pk}, in {scene.name}: {conflict.journal[0]}"
    for each in called:
        if isinstance(scene, StartedScene):
            if membership.of(scene, each.id) is None:
                membership.set_state(scene.id, each, "invited", invited_by=who.account)
            hint = Hint(f"scene/join {scene.id}", "Join it, and take a side.")
        else:
            hint = Hint(f"conflict {row.pk}", "See it. To take a side, go there.")
        notify.tell_or_keep(each.id, notice(said), hint, sender=who, source=groups.NAME.key(group.pk))
        publish(Wanted(each.id, "called", scene.id))
    publish(ScenesChanged([each.id for each in called]))
    return called


def _could_help(who: Player, loaded: LoadedConflict) -> bool:
    conflict = loaded.conflict
    is_barred = who.account in conflict.barred_accounts or any(
        each.account == who.account or blocking.between(who, each) for each in conflict.people
    )
    is_in_time = conflict.pace == "slow" or sessions.is_online(who.id)
    return is_in_time and not is_barred and sheets_of(who.id).has(loaded.rules)
