"""Starting, leaving, running and publishing a scene."""

from game.conflict import Pace, Person, Player
from game.names import choose
from game.refusal import Refusal, blaming
from game.screen import Block, Screen, notice
from game.text import TITLE_CAP, listed, sentence
from world.characters import lookup, seats
from world.core.actions import (
    Action,
    Id,
)
from world.core.transactions import transaction
from world.roleplay import archive, focus, hosting, membership, privacy, scene_screens, scenes


def _where_words_go(who: Person) -> list[Block]:
    return [] if focus.is_borrowed(who.id) else [scene_screens.where_words_go(scenes.current(who.id))]


class StartScene(Action, frozen=True):
    title: str = ""
    pace: Pace = "live"
    guests: str = ""
    setting: str = ""
    """One of `hosting.settings_for`; empty for where one stands."""

    @transaction()
    def run(self, who: Player) -> Screen:
        with blaming("guests"):
            guests = lookup.find_all(self.guests, who) if self.guests.strip() else []
        with blaming("title"):
            if not (name := sentence(self.title, "The title", TITLE_CAP)):
                raise Refusal("Give the scene a title.")
        with blaming("setting"):
            places = hosting.settings_for(who) if self.setting else {}
            room = places[choose(self.setting, places, "setting")] if self.setting else None
        scene = hosting.start(who, name, room)
        if self.pace != scene.pace:
            hosting.set_pace(who, scene, self.pace)
        membership.invite(who, scenes.started(scene.id), guests)
        return scene_screens.started(scene)


class Invite(Action, frozen=True):
    scene: Id
    guests: str = ""

    def run(self, who: Player) -> Screen:
        scene = membership.find(who, self.scene)
        with blaming("guests"):
            membership.invite(who, scene, guests := lookup.find_all(self.guests, who))
        reads = "from the start"
        if hidden := privacy.holdouts(scene):
            reads = f"but not its start, unless {listed(each.name for each in hidden)} can agree"
        names = listed(each.name for each in guests)
        return [notice(f"You invite {names}, who on joining can read scene {scene.id} {reads}.")]


class LeaveScene(Action, frozen=True):
    """Leave a scene, or turn down its invitation."""

    scene: Id

    def run(self, who: Player) -> Screen:
        membership.leave(who, scene := membership.find(who, self.scene))
        said = [notice(f"You {'leave' if scene.has(who.id) else 'turn down'} scene {scene.id}.")]
        if seated := seats.at(who.id, scene.id):
            said.append(
                notice(f"Conflict {seated.conflict} goes on, and you can still move in it from your room.")
            )
        return [*said, *_where_words_go(who)]


class EndScene(Action, frozen=True):
    scene: Id

    def run(self, who: Player) -> Screen:
        with focus.borrowed(who.id, self.scene):
            hosting.end(who, membership.find(who, self.scene))
        return _where_words_go(who)


class SetPace(Action, frozen=True):
    scene: Id
    pace: Pace

    def run(self, who: Player) -> Screen:
        with focus.borrowed(who.id, self.scene):
            hosting.set_pace(who, membership.find(who, self.scene), self.pace)
        return []


class SetPrivacy(Action, frozen=True):
    scene: Id
    is_private: bool

    def run(self, who: Player) -> Screen:
        change = hosting.make_private if self.is_private else hosting.make_open
        with focus.borrowed(who.id, self.scene):
            change(who, membership.find(who, self.scene))
        return []


class SharePast(Action, frozen=True):
    scene: Id

    def run(self, who: Player) -> Screen:
        privacy.share(who, membership.find(who, self.scene))
        return []


class PublishScene(Action, frozen=True):
    """Agree to a scene's being published, or take that back."""

    scene: Id
    agrees: bool = True

    def run(self, who: Player) -> Screen:
        archive.set_consent(who, membership.find(who, self.scene), agrees=self.agrees)
        return []


class DeleteScene(Action, frozen=True):
    scene: Id

    def run(self, who: Player) -> Screen:
        archive.delete(who, membership.find(who, self.scene))
        return [notice(f"Your copy of scene {self.scene} is deleted.")]
