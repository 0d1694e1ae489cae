"""`character.sheets`, and helpers that services use with it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, overload

from django.db.models import QuerySet
from msgspec import json

from game.conflict import Person
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset, Ruleset
from game.screen import Hint
from game.sheet import Sheet, SheetSet
from world.characters import lookup, sheet_store
from world.characters.events import SheetStarted
from world.characters.sheet_store import LoadedSheets
from world.characters.sheet_view import SheetView
from world.core import clock
from world.core.events import publish
from world.core.transactions import log_errors, transaction
from world.models import Profile, SheetRow
from world.stage import sessions

_MOST_PREDECESSORS = 10

type Action[S: Sheet] = Callable[[SheetSet[S], S], str]
"""A rule that changes a sheet, and says what it did."""


class SheetHandler:
    """One character's sheets, of which each ruleset has at most one in play and one draft.

    Sheets are rows rather than Attributes, so that they change in transactions and the ticker can find those that
    are due. The handler keeps nothing in memory, so it is never stale.
    """

    def __init__(self, character: int) -> None:
        self.character = character

    @property
    def owner(self) -> Person:
        return lookup.person(Profile.objects.get(pk=self.character))

    @overload
    def get[S: Sheet](self, ruleset: Ruleset[S, Any]) -> S | None: ...
    @overload
    def get(self, ruleset: str) -> Sheet | None: ...
    def get(self, ruleset: AnyRuleset | str) -> Sheet | None:
        """A copy of the sheet in play, settled up to now, or None. Changing the copy saves nothing."""
        return view.sheet if (view := self.view(_rules(ruleset))) else None

    @overload
    @contextmanager
    def edit[S: Sheet](self, ruleset: Ruleset[S, Any]) -> Iterator[S]: ...
    @overload
    @contextmanager
    def edit(self, ruleset: str) -> Iterator[Sheet]: ...
    @contextmanager
    def edit(self, ruleset: AnyRuleset | str) -> Iterator[Sheet]:
        """Change the sheet in play, in one transaction. If the block raises, nothing is saved."""
        with self._editing(_rules(ruleset)) as view:
            yield view.sheet

    def apply[S: Sheet](self, ruleset: Ruleset[S, Any], action: Action[S]) -> str:
        """Like `edit`, for a rule that also needs the sheets that this one has dealings with."""
        with self._editing(ruleset) as view:
            return action(view.related, view.sheet)

    def has(self, ruleset: AnyRuleset) -> bool:
        """Whether a sheet is in play."""
        return bool(sheet_store.stored(ruleset, [self.character]))

    def require(self, ruleset: AnyRuleset) -> None:
        """Refuse, with the way to make one, unless a sheet is in play."""
        if not self.has(ruleset):
            raise need_sheet(ruleset)

    @transaction()
    def require_to_narrate(self, ruleset: AnyRuleset) -> None:
        """Like `require`, but a sheet that has left play, and has no successor yet, may narrate once more."""
        if not self.has(ruleset):
            last = self._rows().filter(ruleset=ruleset.name, state="retired").order_by("-id").values("pk")[:1]
            if not SheetRow.objects.filter(pk__in=last, has_had_last_words=False).update(
                has_had_last_words=True
            ):
                raise need_sheet(ruleset)

    def view[S: Sheet](self, ruleset: Ruleset[S, Any]) -> SheetView[S] | None:
        """The sheet in play, with what is needed to show it."""
        return LoadedSheets(ruleset, [row]).view(row.pk) if (row := self._row(ruleset, "live")) else None

    def history[S: Sheet](self, ruleset: Ruleset[S, Any]) -> list[SheetView[S]]:
        """The sheet in play, if there is one, and then the retired ones, latest first."""
        rows = list(self._rows().filter(ruleset=ruleset.name).exclude(state="draft").order_by("state", "-id"))
        loaded = LoadedSheets(ruleset, rows)
        return [loaded.view(row.pk) for row in rows]

    def last_name(self) -> str:
        """The name on the character's sheets, which outlive them. It is empty if they had none."""
        row = self._rows().filter(ruleset__in=RULESETS).order_by("id").last()
        return str(sheet_store.decode(RULESETS[row.ruleset], row).name) if row else ""

    def rulesets(self) -> list[str]:
        """The names of the installed rulesets in which a sheet is in play."""
        return sorted(
            self._rows().filter(state="live", ruleset__in=RULESETS).values_list("ruleset", flat=True)
        )

    def draft[S: Sheet](self, ruleset: Ruleset[S, Any]) -> S | None:
        return sheet_store.decode(ruleset, row) if (row := self._row(ruleset, "draft")) else None

    @transaction()
    def save_draft[S: Sheet](self, ruleset: Ruleset[S, Any], sheet: S) -> None:
        self._store(ruleset, sheet, "draft")

    @transaction()
    def start[S: Sheet](self, ruleset: Ruleset[S, Any], sheet: S) -> SheetView[S]:
        """Put a sheet in play, in place of the draft and of any sheet that was."""
        self._rows().filter(ruleset=ruleset.name, state="draft").delete()
        sheet.started = clock.uptime()
        retired = self._rows().filter(ruleset=ruleset.name, state="retired").order_by("-id")
        sheet.predecessors = list(retired.values_list("pk", flat=True)[:_MOST_PREDECESSORS])
        if earlier := next(iter(self.history(ruleset)), None):  # a new sheet brings back no invocation
            sheet.invoked, sheet.invoked_since = earlier.sheet.invoked, earlier.sheet.invoked_since
        self._store(ruleset, sheet, "live")
        view = self.inherit(ruleset)
        assert view
        note_played([self.character], ruleset)
        publish(SheetStarted(self.owner, ruleset))
        return view

    @transaction()
    def inherit[S: Sheet](self, ruleset: Ruleset[S, Any]) -> SheetView[S] | None:
        """Give the sheet in play, if there is one, the losses of the sheet that left play before it."""
        if (row := self._row(ruleset, "live")) is None:
            return None
        before = list(SheetRow.objects.filter(pk__in=sheet_store.decode(ruleset, row).predecessors[:1]))
        loaded = LoadedSheets(ruleset, [row, *before])
        for each in before:
            ruleset.inherit(loaded.related, loaded.related.sheets[row.pk], loaded.related.sheets[each.pk])
        loaded.save(resend={row.pk})
        return loaded.view(row.pk)

    @transaction()
    def set_on_all(self, **fields: str) -> None:
        """Set `name` or `retired` on every sheet in play, including those kept for a removed ruleset."""
        for key, name in self._rows().filter(state="live").values_list("pk", "ruleset"):
            if name in RULESETS:
                with self.edit(name) as sheet:
                    for field, value in fields.items():
                        setattr(sheet, field, value)
            else:
                row = SheetRow.objects.get(pk=key)
                row.document = sheet_store.encode(json.decode(row.document) | fields)
                row.state = "retired" if fields.get("retired") else row.state
                row.save()

    @contextmanager
    def _editing[S: Sheet](self, ruleset: Ruleset[S, Any]) -> Iterator[SheetView[S]]:
        with transaction():
            if (row := self._row(ruleset, "live")) is None:
                raise need_sheet(ruleset)
            loaded = LoadedSheets(ruleset, [row])
            yield loaded.view(row.pk)
            loaded.save()

    def _rows(self) -> QuerySet[SheetRow]:
        return SheetRow.objects.filter(character=self.character)

    def _row(self, ruleset: AnyRuleset, state: str) -> SheetRow | None:
        return next(
            iter(SheetRow.objects.filter(character=self.character, ruleset=ruleset.name, state=state)), None
        )

    def _store(self, ruleset: AnyRuleset, sheet: Sheet, state: str) -> SheetRow:
        sheet.name = self.owner.name
        return SheetRow.objects.update_or_create(
            {"document": sheet_store.encode(sheet)},
            character=self.character,
            ruleset=ruleset.name,
            state=state,
        )[0]


