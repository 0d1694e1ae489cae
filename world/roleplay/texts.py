"""The kinds of text in scenes: lines, and what a scene is called."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from game import redaction
from game.conflict import Person
from game.redaction import REMOVED
from world.characters import copies
from world.characters.texts import Owner, TextKind
from world.models import Fact, LogPlayer, Member, SceneRow, Statement, Utterance
from world.roleplay import line_kinds, scenes

_SOMEONE = "Someone"


def _blank(lines: QuerySet[Utterance]) -> None:
    lines.update(text=REMOVED, original="", npc="", words_from=None)


def _remove_line(line: Utterance) -> None:
    """Blank a line, and whatever told of a correction to it."""
    _blank(Utterance.objects.filter(pk=line.pk))
    _blank(Utterance.objects.filter(source=LINE.key(line.pk)).exclude(text=""))
    copies.drop_notices([LINE.key(line.pk)])


def _erase(fact: Fact, words: str) -> None:
    """Blank the line that a void fact came from, or that it quotes whole."""
    statement = Statement.objects.filter(fact=fact).first()
    line = Utterance.objects.filter(pk=statement.claim or 0).first() if statement else None
    if statement and line and (statement.version_in is None or line.text == words):
        _remove_line(line)


LINE = TextKind(
    "line",
    Utterance,
    ("text", "original"),
    bylines=("author_name",),
    # Which of a scene's lines someone reads depends on when they were there: see `transcript` and `recap`.
    public=lambda: Q(scene__is_published=True) | Q(log__is_published=True),
    purge=lambda line, owner: _remove_line(line),
    erase=_erase,
)


def _purge_names(line: Utterance, owner: Owner) -> None:
    names = {**owner.former_names, line.npc: _SOMEONE} if line.npc else owner.former_names
    rename = redaction.renamer(names)
    Utterance.objects.filter(pk=line.pk).update(
        text=rename(line.text), original=rename(line.original), npc=rename(line.npc), words_from=None
    )


def names_of(account: int | None) -> str:
    """The `source` of someone else's line that has one of an account's names in it."""
    return f"account:{account}"


NAME_IN_LINE = TextKind(
    "name in a line",
    Utterance,
    ("npc",),
    owner=lambda owner: Q(source=names_of(owner.account)),
    purge=_purge_names,
    is_counted=False,
)
"""A line that another player spoke for one of an account's NPCs, or in which a trigger names its character."""


def description_by(scene: int, account: int | None) -> str:
    """The `source` of a note that repeats a title, a summary or a warning that an account gave a scene."""
    return f"scene:{scene}:{account}"


def _purge_scene(row: SceneRow, owner: Owner) -> None:
    """Clear what the account wrote of a scene's title, summary and warning, and publish the rest without its say."""
    theirs = [field for field, account in row.writers.items() if account == owner.account]
    cleared: dict[str, object] = {field: REMOVED if field == "title" else "" for field in theirs}
    if "title" in theirs:
        cleared["is_published"] = False
    else:
        cleared["title"] = redaction.renamer(owner.former_names)(row.title)
    SceneRow.objects.filter(pk=row.pk).update(**cleared)
    _blank(Utterance.objects.filter(source=description_by(row.pk, owner.account)))
    row.members.filter(account=owner.account).update(is_omitted=True, has_say=False)
    if owner.former_names:
        rename = redaction.renamer(owner.former_names)
        for note in row.lines.filter(kind__in=(line_kinds.NOTE.name, line_kinds.NEWS.name)):
            Utterance.objects.filter(pk=note.pk).update(text=rename(note.text))
    scenes.changed()


def _scene_readers(who: Person) -> Q:
    places = Member.objects.filter(scene=OuterRef("pk"), character=who.id)
    return Q(is_deleted=False) & (Q(is_private=False) | Q(Exists(places)))


SCENE = TextKind(
    "scene",
    SceneRow,
    ("title", "summary", "warning"),
    owner=lambda owner: Q(pk__in=Member.objects.filter(account=owner.account).values("scene")),
    public=lambda: Q(is_published=True),
    readers=_scene_readers,
    purge=_purge_scene,
)
MEMBER = TextKind("member", Member, (), bylines=("name",), purge="keep")
LOG_PLAYER = TextKind(
    "player in a log",
    LogPlayer,
    (),
    bylines=("name",),
    purge=lambda player, owner: _leave_out(player),
    is_counted=False,
)


def _leave_out(player: LogPlayer) -> None:
    """Let a log be published without someone's lines, and without waiting for them."""
    LogPlayer.objects.filter(pk=player.pk).update(has_say=False, agrees=False)
