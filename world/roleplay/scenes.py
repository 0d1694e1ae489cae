"""Scenes: where a line or a move goes. A scene supplies the ruleset, the audience, the pace and the log."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from game import house
from game.conflict import Pace, Person, Player
from game.gmcp import Message
from game.names import candidates, pick
from game.refusal import Refusal
from game.registry import RULESETS, default_ruleset
from game.ruleset import AnyRuleset
from game.screen import Block
from game.text import bare, fold
from world.characters import lookup, partners, seats
from world.characters.seats import Seated
from world.core.settings import rates
from world.core.transactions import Cached
from world.models import Partner, Profile, SceneLog, SceneRow, Utterance
from world.roleplay import focus
from world.roleplay.line_kinds import LineKind
from world.stage import notify, rooms, sessions
from world.stage.connections import Connection
from world.stage.rooms import RoomInfo
from world.stage.sessions import Presence

_MOST_IN_MEMORY = 2000

running_logs = Cached(lambda: dict(SceneLog.objects.filter(is_running=True).values_list("room", "pk")))
"""The log that is running in each room that has one."""


@dataclass(frozen=True)
class Scene:
    """A room's standing scene, which is public and live. Whoever is connected and focused on the room is in it."""

    room: int
    room_name: str
    ruleset: AnyRuleset | None = None
    difficulty: int | None = None
    pace: Pace = "live"
    id: int | None = None

    @property
    def name(self) -> str:
        """What players call it."""
        return self.room_name

    @property
    def place(self) -> int:
        """What tells it from every other scene, standing or started."""
        return self.id or -self.room

    @property
    def log(self) -> int | None:
        """The log that its lines are being kept in, if any."""
        return running_logs().get(self.room)

    @property
    def allows_claims(self) -> bool:
        """Whether poses and emits can be challenged here."""
        return bool(self.ruleset and self.ruleset.standing_claim())

    def is_claim(self, kind: LineKind) -> bool:
        """Whether a line of some kind can be challenged here."""
        return kind.is_claim and (self.ruleset is not None if kind.becomes_fact else self.allows_claims)

    @property
    def objection_window(self) -> int:
        return rates()[house.SLOW if self.pace == "slow" else house.OBJECTION]

    def audience(self) -> list[int]:
        """The characters who are shown a line now."""
        return self._watching_among(sessions.present_ids(self.room))

    def _watching_among(self, characters: Iterable[int]) -> list[int]:
        return list(dict.fromkeys(each.puid for each in focus.watching(characters, self.id) if each.puid))

    def connections(self, characters: Iterable[int]) -> list[Connection]:
        """Where to reach some characters about this scene: their connections that are on it, or all if none is."""
        wanted = list(characters)
        watching = focus.watching(wanted, self.id)
        return watching + sessions.connections_of(set(wanted).difference(each.puid for each in watching))

    def tell(self, characters: Iterable[int], *blocks: Block) -> None:
        """Show some characters a screen that belongs to this scene."""
        notify.tell_on(self.connections(characters), *blocks)

    def send(self, characters: Iterable[int], *messages: Message) -> None:
        """Send some characters structured state that belongs to this scene."""
        notify.send_on(self.connections(characters), *messages)

    def witnesses(self) -> list[int]:
        """The characters who count as having seen a line."""
        return self.audience()

    def present(self) -> list[Presence]:
        """The witnesses, with their names, and how idle a roll should take them to be."""
        return list(filter(None, map(sessions.presence, self.audience())))

    def people(self) -> list[Person]:
        """Those who can be named and taken on here, wherever their focus is."""
        return list(sessions.people_in(self.room))

    def partners(self) -> list[Partner]:
        return partners.in_room(self.room)

    def lines(self) -> QuerySet[Utterance]:
        return Utterance.objects.filter(room=self.room)


@dataclass(frozen=True, kw_only=True)
class StartedScene(Scene):
    """A scene that someone started. Its members witness every line, connected or not."""

    id: int
    row: SceneRow
    members: tuple[Player, ...]
    hidden: Mapping[int, range]
    """For each member who may not read all that came before them, the ids of the lines that are hidden."""

    @property
    def name(self) -> str:
        return f"scene {self.id}"

    @property
    def log(self) -> None:
        """None, since a started scene is its own log."""

    def has(self, character: int) -> bool:
        return any(each.id == character for each in self.members)

    def audience(self) -> list[int]:
        return self._watching_among(self.witnesses())

    def witnesses(self) -> list[int]:
        return [each.id for each in self.members]

    def present(self) -> list[Presence]:
        """Every member. A slow scene's roll waits for them all, and a live one's only for those who are watching."""
        if self.pace == "slow":
            return [Presence(each, None, 0) for each in self.members]
        watching = {each.person.id: each for each in super().present()}
        return [watching.get(each.id) or Presence(each, None, math.inf) for each in self.members]

    def people(self) -> list[Person]:
        return list(self.members)

    def partners(self) -> list[Partner]:
        return []

    def lines(self) -> QuerySet[Utterance]:
        return Utterance.objects.filter(scene=self.id)


