"""Keeping what staff have removed from coming back with a restore.

Each void, erasure and purge is noted in a file beside the database, which a restore leaves alone. A start does again
any that the database's audit log lacks. The file holds none of the removed words.

A restored game gives out its ids again, so each thing is known by its id together with the time that it was made.
"""

from contextlib import suppress
from pathlib import Path

from django.db.models import Q
from msgspec import DecodeError, Struct, json

from game.conflict import Player
from game.refusal import Refusal
from game.text import Sentence
from server import disk
from server.site import Site
from world.characters import lookup
from world.conflicts import playing
from world.core import audit, clock
from world.core.app import App
from world.core.transactions import transaction
from world.ledger import facts, statements
from world.models import AuditEntry, Ban, ConflictRow, Fact, Statement, Utterance
from world.roleplay import claims
from world.staff import erasing, purging
from world.stage import accounts

_ACTIONS = ("void", "erase", "purge")

type Stamp = tuple[int, float]
"""A row's id, and when it was made."""


class _Removal(Struct, omit_defaults=True):
    action: str
    at: float
    staff: str
    reason: str
    account: Stamp | None = None
    author: int = 0
    fact: Stamp | None = None
    statement: Stamp | None = None
    """The fact's statement, and below its line. An older backup may hold only those."""
    line: Stamp | None = None


def register(app: App) -> None:
    app.listener(audit.Recorded, _note_if_removal)


def _file() -> Path:
    return Site.from_environment().removals


def _note_if_removal(event: audit.Recorded) -> None:
    if event.entry.action in _ACTIONS:
        event.entry.refresh_from_db()  # `_redo` changes its time
        _append([_describe(event.entry)])


def _stamp_of(fact: Fact) -> Stamp:
    """A fact's id and when it was recorded. For one from the first release that is game time, which can stand still."""
    return fact.pk, fact.recorded or fact.made


def _describe(entry: AuditEntry) -> _Removal:
    removal = _Removal(entry.action, entry.at, entry.who, entry.detail)
    if entry.action == "purge":
        # Since an old entry was made, the name may have passed to somebody else.
        target = lookup.exactly(entry.subject)
        if target and target.account and Ban.objects.filter(pk=target.account).exists():
            removal.account = target.account, accounts.created(target.account)
    elif fact := Fact.with_secrets.filter(pk=entry.subject.removeprefix("fact ")).first():
        removal.author, removal.fact = fact.author, _stamp_of(fact)
        if statement := Statement.objects.filter(fact=fact).exclude(made=0).first():
            removal.statement = statement.pk, statement.made
            if statement.version_in is None:
                removal.line = (
                    Utterance.objects.filter(pk=statement.claim or 0).values_list("pk", "said").first()
                )
    return removal


def _append(removals: list[_Removal]) -> None:
    """Add removals to the file. Each starts with a newline, so that one torn by a power cut spoils no other."""
    with _file().open("ab") as file:
        file.writelines(b"\n" + json.encode(each) for each in removals)
    disk.sync(_file())


def _read() -> dict[tuple[str, float], _Removal]:
    noted: dict[tuple[str, float], _Removal] = {}
    if not _file().exists():
        return noted
    for line in _file().read_bytes().splitlines():
        with suppress(DecodeError, UnicodeError):
            removal = json.decode(line, type=_Removal)
            noted.setdefault((removal.action, removal.at), removal)
    return noted


def reconcile() -> int:
    """Bring the file and the database up to date with each other. Returns how many removals were done again."""
    noted = _read()
    logged = {(each.action, each.at): each for each in AuditEntry.objects.filter(action__in=_ACTIONS)}
    with suppress(OSError):  # a full disk must not stop a start
        _append([_describe(entry) for key, entry in logged.items() if key not in noted])
    missing = [removal for key, removal in noted.items() if key not in logged]
    if missing:
        clock.resume()
    return sum(map(_redo, missing))


def _redo(removal: _Removal) -> bool:
    """Do a removal again, under its first time in the audit log. Returns whether there was anything to remove."""
    try:
        with transaction():
            latest = audit.search().values_list("pk", flat=True).first() or 0
            staff = _with_the_owners_rights(removal.staff)
            if removal.action == "purge":
                _purge(staff, removal)
            else:
                _remove_fact(staff, removal)
            return bool(AuditEntry.objects.filter(pk__gt=latest, action=removal.action).update(at=removal.at))
    except Refusal:  # it is removed already
        return False


def _with_the_owners_rights(name: str) -> Player:
    """An actor with this name and the owner's account, since they may not have been staff at the time of the backup."""
    return Player(0, name, next(filter(accounts.is_owner, accounts.staff()), 0))


def _purge(staff: Player, removal: _Removal) -> None:
    account, created = removal.account or (0, 0)
    characters = lookup.characters_of(account)
    if characters and accounts.created(account) == created:
        purging.purge(staff, characters[0], Sentence(removal.reason))


def _remove_fact(staff: Player, removal: _Removal) -> None:
    if fact := _find_fact(removal):
        remove = erasing.erase if removal.action == "erase" else facts.strike_out
        remove(staff, fact, Sentence(removal.reason))


def _stamped(stamp: Stamp | None, made: str = "made") -> Q:
    return Q(pk=stamp[0], **{made: stamp[1]}) if stamp else Q(pk=0)


def _find_fact(removal: _Removal) -> Fact | None:
    """The fact that was removed. If it was still on its way into the ledger, it is written now, to be removed."""
    statement = Statement.objects.filter(_stamped(removal.statement), author=removal.author).first()
    line = Utterance.objects.filter(_stamped(removal.line, "said"), author=removal.author).first()
    if statement is None and line and line.claim:
        statement = claims.statement_of(line)
    if statement is None:
        if removal.fact is None:
            return None
        fact = Fact.with_secrets.filter(pk=removal.fact[0], author=removal.author).first()
        return fact if fact and _stamp_of(fact) == removal.fact else None
    if statement.fact:
        return statement.fact
    for conflict in ConflictRow.objects.filter(is_open=True, claim=statement.claim or 0):
        playing.cancel(conflict.pk, "staff have removed what it was about.")
    if line:
        claims.end(line)
    statement.refresh_from_db()
    return statements.write(statement)
