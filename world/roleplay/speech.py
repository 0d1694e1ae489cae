"""Speaking and posing in a scene."""

import secrets
from collections import Counter
from collections.abc import Sequence

from game import casual_dice
from game.conflict import Person, Player
from game.refusal import Refusal
from game.text import Prose, listed
from world.characters import blocking, seats, sheets
from world.core import clock, fast_rows
from world.core.events import publish
from world.core.transactions import Cached
from world.ledger import facts
from world.models import Npc, Profile, Utterance
from world.roleplay import logs, npcs, privacy, texts, transcript
from world.roleplay.events import LineAdded
from world.roleplay.line_kinds import NEWS, NOTE, OOC, POSE, ROLL, ROOM, SAY, WHISPER, LineKind
from world.roleplay.scenes import Scene, StartedScene

MOST_OPEN_POSES = 2000
"""Of one character, in rooms or in one started scene. A conflict or a block changes every one of them."""
_POSES_BETWEEN_COUNTS = 100

_poses_made: Cached[Counter[tuple[int, int | None]]] = Cached(Counter)
"""By character and started scene, since their open poses were last counted."""


def spoken(name: str, typed: str, verb: str = "says") -> str:
    """Word a line in the MUSH way: a leading colon makes it a pose, and a semicolon one without the space."""
    if _is_pose(typed):
        return posed(name, typed[1:].lstrip(" "), space=typed[0] == ":" or typed[1] == " ")
    return f'{name} {verb}, "{_unquoted(typed)}"'


def _unquoted(typed: str) -> str:
    """Speech without the quotes that its speaker put round it, since the game adds a pair."""
    is_quoted = len(typed) > 2 and typed[0] in '"“' and typed[-1] in '"”'
    return typed[1:-1] if is_quoted else typed


def _is_pose(typed: str) -> bool:
    return typed[:1] in (":", ";") and bool(typed[1:2].strip(":;()-"))


def posed(name: str, typed: str, *, space: bool = True) -> str:
    joined = not space or typed.startswith(("'s ", "’s ", ", "))
    return f"{name}{'' if joined else ' '}{typed}"


def name_in(scene: Scene, who: Person) -> str:
    """A character's name as a scene's ruleset shows it."""
    return sheets.display_names(scene.ruleset, [who])[who.id]


def write(who: Player, scene: Scene, kind: LineKind, words: Prose) -> Utterance:
    """Write a line in its kind's wording."""
    own = _unquoted(words) if kind.ending == '"' else words
    return add_line(who, scene, kind, kind.wording.format(name=name_in(scene, who), words=own), own)


def say(who: Player, scene: Scene, words: Prose) -> Utterance:
    return write(who, scene, SAY, words)


def pose(who: Player, scene: Scene, words: Prose, *, space: bool = True) -> Utterance:
    return add_line(who, scene, POSE, posed(name_in(scene, who), words, space=space), words)


def aside(who: Player, scene: Scene, words: Prose) -> Utterance:
    """Speak out of character. It is never logged or challenged; only a report can quote it."""
    return add_line(who, scene, OOC, spoken(who.name, words), words)


def voice(who: Player, scene: Scene, npc: Npc, words: Prose) -> Utterance:
    """Speak for an NPC or, after a colon, pose for it. Whether they may is decided before it gets here."""
    kind = POSE if _is_pose(words) else SAY
    own = words[1:].lstrip(" ") if kind is POSE else _unquoted(words)
    owner = Profile.objects.get(pk=npc.owner).account
    with transcript.transaction_for(scene):
        if not privacy.is_private(scene):
            npcs.show(Npc.objects.filter(pk=npc.pk))
        return add_line(
            who, scene, kind, spoken(npc.name, words), own, npc=npc.name, source=texts.names_of(owner)
        )


def whisper(who: Player, scene: Scene, listeners: Sequence[Person], words: Prose) -> Utterance:
    """Speak to some of a scene's witnesses. Nobody else learns of it, and it is never logged or challenged."""
    witnesses = scene.witnesses()
    for each in listeners:
        if each.id == who.id or not each.is_player:
            raise Refusal("Whisper to another player. To yourself, use 'think'.")
        blocking.check(who, each)
        if each.id not in witnesses:
            raise Refusal(
                f"{each.name} is busy in another scene, so nothing was said. Try 'page {each.name} = <text>'."
            )
    to = listed(each.name for each in listeners)
    text = (
        f"{spoken(who.name, words)} (to {to})"
        if _is_pose(words)
        else spoken(who.name, words, f"whispers to {to}")
    )
    return add_line(who, scene, WHISPER, text, words, witnesses=[who.id, *(each.id for each in listeners)])


