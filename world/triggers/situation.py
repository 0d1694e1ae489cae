"""The world, as a trigger sees and changes it."""

import random
from collections.abc import Mapping

from msgspec import json

from game import house
from game.clock import day_of, hour_of
from game.conflict import Bonus, Person, Side
from game.refusal import Refusal
from game.screen import notice
from game.sheet import Sheet
from game.text import bare, excerpt, fold
from game.triggers.situation import TriggerEvent
from world.characters import lookup, quota, restrictions, tokens
from world.characters.sheet_view import SheetView
from world.characters.sheets import sheets_of
from world.conflicts import opening
from world.core import clock
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.groups import groups, members
from world.ledger import facts, index
from world.models import Delay, Fact, Trigger
from world.plots import lookup as plots
from world.plots import starting
from world.presence.events import RoomChanged
from world.roleplay import scenes, speech
from world.roleplay.screens import room_line
from world.stage import accounts, building, places, rooms, sessions
from world.stage.notify import tell
from world.triggers import flags

EVERY_ROOM = 0
"""An event's `room`, when the clock sets off a zone's trigger."""
LONGEST_CHAIN = 10
"""Triggers set off one by another, through delays and hazards too."""
_HAZARD_LINKS = 4
"""A hazard can cost its player a character, so a chain holds only three."""
MOST_DELAYS = 50
"""Waiting in one room."""


class Runaway(Exception):
    """An effect would take its chain past the limit."""


