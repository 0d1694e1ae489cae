"""Taking a player to where they can play a plot, with all that they need for it."""

from game.conflict import Player
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import notice
from world.characters import chargen, seats
from world.characters.sheets import sheets_of
from world.core.transactions import on_commit, transaction
from world.roleplay import membership, privacy, scenes
from world.stage import notify, rooms


def is_ready(who: Player, rules: AnyRuleset) -> bool:
    """Whether someone could make a step in a ruleset's plot, where they are."""
    scene = scenes.current(who.id)
    return scene.ruleset is rules and not privacy.is_private(scene) and sheets_of(who.id).has(rules)


def _nearest_room(rules: AnyRuleset) -> rooms.RoomInfo:
    for room, _ in rooms.reachable():
        if room.ruleset is rules:
            return room
    raise Refusal(
        f"No room that plays {rules.name} can be reached from the lobby. Ask staff, with 'request'."
    )


@transaction()
def join(who: Player, rules: AnyRuleset) -> None:
    """Take someone to a room that plays a ruleset, once this commits, and deal them a sheet if they have none."""
    scene, room, sheets = scenes.current(who.id), rooms.room_of(who.id), sheets_of(who.id)
    is_misplaced = scene.ruleset is not rules or privacy.is_private(scene)
    if is_misplaced and room.ruleset is not rules:
        seats.check_free(who, place=-room.id)
        destination = _nearest_room(rules).id
        on_commit(lambda: rooms.teleport(who.id, destination))
    elif is_misplaced:
        membership.move_focus(who, None)
    if not sheets.has(rules):
        chargen.check_no_work_is_lost(sheets, rules)
        chargen.play_template(sheets, rules, None)
        notify.tell([who.id], notice(f"You are dealt a ready-made {rules.name} sheet."))