def add_line(who: Player, scene: Scene, kind: LineKind, text: str, words: str, **fields: object) -> Utterance:
    """Store a player's line, of which `words` is the part that they typed."""
    with transcript.transaction_for(scene):
        _check_is_in(who, scene)
        (facts.TEXT if kind.becomes_fact else texts.LINE).admit(who, text)
        line = fast_rows.new(
            Utterance, kind=kind.name, author=who.id, author_name=who.name, account=who.account, text=text
        )
        for name, value in fields.items():
            setattr(line, name, value)
        if kind.is_in_story:
            line.words_from = len(text) - len(words) - len(kind.ending)
            if log := scene.log:
                line.log_id = log
                logs.count_line(log, who, is_narration=kind.becomes_fact)
        if scene.is_claim(kind):
            open_to_objection(who, scene, line)
            if not kind.becomes_fact:
                _check_open_poses(who, scene)
        publish(LineAdded(scene, line, who, words, transcript.store(scene, line)))
        return line


def _check_open_poses(who: Person, scene: Scene) -> None:
    """Refuse a pose from someone who has too many open to objection. They are counted only now and then."""
    made, key = _poses_made(), (who.id, scene.id)
    made[key] += 1
    if made[key] < _POSES_BETWEEN_COUNTS:
        return
    if Utterance.objects.filter(author=who.id, claim="open", scene=scene.id).count() >= MOST_OPEN_POSES:
        raise Refusal(
            f"You have {MOST_OPEN_POSES:,} poses still open to objection, which is the most, so that one was not "
            "made. Wait for the oldest to settle; 'say' still works."
        )
    del made[key]


def _check_is_in(who: Person, scene: Scene) -> None:
    if isinstance(scene, StartedScene) and (scene.row.is_ended or not scene.has(who.id)):
        why = "has ended" if scene.has(who.id) else "is one that you have left"
        raise Refusal(
            f"Scene {scene.id} {why}, so nothing was said. Type 'scene room' to speak in your room."
        )


def open_to_objection(who: Person, scene: Scene, line: Utterance) -> None:
    """Make a line a claim, with its whole window to run. The window waits while its author is in a conflict here."""
    line.claim, line.left = "open", scene.objection_window
    line.closes = None if seats.at(who.id, scene.place) else clock.uptime() + line.left


def add_room_line(
    scene: Scene, text: str, about: Sequence[Person] = (), quoted: Person | None = None
) -> None:
    """Store a trigger's line, if anyone is there to read it. Those of `about` whom it names get a say in its log.

    If it repeats what a player typed, `quoted` is that player, and it counts as their line.
    """
    with transcript.transaction_for(scene):
        if scene.audience():
            named = [each for each in about if each.is_player and each.name in text]
            if scene.log:
                for each in named:
                    logs.count_line(scene.log, each.as_player())
            line = Utterance(kind=ROOM.name, text=text, log_id=scene.log, named=[each.id for each in named])
            line.source = texts.names_of(named[0].account) if named else None
            if quoted:
                texts.LINE.admit(quoted, text, past_limit=True)
                line.account = quoted.account
            publish(LineAdded(scene, line, None, text, transcript.store(scene, line)))


def roll(who: Player, scene: Scene, dice: str) -> None:
    """Roll dice that decide nothing, as a line of the game's own, which cannot be edited or taken back."""
    with transcript.transaction_for(scene):
        _check_is_in(who, scene)
        text = f"{who.name} rolls {casual_dice.rolled(dice, secrets.randbelow)}."
        texts.LINE.admit(who, text)
        if scene.log:
            logs.count_line(scene.log, who)
        line = Utterance(kind=ROLL.name, text=text, log_id=scene.log, named=[who.id], account=who.account)
        publish(LineAdded(scene, line, None, text, transcript.store(scene, line)))


def add_note(scene: StartedScene, text: str, *, is_news: bool = False, source: str | None = None) -> None:
    """Store something that the game says in a started scene, such as who has joined. Only news counts as unread.

    If it repeats a player's words, `source` is their key.
    """
    line = Utterance(kind=NEWS.name if is_news else NOTE.name, text=text, source=source)
    publish(LineAdded(scene, line, None, text, transcript.store(scene, line)))
