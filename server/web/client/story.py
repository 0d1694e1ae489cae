"""A scene in the web client: its lines, what can be done with each, and writing in it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import takewhile

from evennia.commands.cmdhandler import cmdhandler
from msgspec import Struct

from commands import room_lines
from game.conflict import Conflict, Person, Player
from game.refusal import Refusal
from game.screen import Line, Screen
from game.text import LINE_CAP, Prose, capped, is_keep_alive, prose, words
from server.web.client import panes
from server.web.client.dispatch import Asker, Seconds, action, command_action, query
from world.conflicts import objections, records
from world.conflicts import screens as conflict_screens
from world.conflicts.conflict_store import decode
from world.core.actions import Action, Id, Offer
from world.ledger import dispute_screens, facts, reminders
from world.models import Utterance
from world.roleplay import (
    claims,
    corrections,
    drafts,
    focus,
    line_kinds,
    membership,
    npcs,
    recap,
    scene_screens,
    scenes,
    screens,
    speech,
    transcript,
)
from world.roleplay.misdirection import Misdirected
from world.roleplay.scenes import Scene, StartedScene
from world.stage import connections, notify, rooms

_PAGE = 50
_BEFORE_THE_MARK = 10


class _Way(Struct):
    """A way of writing a line."""

    name: str
    label: str
    example: str
    has_voices: bool = False
    has_reminders: bool = False


class _Page(Struct):
    lines: Sequence[Line]
    ways: Sequence[_Way]
    voices: Sequence[str]
    has_earlier: bool = False
    has_later: bool = False
    left_off: int = 0
    """The last line that had been read, if there were unread ones."""
    draft: str = ""


class _Offers(Struct):
    words: str | None
    """The line's words, if they can be edited."""
    buttons: Sequence[object]
    forms: Sequence[object]


class _Place(Struct):
    """Where a client's words go. Scene 0 is the room."""

    scene: int
    room: int


def _place(who: Person) -> _Place:
    return _Place(focus.chosen(who.id) or 0, rooms.room_of(who.id).id)


def _own_scene(who: Player, key: int) -> Scene:
    """A scene that someone is in. 0 is their room."""
    if not key:
        return scenes.of_room(rooms.room_of(who.id))
    membership.check_member(who, scene := membership.find(who, key))
    return scene


@contextmanager
def _where_begun(asker: Asker, scene: int, room: int, waited: float, begun: float = 0) -> Iterator[None]:
    """Run a block in the scene that its words were begun for, wherever the connection is by now.

    `room` is the one that its writer had in front of them. They sent it `waited` seconds ago, and began it `begun`
    seconds before that.
    """
    who, session = asker.who, asker.session
    session.typed_at = time.time() - waited
    session.begun_at = session.typed_at - begun
    focus.note_aware(session)
    focus.note_room(session, room)
    if scene == _place(who).scene:
        yield
        return
    if scene and not membership.memberships(who.id).filter(scene=scene, state="in", scene__is_ended=False):
        where = scene_screens.destination(scenes.current(who.id))
        raise Refusal(
            f"That was not sent, since scene {scene} is over for you. Your words now go to {where}."
        )
    with focus.borrowed(who.id, scene or None):
        yield


@contextmanager
def _handing_back(asker: Asker) -> Iterator[None]:
    """Let a line that is refused for its audience through when it is sent again."""
    try:
        yield
    except Misdirected:
        focus.note_handed_back(asker.session)
        raise


def _has_moved_on(conflict: Conflict, version: str, move: str) -> bool:
    """Whether a conflict has changed, since a player saw it, in a way that bears on their move.

    Another's being ready never does. `fight` keeps going whatever the pools do, so only new terms stop it.
    """
    events, _, phase = version.partition(" ")
    if not events.isdecimal() or len(events) > 9 or conflict.closed:
        return True
    if move.partition(" ")[0] == "fight" and not conflict.winner:
        return int(events) < conflict.terms_at
    return phase != conflict.phase or not conflict.changed_at <= int(events) <= len(conflict.journal)


