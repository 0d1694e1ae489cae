"""Loading a conflict onto the table that the rules play on, and saving what they changed."""

from functools import cache, partial
from typing import Any

from msgspec import json

from game import dice, engine, house
from game.absent import AbsentRuleset
from game.briefing import Turn
from game.conflict import SIDES, Conflict, Person, Quote
from game.prompts import ConflictView
from game.registry import ruleset_named
from game.ruleset import AnyRuleset, AnyTable
from game.sheet import Sheet
from game.table import Table
from world.characters import blocking, restrictions, seats, sheet_store
from world.characters.sheet_store import LoadedSheets
from world.conflicts import events, invocations, onlookers, texts
from world.core import clock, fast_rows
from world.core.events import publish
from world.models import ConflictRow, Fact, SheetRow
from world.roleplay import scenes
from world.roleplay.scenes import Scene
from world.stage import accounts, rooms, sessions

_CHANGED_BY_A_MOVE = (
    "document",
    "copies",
    "due",
    "is_open",
    "kind",
    "claim",
    "outcome",
    "winner",
    "margin",
    "waiting",
    "has_result",
    "is_private",
    "appeals",
)


def decode(row: ConflictRow) -> Any:
    """A row's document, as its ruleset's subclass of `Conflict`."""
    return json.decode(row.document, type=ruleset_named(row.ruleset).conflict_type)


def scene_of(row: ConflictRow) -> Scene:
    """The scene that a conflict is played in. Once it has closed, that scene may have been deleted."""
    if row.scene is None:
        return scenes.of_room_id(row.room, row.room_name)
    return scenes.started(row.scene) if row.is_open else Scene(0, row.room_name)


