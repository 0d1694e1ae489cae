"""Correcting a line, and taking one back. What was first written is kept, for reports."""

from django.db.models import BigIntegerField
from django.db.models.functions import Cast

from game.conflict import Person, Player
from game.editing import replace_once
from game.refusal import Refusal
from game.text import PROSE_CAP, Prose, capped, excerpt
from world.core import clock
from world.core.events import publish
from world.core.transactions import transaction
from world.ledger import facts
from world.models import Member, Utterance
from world.roleplay import line_kinds, recap, speech, texts, transcript
from world.roleplay.events import LineAdded, LineCorrected
from world.roleplay.scenes import Scene, StartedScene

_WITHIN_REACH = 200
"""How far back among their own lines in a scene an author can reach."""
_MOST_COMPARED = 10
"""Of the lines that have the words to correct."""


def _own_lines(who: Person, scene: Scene) -> list[Utterance]:
    """This character's latest in-character lines in a scene, newest first."""
    # The cast keeps the database from reading all that the author has ever written, in every scene.
    own = recap.lately(who, scene).alias(by=Cast("author", BigIntegerField())).filter(by=who.id)
    lines: list[Utterance] = list(own.filter(words_from__isnull=False, is_withdrawn=False)[:_WITHIN_REACH])
    if not lines:
        raise Refusal(f"You have said nothing lately in {scene.name} that could be changed.")
    return lines


def _parts(line: Utterance) -> tuple[str, str, str]:
    """What the game put before its author's words, the words, and what it put after."""
    start, end = line.words_from or 0, len(line.text) - len(line_kinds.named(line.kind).ending)
    return line.text[:start], line.text[start:end], line.text[end:]


def _check_changeable(scene: Scene, line: Utterance) -> None:
    if line.conflict is not None:
        raise Refusal(
            f"#{line.pk} has been contested, in conflict {line.conflict}, so it stands as it was written."
        )
    is_closed = line.claim != "open" or (line.closes is not None and line.closes <= clock.uptime())
    if line.is_narration and is_closed:
        raise Refusal(f"#{line.pk} is past objection and in the record. To change it, see 'help narrate'.")
    if (isinstance(scene, StartedScene) and scene.row.is_ended) or line.log_id not in (None, scene.log):
        raise Refusal("That line is in a scene or a log that has ended, so it stands as it was written.")


@transaction()
def correct(who: Player, scene: Scene, old: Prose, new: Prose) -> Utterance:
    """Replace some words, in the latest line of one's own that has them. A claim's window starts again."""
    lines = [each for each in _own_lines(who, scene) if old in _parts(each)[1]][:_MOST_COMPARED]
    edited = replace_once([_parts(each)[1] for each in lines], old, new)
    if edited is None:
        raise Refusal(
            f"None of your latest lines here has '{excerpt(old)}'. Copy the words exactly.", field="old"
        )
    index, words = edited
    return rewrite(who, scene, lines[index], words)


def check_own(who: Person, scene: Scene, line: Utterance) -> Utterance:
    """Refuse a line that is not this character's, or that can no longer be changed."""
    if line not in _own_lines(who, scene):
        raise Refusal("Only your own recent lines can be changed.")
    _check_changeable(scene, line)
    return line


def changeable_words(who: Person, scene: Scene, line: Utterance) -> str | None:
    """The author's own words in a line, if this character may still change them."""
    try:
        return _parts(check_own(who, scene, line))[1]
    except Refusal:
        return None


@transaction()
def rewrite(who: Player, scene: Scene, line: Utterance, words: str) -> Utterance:
    """Replace all the words of a line of one's own."""
    before, _, after = _parts(check_own(who, scene, line))
    if not (words := capped(words, PROSE_CAP, "The corrected line")).strip():
        raise Refusal("That would leave nothing. To take the line back, type 'pose/undo'.", field="new")
    (facts.TEXT if line.is_narration else texts.LINE).admit(who, words)
    was = line.text
    line.original, line.text = line.original or was, before + words + after
    if scene.is_claim(line_kinds.named(line.kind)):
        speech.open_to_objection(who, scene, line)
    line.witnesses = list(dict.fromkeys([*line.witnesses, *scene.witnesses()]))
    _save(who, scene, line, was)
    return line


@transaction()
def take_back(who: Person, scene: Scene, line: Utterance | None = None) -> Utterance:
    """Take back a line of one's own; with none given, the latest."""
    if line is None:
        _check_changeable(scene, line := _own_lines(who, scene)[0])
    was = line.text
    line.original, line.text, line.is_withdrawn = line.original or was, "", True
    line.claim, line.closes = "", None
    _save(who, scene, line, was)
    return line


def _save(who: Person, scene: Scene, line: Utterance, was: str) -> None:
    """Save the line. In a started scene, those who have read it already get a further line, in place of any earlier."""
    line.save()
    if isinstance(scene, StartedScene):
        scene.lines().filter(pk__gt=line.pk, corrects=line.pk).delete()
        readers = Member.objects.filter(scene=scene.id, state="in", read_to__gte=line.pk)
        readers = readers.exclude(hidden_after__lt=line.pk, hidden_to__gte=line.pk)
        fix = Utterance(
            kind=line_kinds.FIX.name,
            corrects=line.pk,
            source=texts.LINE.key(line.pk),
            author=who.id,
            author_name=who.name,
            account=who.account,
            text=line.text,
            is_withdrawn=line.is_withdrawn,
            witnesses=list({who.id, *readers.values_list("character", flat=True)}),
        )
        publish(LineAdded(scene, fix, who, "", transcript.store(scene, fix, also_shown=[who.id])))
    publish(LineCorrected(scene, line, who, was))
