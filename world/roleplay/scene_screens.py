"""Started scenes, as screens and as structured state."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from msgspec import Struct

from game.clock import roughly
from game.conflict import Pace, Person
from game.gmcp import Message
from game.screen import Block, Grid, Hint, Line, faint, notice, title
from game.text import count, excerpt, listed
from world.core import clock
from world.ledger import secrets
from world.models import ConflictRow, Member, SceneRow
from world.roleplay import focus, membership, publishing, scenes, screens, transcript
from world.roleplay.scenes import Scene, StartedScene

_LISTED = 20


class SceneState(Struct, frozen=True):
    id: int
    title: str
    pace: Pace
    private: bool
    members: Sequence[str]
    unread: int
    awaited: bool
    ended: bool


class ScenesState(Message, frozen=True):
    topic = "scenes"

    focus: int | None
    scenes: Sequence[SceneState]
    invitations: Sequence[SceneState]


def message(character: int) -> ScenesState:
    """A character's running scenes, and any ended ones with something still to read, and their invitations."""
    mine = membership.memberships(character).filter(state__in=("in", "invited"))
    found = list(mine.exclude(scene__is_ended=True, unread=0).order_by("scene"))
    conflicts = ConflictRow.objects.filter(scene__in=[each.scene_id for each in found], is_open=True)
    awaited = {scene for scene, waiting in conflicts.values_list("scene", "waiting") if character in waiting}
    states: dict[str, list[SceneState]] = {"in": [], "invited": []}
    for each in found:
        scene = scenes.started(each.scene_id)
        row, names = scene.row, [member.name for member in scene.members]
        states[each.state].append(
            SceneState(
                scene.id,
                row.title,
                scene.pace,
                row.is_private,
                names,
                each.unread,
                scene.id in awaited,
                row.is_ended,
            )
        )
    return ScenesState(focus.chosen(character), states["in"], states["invited"])


def destination(scene: Scene) -> str:
    """Where a character's words go, and who reads them there."""
    if isinstance(scene, StartedScene):
        return f"scene {scene.id}, {scene.row.title}, which is {'private' if scene.row.is_private else 'open to all'}"
    return f"{scene.name}, where everyone in the room reads them"


def where_words_go(scene: Scene) -> Line:
    return notice(f"Your words go to {destination(scene)}.")


def _news(state: SceneState) -> str:
    news = ["your move" if state.awaited else "", f"{state.unread} unread" if state.unread else ""]
    return ", ".join(filter(None, [*news, "ended" if state.ended else ""]))


def _table(states: Sequence[SceneState], focused: int | None) -> Grid:
    rows = [
        (
            f"{each.id}{' (focus)' if each.id == focused else ''}",
            each.title,
            each.pace,
            excerpt(", ".join(each.members), 40),
            _news(each),
        )
        for each in sorted(states, key=lambda each: (not each.awaited, not each.unread))
    ]
    return Grid(("Scene", "Title", "Pace", "Who", "New"), rows)


def _invitations(state: ScenesState) -> list[Block]:
    return [
        Hint(f"scene {each.id}", f"You are invited to {each.title}, with {listed(each.members)}.")
        for each in state.invitations[-_LISTED:]
    ]


def overview(who: Person, scene: Scene, state: ScenesState) -> list[Block]:
    """Someone's scenes at a glance, those that need them first."""
    blocks: list[Block] = [title("Your scenes")]
    blocks.append(
        _table(state.scenes, state.focus) if state.scenes else Line("You are in no scene but your room's.")
    )
    blocks += [where_words_go(scene), *_invitations(state)]
    if state.scenes:
        blocks.append(Hint("scene <number>", "Focus on one, and read what is new. 'scene room' comes back."))
    open_to_them = SceneRow.objects.filter(is_private=False, is_ended=False).exclude(
        pk__in=[each.id for each in state.scenes]
    )
    if open_to_them.exists():
        blocks.append(Hint("scenes/open", "See the scenes that anyone may join."))
    return [*blocks, Hint("scene/start <title>", "Start one of your own, set in this room.")]


def at_login(scene: Scene, state: ScenesState) -> list[Block]:
    """Only the scenes that have something for a returning player, and their focus if it is not the room."""
    news = [each for each in state.scenes if each.unread or each.awaited]
    blocks: list[Block] = [title("Your scenes"), _table(news, state.focus)] if news else []
    if news:
        first = min(news, key=lambda each: not each.awaited)
        blocks.append(Hint(f"scene {first.id}", "Read what is new there."))
    return [*blocks, *_invitations(state), *([where_words_go(scene)] if scene.id else [])]