class LoadedConflict:
    """A working copy of a conflict, with the sheets of its players and bystanders. Nothing is written until `save`."""

    def __init__(
        self,
        row: ConflictRow,
        conflict: Conflict | None = None,
        mover: Person | None = None,
        rules: AnyRuleset | None = None,
    ) -> None:
        """`conflict` is given for one that is just opening. `mover` is whoever asks, if they are a bystander."""
        self.row = row
        self.rules = rules or ruleset_named(row.ruleset)
        self.scene = scene_of(row)
        self.conflict: Conflict = conflict or json.decode(row.document, type=self.rules.conflict_type)
        self._opening = conflict is not None
        self._seated = (
            {who.id for who in self.conflict.people} if row.is_open and not self._opening else set()
        )
        self._told, self._phase = len(self.conflict.journal), self.conflict.phase
        self._rounds = len(self.rules.brief_rolls(self.conflict))
        self._mover = mover
        self._present = self.scene.present()
        # Sparring is nobody else's business, unless they ask to join in.
        involved = {who.id for who in self.conflict.people}
        self.watchers = [
            each
            for each in self._present
            if each.person.id not in involved and (not row.sparring or each.person == mover)
        ]
        self.table = self._load_table()
        self._sizes = (
            None if self._opening or not row.is_open else tuple(self.rules.size(self.table, s) for s in SIDES)
        )
        self._heard, self._fighting = set(self.conflict.heard), set(self.conflict.fighting)
        self._stakes = dict(self.rules.stakes(self.conflict))
        self._attribute, self._ready = self.conflict.attribute, set(self.conflict.ready)
        self._quoted = len(self.conflict.quotes)

    def _load_table(self) -> AnyTable:
        conflict, rules = self.conflict, self.rules
        players = self._players()
        watching = [each.person.id for each in self.watchers]
        stored = sheet_store.stored(rules, players + watching)
        mover = self._mover.id if self._mover else None
        established = frozenset(who.id for who in conflict.principals if accounts.is_established(who.account))
        bystanders = (each for each in watching if each != mover)
        apart = onlookers.set_apart(rules, conflict.id, bystanders, stored, guards_apply=bool(established))
        rows = [each.row(rules) for character, each in stored.items() if character not in apart]
        live = {row.character: row.pk for row in rows}
        conflict.seats = {key: live[key] for key in players if key in live} | conflict.seats
        if retired := {key for key in conflict.seats.values() if key > 0} - set(live.values()):
            rows += SheetRow.objects.filter(pk__in=retired)
        # A removed ruleset's sheets are left alone: saving one without its own fields would lose them.
        self.sheets = LoadedSheets(rules, [] if isinstance(rules, AbsentRuleset) else rows)
        related = self.sheets.related
        if self.row.copies:
            related.sheets |= json.decode(self.row.copies, type=dict[int, rules.sheet_type])  # type: ignore[name-defined]
            rules.settle(related)
        return Table(
            sheets=related.sheets,
            now=related.now,
            rates=related.rates,
            conflict=conflict,
            dice=dice.seeded(conflict.seed, conflict.drawn),
            real=clock.uptime(),
            onlookers={key: sheet for key, sheet in live.items() if key not in players},
            attentive=[
                each.person
                for each in self._present
                if each.idle <= house.ATTENTIVE and not conflict.side_of(each.person)
            ],
            barred=self._barred(),
            exits={who.id: self._exits(who) for who in conflict.principals if rules.needs_exits},
            apart=apart,
            established=established,
            facts_to_invoke=cache(partial(invocations.offered, conflict, self.row.room)),
        )

    def _players(self) -> list[int]:
        return [who.id for who in self.conflict.people if who.is_player]

    def _barred(self) -> dict[int, str]:
        """Why each bystander who may not join in may not."""
        people, place = self.conflict.people, self.scene.place
        involved = {who.id for who in people}
        unapproved = frozenset[int]() if self.row.sparring else restrictions.unapproved()
        outside = (each.person for each in self.watchers if each.person.id not in involved)
        return {who.id: why for who in outside if (why := self._why_barred(who, people, place, unapproved))}

    def _why_barred(self, who: Person, people: list[Person], place: int, unapproved: frozenset[int]) -> str:
        if seated := seats.at(who.id, place):
            return f"You are in conflict {seated.conflict}, and can be in only one in each scene."
        if who.id in unapproved:
            return f"You can join a real conflict once staff have approved {who.name}. See 'apply'."
        if who.account in self.conflict.barred_accounts and self.conflict.plot:
            return "You wrote this sealed plot, so you take no part in it."
        if who.account in self.conflict.barred_accounts:
            return "You took part in the conflict behind this fact, so you have had your say."
        for other in people:
            if other.account == who.account:
                return (
                    f"Your character {other.name} is in this conflict, and only one of an account's can be."
                )
            if blocking.between(who, other, as_of=self.row.opened):
                return f"A block stands between you and {other.name}, so you cannot join in."
        return ""

    def _exits(self, who: Person) -> list[str]:
        """The exits by which a principal could leave for a room of the same ruleset. A started scene has none."""
        if self.row.scene:
            return []
        here = rooms.find_room_of(who.id)
        if here and here.id == self.row.room:
            ways = rooms.usable_exits(who.id)
        elif here is None and rooms.last_room(who.id) == self.row.room:
            ways = [way for way in rooms.exits(self.row.room) if not way.locked]
        else:
            return []
        return [
            way.name for way in ways if (there := rooms.info(way.destination)) and there.ruleset is self.rules
        ]

    def view(self) -> ConflictView:
        return ConflictView(self.rules, self.table, self.row.room, self.row.scene)

    def save(self) -> None:
        """Write everything that the rules changed, and publish it. Call it inside a transaction."""
        conflict, players = self.conflict, self._players()
        about = (self.scene, self.rules, conflict)
        freed = [who for who in conflict.freed if who.id in self._seated]
        self._note_words()
        if joined := [each for each in players if each not in self._seated]:
            publish(events.PlayersJoined(*about, joined))
        if conflict.closed:
            publish(events.ConflictClosing(*about))
        if left := [who.id for who in freed] + (players if conflict.closed else []):
            publish(events.PlayersLeft(*about, left))
        if (joined and not self._opening) or left:  # a helper who has just joined may bar another
            self.table.barred = self._barred()
        view, readers = self.view(), self._readers(freed)
        connected = (who for who in conflict.people if who.is_player and sessions.is_online(who.id))
        options = {who.id: view.options(who) for who in (*readers, *connected)}
        offered, turn = dict(conflict.offered), self._turn(view)
        if not conflict.closed and turn.entries:
            conflict.offered |= {who.id: list(options[who.id]) for who in readers}
            conflict.offered = {key: verbs for key, verbs in conflict.offered.items() if verbs}
        self._note_changes(turn)
        waited, self.row.waiting = self.row.waiting, [who.id for who in view.waiting if who.is_player]
        asks_afresh = self.table.is_reminding or (turn.is_new_phase and bool(turn.entries))
        fact = Fact.with_secrets.get(pk=conflict.fact) if conflict.fact else None
        self._write(fact)
        publish(
            events.ConflictChanged(
                *about,
                view=view,
                turn=turn,
                readers=readers,
                options=options,
                offered=offered,
                awaited=[each for each in self.row.waiting if asks_afresh or each not in waited],
                is_waiting_for_others=waited != self.row.waiting,
                freed=freed,
                fact=fact,
            )
        )
        if conflict.claim and not conflict.closed and (joined or self.rules.stakes(conflict) != self._stakes):
            publish(events.StakesChanged(*about, readers))
        if conflict.closed:
            onlookers.forget(conflict.id)
        if conflict.closed and not conflict.sparring:
            publish(events.ConflictClosed(*about, fact))

    def _note_changes(self, turn: Turn) -> None:
        conflict = self.conflict
        if conflict.attribute != self._attribute or self.rules.stakes(conflict) != self._stakes:
            conflict.terms_at = len(conflict.journal)
        is_only_readiness = conflict.ready > self._ready and not turn.pools_changed and not turn.is_new_phase
        if turn.entries and not is_only_readiness:
            conflict.changed_at = len(conflict.journal)

    def _note_words(self) -> None:
        """Count the words that a move has added, and remember whose were any stakes that it has replaced."""
        conflict, mover = self.conflict, self._mover
        if mover and (added := [each.text for each in conflict.quotes[self._quoted :]]):
            texts.TEXT.admit(mover, *added, past_limit=not conflict.sparring)
        stakes = self.rules.stakes(conflict)
        for side, old in self._stakes.items():
            if old and old != stakes.get(side):
                conflict.quotes.append(Quote(conflict.principal(side).account, old))

    def _readers(self, freed: list[Person]) -> list[Person]:
        """Who is shown a move as it is made: those watching the scene, and players whose conflict follows them."""
        scene, audience = self.scene, set(self.scene.audience())
        players = [
            who for who in (*self.conflict.people, *freed) if who.is_player and sessions.is_online(who.id)
        ]
        readers = [who for who in players if who.id in audience or scenes.follows(who.id, scene.place)]
        readers += (each.person for each in self.watchers if each.person.id in audience)
        return list({who.id: who for who in readers}.values())

    def _turn(self, view: ConflictView) -> Turn:
        """What has happened on this table since it was loaded."""
        conflict, mover, rolled_at = self.conflict, self._mover, self.table.told_before_roll
        rounds = self.rules.brief_rolls(conflict)[self._rounds :]
        split = rolled_at if rounds and rolled_at is not None else len(conflict.journal)
        has_passed = mover and mover.id in conflict.heard - self._heard and not conflict.involves(mover)
        return Turn(
            before_roll=conflict.journal[self._told : split],
            rounds=rounds,
            after_roll=conflict.journal[split:],
            is_opening=self._opening,
            is_new_phase=self._opening or conflict.phase != self._phase,
            pools_changed=view.sizes != self._sizes,
            passer=mover if has_passed else None,
            mover=mover,
            is_fight=conflict.fighting != self._fighting,
        )

    def _write(self, fact: Fact | None) -> None:
        conflict, row = self.conflict, self.row
        if conflict.sparring:
            conflict.flights.clear()
            row.copies = sheet_store.encode(self._sheets_in_use())
        else:
            self.sheets.save()
        row.document = sheet_store.encode(conflict)
        has_effects = conflict.closed and (conflict.flights or conflict.unreleased)
        row.due = self.table.real if has_effects else engine.next_attention(self.table)
        row.is_open, row.kind = not conflict.closed, conflict.kind
        row.claim = conflict.claim.id if conflict.claim else None
        row.outcome, row.winner, row.margin = conflict.outcome, conflict.winner or "", conflict.margin or ""
        row.appeals = conflict.appeals
        row.has_result = fact is not None or (
            conflict.winner is not None and bool(self.rules.brief_rolls(conflict))
        )
        if fact and not fact.is_secret:  # over a public claim, in a scene that was opened for the challenge
            row.is_private = False
        fast_rows.update(row, *_CHANGED_BY_A_MOVE)

    def _sheets_in_use(self) -> dict[int, Sheet]:
        """The seated sheets, and all that they have dealings with."""
        everyone = self.table.sheets
        pairs = [{key, holder} for key, sheet in everyone.items() for holder in self.rules.holders(sheet)]
        used = set(self.conflict.seats.values())
        while more := {key for pair in pairs if pair & used for key in pair} - used:
            used |= more
        return {key: everyone[key] for key in used}
