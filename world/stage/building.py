"""Making and changing rooms and exits. Callers check permissions."""

from collections.abc import Iterable

from evennia.server.models import ServerConfig
from evennia.utils.create import create_object

from world.stage import EXIT, ROOM, atlas
from world.stage.rooms import lookup


def make_room(name: str, key: str) -> int:
    room = create_object(ROOM, name, nohome=True, attributes=[("file_key", key)])
    return int(room.id)


def make_exit(origin: int, destination: int, name: str, aliases: Iterable[str]) -> int:
    door = create_object(
        EXIT,
        name,
        location=lookup(origin),
        destination=lookup(destination),
        aliases=list(aliases),
        nohome=True,
    )
    return int(door.id)


def set_lobby(room: int) -> None:
    ServerConfig.objects.conf("sayso_lobby", room)
    atlas.changed()


def configure(thing: int, **values: object) -> None:
    """Set a room's `desc`, `ruleset`, `difficulty` or `owner`, or an exit's `desc`, `is_hidden` or `condition`."""
    for name, value in values.items():
        lookup(thing).attributes.add(name, value)
    if "is_hidden" in values:
        atlas.changed()


def file_key(room: int) -> str:
    """The name by which world files know a room. It survives renaming."""
    return str(lookup(room).attributes.get("file_key") or f"room-{room}")


def owner(room: int) -> int | None:
    """The account that dug a room. One from a world file has none."""
    account: int | None = lookup(room).attributes.get("owner")
    return account


def editors(room: int) -> list[int]:
    """The accounts that may change a room."""
    return list(lookup(room).attributes.get("editors", default=[]))


def set_editors(room: int, accounts: Iterable[int]) -> None:
    configure(room, editors=list(accounts))


def rename(thing: int, name: str) -> None:
    lookup(thing).key = name


def set_aliases(door: int, aliases: Iterable[str]) -> None:
    lookup(door).aliases.clear()
    lookup(door).aliases.batch_add(*aliases)


def link(door: int, destination: int) -> None:
    lookup(door).destination = lookup(destination)
    atlas.changed()


def set_locked(door: int, locked: bool) -> None:
    """Lock or unlock an exit. While it is locked, only those who meet its condition pass, if it has one."""
    if not locked:
        lock = "all"
    elif lookup(door).db.condition:
        lock = "meets_condition"
    else:
        lock = "false"
    lookup(door).locks.add(f"traverse:{lock}()")


def destroy(thing: int) -> None:
    lookup(thing).delete()
    atlas.changed()
