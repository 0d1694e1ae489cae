"""Keeping the members of started scenes informed, and clearing up after them."""

from collections import defaultdict

from msgspec.structs import replace

from game.conflict import Person
from game.screen import Hint, Line, faint, notice
from game.scripts import has_phrase
from game.text import count, listed
from world.characters.events import Deleting, NoLongerWanted, Renamed, Wanted
from world.core.app import App
from world.core.events import publish
from world.ledger import facts, secret_screens, secrets
from world.models import Member, Npc, Utterance
from world.roleplay import (
    archive,
    events,
    focus,
    npcs,
    privacy,
    scene_screens,
    scenes,
    screens,
    speech,
    transcript,
)
from world.roleplay.scenes import Scene, StartedScene
from world.stage import notify, rooms, sessions

_SECRETS_OFFERED = 5
_LINES_SEARCHED = 50
"""How many of someone's unread lines are searched for their name, before the news that they are named is dropped."""


def register(app: App) -> None:
    app.listener(events.LinesRead, _show_missed_lines, in_transaction=True)
    app.listener(events.LineMissed, _tell_of_first_unread, in_transaction=True)
    app.listener(events.LineAdded, _want_those_named, in_transaction=True)
    app.listener(events.LineCorrected, _follow_correction, in_transaction=True)
    app.listener(events.ScenesChanged, lambda event: _send_scenes(event.characters))
    app.listener(events.FocusMoved, _tell_of_focus, in_transaction=True)
    app.listener(events.Invited, _tell_of_invitation)
    app.listener(events.SceneConsentChanged, _tell_of_consent, in_transaction=True)
    app.listener(events.PastShared, _tell_of_sharing_the_past, in_transaction=True)
    app.listener(events.SceneEnded, _offer_secrets, in_transaction=True)
    app.listener(events.PublishingChanged, _follow_publishing, in_transaction=True)
    app.listener(events.NpcShared, _tell_of_sharing, in_transaction=True)
    app.listener(Renamed, lambda event: archive.rename(event.who, event.name), in_transaction=True)
    app.listener(Deleting, _forget_character, in_transaction=True)
    app.job(archive.remove_deleted)


def _send_scenes(characters: list[int]) -> None:
    for each in filter(sessions.is_online, set(characters)):
        state = scene_screens.message(each)
        for connection in sessions.connections_of([each]):
            notify.send_on([connection], replace(state, focus=focus.held_by(connection).scene))


def _show_missed_lines(event: events.LinesRead) -> None:
    event.scene.tell([event.character], *screens.live(event.scene, event.lines))


def _tell_of_first_unread(event: events.LineMissed) -> None:
    """Tell connected members once that a scene has news. Later lines only add to its count."""
    if online := list(filter(sessions.is_online, event.characters)):
        scene = event.scene
        first = Member.objects.filter(scene=scene.id, character__in=online, unread=1).values_list(
            "character", flat=True
        )
        notify.tell(
            first,
            faint(f"There is something new in scene {scene.id}, {scene.row.title}. Type 'scene {scene.id}'."),
        )
        publish(events.ScenesChanged(online))


def _others_at(scene: Scene, line: Utterance, author: Person) -> list[Person]:
    return [each for each in scene.people() if each.account != author.account and each.id in line.witnesses]


def _want_those_named(event: events.LineAdded) -> None:
    if event.scene.id and event.who:
        for each in _others_at(event.scene, event.line, event.who):
            if has_phrase(event.words, each.name):
                publish(Wanted(each.id, "named", event.scene.id))


def _follow_correction(event: events.LineCorrected) -> None:
    """Make what members are told of a line fit it as it now is: whom it names, and whether it is there to read."""
    scene, line = event.scene, event.line
    if not isinstance(scene, StartedScene):
        return
    behind = {each.character: each for each in scene.row.members.filter(state="in", read_to__lt=line.pk)}
    for each in _others_at(scene, line, event.who):
        was_named, is_named = has_phrase(event.before, each.name), has_phrase(line.text, each.name)
        if is_named and not was_named:
            publish(Wanted(each.id, "named", scene.id))
        if (
            each.id in behind
            and was_named
            and not is_named
            and not _is_named(scene, behind[each.id], each.name)
        ):
            publish(NoLongerWanted(each.id, "named", scene.id))
    if line.is_withdrawn:
        for member in behind.values():
            transcript.recount(scene, member)


