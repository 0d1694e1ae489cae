"""Builders make and change rooms. Each changes only what they own or have been given; staff change anything."""

import re
from collections.abc import Sequence
from itertools import count

from game import places
from game.conflict import Person
from game.names import character_name, choose, pick
from game.refusal import Refusal
from game.registry import RULESETS
from game.screen import Block, Grid, Line, notice, title
from game.text import bare, fold, identifier, number, prose, sentence
from world import audit, chargen, logs, people, telling
from world.models import Partner
from world.stage import accounts, rooms, sessions
from world.stage import building as stage
from world.stage.rooms import Place, Way
from world.storage import saving
from world.triggers import workshop


def find_room(who: Person, typed: str) -> Place:
    """`here`, a #number or a name."""
    if bare(typed) in ("", "here"):
        return rooms.place_of(who.id)
    if typed.startswith("#"):
        if (found := rooms.place(identifier(typed, "room"))) is None:
            raise Refusal(f"There is no room {typed}. Type 'rooms' for a list.")
        return found
    everywhere = rooms.places()
    name = choose(typed, (each.name for each in everywhere), "room")
    first, *others = (each for each in everywhere if each.name == name)
    if others:
        raise Refusal(f"Several rooms are called {name}. Use a number from 'rooms', such as #{first.id}.")
    return first


def may_edit(who: Person, room: int) -> bool:
    return accounts.is_staff(who) or who.account in stage.editors(room)


def own_room(who: Person, typed: str) -> Place:
    place = find_room(who, typed)
    if not may_edit(who, place.id):
        raise Refusal(
            f"{place.name} is not yours to change. Its owner or staff can 'share' it with you, "
            "and 'dig/teleport <name>' makes a room of your own."
        )
    return place


def own_way(who: Person, typed: str) -> Way:
    named = {name: way for way in rooms.ways(own_room(who, "here").id) for name in (way.name, *way.aliases)}
    return named[choose(typed, named, "exit here")]


def _destination(who: Person, typed: str) -> Place:
    """An exit into someone else's room would be a back door, so only the lobby is open to all."""
    place = find_room(who, typed)
    return place if place.id == rooms.lobby() else own_room(who, typed)


@saving()
def _done(who: Person, place: Place, what: str) -> str:
    audit.record(who, "build", f"{place.name} #{place.id}", what)
    return what


def _exit_names(room: int, typed: str, but: Way | None = None) -> list[str]:
    others = [way for way in rooms.ways(room) if way != but]
    if len(others) >= places.MOST_EXITS:
        raise Refusal(f"A room has at most {places.MOST_EXITS} exits.")
    return places.exit_names(typed.split(";"), (name for way in others for name in (way.name, *way.aliases)))


def _fresh_key(name: str) -> str:
    stem, taken = (
        re.sub(r"\W+", "-", fold(name)).strip("-")[:50] or "room",
        {stage.file_key(each.id) for each in rooms.places()},
    )
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in taken)


def dig(who: Person, typed: str, exits: Sequence[str]) -> tuple[Place, str]:
    """A new room, with an exit there and one back if they are named. It plays what the present room plays."""
    name, here = places.place_name(typed.partition(";")[0]), rooms.place_of(who.id)
    if exits:
        own_room(who, "here")
    names = [_exit_names(origin, each) for origin, each in zip((here.id, 0), exits, strict=False)]
    with accounts.creating():
        room = stage.make_room(name, _fresh_key(name))
        stage.configure(room, ruleset=here.ruleset.name if here.ruleset else "", editors=[who.account])
        for (origin, destination), (first, *aliases) in zip(
            ((here.id, room), (room, here.id)), names, strict=False
        ):
            stage.make_exit(origin, destination, first, aliases)
    place = find_room(who, f"#{room}")
    ways = "".join(
        f" The exit {way} is '{each[0]}'." for way, each in zip(("there", "back"), names, strict=False)
    )
    return place, _done(who, place, f"{name} is dug, as #{room}.{ways}")


