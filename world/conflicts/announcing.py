"""Telling players and bystanders what a move did, and what they can do now."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import json
from msgspec.structs import replace

from game import prompts
from game.briefing import Briefing
from game.conflict import Conflict, Person
from game.conflict_state import OddsState
from game.gmcp import Message
from game.screen import Block, Hint, Line, notice
from game.text import squeeze
from world.characters import profiles, seats
from world.characters.events import Wanted
from world.conflicts import texts
from world.conflicts.events import ConflictChanged
from world.core.events import publish
from world.ledger import screens as fact_screens
from world.models import Utterance
from world.roleplay import focus, line_kinds, recap, scenes, transcript
from world.roleplay import screens as scene_screens
from world.roleplay.events import ScenesChanged
from world.roleplay.scenes import Scene
from world.stage import notify, sessions
from world.stage.connections import Connection

_FACT_QUOTED = 200


def keep_in_scene(event: ConflictChanged) -> None:
    """Store a started scene's every move for those who read it later, and any closed conflict folded for the story."""
    scene, conflict, fact = event.scene, event.conflict, event.fact
    if conflict.sparring:
        return
    source = texts.TEXT.key(conflict.id)
    briefing = Briefing(event.rules, conflict, event.view, event.turn)
    story = briefing.story() if conflict.closed else []
    if story and fact:
        story[-1] += f" {fact_screens.announcement(fact, with_text=False).text}"
    if scene.id is None:
        if story:
            recap.keep_conflict(scene, conflict.people, story, source)
        return
    readers = [who.id for who in event.readers]
    told = _sentences([*briefing.events(None), *_result(briefing, event, None)])
    for kind, sentences in ((line_kinds.CONFLICT, told), (line_kinds.SUMMARY, story)):
        if sentences:
            text = "\n".join(map(squeeze, sentences))
            transcript.store(scene, Utterance(kind=kind.name, text=text, source=source), readers)


def _sentences(blocks: Iterable[Block]) -> list[str]:
    lines = (each for each in blocks if isinstance(each, Line))
    return [squeeze(f"{each.label}: {each.text}" if each.label else each.text) for each in lines]


def tell_of_change(event: ConflictChanged) -> None:
    """Show a move to its readers, send it to their clients, and let those who are away know what they must."""
    scene, conflict, view = event.scene, event.conflict, event.view
    briefing = Briefing(event.rules, conflict, view, event.turn)
    players = {who.id for who in (*conflict.people, *event.freed) if who.is_player}

    def screen_for(who: Person) -> list[Block]:
        if not event.turn.entries and not event.turn.rounds and not conflict.closed:
            return []
        blocks = _in_full(event, who) if profiles.is_verbose(who) else _in_brief(briefing, event, who)
        return blocks + _offer_narration(event, who)

    def send(characters: Iterable[int], message: Message) -> None:
        """A conflict's players have it on every connection, and bystanders only on those that watch its scene."""
        notify.send(players.intersection(characters), message)
        scene.send(set(characters) - players, message)

    audience = set(scene.audience())
    for blocks, group in groupby(event.readers, screen_for):
        readers = {who.id for who in group}
        watching = focus.watching(readers & audience, scene.id)
        notify.tell_on(watching, *blocks)
        followed = (each for each in readers & players if scenes.follows(each, scene.place))
        for connection in sessions.connections_of(followed):
            if connection not in watching:
                notify.tell_on([connection], *_from_elsewhere(scene, connection, blocks))
    if fact := event.fact:
        knowers = fact.knowers.values_list("character", flat=True) if fact.is_secret else event.options
        send(set(knowers).intersection(event.options), fact_screens.message(fact))
    if not conflict.closed and event.turn.entries:
        send(event.options, OddsState(float(view.chance)))
    wrote = fact_screens.announcement(fact, with_text=False).text if fact else ""
    for characters in _with_equal_options(event):
        send(characters, replace(view.message(event.options[characters[0]]), wrote=wrote))
    _tell_the_absent(event)
    dismiss(conflict, event.freed)