def _is_named(scene: StartedScene, member: Member, name: str) -> bool:
    unread = transcript.lines_for(scene, member.character).filter(
        pk__gt=member.read_to, words_from__isnull=False
    )
    latest = unread.exclude(author=member.character).order_by("-id")[:_LINES_SEARCHED]
    return any(has_phrase(text, name) for text in latest.values_list("text", flat=True))


def _tell_of_focus(event: events.FocusMoved) -> None:
    publish(events.ScenesChanged([event.who.id]))
    if event.reason and (here := rooms.find_room_of(event.who.id)):
        where = scene_screens.destination(scenes.of_room(here))
        notify.tell_on([event.connection], notice(f"{event.reason}, so your words now go to {where}."))


def _tell_of_invitation(event: events.Invited) -> None:
    scene, row = event.scene, event.scene.row
    warning = [Line(row.warning, label="Content warning", colour="red")] if row.warning else []
    notify.tell(
        [event.guest.id],
        notice(f"{event.who.name} invites you to scene {scene.id}: {row.title}"),
        *warning,
        Hint(f"scene/join {scene.id}", "Join it."),
    )


def _tell_of_consent(event: events.SceneConsentChanged) -> None:
    scene, who = event.scene, event.who
    said = scene_screens.consent(scene, who, agrees=event.agrees)
    notify.tell([who.id], said)
    for each in scene.row.members.filter(has_say=True, has_deleted=False).exclude(character=who.id):
        hints = [Hint(f"scene/publish {scene.id}", "Agree too.")] if event.agrees and not each.agrees else []
        notify.tell_or_keep(each.character, said, *hints, sender=who)


def _tell_of_sharing_the_past(event: events.PastShared) -> None:
    scene, waiting = event.scene, event.waiting
    if not waiting:
        speech.add_note(scene, "Newcomers can read the scene from the start.")
    else:
        names = listed(each.name for each in waiting)
        speech.add_note(
            scene, f"Newcomers cannot read what was written in private until that is shared by {names}."
        )
    if event.who.id not in scene.audience():
        notify.tell([event.who.id], notice(f"Newcomers to scene {scene.id} may read your part in it."))
    if event.who.id == scene.row.host:
        for each in waiting:
            notify.tell_or_keep(each.character, scene_screens.way_to_share(scene), sender=event.who)


def _offer_secrets(event: events.SceneEnded) -> None:
    """Offer each author their secrets to reveal, so that private play still feeds the record."""
    by_author = defaultdict(list)
    for fact in secrets.of_scene(event.scene.id).standing().only("author", "text"):
        by_author[fact.author].append(fact)
    for author, found in by_author.items():
        said = (
            f"Scene {event.scene.id} leaves you {count(len(found), 'secret')}. See them with 'facts/secret'."
        )
        notify.tell_or_keep(author, notice(said))
        for fact in found[-_SECRETS_OFFERED:]:
            notify.tell_or_keep(author, secret_screens.way_to_reveal(fact), source=facts.TEXT.key(fact.pk))


def _follow_publishing(event: events.PublishingChanged) -> None:
    scene = event.scene
    privacy.follow_publishing(scene)
    if scene.row.is_published:
        npcs.show(Npc.objects.filter(name__in=transcript.story(scene, None).exclude(npc="").values("npc")))


def _tell_of_sharing(event: events.NpcShared) -> None:
    name = event.npc.name
    notify.tell_or_keep(
        event.other.id,
        notice(f"{event.who.name} lets you speak for {name}, with 'npc {name} = <text>'."),
        sender=event.who,
        source=npcs.TEXT.key(event.npc.pk),
    )


def _forget_character(event: Deleting) -> None:
    focus.store_for_login(event.character, None)
    archive.forget(event.character)
    npcs.forget(event.character)
