"""Scenes: where a line or a move goes. A scene supplies the ruleset, the audience, the pace and the log."""

from dataclasses import dataclass
from typing import Literal

from game.conflict import Person
from game.names import candidates, pick
from game.refusal import Refusal
from game.registry import RULESETS, default_ruleset
from game.ruleset import AnyRuleset
from game.text import bare, fold
from world.characters import lookup, partners, seats
from world.core.transactions import Cached
from world.models import Partner, Profile, SceneLog
from world.stage import rooms, sessions
from world.stage.rooms import RoomInfo
from world.stage.sessions import Presence

type Pace = Literal["live", "slow"]

running_logs = Cached(lambda: dict(SceneLog.objects.filter(is_running=True).values_list("room", "pk")))
"""The log that is running in each room that has one."""


@dataclass(frozen=True)
class Scene:
    """A room's standing scene, which is public and live. Whoever is connected in the room is in it."""

    room: int
    room_name: str
    ruleset: AnyRuleset | None = None
    difficulty: int | None = None
    pace: Pace = "live"

    @property
    def log(self) -> int | None:
        """The log that its lines are being kept in, if any."""
        return running_logs().get(self.room)

    @property
    def allows_claims(self) -> bool:
        """Whether narrations, poses and emits can be challenged here."""
        return bool(self.ruleset and self.ruleset.standing_claim())

    def audience(self) -> list[int]:
        """The characters who are shown a line now."""
        return sessions.present_ids(self.room)

    def present(self) -> list[Presence]:
        """The audience, with their names and idle times."""
        return sessions.present(self.room)

    def people(self) -> list[Person]:
        return [each.person for each in self.present()]

    def partners(self) -> list[Partner]:
        return partners.in_room(self.room)


def of_room(room: RoomInfo) -> Scene:
    return Scene(room.id, room.name, room.ruleset, room.difficulty)


def standing(room: int, name: str = "somewhere") -> Scene:
    """A room's standing scene, by the room's id. One that has been destroyed is empty, and keeps `name`."""
    return of_room(found) if (found := rooms.info(room)) else Scene(room, name)


def current(character: int) -> Scene:
    """The scene that a connected character's words and verbs go to."""
    return of_room(rooms.room_of(character))


def find_current(character: int) -> Scene | None:
    """Like `current`, but None for a character who is nowhere."""
    return of_room(room) if (room := rooms.find_room_of(character)) else None


def ruleset_in_play(character: int) -> AnyRuleset:
    """The ruleset of a character's conflict, else of their scene, else the one they last played, else the default."""
    if seated := seats.of(character):
        return seated.ruleset
    if (scene := find_current(character)) and scene.ruleset:
        return scene.ruleset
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
        raise Refusal(f"{exact.profile.name} is not here. Type 'look' to see who is.")
    return pick(typed, here, lambda each: each.name, "one here")


def find_partner_in(scene: Scene, typed: str, asker: Person) -> Partner | None:
    """The sparring partner in a scene whom a name means, unless it is a character's."""
    here = scene.partners()
    if not candidates(typed, (each.name for each in here)) or lookup.named(typed):
        return None
    meant = find_in(scene, typed, asker)
    return next((each for each in here if partners.as_person(each) == meant), None)
