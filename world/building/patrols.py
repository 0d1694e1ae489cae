"""Opponents walking from room to room on the game clock. They take no exit, and set off no trigger by it."""

from game.clock import MINUTE, exactly
from game.conflict import Player
from game.opponents import check_patrol
from game.refusal import Refusal
from game.screen import notice
from game.text import listed
from world.building.ownership import check_editor, record_change
from world.characters import seats
from world.core import clock
from world.core.events import publish
from world.core.transactions import transaction
from world.models import Partner
from world.presence.events import RoomChanged
from world.roleplay import scenes
from world.stage import accounts, notify, rooms
from world.stage import building as stage
from world.stage.rooms import RoomInfo


def home_of(partner: Partner) -> RoomInfo:
    home = rooms.info(partner.home)
    assert home
    return home


def round_of(partner: Partner) -> list[int]:
    """The rooms of an opponent's patrol, in order. Its home is added at the start, if it is not among them."""
    stops: list[int] = partner.patrol
    return stops if partner.home in stops else [partner.home, *stops]


@transaction()
def set_patrol(who: Player, partner: Partner, stops: list[RoomInfo], every: int) -> str:
    """Send an opponent round some rooms, staying `every` game seconds in each. With none, it stays at home."""
    home = check_editor(who, home_of(partner))
    check_patrol(len(stops), every)
    for each in stops:
        if check_editor(who, each).ruleset is not home.ruleset:
            raise Refusal(f"{each.name} does not play what {home.name} plays. Leave it out of the patrol.")
    if stops and all(each.id == home.id for each in stops):
        raise Refusal(f"{partner.name} is at home in {home.name}. Name at least one other room.")
    partner.patrol, partner.patrol_every = [each.id for each in stops], every
    partner.patrol_by, partner.patrol_due = who.account, None
    partner.save()
    settle(partner)
    return record_change(who, home, f"{partner.name} {describe(partner)}.")


def describe(partner: Partner) -> str:
    names = [room.name for room in map(rooms.info, round_of(partner)) if room]
    if not partner.patrol:
        return f"stays in {names[0]}"
    return f"patrols {listed(names)}, for {exactly(partner.patrol_every)} in each"


def settle(partner: Partner) -> None:
    """Start or stop a patrol's timer, and send the opponent home if it may no longer be where it is."""
    stops, now = round_of(partner), clock.now()
    is_astray = partner.room not in stops or not _may_enter(partner, partner.room)
    if is_astray and not seats.all_of(-partner.pk):
        _move(partner, partner.home)
    if partner.room in stops and stops[partner.patrol_step % len(stops)] != partner.room:
        partner.patrol_step = stops.index(partner.room)
    if partner.is_opponent and partner.patrol and partner.patrol_every:
        latest = now + partner.patrol_every
        partner.patrol_due = min(partner.patrol_due or latest, latest)
    else:  # if a conflict keeps it from going home, try again in a minute
        partner.patrol_due = None if partner.room == partner.home else now + MINUTE
    partner.save(update_fields=["room", "patrol_step", "patrol_due"])


@transaction()
def walk_on(key: int) -> None:
    """Move an opponent on by one room, however overdue it is. If it is in a conflict, it waits another interval."""
    partner = Partner.objects.get(pk=key)
    if not seats.all_of(-key):
        stops = round_of(partner)
        ahead = ((partner.patrol_step + n) % len(stops) for n in range(1, len(stops) + 1))
        partner.patrol_step = next(step for step in ahead if _may_enter(partner, stops[step]))
        _move(partner, stops[partner.patrol_step])
    partner.patrol_due = None
    settle(partner)


def _may_enter(partner: Partner, room: int) -> bool:
    """Whether a room still has the opponent's ruleset, and the builder who set the patrol may still change it."""
    if room == partner.home:
        return True
    there, home, builder = rooms.info(room), rooms.info(partner.home), partner.patrol_by
    if there is None or home is None or there.ruleset is None or there.ruleset is not home.ruleset:
        return False
    if builder is None or builder in stage.editors(room):
        return True
    return accounts.find(builder) is not None and accounts.role(builder) == "staff"


def _move(partner: Partner, room: int) -> None:
    origin, partner.room = partner.room, room
    if origin == room:
        return
    for each, news in ((origin, "moves on"), (room, "arrives")):
        if there := rooms.info(each):
            notify.tell(scenes.of_room(there).audience(), notice(f"{partner.name}, an opponent, {news}."))
            publish(RoomChanged(each))


def forget_room(room: int) -> None:
    """Take a room that is being deleted out of every patrol. Whoever is in it goes home, even from a conflict."""
    for partner in Partner.objects.exclude(patrol_due=None):
        if room in (*partner.patrol, partner.room):
            partner.patrol = [each for each in partner.patrol if each != room]
            partner.save(update_fields=["patrol"])
            if partner.room == room:
                _move(partner, partner.home)
            settle(partner)