@command_action
def line(
    asker: Asker,
    text: str,
    scene: Id,
    room: Id = 0,
    waited: Seconds = 0,
    begun: Seconds = 0,
    conflict: Id = 0,
    version: str = "",
    is_typed: bool = False,
) -> _Place | None:
    """Run a command, and answer with where it took its player, if anywhere.

    A move names the conflict and the version of it that the player saw. A line that was not typed is a button's,
    and no room can take it.
    """
    who, session = asker.who, asker.session
    if conflict:
        now = decode(records.check_readable(who, row := records.get(conflict)))
        if _has_moved_on(now, version, text):
            notify.send_on([session], *conflict_screens.board(who, row).messages)
            raise Refusal("The conflict moved on as you chose that, so nothing was done. Look again.")
        if (row.scene or 0) != scene:
            text = f"scene {row.scene or 'room'} = {text}"
    if is_keep_alive(text := capped(text.strip(), LINE_CAP, "That")):
        return None
    before, session.refusal = _place(who), ""
    may_go_to_room = nullcontext() if is_typed else room_lines.typed_as("")
    with _where_begun(asker, scene, room, waited, begun), may_go_to_room:
        cmdhandler(session, text, callertype="session", session=session)
    if session.refusal:
        raise Refusal(session.refusal, field="shown")
    after = _place(session.puppet.person) if session.puppet else before
    return None if after == before else after


@action
def speak(
    asker: Asker,
    way: str,
    text: str,
    scene: Id,
    room: Id = 0,
    waited: Seconds = 0,
    begun: Seconds = 0,
    voice: str = "",
) -> None:
    """Write a line, as oneself or as one of one's NPCs."""
    who, typed = asker.who, words(text.strip(), "Hello.")
    if not (kind := line_kinds.named(way)).label:
        raise Refusal("This page is out of date. Reload it.")
    with _where_begun(asker, scene, room, waited, begun), _handing_back(asker):
        there = scenes.current(who.id)
        if voice and kind.has_voices:
            speech.voice(
                who, there, npcs.find(who, voice), Prose(f":{typed}") if kind is line_kinds.POSE else typed
            )
        elif kind.becomes_fact:
            claims.narrate(who, there, typed)
        elif kind is line_kinds.POSE:
            speech.pose(who, there, typed)
        elif kind is line_kinds.OOC:
            speech.aside(who, there, typed)
        else:
            speech.write(who, there, kind, typed)


@query
def story(asker: Asker, scene: Id, before: Id = 0, after: Id = 0) -> _Page:
    """A page of a scene's lines. With neither bound it is the latest, or those round where the reader left off."""
    who, there = asker.who, _own_scene(asker.who, scene)
    ways = [
        _Way(each.name, each.label, each.example, each.has_voices, each.becomes_fact)
        for each in line_kinds.KINDS.values()
        if each.label and (there.ruleset or not each.becomes_fact)
    ]
    page = _Page([], ways, [each.name for each in npcs.voiced_by(who)])
    if isinstance(there, StartedScene):
        asker.session.remember("confirms_reading", True)
        found, page.draft = _started_lines(who, there, page, before, after), drafts.of(who, there)
    else:
        found = [each for each in recap.readable(who, there, asides=True) if each.pk > after]
    page.lines = [each for each in screens.live(there, found) if isinstance(each, Line)]
    return page


