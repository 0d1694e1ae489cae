"""0.1.0's calls about triggers, and its lists of listeners."""

from collections.abc import Callable

from game.conflict import Bonus, Conflict, Person
from game.ruleset import AnyRuleset
from game.screen import Block
from game.text import identifier, sentence
from game.triggers import supposing
from game.triggers.situation import TriggerEvent
from game.triggers.syntax import Script
from world.conflicts.events import ConflictOpening
from world.core.app import app
from world.core.events import publish
from world.models import Trigger
from world.roleplay import scenes
from world.staff.screens import audit_log
from world.stage.rooms import RoomInfo
from world.triggers import editing, screens
from world.triggers.editing import VerbTest
from world.triggers.events import RoomEvent
from world.triggers.listeners import conflict_event


class Happenings:
    listeners: list[Callable[[int, TriggerEvent], object]] = []
    gates: list[Callable[[int, AnyRuleset, TriggerEvent], list[Bonus]]] = []

    @staticmethod
    def happen(room: int, occasion: TriggerEvent) -> None:
        publish(RoomEvent(room, occasion))

    @staticmethod
    def opening(room: int, rules: AnyRuleset, conflict: Conflict) -> list[Bonus]:
        publish(event := ConflictOpening(scenes.standing(room), rules, conflict, []))
        return event.bonuses

    @staticmethod
    def closed(room: int, conflict: Conflict) -> None:
        publish(RoomEvent(room, conflict_event("resolve", conflict)))


def _call_listeners(event: RoomEvent) -> None:
    for listener in Happenings.listeners:
        listener(event.room, event.what)


def _call_gates(event: ConflictOpening) -> None:
    for gate in Happenings.gates:
        event.bonuses.extend(gate(event.scene.room, event.rules, conflict_event("challenge", event.conflict)))


app.listener(RoomEvent, _call_listeners, in_transaction=True)
app.listener(ConflictOpening, _call_gates, in_transaction=True)


class Workshop:
    @staticmethod
    def find(place: RoomInfo, typed: str, *, removed: bool = False) -> Trigger:
        return editing.get(place, identifier(typed, "trigger"), removed=removed)

    @staticmethod
    def add(who: Person, place: RoomInfo, typed: str, is_game_verb: VerbTest) -> str:
        return screens.added(
            place, editing.add_trigger(who, place, sentence(typed, "That trigger"), is_game_verb)
        ).text

    @staticmethod
    def edit(who: Person, place: RoomInfo, row: Trigger, typed: str, is_game_verb: VerbTest) -> str:
        change = editing.rewrite(who, place, row, sentence(typed, "That trigger"), is_game_verb)
        return screens.saved(place, row, change).text

    @staticmethod
    def history(row: Trigger) -> list[Block]:
        return audit_log(editing.history(row))

    @staticmethod
    def dry_run(who: Person, row: Trigger, script: Script, suppose: str = "") -> list[Block]:
        return screens.dry_run(row, script, supposing.suppose(TriggerEvent(script.event_name, who), suppose))

    @staticmethod
    def trace(who: Person, place: RoomInfo, on: bool | None) -> str:
        return screens.tracing(place, on=editing.set_tracing(who, place, on)).text
