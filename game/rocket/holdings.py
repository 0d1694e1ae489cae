"""Who has which Trait just now. A piece lives only on its owner's sheet; everything else is read from there."""

from typing import Literal

from msgspec import Struct

from game.names import choose, split_list
from game.refusal import Refusal
from game.rocket.recovery import absences
from game.rocket.state import Cause, Item, RocketSheet, RocketSheets, Trait

type Status = Literal["ready", "staked", "lent", "destroyed"] | Cause

_WORST_FIRST: tuple[Cause, ...] = ("stolen", "disabled", "wounded", "lost")


class Holding(Struct, frozen=True):
    """A Trait as it stands on one sheet: its owner's, a borrower's or a thief's."""

    trait: Trait
    owner: RocketSheet
    status: Status
    returns: float | None = None
    via: Literal["", "borrowed", "stolen"] = ""
    until: float | None = None
    """When a stolen piece leaves its thief."""

    @property
    def item(self) -> Item:
        return Item(self.owner.id, self.trait.name)

    @property
    def label(self) -> str:
        return f"{self.owner.name}'s {self.trait.name}" if self.via else self.trait.name


def own(sheet_set: RocketSheets, sheet: RocketSheet, trait: Trait) -> Holding:
    """A Trait on its owner's sheet. With several absences, the longest says when it returns."""
    if trait.destroyed is not None:
        return Holding(trait, sheet, "destroyed")
    if sheet.schedules and (away := list(absences(sheet, Item(sheet.id, trait.name), sheet_set.rates))):
        cause = min((schedule.cause for schedule, _ in away), key=_WORST_FIRST.index)
        return Holding(trait, sheet, cause, max(time for _, time in away))
    if trait.use is None:
        return Holding(trait, sheet, "ready")
    if trait.use.stolen:
        return Holding(trait, sheet, "stolen")
    return Holding(trait, sheet, "staked" if trait.use.holder == sheet.id else "lent")


def holdings(
    sheet_set: RocketSheets, sheet: RocketSheet | None, attribute: str | None = None
) -> list[Holding]:
    """Everything on a sheet, or in one of its Attributes: its own Traits, then what it has borrowed or stolen."""
    if sheet is None:
        return []
    found = [own(sheet_set, sheet, trait) for trait in sheet.traits if attribute in (None, trait.attribute)]
    for owner in sheet_set.sheets.values():
        if owner is not sheet and sheet.id in holders(owner):
            theirs = (trait for trait in owner.traits if attribute in (None, trait.attribute))
            found += filter(None, (_held(sheet_set, sheet, owner, trait) for trait in theirs))
    return found


def holders(sheet: RocketSheet) -> set[int]:
    others = {schedule.thief for schedule in sheet.schedules if schedule.thief is not None}
    for trait in sheet.traits:
        if trait.use:
            others.add(trait.use.holder)
        if trait.spoil and trait.spoil.thief is not None:
            others.add(trait.spoil.thief)
    others.discard(sheet.id)
    return others


def _held(sheet_set: RocketSheets, holder: RocketSheet, owner: RocketSheet, trait: Trait) -> Holding | None:
    item = Item(owner.id, trait.name)
    until = next(
        (time for each, time in absences(owner, item, sheet_set.rates) if each.thief == holder.id), None
    )
    back = next((time for _, time in absences(holder, item, sheet_set.rates)), None)
    if trait.use and trait.use.holder == holder.id and back is None:
        via: Literal["borrowed", "stolen"] = "stolen" if trait.use.stolen else "borrowed"
        return Holding(trait, owner, "staked" if trait.use.bid else "ready", via=via, until=until)
    if until is None:
        return None
    if back is None:
        return Holding(trait, owner, "ready", via="stolen", until=until)
    return Holding(trait, owner, "lost", back if back < until else None, "stolen", until)


def find(typed: str, among: list[Holding], usable: list[Holding], what: str = "Trait of yours") -> Holding:
    """The holding that was meant. Of two with one name, such as yours and a borrowed one, a usable one wins."""
    prefer = [each.trait.name for each in usable]
    name = choose(typed, _names(among), what, prefer)
    return next(each for each in usable + among if name in (each.trait.name, each.label))


def split(typed: str, among: list[Holding], usage: str) -> list[str]:
    """The names in a list of Traits."""
    names = split_list(typed, _names(among))
    if not names:
        raise Refusal(f"Name at least one, as in '{usage}'.")
    return names


def _names(among: list[Holding]) -> list[str]:
    return [each.trait.name for each in among] + [each.label for each in among if each.via]
