"""Loading sheets together with every sheet they have dealings with, and saving what changed."""

from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from django.db import connection
from msgspec import json

from game import invoking
from game.ruleset import AnyRuleset, Ruleset
from game.sheet import Sheet, SheetSet
from world.characters.events import SheetChanged, SheetRecovered
from world.characters.sheet_view import SheetView
from world.core import clock, fast_rows
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import Cached
from world.models import Hold, SheetRow


def _load_holds() -> dict[int, set[tuple[int, int]]]:
    index: dict[int, set[tuple[int, int]]] = {}
    for pair in Hold.objects.values_list("owner", "holder"):
        for sheet in pair:
            index.setdefault(sheet, set()).add(pair)
    return index


_holds_of = Cached(_load_holds)


def with_dealings() -> Container[int]:
    """The ids of the sheets that hold another's Equipment, or whose own is held by another."""
    return _holds_of()


class Stored(NamedTuple):
    """The columns of a sheet in play. These are much cheaper to load than model instances."""

    pk: int
    character: int
    document: str
    due: float | None

    def row(self, rules: AnyRuleset) -> SheetRow:
        fields = ("id", "character", "ruleset", "state", "document", "due")
        values = (self.pk, self.character, rules.name, "live", self.document, self.due)
        return SheetRow.from_db(connection.alias, fields, values)


def stored(rules: AnyRuleset, characters: Iterable[int]) -> dict[int, Stored]:
    """The sheets in play of some characters, by character. Those with none are left out."""
    if not (keys := list(characters)):
        return {}
    with connection.cursor() as cursor:  # Django is slower to build this query than the database is to run it
        cursor.execute(
            'SELECT "id", "character", "document", "due" FROM "world_sheetrow" '
            f"""WHERE "state" = 'live' AND "ruleset" = %s AND "character" IN ({", ".join(["%s"] * len(keys))})""",
            [rules.name, *keys],
        )
        return {each.character: each for each in map(Stored._make, cursor.fetchall())}


def decode[S: Sheet](rules: Ruleset[S, Any], row: SheetRow | Stored) -> S:
    sheet = json.decode(row.document, type=rules.sheet_type)
    sheet.id = row.pk
    return sheet


def encode(document: object) -> str:
    return json.encode(document).decode()


def live_rows(rules: AnyRuleset, characters: Iterable[int]) -> list[SheetRow]:
    return [each.row(rules) for each in stored(rules, characters).values()]


class LoadedSheets[S: Sheet]:
    """A working copy of some sheets, settled up to now. Nothing is written until `save`."""

    def __init__(self, rules: Ruleset[S, Any], rows: Iterable[SheetRow]) -> None:
        self.rules = rules
        self.rows = {row.pk: row for row in rows}
        self._holds = self._follow_holds()
        sheets = {key: decode(rules, row) for key, row in self.rows.items()}
        self.related = SheetSet(sheets=sheets, now=clock.now(), rates=rates())
        self._news = rules.settle(self.related) + invoking.settle(self.related)

    def _follow_holds(self) -> set[tuple[int, int]]:
        """Load every sheet linked to a loaded one by a `Hold`, and return the (owner, holder) pairs."""
        holds: set[tuple[int, int]] = set()
        fresh = set(self.rows)
        while fresh:
            holds.update(*(_holds_of().get(key, ()) for key in fresh))
            fresh = {key for pair in holds for key in pair} - set(self.rows)
            self.rows.update(SheetRow.objects.in_bulk(fresh))
        return holds

    def view(self, key: int) -> SheetView[S]:
        return SheetView(self.rules, self.related, self.related.sheets[key])

    def save(self, *, resend: Container[int] = ()) -> None:
        """Write the sheets that changed, and publish that. Those in `resend` count as changed."""
        rules, sheets = self.rules, self.related.sheets
        self._news += rules.settle(self.related)
        retiring = {key for key, row in self.rows.items() if row.state == "live" and sheets[key].retired}
        changed = {key for key, row in self.rows.items() if self._write(row, sheets[key])}
        holds = {(key, holder) for key in self.rows for holder in rules.holders(sheets[key])}
        if holds != self._holds:
            self._index(holds)
        changed |= {holder for owner, holder in holds | self._holds if owner in changed}
        for key, row in self.rows.items():
            if not sheets[key].retired and (news := [each.text for each in self._news if each.sheet == key]):
                publish(SheetRecovered(row.character, news))
            if key in resend or key in changed:
                publish(SheetChanged(row.character, self.view(key), key in retiring))

    def _index(self, holds: set[tuple[int, int]]) -> None:
        for owner, holder in self._holds - holds:
            Hold.objects.filter(owner_id=owner, holder_id=holder).delete()
        for owner, holder in holds - self._holds:
            Hold.objects.create(owner_id=owner, holder_id=holder)
        _holds_of.changed()

    def _write(self, row: SheetRow, sheet: S) -> bool:
        """Save one sheet if it differs from its row. Returns whether it did."""
        times = (self.rules.due(sheet, self.related.rates), invoking.due(sheet, self.related.rates))
        document, due = encode(sheet), min((each for each in times if each is not None), default=None)
        if (document, due) == (row.document, row.due):
            return False
        row.document, row.due, row.state = document, due, "retired" if sheet.retired else row.state
        fast_rows.update(row, "document", "due", "state")
        return True