_started: Cached[dict[int, StartedScene]] = Cached(dict)


def load(row: SceneRow) -> StartedScene:
    """Read a started scene afresh. This is the way for a web thread."""
    members = row.members.filter(state="in").order_by("id")
    return StartedScene(
        room=row.room,
        room_name=row.room_name,
        ruleset=RULESETS.get(row.ruleset),
        difficulty=row.difficulty,
        pace="slow" if row.pace == "slow" else "live",
        id=row.pk,
        row=row,
        members=tuple(Player(each.character, each.name, each.account) for each in members),
        hidden={each.character: each.hidden for each in members if each.hidden},
    )


def started(key: int) -> StartedScene:
    """A started scene, by its id. It is kept in memory until `changed`."""
    known = _started()
    if key not in known:
        if len(known) >= _MOST_IN_MEMORY:
            known.clear()
        known[key] = load(SceneRow.objects.get(pk=key))
    return known[key]


def changed() -> None:
    """Drop the started scenes from memory. Call it inside `transaction`, after writing one or its members."""
    _started.changed()


def of_room(room: RoomInfo) -> Scene:
    return Scene(room.id, room.name, room.ruleset, room.difficulty)


def of_room_id(room: int, name: str = "somewhere") -> Scene:
    """A room's standing scene, by the room's id. One that has been destroyed is empty, and keeps `name`."""
    return of_room(found) if (found := rooms.info(room)) else Scene(room, name)


def current(character: int) -> Scene:
    """The scene that a connected character's words and verbs go to, from the connection that they are using."""
    return _focused_on(character) or of_room(rooms.room_of(character))


def find_current(character: int) -> Scene | None:
    """Like `current`, but None for a character who is nowhere."""
    if (room := rooms.find_room_of(character)) is None:
        return None
    return _focused_on(character) or of_room(room)


def _focused_on(character: int) -> StartedScene | None:
    return started(key) if (key := focus.of(character)) else None


def follows(character: int, place: int) -> bool:
    """Whether a character's conflict at a place can be played from any room.

    One can unless it is in a scene that they chose to be in, and so can focus on.
    """
    return place < 0 or started(place).row.host is None or not started(place).has(character)


def following(character: int, scene: Scene) -> list[Seated]:
    """The conflicts from elsewhere that a character's moves can reach from a scene."""
    elsewhere = (each for each in seats.all_of(character) if each.place != scene.place)
    return [] if scene.id else [each for each in elsewhere if follows(character, each.place)]


def ruleset_in_play(character: int) -> AnyRuleset:
    """The ruleset of a character's conflict in their scene, or of the scene, or of another conflict, or the last."""
    if scene := find_current(character):
        if seated := seats.at(character, scene.place):
            return seated.ruleset
        if scene.ruleset:
            return scene.ruleset
    if seated := seats.of(character):
        return seated.ruleset
    last = Profile.objects.filter(pk=character).values_list("last_ruleset", flat=True).first()
    return RULESETS.get(last or "") or default_ruleset()


def find_in(scene: Scene, typed: str, asker: Person) -> Person:
    """The character or sparring partner in a scene whom a name means."""
    here = [*map(partners.as_person, scene.partners()), *scene.people()]
    if bare(typed) in ("me", "myself"):
        return asker
    if (exact := lookup.named(typed)) and not any(fold(each.name) == fold(typed) for each in here):
        if (renamed := lookup.person(exact.profile)) in here:
            return renamed
        raise Refusal(
            f"{exact.profile.name} is not {f'in {scene.name}' if scene.id else 'here'}. Type 'look' to see who is."
        )
    return pick(typed, here, lambda each: each.name, "one here")


def find_partner_in(scene: Scene, typed: str, asker: Person) -> Partner | None:
    """The sparring partner in a scene whom a name means, unless it is a character's."""
    here = scene.partners()
    if not candidates(typed, (each.name for each in here)) or lookup.named(typed):
        return None
    meant = find_in(scene, typed, asker)
    return next((each for each in here if partners.as_person(each) == meant), None)
