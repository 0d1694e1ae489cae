"""Telling players and bystanders what a move did, and what they can do now."""

from game import prompts
from game.conflict import Conflict, Person
from game.conflict_state import OddsState
from game.prompts import ConflictView
from game.screen import Block, notice
from world.ledger import screens as fact_screens
from world.models import Fact
from world.stage import notify


def announce(
    conflict: Conflict,
    view: ConflictView,
    watchers: list[Person],
    *,
    events: list[str],
    full: bool,
    fact: Fact | None,
) -> None:
    players = [who for who in conflict.people if who.is_player]
    audience = {who.id: who for who in players + watchers}
    if not events and not full and not conflict.closed:
        # There is nothing to read, but who is awaited may have changed.
        for who in audience.values():
            notify.send([who.id], view.message(view.options(who)))
        return
    shared: list[Block] = [*map(notice, events), *view.board(full=full)]
    if fact:
        shared.append(fact_screens.announcement(fact))
    if conflict.closed:
        shared += prompts.afterword(conflict)
        for who in players:
            notify.tell_or_keep(who.id, *shared)
        notify.tell((who.id for who in watchers if not conflict.involves(who)), *shared)
        if fact:
            notify.send(audience, fact_screens.message(fact))
        notify.send(audience, view.message({}))
        return
    notify.send(audience, OddsState(float(view.chance)))
    idle = []
    for who in audience.values():
        if options := view.options(who):
            notify.tell([who.id], *shared, *prompts.hints(options))
            notify.send([who.id], view.message(options))
        else:
            idle.append(who.id)
    notify.tell(idle, *shared)
    notify.send(idle, view.message({}))


def dismiss(conflict: Conflict, freed: list[Person]) -> None:
    for who in freed:
        notify.tell_or_keep(
            who.id, notice(f"Conflict {conflict.id} costs you nothing, and you are free to go.")
        )
