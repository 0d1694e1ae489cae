"""Who is connected, where they are, and how to reach them."""

import time
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import Any

import evennia
from evennia.objects.models import ObjectDB

from game.conflict import Player
from game.screen import Screen
from world.stage import accounts
from world.stage.connections import Connection

_LOGIN, _MARK = "SAYSO_LOGIN", "SAYSO_PASSWORD_MARK"
"""Protocol flags: the key of a browser's login, and the mark of the password that a connection was made with."""


@dataclass(frozen=True)
class Presence:
    person: Player
    room: int | None
    idle: float
    """Seconds since they last typed, on any of their connections."""


def _handler() -> Any:
    return evennia.SESSION_HANDLER


def _sessions(character: int) -> list[Any]:
    return connections_of([character])


def connections_of(characters: Iterable[int]) -> list[Any]:
    """Every connection of some characters. `puppet.sessions.get()` would make seven calls for each."""
    handler, puppets = _handler(), map(ObjectDB.get_cached_instance, characters)
    keys = ",".join([each.db_sessid for each in puppets if each is not None and each.db_sessid])
    return [
        session for key in keys.split(",") if key and (session := dict.get(handler, int(key))) is not None
    ]


def is_online(character: int) -> bool:
    return bool(_sessions(character))


def presence(character: int) -> Presence | None:
    connections = _sessions(character)
    if not connections:
        return None
    puppet = connections[0].puppet
    idle = time.time() - max(session.cmd_last_visible for session in connections)
    return Presence(
        Player(character, puppet.db_key, connections[0].uid), puppet.db_location_id, max(0.0, idle)
    )


def online_ids() -> list[int]:
    return list(dict.fromkeys(session.puid for session in list(_handler().values()) if session.puid))


def online() -> list[Presence]:
    return list(filter(None, map(presence, online_ids())))


def present_ids(room: int) -> list[int]:
    """The connected characters in a room."""
    place = ObjectDB.get_cached_instance(room)
    if not place:
        return []
    return [each.id for each in place.contents_get(content_type="character") if each.db_sessid]


def present(room: int) -> list[Presence]:
    return list(filter(None, map(presence, present_ids(room))))


def people_in(room: int) -> list[Player]:
    """The connected characters in a room, with their names."""
    playing = {each.puid: each for each in connections_of(present_ids(room)) if each.puppet}
    return [Player(character, each.puppet.db_key, each.uid) for character, each in playing.items()]


def staff_ids() -> list[int]:
    return [each for each in online_ids() if _sessions(each)[0].account.check_permstring("Admin")]


def show(connections: list[Connection], screen: Screen) -> None:
    _handler().show(connections, screen)


def push(connections: list[Connection], name: str, state: object) -> None:
    _handler().push(connections, name, state)


def switch(connection: Any, who: Player) -> None:
    """Put a connection in charge of another of its account's characters."""
    connection.account.enter(connection, who)


def is_browser(connection: Any) -> bool:
    """Whether a connection is the web client's."""
    return bool(connection.protocol_flags.get(_LOGIN))


def limit_commands(per_second: int) -> None:
    _handler().limit_commands(per_second)


def share_listing(fields: dict[str, str]) -> None:
    _handler().share_listing(fields)


def reload() -> None:
    _handler().flush()
    _handler().portal_restart_server()


def disconnect(account: int, reason: str) -> None:
    for session in list(_handler().values()):
        if session.uid == account:
            _handler().disconnect(session, reason)


def note_login(session: Any, login: str = "") -> None:
    """Store a connection's browser login and password fingerprint, in the Portal too so that a reload keeps them."""
    flags = {_LOGIN: login, _MARK: accounts.password_marks([session.uid])[session.uid]}
    session.protocol_flags.update(flags)
    _handler().session_portal_partial_sync({session.sessid: {"protocol_flags": flags}})


def keep_through_new_password(connection: int) -> None:
    """Keep a connection open after its account's password changes, unless it is a browser's."""
    if (session := _handler().get(connection)) and not session.protocol_flags.get(_LOGIN):
        note_login(session)


def disconnect_logins(keys: Container[str], reason: str) -> None:
    for session in list(_handler().values()):
        if (key := session.protocol_flags.get(_LOGIN)) and key in keys:
            _handler().disconnect(session, reason)


def disconnect_outdated(reason: str) -> None:
    """End the connections whose account's password has changed since they logged in."""
    noted = [each for each in _handler().values() if _MARK in each.protocol_flags]
    marks = accounts.password_marks({each.uid for each in noted})
    for session in noted:
        if session.protocol_flags[_MARK] != marks.get(session.uid):
            _handler().disconnect(session, reason)


def disconnect_addresses(is_banned: Callable[[str], bool], reason: str) -> None:
    """End the connections from some addresses, logged in or not, other than staff's."""
    for session in list(_handler().values()):
        is_staff = session.account and session.account.check_permstring("Admin")
        if is_banned(session.address) and not is_staff:
            _handler().disconnect(session, reason)
