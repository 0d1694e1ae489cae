"""What a trigger can wait for. Each function says whether an occasion of its name is the one meant."""

from game.scripts import has_phrase
from game.triggers import verbs
from game.triggers.situation import Situation
from game.triggers.vocabulary import event


@event("enter", "leave", actor=True)
def passing(now: Situation) -> bool:
    """Someone comes into the room, or goes out of it."""
    return True


@event("say {phrase}", actor=True)
def say(now: Situation, phrase: str) -> bool:
    """Someone says the phrase, or has it in a pose."""
    return has_phrase(now.occasion.text, phrase)


@event("command {verb}", actor=True)
def command(now: Situation, verb: str) -> bool:
    """Someone types these words, as a verb of this room's own. It may have a `<number>` and some `<words>`."""
    return verbs.filled(verb, now.occasion.text) is not None


@event("every {interval}")
def every(now: Situation, interval: int) -> bool:
    """That much game time has passed since it last did."""
    return True


@event("hour {hour}")
def hour(now: Situation, hour: int) -> bool:
    """The game clock reaches that hour, 0 to 23."""
    return now.occasion.hour == hour


@event("challenge", "resolve", actor=True)
def conflict(now: Situation) -> bool:
    """A conflict of any kind opens, or ends. The actor is Acting, and the target Resisting."""
    return True


@event("fact", actor=True)
def fact(now: Situation) -> bool:
    """A fact is written here. The actor is its author."""
    return True


@event("fact made", actor=True)
def fact_made(now: Situation) -> bool:
    """A fact is written that changes no other."""
    return not now.occasion.changed


@event("fact changed", actor=True)
def fact_changed(now: Situation) -> bool:
    """A fact is written that changes an older one."""
    return now.occasion.changed


@event("plot {plot} moves")
def plot_moves(now: Situation, plot: str) -> bool:
    """That plot's track moves, either way, wherever the step was made. Name a plot by its key or its number."""
    return plot in now.occasion.plot and now.occasion.status == "open"


@event("plot {plot} ends")
def plot_ends(now: Situation, plot: str) -> bool:
    """Its track fills, and its ending is written."""
    return plot in now.occasion.plot and now.occasion.status == "ended"


@event("plot {plot} is {status}")
def plot_finishes(now: Situation, plot: str, status: str) -> bool:
    """It finishes in that way: averted, failed, dropped or lapsed."""
    return plot in now.occasion.plot and now.occasion.status == status
