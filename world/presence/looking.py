"""What a character sees when they look."""

from game.conflict import Person
from game.creation import alone
from game.names import candidates
from game.screen import Block, Hint, Line, faint, heading, notice, title
from world.characters import chargen, lookup, seats, sheet_store, sheets
from world.conflicts.opening import partner_sheet
from world.core import settings
from world.models import Partner
from world.roleplay import logs
from world.stage import notify, rooms, sessions
from world.stage.rooms import ExitInfo, RoomInfo


def room(who: Person) -> list[Block]:
    here = rooms.room_of(who.id)
    rules = here.ruleset
    blocks: list[Block] = [title(here.name), *_description(here)]
    if rules:
        off = "" if settings.rates()[settings.enabled(rules)] else " Staff have switched it off for now."
        blocks.append(faint(f"This room plays {rules.name}. {rules.summary}{off}"))
    names = sheets.display_names(rules, (each.person for each in sessions.present(here.id)))
    blocks.append(Line(", ".join(names.values()), label="Here"))
    for partner in lookup.partners(here.id) if rules else ():
        claim = rules and rules.standing_claim() and (partner.claim or rules.standing_claim())
        blocks.append(
            Line(f"{partner.name}, who claims: {claim}" if claim else partner.name, label="Sparring partner")
        )
    if ways := rooms.exits(here.id):
        blocks.append(Line(", ".join(map(_way, ways)), label="Exits"))
    if log := logs.running_in(here.id):
        blocks.append(notice(f"This scene is being kept as log {log}. See 'help log'."))
    return blocks + _next_steps(who, here)


def _description(thing: RoomInfo | ExitInfo) -> list[Block]:
    return [Line(each) for each in rooms.description(thing.id).split("\n") if each]


def _way(way: ExitInfo) -> str:
    destination = rooms.info(way.destination)
    return f"{way.name} ({'locked' if way.locked else destination.name if destination else 'nowhere'})"


def _next_steps(who: Person, here: RoomInfo) -> list[Block]:
    """Hints for a newcomer. They stop once the sheet has seen a real conflict."""
    if here.id == rooms.lobby():
        return [
            heading("You can type"),
            *_lobby_steps(here),
            Hint("help start", "Learn the game in two minutes."),
        ]
    if here.ruleset is None or seats.of(who.id):
        return []
    rows = sheet_store.live_rows(here.ruleset, [who.id])
    if not rows:
        return [heading("You can type"), *sheets.need_sheet(here.ruleset).more]
    if (sheet := sheet_store.decode(here.ruleset, rows[0])).played:
        return []
    return [heading("You can type"), *chargen.next_steps(here.ruleset, who, sheet)]


def _lobby_steps(lobby: RoomInfo) -> list[Block]:
    steps: list[Block] = []
    for way in rooms.exits(lobby.id):
        there = rooms.info(way.destination)
        if there and there.ruleset and settings.rates()[settings.enabled(there.ruleset)]:
            partners = lookup.partners(there.id)
            practice = f" Practise there on {partners[0].name}." if partners else ""
            steps.append(Hint(way.name, f"Play {there.ruleset.name}. {there.ruleset.summary}{practice}"))
    return steps


def send_room(who: Person) -> None:
    """`Sayso.Room`."""
    if here := rooms.find_room_of(who.id):
        _send_room(here, [who])
        send_people(here.id)


def room_changed(room: int) -> None:
    """`Sayso.Room` again, for everyone in it."""
    if (here := rooms.info(room)) and (present := sessions.present(room)):
        _send_room(here, [each.person for each in present])


def _send_room(here: RoomInfo, audience: list[Person]) -> None:
    rules, ways = here.ruleset, rooms.exits(here.id)
    partners = lookup.partners(here.id) if rules else []
    state = {
        "id": here.id,
        "name": here.name,
        "ruleset": rules.name if rules else None,
        "exits": [way.name for way in ways],
        "locked": [way.name for way in ways if way.locked],
        "attributes": rules.attributes if rules else (),
        "moves": [Hint(*each) for each in (rules.first_move, *rules.other_moves)] if rules else [],
        "partners": [each.name for each in partners],
    }
    for who in audience:
        notify.push([who.id], "room", state | {"you": who.name})


def send_people(room: int) -> None:
    """`Sayso.People`, for everyone in a room."""
    present = [each.person for each in sessions.present(room)]
    notify.push((each.id for each in present), "people", {"names": [each.name for each in present]})


def at(who: Person, typed: str) -> list[Block]:
    here = rooms.room_of(who.id)
    ways = rooms.exits_by_name(here.id)
    near = [each.person.name for each in sessions.present(here.id)] + [
        each.name for each in lookup.partners(here.id)
    ]
    if (found := candidates(typed, [*ways, *near])) and found[0] in ways and not set(found) & set(near):
        return [Line(_way(ways[found[0]]), label="Exit"), *_description(ways[found[0]])]
    target = lookup.find_here(typed, who)
    if not target.is_player:
        return _partner(here, Partner.objects.get(pk=-target.id))
    description = lookup.profile_of(target).description
    if not description:
        description = "No description yet." + (" Write one with 'desc me = <text>'." if target == who else "")
    return [
        title(sheets.display_names(here.ruleset, [target])[target.id]),
        Line(description, label="Description"),
    ]


def _partner(here: RoomInfo, partner: Partner) -> list[Block]:
    blocks: list[Block] = [title(f"{partner.name}, a sparring partner")]
    if partner.description:
        blocks.append(Line(partner.description))
    if rules := here.ruleset:
        sheet = partner_sheet(rules, partner)
        blocks += rules.show_sheet(alone(sheet, settings.rates()), sheet)
        blocks.append(Hint(*rules.practice(partner.name, None)))
    return blocks
