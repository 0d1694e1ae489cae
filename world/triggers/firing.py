"""When triggers run, and the budgets that stop them running away.

What an action sets off is stored with it as a `Firing`, and done after the commit. Each effect commits together with
the note that it is done, so after a crash the ticker carries on from the next.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from django.db import DatabaseError
from django.db.models import F
from msgspec import json

from game.clock import HOUR
from game.conflict import SIDES, Bonus
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import notice
from game.triggers.parsing import parse_effect
from game.triggers.situation import TriggerEvent
from game.triggers.syntax import Phrase
from world.core import audit, clock, settings, ticker
from world.core.transactions import Cached, log, on_commit, transaction, unsynced_transaction
from world.models import Delay, Firing, Trigger
from world.stage import notify, sessions
from world.triggers import scripts
from world.triggers.scripts import ParsedTrigger
from world.triggers.situation import InRoom, Runaway

MOST_EFFECTS = 400
"""In everything that one action sets off at once."""
_MOST_TRIES = 2
"""So that an effect which kills the Server is not tried for ever."""
_ON_EVENNIAS_OBJECTS = frozenset({"lock", "unlock", "conceal", "reveal", "move"})
"""Effects that a rollback would not undo. Doing one twice changes nothing, so it is done first and noted after."""


@dataclass(frozen=True)
class _Chain:
    depth: int = 0
    effects: list[Phrase] = field(default_factory=list)


type _Step = tuple[ParsedTrigger, Phrase]

_chains: list[_Chain] = []
_is_any_owed = Cached(lambda: Firing.objects.exists())


def _chain_of(occasion: TriggerEvent) -> _Chain:
    chain = _chains[-1] if _chains else _Chain()
    return replace(chain, depth=max(chain.depth, occasion.depth))


def _awaiting(room: int, occasion: TriggerEvent) -> list[ParsedTrigger]:
    listening = scripts.live().get((room, occasion.event), ())
    return [each for each in listening if each.script.awaits(InRoom(each.row, occasion))]


def fire(room: int, occasion: TriggerEvent, *, with_blanks: bool = True) -> bool:
    """Set off a room's triggers, once what caused this has committed. Returns whether any awaited it.

    Without `with_blanks`, the verbs that read what was typed are left out.
    """
    awaiting = [each for each in _awaiting(room, occasion) if with_blanks or not each.script.has_blanks]
    if awaiting:
        _set_off(room, awaiting, occasion)
    return bool(awaiting)


def _set_off(room: int, awaiting: list[ParsedTrigger], occasion: TriggerEvent) -> None:
    """The answer that counts is the one after the commit. Asking now saves a write when nothing will fire."""
    chain = _chain_of(occasion)
    firing = _new_firing(room, awaiting, occasion, chain.depth)
    if any(_holds(each, occasion, firing.luck) for each in awaiting):
        _store(firing)
    on_commit(lambda: _run(firing, _steps_of(_holding(awaiting, occasion, firing.luck)), occasion, chain))


def _new_firing(room: int, awaiting: list[ParsedTrigger], occasion: TriggerEvent, depth: int = 0) -> Firing:
    return Firing(
        room=room,
        occasion=json.encode(occasion).decode(),
        triggers=[each.row.pk for each in awaiting],
        luck=1 + random.random(),
        depth=depth,
    )


def _store(firing: Firing) -> None:
    with unsynced_transaction():
        firing.save()
        _is_any_owed.changed()


def _holds(live: ParsedTrigger, occasion: TriggerEvent, luck: float) -> bool:
    return live.script.holds(InRoom(live.row, live.meeting(occasion), luck=luck + live.row.pk))


def _holding(awaiting: list[ParsedTrigger], occasion: TriggerEvent, luck: float) -> list[ParsedTrigger]:
    """The triggers whose conditions hold. All are asked before any effect, so that a pair of triggers can toggle a flag."""
    held = []
    for each in awaiting:
        holds = _holds(each, occasion, luck)
        by = f" by {occasion.actor.name}" if occasion.actor else ""
        scripts.trace(
            each.row, f"on {each.script.event.source}{by}: {'fires' if holds else 'its condition fails'}."
        )
        held += [each] if holds else []
    return held


def _steps_of(held: list[ParsedTrigger]) -> list[_Step]:
    return [(each, effect) for each in held for effect in each.script.effects if not effect.word.gate]


def _as_stored(steps: list[_Step]) -> list[tuple[int, str]]:
    return [(live.row.pk, effect.source) for live, effect in steps]


def _run(firing: Firing, steps: list[_Step], occasion: TriggerEvent, chain: _Chain) -> None:
    """Do what a firing has left, and delete it."""
    if not steps:
        if occasion.event == "command" and occasion.actor:
            notify.tell([occasion.actor.id], notice("Nothing happens."))
        if firing.pk:
            _note_done(firing, [])
        return
    if firing.pk is None:  # the rest of its action has made a condition hold
        _store(firing)
    while steps:
        (live, effect), steps = steps[0], steps[1:]
        if not _do(live.row, effect, live.meeting(occasion), chain, partial(_note_done, firing, steps)):
            steps = [each for each in steps if each[0] is not live]
            _note_done(firing, steps)
        firing.done += 1


@unsynced_transaction()
def _note_done(firing: Firing, left: list[_Step]) -> bool:
    """Note that one more effect is done. Returns False if that had been noted already."""
    row = Firing.objects.filter(pk=firing.pk, done=firing.done)
    if left:
        return bool(row.update(steps=_as_stored(left), done=F("done") + 1))
    _is_any_owed.changed()
    return bool(row.delete()[0])


def _do(
    row: Trigger, effect: Phrase, occasion: TriggerEvent, chain: _Chain, note_done: Callable[[], bool]
) -> bool:
    """Do one effect, and note that it is done. Returns False, with nothing noted, if its trigger ran away."""
    situation = InRoom(row, occasion, chain.depth + 1)
    _chains.append(replace(chain, depth=chain.depth + 1))
    try:
        chain.effects.append(effect)
        if len(chain.effects) > MOST_EFFECTS:
            raise Runaway
        if effect.word.pattern[0] in _ON_EVENNIAS_OBJECTS:
            with _traced(row, effect):
                effect(situation)
            note_done()
        else:
            with unsynced_transaction():
                if note_done():
                    with _traced(row, effect):
                        effect(situation)
    except Runaway:
        _switch_off(row)
        return False
    finally:
        _chains.pop()
    return True


@contextmanager
def _traced(row: Trigger, effect: Phrase) -> Iterator[None]:
    """Skip an effect that cannot be done, and say why. One that the database fails stays owed."""
    try:
        yield
    except Refusal as refusal:
        scripts.trace(row, f"{effect.source}: not done. {refusal.message}")
    except (Runaway, DatabaseError):
        raise
    except Exception:
        log.exception("An effect of trigger %s failed.", scripts.subject(row))
    else:
        scripts.trace(row, effect.source)


def run_owed() -> None:
    """Do the firings that are waiting: the clock's hours, and whatever a crash or an outage cut short."""
    if _is_any_owed():
        ticker.handle_each(Firing.objects.order_by("pk"), _resume)


