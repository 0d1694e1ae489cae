"""Letting staff in while the game cannot save.

Evennia's login writes at every step, so this one changes the same things in memory, and saves them when it can.
"""

import time
from typing import Any

from evennia.server.portal import amp

from game.conflict import Player
from server.runtime import running
from world.core import time_zones
from world.core.storage import unless_unable_to_save
from world.presence import arrivals, screens
from world.stage import accounts, connections, rooms

_entered: set[int] = set()


def log_in(session: Any, who: Player) -> None:
    account = accounts.find(who.account)
    account.db_is_connected = True
    session.account, session.uid, session.uname = account, account.id, account.username
    session.logged_in, session.conn_time = True, time.time()
    running.EVENNIA_SERVER_SERVICE.amp_protocol.send_AdminServer2Portal(
        session, operation=amp.SLOGIN, sessiondata={"logged_in": True, "uid": session.uid}
    )
    account.at_post_login(session=session)
    is_first = _puppet(session, rooms.lookup(who.id))
    session.sync_login()
    session.set_preferences({"CHARACTER": who.name})
    with time_zones.reading(who.account), connections.acting(session):
        arrivals.take_up(session)
        with unless_unable_to_save():
            arrivals.connected(who, first_connection=is_first)
        screens.greet(session, who, list, first_connection=is_first)


def _puppet(session: Any, character: Any) -> bool:
    """Put a connection in charge of a character, and return whether it is their only one."""
    if character.location is None:
        character.db_location = rooms.lookup(rooms.last_room(character.id) or rooms.lobby())
        character.db_location.contents_cache.add(character)
    others = [each.sessid for each in character.sessions.all()]
    character.db_sessid = ",".join(map(str, [*others, session.sessid]))
    character.sessions._recache()
    character.db_account = session.account
    character.locks.cache_lock_bypass(character)
    session.puid, session.puppet = character.id, character
    _entered.add(character.id)
    return not others


def save() -> None:
    """Write down those who came in. Any who have left since are then put away like anyone else who is absent."""
    for key in list(_entered):
        if character := rooms.lookup(key):
            character.save()
            if character.account:
                character.account.save(update_fields=["db_is_connected"])
        _entered.discard(key)