def _with_equal_options(event: ConflictChanged) -> Iterable[list[int]]:
    """Those who can share one message. Options hold lists, so they are compared as they are encoded."""
    groups: dict[bytes, list[int]] = {}
    for character, options in event.options.items():
        groups.setdefault(json.encode(options), []).append(character)
    return groups.values()


def _offer_narration(event: ConflictChanged, who: Person) -> list[Block]:
    """Offer the winner of a conflict that wrote no fact a narration of what they were after, or a lost sheet last words."""
    conflict = event.conflict
    if not conflict.closed or conflict.sparring:
        return []
    if (sheet := event.view.sheet_of(who)) and sheet.retired and (text := event.rules.last_words(sheet)):
        return [Hint(f"narrate {text}", "Put his last words on the record.")]
    if (
        not conflict.has_won(who)
        or conflict.claim
        or conflict.plot
        or not (text := event.rules.winners_narration(conflict))
    ):
        return []
    command = f"narrate {text}"
    return [Hint(command, "Put it on the record, in these words or your own.", (command,))]


def _in_brief(briefing: Briefing, event: ConflictChanged, who: Person) -> list[Block]:
    prompt = briefing.prompt(who, event.options[who.id], event.offered.get(who.id, []))
    return briefing.events(who) + (_result(briefing, event, who) if event.conflict.closed else prompt)


def _result(briefing: Briefing, event: ConflictChanged, who: Person | None) -> list[Block]:
    if not event.conflict.closed:
        return []
    blocks = briefing.result(who)
    if fact := event.fact:
        blocks.append(fact_screens.announcement(fact, length=_FACT_QUOTED))
    return blocks


def _in_full(event: ConflictChanged, who: Person) -> list[Block]:
    """The move, the whole board, and everything that this reader can type."""
    turn = event.turn
    blocks = [*map(notice, turn.entries), *event.view.board(full=turn.is_opening or bool(turn.rounds))]
    blocks += [fact_screens.announcement(event.fact)] if event.fact else []
    if event.conflict.closed:
        return blocks + prompts.afterword(event.conflict)
    return blocks + prompts.hints(event.options[who.id])


def _from_elsewhere(scene: Scene, connection: Connection, blocks: list[Block]) -> list[Block]:
    """Label a screen for a connection that is not on its scene. If its focus would take a move astray, route it."""
    route = "scene room = " if focus.held_by(connection).scene else ""
    if scene.id and len(seats.all_of(connection.puid or 0)) > 1:
        route = f"scene {scene.id} = "
    return [
        Hint(route + each.command, each.meaning) if route and isinstance(each, Hint) else each
        for each in scene_screens.from_scene(scene, blocks)
    ]


def _tell_the_absent(event: ConflictChanged) -> None:
    scene, conflict = event.scene, event.conflict
    if conflict.closed:
        # A started scene's members have the result among its lines.
        for who in conflict.people:
            if (
                who.is_player
                and not sessions.is_online(who.id)
                and not (scene.id and who.id in scene.witnesses())
            ):
                notify.tell_or_keep(who.id, *_in_full(event, who), source=texts.TEXT.key(conflict.id))
    for each in event.awaited:
        if not conflict.sparring:
            publish(Wanted(each, "move", scene.id))
        if scene.id and not scenes.follows(each, scene.place):
            watching = focus.watching([each], scene.id)
            elsewhere = [other for other in sessions.connections_of([each]) if other not in watching]
            notify.tell_on(
                elsewhere, notice(f"It is your move in scene {scene.id}. Type 'scene {scene.id}'.")
            )
    if scene.id and event.is_waiting_for_others:
        publish(ScenesChanged(scene.witnesses()))


def dismiss(conflict: Conflict, freed: list[Person]) -> None:
    """Tell helpers who have been let go before the close."""
    for who in freed:
        notify.tell_or_keep(
            who.id, notice(f"Conflict {conflict.id} costs you nothing, and you are free to go.")
        )
