"""What a trigger can do."""

import re

from game.conflict import Side
from game.triggers.situation import Situation
from game.triggers.vocabulary import effect

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
PLACEHOLDERS = ("actor", "target", "room", "hour", "counter <name>")


def fill(now: Situation, text: str) -> str:
    """One pass, so that nothing in a name is itself expanded."""
    people = {"actor": now.occasion.actor, "target": now.occasion.target}

    def value(found: re.Match[str]) -> str:
        name, _, counter = found[1].casefold().partition(" ")
        if name in people:
            return who.name if (who := people[name]) else "someone"
        return (
            now.room_name() if name == "room" else str(now.hour() if name == "hour" else now.counter(counter))
        )

    return PLACEHOLDER.sub(value, text)


@effect("emit {text}")
def emit(now: Situation, text: str) -> None:
    """Tell everyone in the room."""
    now.emit(fill(now, text))


@effect("tell actor {text}", actor=True)
def tell_actor(now: Situation, text: str) -> None:
    """Tell the actor alone."""
    now.tell(now.occasion.actor, fill(now, text))


@effect("tell target {text}", only=("challenge", "resolve"))
def tell_target(now: Situation, text: str) -> None:
    """Tell Resisting alone."""
    now.tell(now.occasion.target, fill(now, text))


@effect("set {name}", "set {name} for {duration}")
def set_flag(now: Situation, name: str, lasts: int | None = None) -> None:
    """Set a flag, for good or for some game time."""
    now.set_counter(name, 1, lasts)


@effect("set {name} to {number}", "set {name} to {number} for {duration}")
def set_counter(now: Situation, name: str, value: int, lasts: int | None = None) -> None:
    """Set a counter. When its time is up it is 0 again."""
    now.set_counter(name, value, lasts)


@effect("add {number} to {name}", "add {number} to {name} for {duration}")
def add(now: Situation, amount: int, name: str, lasts: int | None = None) -> None:
    """Add to a counter; a negative number takes away."""
    now.set_counter(name, now.counter(name) + amount, lasts, keep_expiry=lasts is None)


@effect("clear {name}", "unset {name}")
def clear(now: Situation, name: str) -> None:
    """Clear a flag or a counter."""
    now.set_counter(name, 0, None)


@effect("lock {exit}")
def lock(now: Situation, name: str) -> None:
    """Lock one of this room's exits."""
    now.set_locked(name, True)


@effect("unlock {exit}")
def unlock(now: Situation, name: str) -> None:
    """Unlock it."""
    now.set_locked(name, False)


@effect("move actor {exit}", "move actor through {exit}", actor=True)
def move(now: Situation, name: str) -> None:
    """Send the actor through an exit, even a locked one, if they are still here."""
    now.move_actor(name)


@effect("after {duration} {effect}")
def after(now: Situation, delay: int, source: str) -> None:
    """Do one effect when that much game time has passed."""
    now.later(delay, source)


@effect("hazard {dice} {text}", actor=True)
def hazard(now: Situation, dice: int, text: str) -> None:
    """In a feegle room, make the actor roll against that much Wailey."""
    now.hazard(dice, fill(now, text))


@effect("forbid", "forbid {text}", only=("challenge",), gate=True)
def forbid(now: Situation, reason: str = "That kind of conflict is not allowed here.") -> None:
    """Stop the conflict from opening, and say why."""
    now.forbid(fill(now, reason))


@effect("bonus {side} {dice} {text}", only=("challenge",), gate=True)
def bonus(now: Situation, side: Side, dice: int, reason: str) -> None:
    """Add dice to a side. Everyone sees the reason before bidding."""
    now.bonus(side, dice, fill(now, reason))
