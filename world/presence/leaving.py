"""Deleting one's own character, which waits until they have no losses or debts left to escape."""

from game.clock import HOUR
from game.conflict import Person
from game.registry import RULESETS
from world.characters import lookup, seats
from world.characters.sheet_store import LoadedSheets
from world.core import clock
from world.core.transactions import transaction
from world.models import Profile, Seat, SheetRow
from world.stage import accounts

_CONFLICTS_SEARCHED = 500


def _unfinished(who: Person) -> tuple[list[str], float]:
    """What a character's deletion must wait for, and the game time at which that may next change."""
    latest = (
        Seat.objects.filter(character=who.id).order_by("-conflict").values("conflict")[:_CONFLICTS_SEARCHED]
    )
    met = Seat.objects.filter(conflict__in=latest).values("character")
    ties, times = [], [clock.now() + HOUR]
    for own in SheetRow.objects.filter(character=who.id, state="live", ruleset__in=RULESETS):
        others = SheetRow.objects.filter(
            character__in=met, ruleset=own.ruleset, state="live", due__isnull=False
        )
        loaded = LoadedSheets(rules := RULESETS[own.ruleset], [*others, own])
        ties += rules.unfinished(loaded.related, loaded.related.sheets[own.pk])
        times += filter(
            None, (rules.due(each, loaded.related.rates) for each in loaded.related.sheets.values())
        )
    return [*ties, *(["is in a conflict"] if seats.all_of(who.id) else [])], min(times)


def delete_or_wait(who: Person) -> list[str]:
    """Delete a character, or else have the ticker try again, and return what it waits for."""
    ties, due = _unfinished(who)
    if ties:
        with transaction():
            Profile.objects.filter(pk=who.id).update(deletion_due=due)
    else:
        accounts.delete(who.id)
    return ties


def try_again(character: int) -> None:
    delete_or_wait(lookup.person(Profile.objects.get(pk=character)))


def call_off(who: Person) -> bool:
    """Call off a deletion that is waiting. Returns whether there was one."""
    if not (waiting := Profile.objects.filter(pk=who.id, deletion_due__isnull=False)).exists():
        return False
    with transaction():
        return bool(waiting.update(deletion_due=None))
