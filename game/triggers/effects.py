"""What a trigger can do."""

import re

from game.conflict import Side
from game.triggers.situation import Situation
from game.triggers.vocabulary import effect

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
PLACEHOLDERS = ("actor", "target", "room", "hour", "number", "words", "counter <name>")


def fill(now: Situation, text: str) -> str:
    """One pass, so that nothing in a name is itself expanded."""
    people = {"actor": now.occasion.actor, "target": now.occasion.target}

    def value(found: re.Match[str]) -> str:
        name, _, counter = found[1].casefold().partition(" ")
        if name in people:
            return who.name if (who := people[name]) else "someone"
        if name in ("number", "words"):
            return str(now.occasion.number or 0) if name == "number" else now.occasion.words
        if name == "counter":
            return str(now.counter(counter.replace(" ", ":")))
        return now.room_name() if name == "room" else str(now.hour())

    return PLACEHOLDER.sub(value, text)


@effect("emit {text}")
def emit(now: Situation, text: str) -> None:
    """Tell everyone in the room."""
    now.emit(fill(now, text))


@effect("emit zone {text}")
def emit_in_zone(now: Situation, text: str) -> None:
    """Tell everyone in the room's zone."""
    now.emit_in_zone(fill(now, text))


@effect("give actor {token}", "give actor {token} {text}", actor=True)
def give(now: Situation, token: str, description: str = "") -> None:
    """Give the actor a token, unless they hold it. The text is what they see when they look at it."""
    now.give(now.occasion.actor, token, fill(now, description))


@effect("take {token}", actor=True)
def take(now: Situation, token: str) -> None:
    """Take a token from the actor."""
    now.take(now.occasion.actor, token)


@effect("tell actor {text}", actor=True)
def tell_actor(now: Situation, text: str) -> None:
    """Tell the actor alone."""
    now.tell(now.occasion.actor, fill(now, text))


@effect("tell target {text}", only=("challenge", "resolve"))
def tell_target(now: Situation, text: str) -> None:
    """Tell Resisting alone."""
    now.tell(now.occasion.target, fill(now, text))


@effect("set {flag}", "set {flag} for {duration}")
def set_flag(now: Situation, name: str, lasts: int | None = None) -> None:
    """Set a flag, for good or for some game time."""
    now.set_counter(name, 1, lasts)


@effect("set {flag} to {number}", "set {flag} to {number} for {duration}")
def set_counter(now: Situation, name: str, value: int, lasts: int | None = None) -> None:
    """Set a counter. When its time is up it is 0 again."""
    now.set_counter(name, value, lasts)


@effect("set {flag} to number", only=("command",))
def set_to_typed(now: Situation, name: str) -> None:
    """Set a counter to what was typed for the verb's `<number>`."""
    now.set_counter(name, now.occasion.number or 0, None)


@effect("add {number} to {flag}", "add {number} to {flag} for {duration}")
def add(now: Situation, amount: int, name: str, lasts: int | None = None) -> None:
    """Add to a counter; a negative number takes away."""
    now.set_counter(name, now.counter(name) + amount, lasts, keep_expiry=lasts is None)


@effect("clear {flag}", "unset {flag}")
def clear(now: Situation, name: str) -> None:
    """Clear a flag or a counter."""
    now.set_counter(name, 0, None)


@effect("lock {exit}")
def lock(now: Situation, name: str) -> None:
    """Lock one of this room's exits. If its lock has a condition, those who meet it still pass."""
    now.set_locked(name, True)


@effect("unlock {exit}")
def unlock(now: Situation, name: str) -> None:
    """Unlock it."""
    now.set_locked(name, False)


@effect("conceal {exit}")
def conceal(now: Situation, name: str) -> None:
    """Hide an exit. Whoever knows its name can still take it."""
    now.set_hidden(name, True)


@effect("reveal {exit}")
def reveal(now: Situation, name: str) -> None:
    """Show it again."""
    now.set_hidden(name, False)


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


@effect("start plot {plot}")
def start_plot(now: Situation, plot: str) -> None:
    """Start a builder's plot, or one from a world file. One that has finished is run again."""
    now.start_plot(plot)


@effect("forbid", "forbid {text}", only=("challenge",), gate=True)
def forbid(now: Situation, reason: str = "That kind of conflict is not allowed here.") -> None:
    """Stop the conflict from opening, and say why."""
    now.forbid(fill(now, reason))


@effect("bonus {side} {dice} {text}", only=("challenge",), gate=True)
def bonus(now: Situation, side: Side, dice: int, reason: str) -> None:
    """Add dice to a side. Everyone sees the reason before bidding."""
    now.bonus(side, dice, fill(now, reason))
