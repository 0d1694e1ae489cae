"""One load of a conflict: the table that the rules play on, and the way back to the database."""

from typing import Any

from msgspec import json

from game import dice, engine, house, prompts
from game.conflict import Conflict, Person
from game.prompts import View
from game.registry import RULESETS
from game.ruleset import AnyTable
from game.table import Table
from world.characters import blocking, seats, sheet_store, sheets
from world.characters.sheet_store import LoadedSheets
from world.conflicts import announcing
from world.core import clock, events
from world.core.transactions import on_commit, saving
from world.ledger import facts
from world.models import ConflictRow, SheetRow
from world.roleplay import claims, recap
from world.stage import rooms, sessions


def decode(row: ConflictRow) -> Any:
    return json.decode(row.document, type=RULESETS[row.ruleset].conflict_type)


class LoadedConflict:
    def __init__(
        self, row: ConflictRow, conflict: Conflict | None = None, mover: Person | None = None
    ) -> None:
        """`conflict` is given for one that is just opening. `mover` is whoever asks, if they are a bystander."""
        self.row = row
        self.rules = RULESETS[row.ruleset]
        self._seated = {who.id for who in decode(row).people} if conflict is None and row.is_open else set()
        self._opening = conflict is not None
        self.conflict: Conflict = conflict or decode(row)
        self._told, self._rolled = len(self.conflict.journal), len(self.conflict.rolls)
        # Sparring is nobody else's business, unless they ask to join in.
        self._present = sessions.present(row.room)
        self.watchers = [
            each
            for each in self._present
            if not self.conflict.involves(each.person) and (not row.sparring or each.person == mover)
        ]
        self.table = self._lay_table()

    def _lay_table(self) -> AnyTable:
        conflict, rules = self.conflict, self.rules
        players = [who.id for who in conflict.people if who.is_player]
        rows = sheet_store.live_rows(rules, [*players, *(each.person.id for each in self.watchers)])
        live = {row.character: row.pk for row in rows}
        conflict.seats = {key: live[key] for key in players if key in live} | conflict.seats
        if retired := {key for key in conflict.seats.values() if key > 0} - set(live.values()):
            rows += SheetRow.objects.filter(pk__in=retired)
        self._loaded = LoadedSheets(rules, rows)
        shelf = self._loaded.shelf
        if self.row.copies:
            shelf.sheets |= json.decode(self.row.copies, type=dict[int, rules.sheet_type])  # type: ignore[name-defined]
            rules.settle(shelf)
        return Table(
            sheets=shelf.sheets,
            now=shelf.now,
            rates=shelf.rates,
            conflict=conflict,
            dice=dice.seeded(conflict.seed, conflict.drawn),
            real=clock.uptime(),
            onlookers={key: sheet for key, sheet in live.items() if key not in players},
            attentive=[
                each.person
                for each in self._present
                if each.idle <= house.ATTENTIVE and not conflict.side_of(each.person)
            ],
            barred={each.person.id: why for each in self.watchers if (why := self._bar(each.person))},
            exits={who.id: self._exits(who) for who in conflict.principals if rules.needs_exits},
        )

    def _bar(self, who: Person) -> str:
        if seated := seats.of(who.id):
            return f"You are in conflict {seated.conflict}, and can be in only one at a time."
        for other in self.conflict.people:
            if other.account == who.account:
                return (
                    f"Your character {other.name} is in this conflict, and only one of an account's can be."
                )
            if blocking.between(who, other, as_of=self.row.opened):
                return f"A block stands between you and {other.name}, so you cannot join in."
        return ""

    def _exits(self, who: Person) -> list[str]:
        here = rooms.find_room_of(who.id)
        if here and here.id == self.row.room:
            return [way.name for way in rooms.usable_exits(who.id)]
        offline_here = here is None and rooms.last_room(who.id) == self.row.room
        return [way.name for way in rooms.exits(self.row.room) if not way.locked] if offline_here else []

    def view(self) -> View:
        for each in self.watchers:  # a helper who has just joined may bar another
            self.table.barred.pop(each.person.id, None)
            if not self.conflict.involves(each.person) and (why := self._bar(each.person)):
                self.table.barred[each.person.id] = why
        return View(self.rules, self.table, self.row.room)

    def save(self) -> None:
        """Write everything that the rules changed, and tell the players once it has committed."""
        conflict, row = self.conflict, self.row
        players = [who.id for who in conflict.people if who.is_player]
        if joining := [each for each in players if each not in self._seated]:
            seats.take(conflict.id, self.rules, joining)
            claims.pause(joining)
            sheets.note_played(joining, self.rules)
        fact = None
        if conflict.closed:
            fact = claims.conclude(conflict, row.room_name)
            conflict.fact = fact.pk if fact else None
        freed = [who for who in conflict.freed if who.id in self._seated]
        if leaving := [who.id for who in freed] + (players if conflict.closed else []):
            seats.vacate(conflict.id, leaving)
            claims.resume(leaving)
        if joining or leaving:
            recheck_waiting(row.room, but=row.pk)
        if conflict.sparring:
            conflict.flights.clear()
            row.copies = sheet_store.encode(self._in_use())
        else:
            self._loaded.save()
        row.document = sheet_store.encode(conflict)
        errands = conflict.closed and bool(conflict.flights)
        row.due = self.table.real if errands else engine.next_attention(self.table)
        row.is_open, row.kind = not conflict.closed, conflict.kind
        row.outcome, row.winner, row.margin = conflict.outcome, conflict.winner or "", conflict.margin or ""
        row.save(
            update_fields=["document", "copies", "due", "is_open", "kind", "outcome", "winner", "margin"]
        )
        announcing.announce(
            conflict,
            self.view(),
            [each.person for each in self.watchers] + freed,
            events=conflict.journal[self._told :],
            full=self._opening or len(conflict.rolls) > self._rolled,
            fact=fact,
        )
        announcing.dismiss(conflict, freed)
        if not conflict.sparring:
            sentences = conflict.journal[self._told :] + (
                prompts.story(self.rules, conflict) if conflict.closed else []
            )
            sentences += [facts.announcement(fact).text] if fact else []
            recap.note_conflict(row.room, row.room_name, conflict.people, sentences, closing=conflict.closed)
        if errands:
            on_commit(lambda: apply_effects(row.pk))
        if conflict.closed and not conflict.sparring:
            events.closed(row.room, conflict)
        if fact:
            claims.written(row.room, fact, conflict.principal(conflict.winner or "acting"))

    def _in_use(self) -> dict[int, Any]:
        """The seated sheets, and all that they have dealings with."""
        everyone = self.table.sheets
        pairs = [{key, holder} for key, sheet in everyone.items() for holder in self.rules.holders(sheet)]
        used = set(self.conflict.seats.values())
        while more := {key for pair in pairs if pair & used for key in pair} - used:
            used |= more
        return {key: everyone[key] for key in used}


def recheck_waiting(room: int, but: int = 0) -> None:
    """Those in a room who could help have changed, and with them whom a roll there waits for."""
    waiting = ConflictRow.objects.filter(room=room, is_open=True, sparring=False).exclude(pk=but)
    if waiting.exists():
        with saving():
            waiting.update(due=clock.uptime())


def apply_effects(key: int) -> None:
    """Apply a closed conflict's effects on the world. Until that is done its row stays due, for the ticker."""
    row = ConflictRow.objects.get(pk=key)
    if row.due is not None:
        for flight in decode(row).flights:
            rooms.send_through(flight.character, row.room, flight.exit)
        with saving():
            ConflictRow.objects.filter(pk=key).update(due=None)
