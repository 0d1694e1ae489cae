"""Loading sheets together with every sheet they have dealings with, and saving what changed."""

from collections.abc import Iterable
from typing import Any

from msgspec import json

from game.ruleset import AnyRuleset
from game.screen import notice
from game.sheet import Sheet, SheetSet
from world.core import clock
from world.core.settings import rates
from world.core.transactions import Cached
from world.models import Hold, SheetRow
from world.stage import notify, sessions


def _load_holds() -> dict[int, set[tuple[int, int]]]:
    index: dict[int, set[tuple[int, int]]] = {}
    for pair in Hold.objects.values_list("owner", "holder"):
        for sheet in pair:
            index.setdefault(sheet, set()).add(pair)
    return index


_holds_of = Cached(_load_holds)


def decode(rules: AnyRuleset, row: SheetRow) -> Any:
    sheet = json.decode(row.document, type=rules.sheet_type)
    sheet.id = row.pk
    return sheet


def encode(document: object) -> str:
    return json.encode(document).decode()


def live_rows(rules: AnyRuleset, characters: Iterable[int]) -> list[SheetRow]:
    return list(SheetRow.objects.filter(character__in=list(characters), ruleset=rules.name, state="live"))


def state(rules: AnyRuleset, shelf: SheetSet[Any], sheet: Sheet, *, own: bool) -> dict[str, object]:
    """`Sayso.Sheet`."""
    shared = {"name": sheet.name, "ruleset": rules.name, "retired": bool(sheet.retired), "own": own}
    return {**shared, **rules.sheet_state(shelf, sheet), "screen": rules.show_sheet(shelf, sheet)}


class LoadedSheets:
    """A working copy of some sheets, settled up to now. Nothing is written until `save`."""

    def __init__(self, rules: AnyRuleset, rows: Iterable[SheetRow]) -> None:
        self.rules = rules
        self.rows = {row.pk: row for row in rows}
        self._holds = self._follow_holds()
        sheets = {key: decode(rules, row) for key, row in self.rows.items()}
        self.shelf: SheetSet[Any] = SheetSet(sheets=sheets, now=clock.now(), rates=rates())
        self._news = rules.settle(self.shelf)

    def _follow_holds(self) -> set[tuple[int, int]]:
        holds: set[tuple[int, int]] = set()
        fresh = set(self.rows)
        while fresh:
            holds.update(*(_holds_of().get(key, ()) for key in fresh))
            fresh = {key for pair in holds for key in pair} - set(self.rows)
            self.rows.update(SheetRow.objects.in_bulk(fresh))
        return holds

    def save(self, *, resend: bool = False) -> None:
        """Write the sheets that changed, and tell their players. `resend` sends the unchanged ones too."""
        rules, shelf = self.rules, self.shelf
        self._news += rules.settle(shelf)
        changed = {key for key, row in self.rows.items() if self._write(row, shelf.sheets[key])}
        holds = {(key, holder) for key in self.rows for holder in rules.holders(shelf.sheets[key])}
        if holds != self._holds:
            self._index(holds)
        changed |= {holder for owner, holder in holds | self._holds if owner in changed}
        for key, row in self.rows.items():
            sheet = shelf.sheets[key]
            if not sheet.retired and (
                news := [notice(each.text) for each in self._news if each.sheet == key]
            ):
                notify.tell_or_keep(row.character, *news)
            if (resend or key in changed) and sessions.is_online(row.character) and self._is_current(row):
                notify.push([row.character], "sheet", state(rules, shelf, sheet, own=True))

    def _index(self, holds: set[tuple[int, int]]) -> None:
        for owner, holder in self._holds - holds:
            Hold.objects.filter(owner_id=owner, holder_id=holder).delete()
        for owner, holder in holds - self._holds:
            Hold.objects.create(owner_id=owner, holder_id=holder)
        _holds_of.changed()

    def _is_current(self, row: SheetRow) -> bool:
        return row.state == "live" or not live_rows(self.rules, [row.character])

    def _write(self, row: SheetRow, sheet: Sheet) -> bool:
        document, due = encode(sheet), self.rules.due(sheet, self.shelf.rates)
        if (document, due) == (row.document, row.due):
            return False
        row.document, row.due, row.state = document, due, "retired" if sheet.retired else row.state
        row.save(update_fields=["document", "due", "state"])
        return True
