"""What staff do to sheets and conflicts. Each change is audited, and returns a sentence that describes it."""

from game import creation
from game.conflict import Person, Player
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.sheet import Sheet, SheetSet
from game.text import Sentence, sentence
from world.characters import seats
from world.characters.sheets import Action, sheets_of
from world.conflicts import playing
from world.core import audit
from world.core.events import publish
from world.core.transactions import transaction
from world.models import ConflictRow
from world.roleplay import scenes
from world.staff.events import CharacterOverridden


def record_override(staff: Player, action: str, target: Player, what: str) -> str:
    """Audit and publish a change to a character."""
    audit.record(staff, action, target.name, what)
    publish(CharacterOverridden(staff, target, what))
    return f"{target.name}: {what}"


@transaction()
def set_field(staff: Player, target: Player, field: str, value: str) -> str:
    """Set a field of someone's sheet in the ruleset that is in play for them, beyond the creation budget."""
    rules = scenes.ruleset_in_play(target.id)
    seats.check_free(target, f"{target.name} is", rules=rules)

    def change(related: SheetSet[Sheet], sheet: Sheet) -> str:
        name = creation.set_field(rules, related, sheet, field, value, staff=True)
        return f"{name} on the {rules.name} sheet is now {sentence(value) or 'empty'}."

    return record_override(staff, "sheet", target, _apply(rules, target, change))


@transaction()
def restore(staff: Player, target: Player, what: str) -> str:
    """Bring back something that is away from someone's sheet, or "all"."""
    rules = scenes.ruleset_in_play(target.id)
    restored = _apply(rules, target, lambda related, sheet: rules.restore(related, sheet, what))
    return record_override(staff, "restore", target, f"restored {restored}.")


def _apply(rules: AnyRuleset, target: Person, action: Action[Sheet]) -> str:
    sheets = sheets_of(target.id)
    if not sheets.has(rules):
        raise Refusal(f"{target.name} has no {rules.name} sheet in play. They can make one with 'chargen'.")
    return sheets.apply(rules, action)


@transaction()
def cancel_conflict(staff: Person, row: ConflictRow, reason: Sentence) -> str:
    if not row.is_open:
        raise Refusal(f"Conflict {row.pk} is closed already. Type 'conflict/list' for the open ones.")
    playing.cancel(row.pk, f"{reason} ({staff.name})")
    audit.record(staff, "cancel", f"conflict {row.pk}", reason)
    return f"Conflict {row.pk} is cancelled, and every stake is returned."
