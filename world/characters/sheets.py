"""Reading sheets, and changing them outside a conflict."""

from collections.abc import Callable, Iterable
from typing import Any

from game.conflict import Person
from game.refusal import Refusal
from game.registry import RULESETS, default_ruleset
from game.ruleset import AnyRuleset
from game.screen import Block, Hint, Line, faint, title
from game.sheet import Sheet, SheetSet
from game.text import bare, listed
from world.characters import lookup, seats, sheet_store
from world.characters.sheet_store import LoadedSheets
from world.core.transactions import saving
from world.models import Profile, SheetRow
from world.stage import notify, rooms

type Action = Callable[[SheetSet[Any], Any], str]
"""A rule that changes a sheet, and says what it did."""


def ruleset_in_play(character: int) -> AnyRuleset:
    """That of their conflict, else of their room, else the one they last played, else the default."""
    if seated := seats.of(character):
        return seated.ruleset
    if (here := rooms.find_room_of(character)) and here.ruleset:
        return here.ruleset
    last = Profile.objects.filter(pk=character).values_list("last_ruleset", flat=True).first()
    return RULESETS.get(last or "") or default_ruleset()


def note_played(characters: list[int], rules: AnyRuleset) -> None:
    Profile.objects.filter(pk__in=characters).update(last_ruleset=rules.name)


def need_sheet(rules: AnyRuleset) -> Refusal:
    return Refusal(
        f"You have no {rules.name} sheet in play.",
        [
            Hint("chargen/quick", "Get a ready-made character sheet."),
            Hint("chargen", "Choose or build your own."),
        ],
    )


def live_row(rules: AnyRuleset, who: Person) -> SheetRow:
    if rows := sheet_store.live_rows(rules, [who.id]):
        return rows[0]
    raise need_sheet(rules)


def rows_of(character: int, rules: AnyRuleset) -> list[SheetRow]:
    """Their sheets in a ruleset: the live one, if any, then the retired ones, latest first."""
    rows = SheetRow.objects.filter(character=character, ruleset=rules.name).exclude(state="draft")
    return list(rows.order_by("state", "-id"))


def read(rules: AnyRuleset, row: SheetRow) -> tuple[SheetSet[Any], Any]:
    """A sheet as it stands now, whether or not the ticker has caught up."""
    shelf = LoadedSheets(rules, [row]).shelf
    return shelf, shelf.sheets[row.pk]


def screen(rules: AnyRuleset, shelf: SheetSet[Any], sheet: Sheet) -> list[Block]:
    blocks: list[Block] = [title(f"{rules.epithet(sheet)} {sheet.name}: {rules.name} sheet".strip())]
    if sheet.retired:
        blocks.append(Line(sheet.retired, label="Retired"))
    return blocks + rules.show_sheet(shelf, sheet)


def show(viewer: Person, typed: str, back: int = 0) -> list[Block]:
    """Someone's sheet, or the one `back` sheets before it. A former name finds the sheet that bore it."""
    who = lookup.find(typed, viewer) if typed else viewer
    rules = ruleset_in_play(who.id)
    if (
        who != viewer
        and (mine := rooms.find_room_of(viewer.id))
        and mine.ruleset
        and rows_of(who.id, mine.ruleset)
    ):
        rules = mine.ruleset
    if not (rows := rows_of(who.id, rules)):
        raise need_sheet(rules) if who == viewer else Refusal(f"{who.name} has no {rules.name} sheet yet.")
    if not back and typed:
        back = next(
            (n for n, row in enumerate(rows) if bare(sheet_store.decode(rules, row).name) == bare(typed)), 0
        )
    if back >= len(rows):
        raise Refusal(f"{who.name} has no {rules.name} sheet that far back. Try 'sheet {who.name}'.")
    shelf, sheet = read(rules, rows[back])
    notify.push([viewer.id], "sheet", sheet_store.state(rules, shelf, sheet, own=who == viewer and not back))
    blocks = screen(rules, shelf, sheet)
    if back + 1 < len(rows):
        blocks.append(Hint(f"sheet {who.name} = {back + 1}", "Read the retired sheet before this one."))
    if who == viewer and sheet.retired and not back:
        blocks.append(Hint("chargen/quick", "Bring in a successor."))
    elif others := _other_rulesets(who, rules):
        blocks.append(faint(f"{who.name} also has a sheet in {listed(others)}."))
    return blocks


def _other_rulesets(who: Person, rules: AnyRuleset) -> list[str]:
    rows = SheetRow.objects.filter(character=who.id, state="live").exclude(ruleset=rules.name)
    return sorted(rows.values_list("ruleset", flat=True))


def send_state(character: int) -> None:
    """Send a character the sheet that is in play for them, if they have one."""
    rules = ruleset_in_play(character)
    for row in rows_of(character, rules)[:1]:
        notify.push([character], "sheet", sheet_store.state(rules, *read(rules, row), own=True))


def display_names(rules: AnyRuleset | None, characters: Iterable[Person]) -> dict[int, str]:
    """Each name as others see it under a ruleset."""
    names = {who.id: who.name for who in characters}
    if rules and rules.has_epithets:
        for row in sheet_store.live_rows(rules, names):
            names[row.character] = (
                f"{rules.epithet(sheet_store.decode(rules, row))} {names[row.character]}".strip()
            )
    return names


@saving()
def change(rules: AnyRuleset, who: Person, action: Action) -> str:
    """Let a rule change someone's live sheet. Returns what the rule has to say."""
    row = live_row(rules, who)
    loaded = LoadedSheets(rules, [row])
    said = action(loaded.shelf, loaded.shelf.sheets[row.pk])
    loaded.save()
    return said


@saving()
def change_all(character: int, action: Callable[[Sheet], None]) -> None:
    """Change each of a character's live sheets, whatever its ruleset."""
    for key in SheetRow.objects.filter(character=character, state="live").values_list("pk", flat=True):
        row = SheetRow.objects.get(pk=key)
        loaded = LoadedSheets(RULESETS[row.ruleset], [row])
        action(loaded.shelf.sheets[key])
        loaded.save()


@saving()
def recover(key: int) -> None:
    """For the ticker: apply what has fallen due on a sheet."""
    row = SheetRow.objects.get(pk=key)
    LoadedSheets(RULESETS[row.ruleset], [row]).save(resend=True)
