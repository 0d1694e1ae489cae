"""What staff do to sheets and conflicts. Each change is audited, and the player affected is told."""

from typing import Any

from game import creation
from game.clock import when
from game.conflict import Person
from game.refusal import Refusal
from game.registry import RULESETS
from game.screen import Block, Grid, notice, title
from game.sheet import SheetSet
from game.text import sentence
from world.characters import seats, sheet_store, sheets
from world.conflicts import playing, records
from world.core import audit, clock
from world.core.transactions import saving
from world.models import ConflictRow, SheetRow
from world.stage import notify

_MOST_LISTED = 100


def done(staff: Person, action: str, target: Person, what: str) -> str:
    """Audit a change to a character, and tell them of it."""
    audit.record(staff, action, target.name, what)
    if target != staff:
        notify.tell_or_keep(target.id, notice(f"Staff ({staff.name}): {what}"))
    return f"{target.name}: {what}"


@saving()
def set_field(staff: Person, target: Person, field: str, value: str) -> str:
    rules = sheets.ruleset_in_play(target.id)
    seats.check_free(target, f"{target.name} is")

    def change(shelf: SheetSet[Any], sheet: Any) -> str:
        name = creation.set_field(rules, shelf, sheet, field, value, staff=True)
        return f"{name} on the {rules.name} sheet is now {sentence(value) or 'empty'}."

    return done(staff, "sheet", target, _on_sheet(target, change))


@saving()
def restore(staff: Person, target: Person, what: str) -> str:
    rules = sheets.ruleset_in_play(target.id)
    restored = _on_sheet(target, lambda shelf, sheet: rules.restore(shelf, sheet, what))
    return done(staff, "restore", target, f"restored {restored}.")


def _on_sheet(target: Person, action: sheets.Action) -> str:
    rules = sheets.ruleset_in_play(target.id)
    if not sheet_store.live_rows(rules, [target.id]):
        raise Refusal(f"{target.name} has no {rules.name} sheet in play. They can make one with 'chargen'.")
    return sheets.change(rules, target, action)


@saving()
def cancel(staff: Person, typed: str, reason: str) -> str:
    row, reason = records.find(typed), sentence(reason, "The reason")
    if not row.is_open:
        raise Refusal(f"Conflict {row.pk} is closed already. Type 'conflict/list' for the open ones.")
    playing.cancel(row.pk, f"{reason} ({staff.name})")
    audit.record(staff, "cancel", f"conflict {row.pk}", reason)
    return f"Conflict {row.pk} is cancelled, and every stake is returned."


def open_conflicts() -> list[Block]:
    return records.listing(
        "Open conflicts", ConflictRow.objects.filter(is_open=True).order_by("id")[:_MOST_LISTED]
    )


def pending_recoveries() -> list[Block]:
    waiting = SheetRow.objects.filter(state="live").exclude(due=None).order_by("due")
    rows = [
        (sheet_store.decode(RULESETS[row.ruleset], row).name, row.ruleset, when(row.due or 0, clock.now()))
        for row in waiting[:_MOST_LISTED]
    ]
    if not rows:
        return [notice("Nothing is waiting to come back.")]
    return [title(f"Pending recoveries: {waiting.count()}"), Grid(("Character", "Ruleset", "Next"), rows)]