def _rules(ruleset: AnyRuleset | str) -> AnyRuleset:
    return RULESETS[ruleset] if isinstance(ruleset, str) else ruleset


def note_played(characters: list[int], rules: AnyRuleset) -> None:
    """Remember the ruleset, for when these characters are somewhere that has none."""
    Profile.objects.filter(pk__in=characters).update(last_ruleset=rules.name)


def need_sheet(rules: AnyRuleset) -> Refusal:
    return Refusal(
        f"You have no {rules.name} sheet in play.",
        [
            Hint("chargen/quick", "Get a ready-made character sheet."),
            Hint("chargen", "Choose or build your own."),
        ],
    )


def display_names(rules: AnyRuleset | None, characters: Iterable[Person]) -> dict[int, str]:
    """Each character's name as others see it under a ruleset, which may put an epithet before it."""
    names = {who.id: who.name for who in characters}
    if rules and rules.has_epithets:
        for row in sheet_store.live_rows(rules, names):
            with log_errors(f"The epithet of sheet {row.pk}"):
                epithet = rules.epithet(sheet_store.decode(rules, row))
                names[row.character] = f"{epithet} {names[row.character]}".strip()
    return names


@transaction()
def recover(key: int) -> None:
    """Apply what has fallen due on a sheet."""
    row = SheetRow.objects.get(pk=key)
    LoadedSheets(RULESETS[row.ruleset], [row]).save(resend={key})


def sheets_of(character: int) -> SheetHandler:
    """`character.sheets`, by id. An opponent, or a character who is offline or deleted, needs no typeclass loaded."""
    for connection in sessions.connections_of([character]):
        sheets: SheetHandler = connection.puppet.sheets
        return sheets
    return SheetHandler(character)