def _started_lines(who: Person, scene: StartedScene, page: _Page, before: int, after: int) -> list[Utterance]:
    """Find a page of lines, and note on `page` what lies beyond them. The client says when they have been `seen`."""
    member, lines = (
        membership.of(scene, who.id),
        transcript.lines_for(scene, who.id).exclude(
            kind__in=line_kinds.where(lambda kind: not kind.is_shown_live)
        ),
    )
    assert member
    if not before and member.unread:
        page.left_off = member.read_to or -1
    start = None
    if after:
        start = after
    elif page.left_off:
        start = member.read_to
    earlier: list[Utterance] = []
    later: list[Utterance] = []
    if not after:
        size = _BEFORE_THE_MARK if page.left_off else _PAGE
        bound = before or (None if start is None else start + 1)
        earlier = list((lines.filter(pk__lt=bound) if bound else lines).order_by("-id")[: size + 1])
        page.has_earlier, earlier = len(earlier) > size, earlier[:size][::-1]
    if start is not None:
        later = list(lines.filter(pk__gt=start).order_by("id")[: _PAGE + 1])
        page.has_later, later = len(later) > _PAGE, later[:_PAGE]
    found = earlier + later
    return [
        each
        for each in found
        if transcript.is_readable(each, who.id) and (after or each.kind != line_kinds.FIX.name)
    ]


@query
def seen(asker: Asker, scene: Id, number: Id) -> None:
    """Count a scene as read up to a line that has been on the screen, with any after it that no client is shown."""
    if isinstance(there := _own_scene(asker.who, scene), StartedScene) and (
        member := membership.of(there, asker.who.id)
    ):
        later = transcript.lines_for(there, asker.who.id).filter(pk__gt=number).order_by("id")[:_PAGE]
        unshown = takewhile(
            lambda each: each.kind == line_kinds.FIX.name or not transcript.is_readable(each, asker.who.id),
            later,
        )
        transcript.mark_read(
            there,
            member,
            min(max((each.pk for each in unshown), default=number), transcript.last_line(there)),
        )


@query
def keep_draft(asker: Asker, scene: Id, text: str, over: str = "") -> None:
    if isinstance(there := _own_scene(asker.who, scene), StartedScene):
        drafts.keep(asker.who, there, text, over=over)


def _seen(who: Person, number: int) -> tuple[Utterance, Scene]:
    found = Utterance.objects.filter(pk=number).first()
    if found is None or who.id not in claims.witnesses_of(found) or not transcript.is_readable(found, who.id):
        raise Refusal("You were not there for that line, or it is no longer kept.")
    return found, claims.scene_of(found)


@query
def one_line(asker: Asker, number: Id) -> Sequence[object]:
    """A line as it now reads."""
    found, scene = _seen(asker.who, number)
    return screens.live(scene, [found])


@query
def offers(asker: Asker, number: Id) -> _Offers:
    """What the reader can do about a line."""
    who, (found, scene) = asker.who, _seen(asker.who, number)
    own_words, offered = corrections.changeable_words(who, scene, found), objections.to_line(who, found)
    if own_words is not None:
        offered.insert(0, Offer("Take it back", TakeBack(number), confirm="Take it back?"))
    for fact in facts.TEXT.readable(who).filter(statement__claim=number):
        offered.append(Offer(f"See fact {fact.pk}", f"/facts/{fact.pk}/"))
    controls = [panes.control(each) for each in offered]
    buttons, forms = (
        [drawn for kind, drawn in controls if kind == wanted] for wanted in ("buttons", "forms")
    )
    return _Offers(own_words, buttons, forms)


@action
def rewrite(asker: Asker, number: Id, text: str) -> None:
    found, scene = _seen(asker.who, number)
    with connections.acting(None):  # it names its line, so no focus bears on it
        corrections.rewrite(asker.who, scene, found, prose(text.strip()))


class TakeBack(Action, frozen=True):
    number: Id

    def run(self, who: Player) -> Screen:
        found, scene = _seen(who, self.number)
        with connections.acting(None):
            corrections.take_back(who, scene, corrections.check_own(who, scene, found))
        return []


@query
def touched_facts(asker: Asker, text: str) -> list[str]:
    """The reminders that a narration would bring."""
    return [dispute_screens.reminder(each) for each in reminders.related_for(asker.who, prose(text))]
