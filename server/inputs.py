"""Everything that a client may ask of the Server. Evennia makes each public function here callable.

Its stock list lets a websocket set attributes on commands, and answers `monitored`, `repeat` and `echo`
before login.
"""

from typing import Any

import msgspec
from django.db import DatabaseError
from evennia.commands.cmdhandler import CMD_LOGINSTART, cmdhandler

from commands import direct, login
from game.refusal import Refusal
from game.screen import Line, notice
from game.text import LINE_CAP, check_input, clean, is_keep_alive
from server.web import logins
from server.web.client import dispatch
from world.core import storage
from world.presence import addresses, client_state


def text(session: Any, line: object = "", *ignored: object, **also_ignored: object) -> None:
    """Run a typed line."""
    if not isinstance(line, str):
        return
    line = clean(line).strip()
    if is_keep_alive(line):
        return
    if line == CMD_LOGINSTART and login.has_begun(session):
        return  # a client is logging in without waiting to be asked
    try:
        check_input(line, LINE_CAP)
    except Refusal as refusal:
        session.refusal = refusal.message
        session.show(Line(refusal.message, "refusal"))
        return
    if session.logged_in and login.is_password_again(session, line):
        session.show(notice("You are logged in already."))
    elif storage.is_unreachable():
        session.refuse_for_no_database()
    else:
        session.update_session_counters()
        if not session.logged_in:
            line = login.with_pending_name(session, line)
        if not direct.run(session, line):
            cmdhandler(session, line, callertype="session", session=session)


def request(session: Any, encoded: object = "", *ignored: object, **also_ignored: object) -> None:
    """The web client asks for something, and waits for a receipt."""
    dispatch.take(session, str(encoded))


def ticket(session: Any, signed: object = "", *ignored: object, **also_ignored: object) -> None:
    """The web client logs in with a ticket from the site."""
    if who := logins.redeem(str(signed)):
        try:
            addresses.admit(who.account, session.address)
            session.log_in(who, logins.key_in(str(signed)))
        except Refusal as refusal:
            session.sessionhandler.disconnect(session, refusal.message)
        except DatabaseError:
            session.sessionhandler.disconnect(
                session, "The game cannot save just now. Reconnect in a moment."
            )
    else:
        session.sessionhandler.disconnect(session, "Your login has expired. Reload the page.")


class _Credentials(msgspec.Struct):
    account: str
    password: str


def credentials(session: Any, encoded: object = "", *ignored: object, **also_ignored: object) -> None:
    """GMCP's Char.Login.Credentials. A client that has no saved login sends an empty one, and its player types."""
    try:
        given = msgspec.json.decode(str(encoded), type=_Credentials)
    except msgspec.DecodeError:
        return
    if given.account and given.password and not session.logged_in:
        session.set_login_state(awaits_result=True)
        text(session, login.connecting(given.account, given.password))
        if not session.is_unfinished:
            session.send_login_result()


def supports_set(session: Any, *ignored: object, **also_ignored: object) -> None:
    """GMCP's Core.Supports.Set. A client that turns GMCP on late still gets its state."""
    if session.puppet:
        client_state.send_state(session.puppet.person)


def default(session: Any, *ignored: object, **also_ignored: object) -> None:
    """Anything else is dropped."""