def open_exit(who: Person, exits: Sequence[str], typed: str) -> str:
    here = own_room(who, "here")
    there = own_room(who, typed) if len(exits) > 1 else _destination(who, typed)
    ends = list(zip(((here, there), (there, here)), exits, strict=False))
    if len(ends) > 1 and here == there:
        raise Refusal("An exit back to the same room needs no return exit.")
    names = [_exit_names(origin.id, each) for (origin, _), each in ends]
    for ((origin, destination), _), (first, *aliases) in zip(ends, names, strict=True):
        stage.make_exit(origin.id, destination.id, first, aliases)
    return _done(
        who,
        here,
        f"The exit '{names[0][0]}' leads to {there.name}."
        + "".join(f" '{each[0]}' leads back." for each in names[1:]),
    )


def link(who: Person, exit_name: str, typed: str) -> str:
    way, there = own_way(who, exit_name), _destination(who, typed)
    stage.link(way.id, there.id)
    return _done(who, rooms.place_of(who.id), f"The exit '{way.name}' now leads to {there.name}.")


def set_locked(who: Person, exit_name: str, *, locked: bool) -> str:
    way = own_way(who, exit_name)
    stage.set_locked(way.id, locked)
    return _done(
        who, rooms.place_of(who.id), f"The exit '{way.name}' is {'locked' if locked else 'unlocked'}."
    )


def _is_exit(who: Person, typed: str) -> bool:
    return any(
        bare(typed) in map(fold, (way.name, *way.aliases)) for way in rooms.ways(rooms.place_of(who.id).id)
    )


def rename(who: Person, target: str, typed: str) -> str:
    if _is_exit(who, target):
        way = own_way(who, target)
        first, *aliases = _exit_names(way.origin, typed, but=way)
        stage.rename(way.id, first)
        stage.set_aliases(way.id, aliases)
        return _done(
            who,
            rooms.place_of(who.id),
            f"The exit '{way.name}' is now '{first}'. Mend any trigger that names it.",
        )
    place, name = own_room(who, target), places.place_name(typed)
    stage.rename(place.id, name)
    return _done(who, place, f"{place.name} is now {name}.")


def describe(who: Person, target: str, typed: str) -> str:
    if _is_exit(who, target) and bare(target) not in (bare(each.name) for each in rooms.places()):
        raise Refusal(
            "An exit has no description of its own. Mention it in the room's, with 'desc here = <text>'."
        )
    place, text = own_room(who, target), prose(typed, "The description")
    if not text:
        raise Refusal("Give the description after the =, as in 'desc here = A bare cell.'")
    _done(who, place, f"The description is replaced. It was: {rooms.description(place.id)}")
    stage.configure(place.id, desc=text)
    return f"{place.name} has a new description."


def set_ruleset(who: Person, target: str, typed: str) -> str:
    place, name = own_room(who, target), choose(typed, [*RULESETS, "none"], "ruleset")
    stage.configure(place.id, ruleset="" if name == "none" else name)
    said = f"{place.name} now plays {'no ruleset' if name == 'none' else name}."
    telling.tell(set(sessions.present_ids(place.id)) - {who.id}, notice(said))
    return _done(who, place, said)


def set_difficulty(who: Person, target: str, typed: str) -> str:
    place = own_room(who, target)
    dice = (
        None
        if bare(typed) == "default"
        else number(typed, 1, places.MOST_DIFFICULTY, "Unless it is 'default', the Wailey")
    )
    stage.configure(place.id, difficulty=dice)
    return _done(who, place, f"The house's Wailey in {place.name} is {dice or 'the default'}.")


def destroy(who: Person, target: str, *, sure: bool) -> str:
    if _is_exit(who, target):
        way = own_way(who, target)
        stage.destroy(way.id)
        return _done(who, rooms.place_of(who.id), f"The exit '{way.name}' is gone.")
    place = own_room(who, target)
    if place.id == rooms.lobby():
        raise Refusal("The lobby is where everyone starts, so it cannot be destroyed.")
    if not sure:
        raise Refusal(
            f"That would destroy {place.name}, its triggers and its exits. To go ahead, type 'destroy/force #{place.id}'."
        )
    stage.destroy(place.id)
    return _done(who, place, f"{place.name} is destroyed.")