def _resume(key: int) -> None:
    if (firing := Firing.objects.filter(pk=key).first()) is None:
        return
    if firing.tries >= _MOST_TRIES:
        log.warning(
            "Triggers in room %s were cut short %s times, so the rest is dropped.", firing.room, firing.tries
        )
        _note_done(firing, [])
        return
    firing.tries += 1
    _store(firing)
    occasion = json.decode(firing.occasion, type=TriggerEvent)
    listening = {each.row.pk: each for each in scripts.live().get((firing.room, occasion.event), ())}
    if firing.steps is None:
        awaiting = [listening[each] for each in firing.triggers if each in listening]
        steps = _steps_of(_holding(awaiting, occasion, firing.luck))
    else:
        steps = [
            (listening[each], parse_effect(effect)) for each, effect in firing.steps if each in listening
        ]
    _run(firing, steps, occasion, _Chain(firing.depth))


@transaction()
def _switch_off(row: Trigger) -> None:
    if not Trigger.objects.filter(pk=row.pk, is_on=True).update(is_on=False, due=None):
        return
    Delay.objects.filter(trigger=row).delete()
    scripts.live.changed()
    audit.record("The game", "trigger", scripts.subject(row), f"switched off as a runaway: {row.source}")
    said = notice(
        f"Trigger {scripts.subject(row)} was part of a chain that would not stop, and is switched off. "
        f"Mend it, then type 'trigger/on {scripts.subject(row)}'. It reads: {row.source}"
    )
    for each in [row.author] if row.author else sessions.staff_ids():
        notify.tell_or_keep(each, said)


