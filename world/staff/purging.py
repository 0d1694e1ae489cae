"""Purging an account: a ban, an end to whatever of theirs is pending, and then each kind of text's own purge.

There can be thousands of rows, so the ticker goes through them a few at a time.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from game import redaction
from game.conflict import Player
from game.text import Sentence
from world.characters import copies, lookup
from world.characters.texts import Owner, TextKind
from world.conflicts import playing
from world.conflicts import texts as conflict_texts
from world.core import audit, id_lists, ticker
from world.core.app import app
from world.core.transactions import log_errors, transaction
from world.ledger import documents, questions, statements
from world.models import (
    ConflictRow,
    DeletedName,
    Member,
    Name,
    Notice,
    Purge,
    RosterEntry,
    Statement,
    Utterance,
)
from world.roleplay import claims, line_kinds, membership
from world.staff import moderation

_ROWS_A_STEP = 5
MOST_COUNTED = 1000
_DELETED = "Someone"
"""What is shown in place of the name of a character whom a purged account had deleted."""


@dataclass(frozen=True)
class Plan:
    """What a purge would do."""

    characters: list[Player]
    narrations: int
    conflicts: int
    texts: dict[str, int]
    """How many there are of each kind, up to `MOST_COUNTED`."""


def _owner(account: int, staff: Player) -> Owner:
    living = {each.id: each.name for each in lookup.characters_of(account)}
    borne = [
        *Name.objects.filter(profile__account=account).values_list("profile", "text"),
        *DeletedName.objects.filter(account=account).values_list("character", "text"),
    ]
    former = {name: living.get(key or 0, _DELETED) for key, name in borne if name not in living.values()}
    given_up = (
        RosterEntry.objects.filter(given_by=account).exclude(profile=None).values_list("profile", flat=True)
    )
    return Owner(account, list({*living, *given_up, *(key for key, _ in borne if key)}), former, staff)


def _kinds() -> list[TextKind[Any]]:
    """Every kind, latest registered first: a conflict must be cleared while its sheets still have their words."""
    return list(app.texts.values())[::-1]


def _pending(account: int) -> QuerySet[Statement]:
    return Statement.objects.filter(account=account, state__in=("open", "held"))


def _open_conflicts(owner: Owner) -> QuerySet[ConflictRow]:
    """It starts from the open ones, since an old account has been in thousands."""
    running = ConflictRow.objects.filter(is_open=True).values_list("pk", flat=True)
    return conflict_texts.TEXT.owned(owner).filter(pk__in=id_lists.as_sql(running))


def drop_pending(account: int) -> None:
    """Drop an account's pending narrations, so that they never become facts."""
    for each in _pending(account):
        statements.drop(each)
    ids = [each.id for each in lookup.characters_of(account)]
    Utterance.objects.filter(author__in=ids, kind=line_kinds.NARRATE.name, claim="open").update(
        claim="", closes=None
    )


def plan(staff: Player, target: Player) -> Plan:
    owner = _owner(moderation.account_of(staff, target), staff)
    cleared = (kind for kind in _kinds() if kind.is_counted and kind.purge != "keep")
    return Plan(
        lookup.characters_of(owner.account),
        _pending(owner.account).count(),
        _open_conflicts(owner).count(),
        {kind.name: kind.owned(owner)[:MOST_COUNTED].count() for kind in cleared},
    )


def purge(staff: Player, target: Player, reason: Sentence) -> Plan:
    """Start to purge an account, and return the plan. The ticker finishes whatever is left."""
    done = _begin(staff, target, reason)
    with log_errors("Going on with a purge"):  # the ticker will try again
        carry_on(target.account)
    return done


@transaction()
def _begin(staff: Player, target: Player, reason: Sentence) -> Plan:
    done, owner = plan(staff, target), _owner(target.account, staff)
    for key in list(_open_conflicts(owner).values_list("pk", flat=True)):
        playing.cancel(key, f"staff have removed one of its players. ({staff.name})")
    moderation.ban(staff, target, reason)
    questions.end_those_asked_by(owner.account)
    membership.decline(
        Member.objects.filter(state="invited", invited_by=owner.account, scene__host__isnull=False)
    )
    for character in owner.characters:
        claims.drop_claims(character)
    Purge(owner.account, staff.id, staff.name, staff.account, reason).save()
    audit.record(staff, "purge", target.name, reason)
    return done


def start_again(account: int) -> None:
    """If an account stands purged, go through its texts again, as when a rename has given it a former name."""
    Purge.objects.filter(pk=account).update(is_done=False, kind="", cleared_to=0)


def carry_on(account: int) -> None:
    """Continue a purge for one slice of the ticker's time."""
    row = Purge.objects.get(pk=account)
    owner = _owner(account, Player(row.staff, row.staff_name, row.staff_account or 0))
    ticker.repeat(lambda: _take_a_step(row, owner))


@transaction()
def _take_a_step(progress: Purge, owner: Owner) -> bool:
    """Clear a few rows of one kind of text. Returns whether there is more to do."""
    kinds = _kinds()
    place = next((number for number, each in enumerate(kinds) if each.name == progress.kind), 0)
    kind = kinds[place]
    has_work = kind.purge != "keep" or (kind.bylines and owner.former_names)
    found = kind.owned(owner).filter(pk__gt=progress.cleared_to).order_by("pk")
    rows = list(found[:_ROWS_A_STEP]) if has_work else []
    if rows:
        progress.kind, progress.cleared_to = kind.name, rows[-1].pk
        for row in rows:
            _clear(kind, row, owner)
    elif place + 1 < len(kinds):
        progress.kind, progress.cleared_to = kinds[place + 1].name, 0
    else:
        Notice.objects.filter(sender=owner.account).delete()
        progress.is_done = True
    progress.save()
    return not progress.is_done


def _clear(kind: TextKind[Any], row: Any, owner: Owner) -> None:
    rename = redaction.renamer(owner.former_names)
    renamed = {field: rename(getattr(row, field)) for field in kind.bylines}
    if any(name != getattr(row, field) for field, name in renamed.items()):
        kind.model._base_manager.filter(pk=row.pk).update(**renamed)
        row.refresh_from_db()
    if kind.purge == "keep":
        return
    copies.drop_notices([kind.key(row.pk)])
    if kind.purge == "delete":
        row.delete()
    else:
        kind.purge(row, owner)
        documents.refresh(row)