def kept_scenes(who: Person, number: int) -> list[Block]:
    kept = membership.memberships(who.id).exclude(state="invited").select_related("scene").order_by("-scene")
    page = Paginator(kept, _LISTED).get_page(number)
    rows = [
        (str(each.scene_id), clock.stamp(each.scene.started)[:10], each.scene.title, _standing(each))
        for each in page
    ]
    if not rows:
        return [notice("You keep no scenes."), Hint("scene/start <title>", "Start one.")]
    more = [Hint(f"scenes/all {page.number + 1}", "See older ones.")] if page.has_next() else []
    grid = Grid(("Scene", "Date", "Title", "Status"), rows)
    return [title("All your scenes"), grid, Hint("scene/read <number>", "Read one as a story."), *more]


def _standing(member: Member) -> str:
    row = member.scene
    return (
        "published"
        if row.is_published
        else "ended"
        if row.is_ended
        else "running"
        if member.state == "in"
        else "left"
    )


def card(scene: StartedScene, *, with_description: bool = False) -> list[Block]:
    """What a scene is, and who is in it."""
    row = scene.row
    blocks: list[Block] = [title(f"Scene {scene.id}: {row.title}")]
    blocks += [Line(row.warning, label="Content warning", colour="red")] if row.warning else []
    blocks += [Line(row.summary, label="Summary")] if row.summary else []
    blocks += map(Line, row.description.splitlines() if with_description else ())
    plays = f", playing {scene.ruleset.name}" if scene.ruleset else ""
    state = "Ended" if row.is_ended else "Private" if row.is_private else "Open"
    pace = f"slow ({roughly(scene.objection_window)} a step)" if scene.pace == "slow" else "live"
    names = (f"{each.name} (host)" if each.id == row.host else each.name for each in scene.members)
    return [
        *blocks,
        Line(f"{state} and {pace}. It is set in {row.room_name}{plays}."),
        Line(", ".join(names) or "nobody", label="With"),
    ]


def what_is_public(scene: StartedScene) -> Line:
    if scene.row.is_private:
        return faint("Its facts are secrets, until their authors reveal them or all its players publish it.")
    return faint(
        "Its new facts and conflicts are public. Its lines are not, unless all its players publish it."
    )


def way_to_share(scene: StartedScene) -> Hint:
    return Hint(
        f"scene/share {scene.id}", f"Let newcomers to scene {scene.id} read what you wrote in private."
    )


def started(scene: StartedScene) -> list[Block]:
    return [
        notice(
            f"You start scene {scene.id}, {scene.row.title}. It is private and live, and your words now go to it."
        ),
        what_is_public(scene),
        Hint("scene/invite <name>, ...", "Ask others in."),
        Hint("scene/pace slow", "Give each step a day, for players who are not on together."),
        Hint("scene room", "Turn back to your room."),
    ]


def from_outside(scene: StartedScene, member: Member | None) -> list[Block]:
    """A scene, for someone who may know of it but is not in it."""
    blocks = card(scene)
    if not scene.row.is_ended and (not scene.row.is_private or (member and member.state == "invited")):
        blocks += [what_is_public(scene), Hint(f"scene/join {scene.id}", "Join it.")]
    if member and member.state == "invited":
        blocks.append(Hint(f"scene/leave {scene.id}", "Turn down the invitation."))
    elif scene.row.is_published or (member and not member.has_deleted):
        blocks.append(Hint(f"scene/read {scene.id}", "Read it as a story."))
    return blocks


def more_to_read(scene: StartedScene, member: Member) -> list[Block]:
    return (
        [Hint(f"scene {scene.id}", f"Read on: {count(member.unread, 'line')} more.")] if member.unread else []
    )


def story_page(scene: StartedScene, reader: Member | None, number: int) -> list[Block]:
    page = screens.page_of(transcript.story(scene, reader), number)
    blocks = [*card(scene), *(screens.replay(page) or [faint("Nothing has been said in it.")])]
    return blocks + screens.turn_page(page, f"scene/read {scene.id}")


def consent(scene: StartedScene, who: Person, *, agrees: bool) -> Line:
    """What a publish or an unpublish has come to."""
    if scene.row.is_taken_down:
        return notice(f"Staff ({who.name}) have taken scene {scene.id} off the web.")
    if not agrees:
        return notice(f"{who.name} keeps scene {scene.id} private.")
    missing = listed(publishing.awaited(scene.row))
    state = f"It awaits {missing}." if missing else f"It is on the web, at /scenes/{scene.id}/."
    if secrets.of_scene(scene.id).exists():
        state += " Publishing reveals its secrets, for good."
    return notice(f"{who.name} agrees to publish scene {scene.id}. {state}")
