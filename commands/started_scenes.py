"""Scenes of one's own: starting, joining, focusing, hosting and keeping them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from commands import parsing
from commands.base import Command
from commands.parser import verb_of
from game.conflict import Pace
from game.names import pick
from game.refusal import Refusal
from game.text import TITLE_CAP, bare, identifier, sentence
from world.characters import lookup, seats
from world.conflicts import screens as conflict_screens
from world.presence import looking
from world.presence.scene_views import OpenScenes
from world.roleplay import (
    actions,
    archive,
    focus,
    hosting,
    membership,
    scene_screens,
    scenes,
    screens,
    transcript,
)
from world.roleplay.scenes import StartedScene

_PACES: tuple[Pace, ...] = ("live", "slow")
_ROOM = ("room", "here")


class CmdScenes(Command):
    """See where you have something to read, and where it is your move.

    Usage:
      scenes    Your running scenes, and your invitations.
      scenes/open [page]    Scenes that anyone may join.
      scenes/all [page]    Every scene that you keep, ended ones too.
    """

    key = "scenes"
    help_category = "scenes"

    def run(self) -> None:
        self.send(state := scene_screens.message(self.who.id))
        self.show(*scene_screens.overview(self.who, self.scene, state))

    def on_open(self) -> None:
        self.do(OpenScenes(parsing.page_number(self.text)))

    def on_all(self) -> None:
        self.show(*scene_screens.kept_scenes(self.who, parsing.page_number(self.text)))


class CmdScene(Command):
    """Play in a scene apart from the room, with whom you like and at your own pace.

    Usage:
      scene    Where your words go.
      scene <n>    Focus on a scene, and read what is new in it.
      scene room    Focus on your room again. Walking does so too.
      scene <n> = <command>    One command there, or in the 'room', without moving your focus.
      scene/start <title>    Start a private one, set in this room.
      scene/invite <name>, ...    Let them join.
      scene/join <n>    One that is open, or that you are invited to.
      scene/leave [n]    Or turn down an invitation. A conflict there goes on.
      scene/read [n] [= <page>]    Read one as a story.
      scene/publish [n]    Agree to put an ended one on the web. It goes up when all its players have.
      scene/unpublish [n]    Take that back.
      scene/share [n]    Let newcomers read what you wrote while it was private.
      scene/delete <n>    Give up your copy. Its lines go when everyone has.
      scene/pace <live or slow>    Host: in a slow scene each step has a day, and nobody need be connected.
      scene/open    Host: let anyone join, and read what is written from then on.
      scene/private    Host: by invitation again.
      scene/title <text>    Host: rename it.
      scene/summary [text]    Host: say what it is about.
      scene/warning [text]    Host: a content warning, shown before anyone joins.
      scene/host <name>    Host: hand it on.
      scene/remove <name>    Host: put someone out.
      scene/end [n]    Host: end it.

    See 'help scenes' for the rules.

    Example:
      scene/start The Night of the Storm
      scene/invite Bob
      scene/pace slow
    """

    key = "scene"
    help_category = "scenes"

    def run(self) -> None:
        if self.has_equals:
            self._run_there()
        elif not self.text:
            self.send(scene_screens.message(self.who.id))
            self.show(
                *(
                    looking.around(self.who, self.scene)
                    if self.scene.id
                    else [scene_screens.where_words_go(self.scene)]
                )
            )
        else:
            with self._moving_focus():
                self._turn_to(None if bare(self.text) in _ROOM else self._numbered(self.text))

    @contextmanager
    def _moving_focus(self) -> Iterator[None]:
        """If a change of focus is refused, say where words still go, and hold back those that were typed ahead."""
        try:
            if focus.is_borrowed(self.who.id):
                raise Refusal(
                    "Your focus cannot be moved from within 'scene <n> = <command>'. Type that part alone."
                )
            yield
        except Refusal as refusal:
            focus.doubt(self.session)
            refusal.more.append(scene_screens.where_words_go(self.scene))
            raise

    def _handler(self) -> str:
        """A mistyped switch may have been meant to move the focus."""
        try:
            return super()._handler()
        except Refusal:
            focus.doubt(self.session)
            raise

    def _turn_to(self, scene: StartedScene | None) -> None:
        who = self.who
        if scene and not scene.has(who.id):
            problem = f"You are not in scene {scene.id}, so your focus has not moved."
            raise Refusal(problem, scene_screens.from_outside(scene, membership.of(scene, who.id)))
        has_moved = focus.chosen(who.id) != (scene.id if scene else None)
        membership.move_focus(who, scene)
        if scene and (member := membership.of(scene, who.id)):
            lines, board = transcript.take_unread(scene, member), conflict_screens.prompts_in(who, scene)
            more = scene_screens.more_to_read(scene, member)
            self.send(*board.messages)
            self.show(
                *(scene_screens.card(scene) if has_moved or not member.read_to else []),
                *screens.live(scene, lines, numbered=True),
            )
            self.show(scene_screens.where_words_go(scene), *(more or board.blocks))
        else:
            self.show(scene_screens.where_words_go(self.scene))
            if has_moved:
                board = conflict_screens.in_view(who, self.scene)
                self.send(*board.messages)
                self.show(*board.blocks)
        self.send(scene_screens.message(who.id))

    def _run_there(self) -> None:
        where, line = self.both()
        scene = None if bare(where) in _ROOM else self._numbered(where)
        if focus.is_borrowed(self.who.id):
            raise Refusal("Name one scene only, as in 'scene 3 = :waves.'")
        if scene and not seats.at(
            self.who.id, scene.id
        ):  # leaving escapes no conflict, and takes no move away
            membership.check_member(self.who, scene)
        if scene and not scene.has(self.who.id) and verb_of(line)[0] not in self._conflict_verbs(scene):
            raise Refusal(
                f"You have left scene {scene.id}, so only your conflict's moves work there. See 'conflict'."
            )
        with focus.borrowed(self.who.id, scene.id if scene else None):
            self.session.execute_cmd(line)

    def _conflict_verbs(self, scene: StartedScene) -> list[str]:
        return [
            "conflict",
            "odds",
            "fight",
            "invoke",
            "agree",
            "refuse",
            "concede",
            *(verb.name for verb in (scene.ruleset.verbs if scene.ruleset else ())),
        ]

    def _numbered(self, typed: str) -> StartedScene:
        return membership.find(self.who, identifier(typed, "scene"))

    def _focused(self) -> StartedScene:
        if isinstance(scene := self.scene, StartedScene):
            return scene
        raise Refusal(
            f"'scene/{self.switch}' is for a scene that you are focused on. Type 'scenes' to see yours."
        )

    def _named(self) -> StartedScene:
        """The scene whose number was given, or else the one in focus."""
        return self._numbered(self.left) if self.left else self._focused()

    def _named_or_latest(self) -> StartedScene:
        """Like `_named`, but from the room it is the latest that the player keeps."""
        if (
            not self.left
            and not self.scene.id
            and (latest := membership.memberships(self.who.id).filter(has_say=True).last())
        ):
            return scenes.started(latest.scene_id)
        return self._named()

    def on_start(self) -> None:
        with self._moving_focus():
            self.do(actions.StartScene(self.needed()))

    def on_invite(self) -> None:
        self.do(actions.Invite(self._focused().id, self.needed()))

    def on_join(self) -> None:
        with self._moving_focus():
            self._turn_to(scene := membership.join(self.who, self._numbered(self.needed())))
        self.show(scene_screens.what_is_public(scene))

    def on_leave(self) -> None:
        self.do(actions.LeaveScene(self._named().id))

    def on_end(self) -> None:
        self.do(actions.EndScene(self._named().id))

    def on_open(self) -> None:
        self.do(actions.SetPrivacy(self._named().id, is_private=False))

    def on_private(self) -> None:
        self.do(actions.SetPrivacy(self._named().id, is_private=True))

    def on_share(self) -> None:
        self.do(actions.SharePast(self._named_or_latest().id))

    def on_pace(self) -> None:
        self.do(actions.SetPace(self._focused().id, pick(self.text, _PACES, str, "pace")))

    def on_title(self) -> None:
        hosting.describe(self.who, self._focused(), "title", sentence(self.needed(), "The title", TITLE_CAP))

    def on_summary(self) -> None:
        self._describe("summary")

    def on_warning(self) -> None:
        self._describe("warning")

    def _describe(self, field: Literal["summary", "warning"]) -> None:
        hosting.describe(self.who, self._focused(), field, sentence(self.text, f"The {field}"))

    def on_host(self) -> None:
        hosting.hand_over(self.who, self._focused(), lookup.find(self.text, self.who))

    def on_remove(self) -> None:
        scene, other = self._focused(), lookup.find(self.text, self.who)
        membership.remove(self.who, scene, other)
        if not scene.has(other.id):
            self.reply(f"{other.name} is no longer invited.")

    def on_read(self) -> None:
        scene = self._named_or_latest()
        self.show(
            *scene_screens.story_page(scene, archive.reader(self.who, scene), parsing.page_number(self.right))
        )

    def on_publish(self) -> None:
        self.do(actions.PublishScene(self._named_or_latest().id))

    def on_unpublish(self) -> None:
        published = membership.memberships(self.who.id).filter(scene__is_published=True).last()
        scene = (
            scenes.started(published.scene_id)
            if published and not self.left and not self.scene.id
            else self._named_or_latest()
        )
        self.do(actions.PublishScene(scene.id, agrees=False))

    def on_delete(self) -> None:
        scene = self._numbered(self.needed())
        fate = (
            "Nobody else keeps it, so its lines go."
            if archive.delete(self.who, scene)
            else "Others still keep theirs."
        )
        self.reply(f"Your copy of scene {scene.id} is deleted. {fate}")
