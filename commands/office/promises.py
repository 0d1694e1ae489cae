"""office's promises: reading them, and closing one."""

from django.db.models import QuerySet

from commands import parsing
from commands.base import Command
from game.conflict import Player
from game.office import bargaining
from game.office.state import OfficeConflict
from game.refusal import Refusal
from game.registry import RULESETS
from game.screen import Hint, Screen, heading, notice, title
from game.text import number
from world.characters import lookup, sheet_store
from world.characters.sheets import sheets_of
from world.conflicts import records, texts
from world.conflicts.conflict_store import decode
from world.core import paging
from world.core.actions import Action, Id, Item, Layout, Listing, Offer, PageNumber, Part, View, next_page
from world.core.transactions import transaction
from world.models import ConflictRow, SheetRow
from world.stage import notify


def _bargains(character: int, reader: Player) -> QuerySet[ConflictRow]:
    readable = records.of(character).filter(texts.TEXT.public() | texts.TEXT.readers(reader))
    return readable.filter(ruleset="office", outcome=bargaining.BARGAINED, sparring=False)


def _is_owed(who: Player, conflict: OfficeConflict) -> bool:
    return not conflict.promise and bargaining.winner(conflict) == who


class ClosePromise(Action, frozen=True):
    conflict: Id
    is_kept: bool

    @transaction()
    def run(self, who: Player) -> Screen:
        row = _bargains(who.id, who).filter(pk=self.conflict).first()
        if row is None or bargaining.winner(conflict := decode(row)) != who:
            raise Refusal(
                f"Nobody made you a promise in conflict {self.conflict}. Type 'promises' to see yours."
            )
        promiser = bargaining.loser(conflict)
        gives_back = bargaining.close_promise(conflict, is_kept=self.is_kept)
        ConflictRow.objects.filter(pk=row.pk).update(document=sheet_store.encode(conflict))
        is_same_sheet = SheetRow.objects.filter(pk=conflict.seats.get(promiser.id, 0), state="live").exists()
        said = f"{who.name} says that {promiser.name} {conflict.promise} the promise of conflict {row.pk}."
        if gives_back and is_same_sheet:
            said += sheets_of(promiser.id).apply(RULESETS["office"], bargaining.give_back_soul)
        notify.tell_or_keep(promiser.id, notice(said), sender=who)
        if self.is_kept:
            return [notice(said)]
        command = f"narrate {promiser.name} broke a promise to {who.name}: {conflict.offers[-1].terms}"
        return [notice(said), Hint(command, "Put it on the record, in these words or your own.", (command,))]


class PromiseList(View, frozen=True):
    name: str = ""
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        whose = lookup.find_to_read(self.name, who) if self.name else who
        rows, more = paging.one_page(_bargains(whose.id, who), self.page, f"promises {self.name}".strip())
        found = [each for each in map(decode, rows) if each.side_of(whose)]
        name = f"{whose.name}'s promises"
        if not found and not more:
            return Layout(name, [notice(f"{whose.name} has made no promises, and been given none.")])
        parts: list[Part] = [
            title(name),
            Listing([_item(who, each) for each in found], ("Conflict", "From", "To", "Terms")),
            *next_page(more, "More", PromiseList(self.name, self.page + 1)),
        ]
        if any(_is_owed(who, each) for each in found):
            parts.append(
                Hint("promise/kept <conflict>", "Close one that you were given. Or 'promise/broken'.")
            )
        return Layout(name, parts)


def _item(who: Player, conflict: OfficeConflict) -> Item:
    giver, taker, terms = (
        bargaining.loser(conflict).name,
        bargaining.winner(conflict).name,
        conflict.offers[-1].terms,
    )
    offers = [
        Offer(label, ClosePromise(conflict.id, is_kept), confirm=f"Close this promise as {label.lower()}?")
        for label, is_kept in (("Kept", True), ("Broken", False))
        if _is_owed(who, conflict)
    ]
    cells = (str(conflict.id), giver, taker, f"{terms} ({conflict.promise})" if conflict.promise else terms)
    return Item(f"{giver} to {taker}", terms, conflict.promise, cells, offers=offers)


def home_section(who: Player) -> list[Part]:
    return (
        [heading("Office"), Offer("Your promises", PromiseList())]
        if sheets_of(who.id).has(RULESETS["office"])
        else []
    )


class CmdPromises(Command):
    """Read the promises that someone has made or been given, and close one that was made to you.

    Usage:
      promises [name] [page]    Yours, unless you name someone.
      promise/kept <conflict>    It gives back one soul of what that bargain took.
      promise/broken <conflict>    You are offered a narration that says so.
    """

    key = "promises"
    aliases = ["promise"]
    help_category = "office"

    def run(self) -> None:
        self.do(PromiseList(*parsing.words_and_page(self.text)))

    def _close(self, *, is_kept: bool) -> None:
        self.do(
            ClosePromise(
                number(self.needed().removeprefix("#"), 1, 2**31 - 1, "A conflict's number"), is_kept
            )
        )

    def on_kept(self) -> None:
        self._close(is_kept=True)

    def on_broken(self) -> None:
        self._close(is_kept=False)
