"""Writing triggers."""

import re

from commands.building import BuilderCommand
from commands.manual.index import is_game_verb
from game.text import bare, identifier, sentence
from game.triggers.dry_runs import suppose
from game.triggers.situation import TriggerEvent
from world.building import ownership, zoning
from world.models import Trigger
from world.staff.screens import audit_log
from world.stage.rooms import RoomInfo
from world.triggers import editing, screens

_NUMBERED = re.compile(r"(?:(.*)[/ ])?([0-9]+)")


class CmdTrigger(BuilderCommand):
    """Give a room behaviour. 'help triggers' teaches the language.

    Usage:
      trigger/add <room> = <text>    It is checked as it is saved.
      trigger/list [room]    Triggers, flags and waiting delays.
      trigger/edit <number> = <text>    It drops its delays. For another room's, write <room>/<number>.
      trigger/remove <number>    Its history is kept.
      trigger/off <number>    Switch it off, and drop its delays.
      trigger/on <number>    Switch it on again.
      trigger/test <number> [= <what to suppose>]    A dry run, with you as the actor.
      trigger/test here = <text>    The same for one that is not saved.
      trigger/trace [room]    Watch firings as they happen, or stop.
      trigger/history <number>    Who changed it, when and to what.

    Example:
      trigger/add here = on enter then tell actor "Floodlights snap on."
      trigger/test 1 = kind heist, attribute stealth
    """

    key = "trigger"
    aliases = ["triggers"]

    def run(self) -> None:
        if self.has_equals:
            raise self.usage("Say what to do with it, as in 'trigger/add here = <text>'.")
        self.on_list()

    def on_list(self) -> None:
        self.show(*screens.listing(self.room(self.text), self.who))

    def on_add(self) -> None:
        target, source = ("here", self.text) if self.text.lower().startswith("on ") else self.both()
        zoning.check_reach(self.who, room := self.room(target), source)
        self.show(
            screens.added(
                room, editing.add_trigger(self.who, room, sentence(source, "That trigger"), is_game_verb)
            )
        )

    def on_edit(self) -> None:
        which, source = self.both()
        room, row = self._trigger(which)
        zoning.check_reach(self.who, room, source)
        change = editing.rewrite(self.who, room, row, sentence(source, "That trigger"), is_game_verb)
        self.show(screens.saved(room, row, change))

    def on_remove(self) -> None:
        self.reply(editing.remove(self.who, self._trigger()[1]))

    def on_on(self) -> None:
        self.reply(editing.switch(self.who, self._trigger()[1], on=True))

    def on_off(self) -> None:
        self.reply(editing.switch(self.who, self._trigger()[1], on=False))

    def on_history(self) -> None:
        self.show(*audit_log(editing.history(self._trigger(removed=True)[1])))

    def on_test(self) -> None:
        supposed = ""
        if _NUMBERED.fullmatch(self.left):
            (place, row), supposed = self._trigger(self.left), self.right
        elif not self.right or self.right.isdigit():
            place, row = self._trigger()
        else:
            place = ownership.own_room(self.who, self.left)
            row = Trigger(room=place.id, source=self.right)
        script = editing.check(place, row.source, is_game_verb)
        self.show(*screens.dry_run(row, script, suppose(TriggerEvent(script.event_name, self.who), supposed)))

    def on_trace(self) -> None:
        word = bare(self.right or self.left)
        room = self.room("" if word in ("on", "off") and not self.right else self.left)
        self.show(
            screens.tracing(
                room, on=editing.set_tracing(self.who, room, {"on": True, "off": False}.get(word))
            )
        )

    def _trigger(self, typed: str = "", *, removed: bool = False) -> tuple[RoomInfo, Trigger]:
        """The trigger, and its room, that `3`, `Vault/3` or `here = 3` means."""
        if (found := _NUMBERED.fullmatch(typed or self.text.replace("=", "/"))) is None:
            raise self.usage("Give the trigger's number, from 'trigger/list'.")
        place = ownership.own_room(self.who, (found[1] or "").rstrip().removesuffix("/").rstrip() or "here")
        return place, editing.get(place, identifier(found[2], "trigger"), removed=removed)