def gate(room: int, rules: AnyRuleset, occasion: TriggerEvent) -> list[Bonus]:
    """Before a conflict opens: refuse it, or return the dice that the room adds. Other effects follow the commit."""
    if not (awaiting := _awaiting(room, occasion)):
        return []
    luck, chain = 1 + random.random(), _chain_of(occasion)
    held = _holding(awaiting, occasion, luck)
    if reason := next(filter(None, (_gated(each, occasion).forbidden for each in held)), ""):
        raise Refusal(reason)
    if steps := _steps_of(held):
        firing = _new_firing(room, held, occasion, chain.depth)
        firing.steps = _as_stored(steps)
        _store(firing)
        on_commit(lambda: _run(firing, steps, occasion, chain))
    # The Attribute may yet change, by a counter-proposal or a tie-break, so each is worked out now.
    attributes: dict[Bonus, list[str]] = {}
    for attribute in rules.attributes or ("",):
        suppose = replace(occasion, attribute=attribute)
        holding = (each for each in awaiting if _holds(each, suppose, luck))
        for bonus in _capped(bonus for each in holding for bonus in _gated(each, suppose).bonuses):
            attributes.setdefault(bonus, []).append(attribute)
    return [
        Bonus(each.side, each.dice, each.reason, () if len(names) >= len(rules.attributes) else tuple(names))
        for each, names in attributes.items()
    ]


def _gated(live: ParsedTrigger, occasion: TriggerEvent) -> InRoom:
    situation = InRoom(live.row, live.meeting(occasion))
    for effect in live.script.effects:
        if effect.word.gate:
            effect(situation)
    return situation


def _capped(bonuses: Iterable[Bonus]) -> list[Bonus]:
    """Keep each side within the setting. Dice given for the same reason are one bonus."""
    room = dict.fromkeys(SIDES, settings.rates()[settings.BONUS])
    given: dict[tuple[str, str], Bonus] = {}
    for each in bonuses:
        if dice := min(each.dice, room[each.side]):
            room[each.side] -= dice
            before = given.get((each.side, each.reason))
            given[each.side, each.reason] = Bonus(
                each.side, dice + (before.dice if before else 0), each.reason
            )
    return list(given.values())


def run_delay(key: int) -> None:
    """Do an effect that was put off."""

    @unsynced_transaction()
    def note_done() -> bool:
        return bool(Delay.objects.filter(pk=key).delete()[0])

    if delay := Delay.objects.select_related("trigger").filter(pk=key).first():
        occasion = json.decode(delay.occasion, type=TriggerEvent)
        _do(delay.trigger, parse_effect(delay.effect), occasion, _Chain(delay.depth - 1), note_done)


@unsynced_transaction()
def repeat(key: int) -> None:
    """Fire an `on every` that is due, once however long it has been, and keep it to its rhythm."""
    row, now, occasion = Trigger.objects.get(pk=key), clock.now(), TriggerEvent("every")
    due = [each for each in scripts.live().get((row.room, "every"), ()) if each.row.pk == key]
    interval = due[0].script.interval if due else None
    Trigger.objects.filter(pk=key).update(
        due=interval and now + interval - (now - (row.due or now)) % interval
    )
    if due:
        _set_off(row.room, due, occasion)


def strike_hours() -> None:
    """Store a firing of `on hour` for each game hour that has begun. After a long gap, only for the last day of them."""
    if not (hours := clock.new_hours()[-24:]):
        return
    listening = [room for room, event in scripts.live() if event == "hour"]
    occasions = [TriggerEvent("hour", hour=hour % 24, at=hour * HOUR) for hour in hours]
    with transaction():
        clock.mark_struck(hours[-1])
        Firing.objects.bulk_create(
            _new_firing(room, awaiting, occasion)
            for occasion in occasions
            for room in listening
            if (awaiting := _awaiting(room, occasion))
        )
        _is_any_owed.changed()