@saving()
def forget_room(room: int) -> None:
    """A room is being deleted. Conflicts that began there play on, and history keeps its name."""
    Partner.objects.filter(room=room).delete()
    workshop.forget_room(room)
    logs.end_in(room)


def share(who: Person, target: str, other: Person, *, shared: bool) -> str:
    place, editors = own_room(who, target), stage.editors(find_room(who, target).id)
    if not accounts.is_staff(who) and editors[0] != who.account:
        raise Refusal(f"Only the owner of {place.name}, or staff, can share it.")
    if shared and accounts.role(other.account or 0) == "player":
        raise Refusal(f"{other.name} is not a builder. Staff can type 'role {other.name} = builder'.")
    kept = [each for each in editors if shared or each != other.account]
    stage.set_editors(place.id, dict.fromkeys([*kept, other.account or 0] if shared else kept))
    said = f"{other.name} may {'now' if shared else 'no longer'} change {place.name}, #{place.id}."
    with saving():
        telling.tell_or_keep(other.id, notice(said))
    return _done(who, place, said)


def teleport(who: Person, traveller: Person, typed: str) -> None:
    if traveller != who and not accounts.is_staff(who):
        raise Refusal("Only staff can teleport someone else.")
    place = _destination(who, typed)
    if not sessions.is_online(traveller.id):
        raise Refusal(f"{traveller.name} is not connected.")
    if traveller != who:
        telling.tell(
            [traveller.id], notice(_done(who, place, f"{who.name} brings {traveller.name} to {place.name}."))
        )
    rooms.teleport(traveller.id, place.id)


@saving()
def add_partner(who: Person, typed: str, template: str) -> str:
    place, name = own_room(who, "here"), people.check_name(character_name(typed))
    if place.ruleset is None:
        raise Refusal("Give the room a ruleset first, with 'ruleset here = <name>'.")
    if len(people.partners(place.id)) >= places.MOST_PARTNERS:
        raise Refusal(f"A room has at most {places.MOST_PARTNERS} sparring partners.")
    Partner.objects.create(
        room=place.id, name=name, template=choose(template, chargen.templates(place.ruleset), "template")
    )
    return _done(who, place, f"{name} is here to spar with.")


@saving()
def change_partner(who: Person, typed: str, field: str, value: str = "") -> str:
    """Set a partner's `claim` or `description`, or `remove` them."""
    place = own_room(who, "here")
    partner = pick(typed, people.partners(place.id), lambda each: each.name, "sparring partner here")
    if field == "remove":
        partner.delete()
        return _done(who, place, f"{partner.name} is gone.")
    Partner.objects.filter(pk=partner.pk).update(**{field: sentence(value, f"The {field}")})
    return _done(who, place, f"{partner.name} has a new {field}.")


def listing(who: Person, words: str) -> list[Block]:
    rows = [
        (
            f"#{each.id}",
            each.name,
            each.ruleset.name if each.ruleset else "none",
            "yes" if may_edit(who, each.id) else "no",
        )
        for each in rooms.places()
        if fold(words) in fold(each.name)
    ]
    return (
        [title("Rooms"), Grid(("Room", "Name", "Ruleset", "Yours"), rows)]
        if rows
        else [notice("No room matches.")]
    )


def examine(who: Person, target: str) -> list[Block]:
    place = own_room(who, target)
    builders = [
        each.name for account in stage.editors(place.id) for each in people.characters_of(account)[:1]
    ]
    ways = [
        (";".join((way.name, *way.aliases)), f"#{way.destination}", "locked" if way.locked else "open")
        for way in rooms.ways(place.id)
    ]
    return [
        title(f"{place.name}, #{place.id}"),
        Line(stage.file_key(place.id), label="Key in world files"),
        Line(", ".join(builders) or "staff only", label="Builders"),
        Line(place.ruleset.name if place.ruleset else "none", label="Ruleset"),
        Line(str(place.difficulty or "the default"), label="Wailey"),
        *(
            Line(f"{each.name}, a {each.template}", label="Sparring partner")
            for each in people.partners(place.id)
        ),
        *([Grid(("Exit", "To", "State"), ways)] if ways else []),
        *workshop.listing(place),
    ]
