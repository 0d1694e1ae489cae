"""A conflict's words: who may read them, and taking a player's out."""

from collections.abc import Callable
from functools import partial

from django.db.models import Exists, OuterRef, Q
from msgspec import json

from game import redaction
from game.conflict import SIDES, Conflict, Person
from game.registry import ruleset_named
from game.ruleset import AnyRuleset
from world.characters import copies, sheet_texts
from world.characters.texts import Owner, TextKind
from world.models import Appearance, ConflictRow, Fact, Member, Seat, Statement

_NO_PLAYERS_WORDS = ("seed", "commitment", "kind", "attribute", "phase", "outcome", "offered")
"""Fields of the stored document that are left alone, whatever a player has written."""


def words_by(rules: AnyRuleset, conflict: Conflict, account: int | None) -> list[str]:
    """What an account has written in a conflict: its side's stakes, and whatever else the journal quotes."""
    stakes = rules.stakes(conflict)
    written = [each.text for each in conflict.quotes if each.account == account]
    for side in SIDES:
        # A DM who calls for a roll writes the other side's stakes.
        is_called_for = conflict.starter == conflict.resisting.id
        author = conflict.resisting if is_called_for else conflict.principal(side)
        if author.account == account and stakes.get(side):
            written.append(stakes[side])
    return written


def redact(row: ConflictRow, redacted: Callable[[str], str]) -> None:
    """Change the words of a conflict, and of the lines and notices that told of it. The dice stay."""
    document, fixed = json.decode(row.document), sheet_texts.own_words(ruleset_named(row.ruleset))
    for name in document.keys() - set(_NO_PLAYERS_WORDS):
        document[name] = redaction.rewritten(document[name], redacted, fixed)
    row.document = json.encode(document).decode()
    row.save(update_fields=["document"])
    copies.redact(TEXT.key(row.pk), redacted)


def withhold(statement: Statement, *, on: bool = True) -> None:
    """Keep from the public the words of the conflicts over a vetoed text, or with `on` false, stop doing so."""
    over_it = Q(pk=statement.won_in or 0) | Q(claim=statement.claim or 0) | Q(appeals=statement.fact_id or 0)
    if statement.version_in:
        over_it = Q(pk=statement.version_in) | Q(appeals=statement.fact_id or 0)
    ConflictRow.objects.filter(over_it).update(is_vetoed=on)


def _erase(fact: Fact, words: str) -> None:
    claim = Statement.objects.filter(fact=fact).values_list("claim", flat=True).first()
    for row in ConflictRow.objects.filter(
        Q(pk=fact.conflict_id or 0) | Q(claim=claim or 0) | Q(appeals=fact.pk)
    ):
        redact(row, partial(redaction.without_text, words=words))


def _purge(row: ConflictRow, owner: Owner) -> None:
    """Take out the account's stakes, Traits and former names. The other players' words stay."""
    if row.sparring and row.starter_account == owner.account:
        row.delete()
        return
    rules = ruleset_named(row.ruleset)
    conflict = json.decode(row.document, type=rules.conflict_type)
    written = sorted(set(words_by(rules, conflict, owner.account)), key=len, reverse=True)
    rename = redaction.renamer({**sheet_texts.replacements(rules, owner), **owner.former_names})

    def redacted(text: str) -> str:
        for words in written:
            text = redaction.without_text(text, words)
        return rename(text)

    redact(row, redacted)
    sheet_texts.replace_former_names(list(conflict.seats.values()), owner)
    ConflictRow.objects.filter(pk=row.pk, sparring=False).update(is_withheld=False)
    if any(each.account == owner.account for each in conflict.principals):
        Appearance.objects.filter(conflict=row).delete()


def _owned(owner: Owner) -> Q:
    seated = Q(pk__in=Seat.objects.filter(character__in=owner.characters).values("conflict"))
    return seated | Q(starter_account=owner.account) | Q(target_account=owner.account)


def _readers(who: Person) -> Q:
    """Its players; the members of its scene who could read it; and, while it is open in public, anyone in the game."""
    position = OuterRef("after_line")
    members = Member.objects.filter(
        Q(state="in") | Q(left_at__gt=position),
        Q(hidden_to__lte=position) | Q(hidden_after__gt=position),
        scene=OuterRef("scene"),
        character=who.id,
    )
    seats = Seat.objects.filter(conflict=OuterRef("pk"), character=who.id)
    return Q(Exists(seats)) | Q(Exists(members)) | Q(is_private=False, is_open=True)


TEXT = TextKind(
    "conflict",
    ConflictRow,
    ("document", "copies"),
    owner=_owned,
    public=lambda: Q(is_open=False, is_private=False, has_result=True, is_withheld=False, is_vetoed=False),
    readers=_readers,
    blocked="shown",
    purge=_purge,
    erase=_erase,
)
