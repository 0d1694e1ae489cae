"""When triggers run, and the budgets that stop them running away."""

import random
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from msgspec import json

from game.conflict import SIDES, Bonus
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import notice
from game.triggers.parsing import parse_effect
from game.triggers.situation import TriggerEvent
from game.triggers.syntax import Phrase
from world.core import audit, clock, settings, ticker
from world.core.transactions import Cached, on_commit, saving, unsynced_transaction
from world.models import Delay, Trigger
from world.stage import notify, sessions
from world.triggers import scripts
from world.triggers.scripts import Live
from world.triggers.situation import InRoom, Runaway

MOST_EFFECTS = 400
"""In everything that one action sets off at once."""


@dataclass(frozen=True)
class _Chain:
    depth: int = 0
    effects: list[Phrase] = field(default_factory=list)


_chains: list[_Chain] = []
_hours_to_strike: Cached[deque[tuple[int, int]]] = Cached(deque)
"""Each room and hour that the ticker has not yet had time for."""


def _chain_of(occasion: TriggerEvent) -> _Chain:
    chain = _chains[-1] if _chains else _Chain()
    return replace(chain, depth=max(chain.depth, occasion.depth))


def _awaiting(room: int, occasion: TriggerEvent) -> list[Live]:
    listening = scripts.live().get((room, occasion.event), ())
    return [each for each in listening if each.script.awaits(InRoom(each.row, occasion))]


def fire(room: int, occasion: TriggerEvent, *, with_blanks: bool = True) -> bool:
    """Set off a room's triggers, once what caused this has committed. Returns whether any awaited it.

    Without `with_blanks`, the verbs that read what was typed are left out.
    """
    awaiting = [each for each in _awaiting(room, occasion) if with_blanks or not each.script.has_blanks]
    if awaiting:
        chain = _chain_of(occasion)
        on_commit(lambda: _run(_holding(awaiting, occasion), occasion, chain))
    return bool(awaiting)


def _holding(awaiting: list[Live], occasion: TriggerEvent, luck: float | None = None) -> list[Live]:
    """The triggers whose conditions hold. All are asked before any effect, so that a pair of triggers can toggle a flag."""
    held = []
    for each in awaiting:
        holds = each.script.holds(InRoom(each.row, each.meeting(occasion), luck=luck and luck + each.row.pk))
        by = f" by {occasion.actor.name}" if occasion.actor else ""
        scripts.trace(
            each.row, f"on {each.script.event.source}{by}: {'fires' if holds else 'its condition fails'}."
        )
        held += [each] if holds else []
    return held


def _run(held: list[Live], occasion: TriggerEvent, chain: _Chain) -> None:
    if not held and occasion.event == "command" and occasion.actor:
        notify.tell([occasion.actor.id], notice("Nothing happens."))
    for each in held:
        _do(
            each.row,
            (effect for effect in each.script.effects if not effect.word.gate),
            each.meeting(occasion),
            chain,
        )


def _do(row: Trigger, effects: Iterable[Phrase], occasion: TriggerEvent, chain: _Chain) -> None:
    _chains.append(replace(chain, depth=chain.depth + 1))
    try:
        for effect in effects:
            chain.effects.append(effect)
            if len(chain.effects) > MOST_EFFECTS:
                raise Runaway
            try:
                effect(InRoom(row, occasion, chain.depth + 1))
                scripts.trace(row, effect.source)
            except Refusal as refusal:
                scripts.trace(row, f"{effect.source}: not done. {refusal.message}")
    except Runaway:
        _switch_off(row)
    finally:
        _chains.pop()


@saving()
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
    on_commit(lambda: _run(held, occasion, chain))
    # The Attribute may yet change, by a counter-proposal or a tie-break, so each is worked out now.
    attributes: dict[Bonus, list[str]] = {}
    for attribute in rules.attributes or ("",):
        suppose = replace(occasion, attribute=attribute)
        holding = (
            each
            for each in awaiting
            if each.script.holds(InRoom(each.row, each.meeting(suppose), luck=luck + each.row.pk))
        )
        for bonus in _capped(bonus for each in holding for bonus in _gated(each, suppose).bonuses):
            attributes.setdefault(bonus, []).append(attribute)
    return [
        Bonus(each.side, each.dice, each.reason, () if len(names) >= len(rules.attributes) else tuple(names))
        for each, names in attributes.items()
    ]


def _gated(live: Live, occasion: TriggerEvent) -> InRoom:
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
    """Do an effect that was put off. Its row is deleted first, so that a crash can drop an effect but never repeat one."""
    with saving():
        delay = Delay.objects.select_related("trigger").filter(pk=key).first()
        if delay is None:
            return
        delay.delete()
    _do(
        delay.trigger,
        [parse_effect(delay.effect)],
        json.decode(delay.occasion, type=TriggerEvent),
        _Chain(delay.depth - 1),
    )


@unsynced_transaction()
def repeat(key: int) -> None:
    """Fire an `on every` that is due, once however long it has been, and keep it to its rhythm."""
    row, now, occasion = Trigger.objects.get(pk=key), clock.now(), TriggerEvent("every")
    due = [each for each in scripts.live().get((row.room, "every"), ()) if each.row.pk == key]
    interval = due[0].script.interval if due else None
    Trigger.objects.filter(pk=key).update(
        due=interval and now + interval - (now - (row.due or now)) % interval
    )
    on_commit(lambda: _run(_holding(due, occasion), occasion, _Chain()))


def strike_hours() -> None:
    """Fire `on hour` for each game hour that has begun, in order. After a long gap, only for the last day of them."""
    if not (waiting := _hours_to_strike()):
        for hour in clock.take_new_hours()[-24:]:
            waiting.extend((room, hour % 24) for room, event in scripts.live() if event == "hour")

    def strike_one() -> bool:
        room, hour = waiting.popleft()
        fire(room, TriggerEvent("hour", hour=hour))
        return bool(waiting)

    if waiting:
        ticker.repeat(strike_one)
