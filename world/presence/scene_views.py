"""The scenes that anyone may join, and the controls of one that the reader is in."""

from collections.abc import Iterable

from django.db.models import QuerySet

from game.conflict import Pace, Player
from game.screen import Hint, notice, title
from world.conflicts.actions import TurnTo
from world.core import paging
from world.core.actions import (
    Field,
    Id,
    Item,
    Layout,
    Listing,
    Offer,
    PageNumber,
    Part,
    View,
    next_page,
)
from world.models import Member, SceneRow
from world.roleplay import actions, membership, privacy, scene_screens
from world.roleplay.scenes import StartedScene

_GUESTS = Field("guests", "Whom to invite, with commas between")


def turn_to(label: str, scene: int, *, joins: bool = False) -> Offer:
    return Offer(label, TurnTo(scene, joins), tab="scene")


class OpenScenes(View, frozen=True):
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        running = SceneRow.objects.filter(is_private=False, is_ended=False).order_by("-id")
        found, more = paging.one_page(running, self.page, "scenes/open")
        items = []
        for each in found:
            about = f"{each.pace.title()}, in {each.room_name}. {each.summary}"
            if each.warning:
                about += f" Content warning: {each.warning}"
            cells = (str(each.pk), each.title, each.pace, each.room_name, "yes" if each.warning else "")
            items.append(Item(each.title, about, cells=cells, offers=[turn_to("Join", each.pk, joins=True)]))
        parts: list[Part] = [notice("No scene is open just now."), Hint("scene/start <title>", "Start one.")]
        if items:
            parts = [
                title("Open scenes"),
                Listing(items, ("Scene", "Title", "Pace", "Set in", "Warning")),
                Hint("scene <number>", "See what one is about."),
                *next_page(more, "More", OpenScenes(self.page + 1)),
            ]
        return Layout("Open scenes", parts)


class EndedScenes(View, frozen=True):
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        found, more = paging.one_page(ended_scenes(who), self.page, "scenes/all")
        return Layout(
            "Ended scenes", [Listing(as_items(found)), *next_page(more, "Older", EndedScenes(self.page + 1))]
        )


def ended_scenes(who: Player) -> QuerySet[Member]:
    own = membership.memberships(who.id).filter(state="in", scene__is_ended=True)
    return own.select_related("scene").order_by("-scene_id")


def as_items(ended: Iterable[Member]) -> list[Item]:
    items = []
    for each in ended:
        state = (
            "It is on the web."
            if each.scene.is_published
            else "You have agreed to publish it."
            if each.agrees
            else ""
        )
        items.append(Item(each.scene.title, state, view=SceneDetails(each.scene_id)))
    return items


def _afterwards(who: Player, scene: StartedScene) -> list[Offer]:
    """What a member can do about a scene that has ended."""
    member = membership.of(scene, who.id)
    if member and member.agrees:
        offers = [Offer("Keep it off the web", actions.PublishScene(scene.id, agrees=False))]
    else:
        offers = (
            [Offer("Agree to publish it", actions.PublishScene(scene.id))]
            if member and member.has_say
            else []
        )
    for other in (each for each in scene.members if each.account != who.account):
        command = f"thank {other.name}"
        offers.append(Offer(f"Thank {other.name}", Hint(command, "Thank them.", (command,))))
    return [
        *offers,
        Offer("Delete your copy", actions.DeleteScene(scene.id), confirm="Delete it for good?", tab="home"),
    ]


class SceneDetails(View, frozen=True):
    scene: Id

    def build(self, who: Player) -> Layout:
        key = self.scene
        membership.check_member(who, scene := membership.find(who, key))
        row = scene.row
        parts: list[Part] = [
            *scene_screens.card(scene, with_description=True),
            scene_screens.what_is_public(scene),
            turn_to("Open", key),
        ]
        if row.is_ended:
            parts += _afterwards(who, scene)
        else:
            parts.append(Offer("Invite", actions.Invite(key), [_GUESTS]))
            parts.append(Offer("Leave", actions.LeaveScene(key), confirm="Leave this scene?", tab="home"))
        if row.host == who.id and not row.is_ended:
            pace: Pace = "live" if scene.pace == "slow" else "slow"
            parts.append(Offer(f"Make it {pace}", actions.SetPace(key, pace)))
            if row.is_private:
                warning = "Anyone could then join, and its new facts would be public."
                parts.append(
                    Offer("Let anyone join", actions.SetPrivacy(key, is_private=False), confirm=warning)
                )
            else:
                parts.append(Offer("Make it private", actions.SetPrivacy(key, is_private=True)))
            parts.append(Offer("End it", actions.EndScene(key), confirm="End this scene for everyone?"))
        if any(each.character == who.id for each in privacy.holdouts(scene)):
            parts.append(Offer("Let newcomers read what you wrote in private", actions.SharePast(key)))
        return Layout(row.title, [*parts, Offer("Read it as a story", f"/scenes/{key}/")])