class InRoom:
    """The `Situation` of one trigger in its room.

    Effects that cannot be done raise a refusal, which goes to the trace and stops nothing else."""

    def __init__(
        self, row: Trigger, occasion: TriggerEvent, depth: int = 0, luck: float | None = None
    ) -> None:
        """With the same `luck`, every `chance` comes out the same."""
        self.occasion = occasion
        self.forbidden = ""
        self.bonuses: list[Bonus] = []
        self._row, self._room, self._depth = row, occasion.room or row.room, depth
        self._random = random.Random(luck)

    def room_name(self) -> str:
        return here.name if (here := rooms.info(self._room)) else "somewhere"

    def hour(self) -> int:
        return hour_of(clock.now()) if self.occasion.hour is None else self.occasion.hour

    def percentile(self) -> int:
        return self._random.randrange(100)

    def today(self) -> tuple[int, int, int | None]:
        today = clock.today() if self.occasion.at is None else day_of(self.occasion.at)
        return today.weekday, today.day, today.month

    def counter(self, name: str) -> int:
        return flags.value(*flags.locate(name, self._room, self.occasion.actor))

    def is_named(self, who: Person | None, name: str) -> bool:
        if who is None or not who.is_player:
            return who is not None and bare(who.name) == bare(name)
        return (found := lookup.named(name)) is not None and found.profile_id == who.id

    def has_role(self, who: Person | None, role: str) -> bool:
        theirs = accounts.role(who.account) if who and who.account else ""
        return theirs == role or (theirs, role) == ("staff", "builder")

    def holds(self, who: Person | None, token: str) -> bool:
        return who is not None and tokens.holds(who, token)

    def is_in_group(self, who: Person | None, group: str) -> bool:
        return (
            who is not None and (found := groups.named(group)) is not None and bool(members.find(who, found))
        )

    def plot_state(self, plot: str) -> tuple[int, str]:
        return (found.at, found.status) if (found := plots.referred_to(plot)) else (0, "")

    def start_plot(self, plot: str) -> None:
        self._lengthen_chain()
        if (found := plots.referred_to(plot)) is None or not found.is_builders:
            raise Refusal(f"No builder or world file has written a plot '{plot}'.")
        starting.run(found)

    def give(self, who: Person | None, token: str, description: str) -> None:
        if who is None or tokens.holds(who, token):
            return
        try:
            tokens.make(who, token, description)
        except Refusal as refusal:
            tell([who.id], notice(refusal.message))
            raise

    def take(self, who: Person | None, token: str) -> None:
        if who:
            tokens.remove(who, token)

    def _way(self, name: str) -> rooms.ExitInfo | None:
        return next((way for way in rooms.exits(self._room) if name in map(fold, way.names)), None)

    def _existing_way(self, name: str) -> rooms.ExitInfo:
        if (way := self._way(name)) is None:
            raise Refusal(f"The exit '{name}' is no longer here.")
        return way

    def is_locked(self, exit_name: str) -> bool:
        return bool((way := self._way(exit_name)) and way.locked)

    def _sheet(self, who: Person | None) -> SheetView[Sheet] | None:
        if who is None or not who.is_player:
            return None
        return sheets_of(who.id).view(scenes.of_room_id(self._room).ruleset or scenes.ruleset_in_play(who.id))

    def traits(self, who: Person | None) -> list[str]:
        return view.rules.traits(view.related, view.sheet) if (view := self._sheet(who)) else []

    def values(self, who: Person | None) -> Mapping[str, int | str]:
        return view.rules.values(view.related, view.sheet) if (view := self._sheet(who)) else {}

    def fact_status(self, number: int) -> tuple[bool, bool]:
        fact = Fact.objects.filter(pk=number).first()
        return (fact.stands, facts.is_locked(fact)) if fact else (False, False)

    def knows(self, words: str) -> bool:
        return index.is_stated(words)

    def emit(self, text: str) -> None:
        """Speak in the room. A zone's trigger that the clock set off is in no one room, so it speaks in all."""
        self._emit(places.zone_with(self._room) if self.occasion.room == EVERY_ROOM else [self._room], text)

    def emit_in_zone(self, text: str) -> None:
        self._emit(places.zone_with(self._room), text)

    def _emit(self, where: list[int], text: str) -> None:
        about = list(filter(None, (self.occasion.actor, self.occasion.target)))
        text = self._without_barred_words(text)
        quoted = self.occasion.actor if self.occasion.words and self.occasion.words in text else None
        for room in filter(sessions.present_ids, where):
            speech.add_room_line(scenes.of_room_id(room), text, about, quoted)

    def _without_barred_words(self, text: str) -> str:
        """Leave out what the actor typed for `<words>`, if they are muted or past the daily limit."""
        actor, words = self.occasion.actor, self.occasion.words
        if (
            actor
            and actor.is_player
            and words
            and (restrictions.mute_of(actor.account) or quota.is_over(actor.as_player()))
        ):
            return text.replace(words, "...")
        return text

    def tell(self, who: Person | None, text: str) -> None:
        tell([who.id] if who else [], room_line(self._without_barred_words(text)))

    def set_counter(self, name: str, value: int, lasts: int | None, *, keep_expiry: bool = False) -> None:
        flags.store(
            *flags.locate(name, self._room, self.occasion.actor), value, lasts, keep_expiry=keep_expiry
        )

    def set_hidden(self, exit_name: str, hidden: bool) -> None:
        building.configure(self._existing_way(exit_name).id, is_hidden=hidden)
        publish(RoomChanged(self._room))

    def set_locked(self, exit_name: str, locked: bool) -> None:
        building.set_locked(self._existing_way(exit_name).id, locked)
        publish(RoomChanged(self._room))

    def _actor_here(self) -> sessions.Presence:
        presence = sessions.presence(self.occasion.actor.id) if self.occasion.actor else None
        if presence is None or presence.room != self._room:
            raise Refusal("The actor is no longer here.")
        return presence

    def _lengthen_chain(self) -> None:
        if self._depth > LONGEST_CHAIN:
            raise Runaway

    def move_actor(self, exit_name: str) -> None:
        self._lengthen_chain()
        rooms.send_through(self._actor_here().person.id, self._room, self._existing_way(exit_name).name)

    @transaction()
    def later(self, delay: int, effect: str) -> None:
        self._lengthen_chain()
        if Delay.objects.filter(trigger__room=self._row.room).count() >= MOST_DELAYS:
            raise Refusal(f"{MOST_DELAYS} delays are waiting here already, so this one is dropped.")
        occasion = json.encode(self.occasion).decode()
        Delay.objects.create(
            trigger=self._row, effect=effect, occasion=occasion, depth=self._depth, due=clock.now() + delay
        )

    def hazard(self, dice: int, text: str) -> None:
        self._lengthen_chain()
        presence = self._actor_here()
        if 0 < rates()[house.IDLE] < presence.idle:
            raise Refusal("The actor is idle.")
        scene = scenes.of_room_id(self._room)
        if scene.ruleset is None:
            raise Refusal("This room plays no ruleset.")
        depth = self._depth + _HAZARD_LINKS - 1
        opening.start_against_the_house(
            presence.person, scene, scene.ruleset, excerpt(text, 1000), dice, depth
        )

    def forbid(self, reason: str) -> None:
        self.forbidden = reason

    def bonus(self, side: Side, dice: int, reason: str) -> None:
        self.bonuses.append(Bonus(side, dice, excerpt(reason)))
