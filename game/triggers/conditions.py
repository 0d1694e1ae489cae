"""What a trigger can ask."""

from collections.abc import Callable

from game.scripts import has_phrase
from game.text import bare
from game.triggers.situation import Situation
from game.triggers.vocabulary import condition

type Comparison = Callable[[int, int], bool]

_CONFLICTS = ("challenge", "resolve")


@condition("flag {flag}")
def flag(now: Situation, name: str) -> bool:
    """The flag is set."""
    return now.counter(name) != 0


@condition("counter {flag} {comparison} {number}")
def counter(now: Situation, name: str, compare: Comparison, number: int) -> bool:
    """A counter, which starts at 0."""
    return compare(now.counter(name), number)


@condition("locked {exit}")
def locked(now: Situation, name: str) -> bool:
    """That exit of the room is locked."""
    return now.is_locked(name)


@condition("hour {comparison} {hour}")
def hour(now: Situation, compare: Comparison, hour: int) -> bool:
    """The hour of the game day."""
    return compare(now.hour(), hour)


@condition("hour from {hour} to {hour}")
def hours(now: Situation, first: int, end: int) -> bool:
    """From the first hour until the second begins. It may cross midnight."""
    return (now.hour() - first) % 24 < (end - first) % 24


@condition("day is {weekday}")
def weekday(now: Situation, day: int) -> bool:
    """The game's day of the week."""
    return now.today()[0] == day


@condition("day {comparison} {number}")
def day_of_month(now: Situation, compare: Comparison, day: int) -> bool:
    """The day of the month or, in a game with no calendar, the day's number."""
    return compare(now.today()[1], day)


@condition("month is {month}")
def month(now: Situation, number: int) -> bool:
    """The month, in a game with a calendar."""
    return now.today()[2] == number


@condition("date is {day} {month}")
def date(now: Situation, day: int, number: int) -> bool:
    """A day of the year, such as 13 April."""
    return now.today()[1:] == (day, number)


@condition("actor is {who}", actor=True)
def actor_is(now: Situation, name: str) -> bool:
    """The actor has that name, or once had."""
    who = now.occasion.actor
    return now.has_role(who, "staff") if bare(name) == "staff" else now.is_named(who, name)


@condition("target is {who}", only=_CONFLICTS)
def target_is(now: Situation, name: str) -> bool:
    """The same of Resisting, who may be an opponent."""
    return now.is_named(now.occasion.target, name)


@condition("role is {role}", actor=True)
def role(now: Situation, name: str) -> bool:
    """The actor is a player, a builder or staff. Staff count as builders too."""
    return now.has_role(now.occasion.actor, name)


@condition("holds {token}", "actor holds {token}", actor=True)
def holds(now: Situation, token: str) -> bool:
    """The actor holds that token."""
    return now.holds(now.occasion.actor, token)


@condition("target holds {token}", only=_CONFLICTS)
def target_holds(now: Situation, token: str) -> bool:
    """The same of Resisting."""
    return now.holds(now.occasion.target, token)


@condition("number {comparison} {number}", only=("command",))
def typed_number(now: Situation, compare: Comparison, number: int) -> bool:
    """What was typed for the verb's `<number>`."""
    return now.occasion.number is not None and compare(now.occasion.number, number)


@condition("words are {phrase}", only=("command",))
def typed_words(now: Situation, phrase: str) -> bool:
    """What was typed for the verb's `<words>`, in any case."""
    return bare(now.occasion.words) == bare(phrase)


@condition("chance {percent}")
def chance(now: Situation, percent: int) -> bool:
    """True that many times in a hundred."""
    return now.percentile() < percent


@condition("has {phrase}", "actor has {phrase}", actor=True)
def has(now: Situation, trait: str) -> bool:
    """The actor has that Trait ready, or that talent. Players name their own, so it is no key."""
    return bare(trait) in map(bare, now.traits(now.occasion.actor))


@condition("target has {phrase}", only=_CONFLICTS)
def target_has(now: Situation, trait: str) -> bool:
    """The same of Resisting."""
    return bare(trait) in map(bare, now.traits(now.occasion.target))


@condition("sheet {quantity} {comparison} {number}", actor=True)
def sheet_number(now: Situation, name: str, compare: Comparison, number: int) -> bool:
    """A number on the actor's sheet, such as soul or drunkenness; for an Attribute, its ready Traits."""
    value = now.values(now.occasion.actor).get(name)
    return isinstance(value, int) and compare(value, number)


@condition("sheet {quality} is {word}", actor=True)
def sheet_word(now: Situation, name: str, word: str) -> bool:
    """A word on the actor's sheet: role or descriptor."""
    return bare(str(now.values(now.occasion.actor).get(name, ""))) == word


@condition("fact {phrase}")
def known(now: Situation, words: str) -> bool:
    """Some fact that stands has all these words."""
    return now.knows(words)


@condition("fact {number} stands")
def stands(now: Situation, number: int) -> bool:
    """That fact has been neither changed nor voided."""
    return now.fact_status(number)[0]


@condition("fact {number} is locked")
def fact_locked(now: Situation, number: int) -> bool:
    """That fact's lock is running."""
    return now.fact_status(number)[1]


@condition("plot {plot} {comparison} {number}")
def plot_track(now: Situation, plot: str, compare: Comparison, number: int) -> bool:
    """Where that plot's track stands."""
    return compare(now.plot_state(plot)[0], number)


@condition("plot {plot} is {status}")
def plot_status(now: Situation, plot: str, status: str) -> bool:
    """It is a draft, open, ended, averted, failed, dropped or lapsed."""
    return now.plot_state(plot)[1] == status


@condition("actor in {who}", actor=True)
def in_group(now: Situation, group: str) -> bool:
    """The actor is a member of the group with that name or key."""
    return now.is_in_group(now.occasion.actor, group)


@condition("text has {phrase}", only=("say", "fact", "command"))
def text_has(now: Situation, phrase: str) -> bool:
    """What was said or typed, or the new fact, has the phrase."""
    return has_phrase(now.occasion.text, phrase)


@condition("kind is {kind}", only=_CONFLICTS)
def kind(now: Situation, kind: str) -> bool:
    """The conflict is narrative, heist, combat, office or feegle."""
    return now.occasion.kind == kind


@condition("attribute is {attribute}", only=_CONFLICTS)
def attribute(now: Situation, attribute: str) -> bool:
    """Its Attribute or aptitude."""
    return now.occasion.attribute == attribute


@condition("winner is {side}", only=("resolve",))
def winner(now: Situation, side: str) -> bool:
    """Acting or Resisting won. After a lapse, neither did."""
    return now.occasion.winner == side


@condition("margin is {margin}", only=("resolve",))
def margin(now: Situation, margin: str) -> bool:
    """The win was Basic, Critical or Total."""
    return now.occasion.margin == margin
