"""The Portal's side of each connection: its queue of commands, and delivery of what the Server says."""

import logging
import re
import time
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from evennia.server.portal.amp import PCONN, PDISCONN
from evennia.server.portal.portalsessionhandler import PortalSessionHandler
from msgspec import json

from game.screen import Block, Line, notice
from game.text import LINE_CAP, PROSE_CAP, REQUEST_CAP, is_keep_alive, too_long
from server.link import Delivery
from server.portal import crashes, sockets
from server.portal.budgets import Budgets, address_key
from server.portal.rendering import Rendering
from server.portal.turn_taking import Message, Turns
from server.runtime import reactor, running

log = logging.getLogger("sayso")

_BURST_SECONDS = 3
_FREE_SECONDS = 0.25
"""How much of the Server's time a player may use at once. Beyond that they get an equal share."""
_MOST_SHARES = 100
_SLOWED = (
    "Your commands are taking more than your share of the game's time, so the next ones will wait a little."
)
_MOST_QUEUED = 1000
_OUTAGE_SECONDS = 5
"""How long the Server may be down before even those who have typed nothing are told."""
_OUTAGE = (
    "The game is not running just now. Stay connected: it is trying to start, and nothing saved is lost."
)
_INTERRUPTED = "The game restarted as your last command arrived. Check whether it took effect."
_VERB = re.compile(r"""[:;"“\\]|\S{1,20} """)
_ALLOWED = ("text", "supports_set", "ticket", "credentials")
_MOST_REQUESTS = 100


@dataclass
class Inbox:
    """Commands go to the Server one at a time and no faster than the limit, so a paste slows only its sender."""

    waiting: deque[dict[str, Any]] = field(default_factory=deque)
    busy: bool = False
    is_unfinished: bool = False
    """Whether the Server has answered for the last command but is still at work on it, as with a login."""
    spent: float = 0
    """The time by which the commands sent so far would have been paid for, at the limit."""
    warned: bool = False
    knows_of_outage: bool = False


def overlong(start: str, length: int) -> Line:
    """Refuse a line without troubling the Server, in the words that it would have used."""
    verb = _VERB.match(start)
    return Line(too_long("That", length - (verb.end() if verb else 0), PROSE_CAP), "refusal")


def _payer(session: Any) -> Hashable:
    """Who is charged for a connection's commands: its account, or before login, the connection itself."""
    return ("account", session.uid) if session.logged_in else ("guest", session.sessid)


def _address(session: Any) -> str:
    """The key of the player's own address. Behind a proxy, `session.address` is the proxy's."""
    return address_key(str(session.get_sync_data().get("address")))


def _crash_key(session: Any, message: Message) -> bytes:
    """What a request is remembered by if the Server dies on it. A typed line has none, as it is never sent again."""
    if "request" not in message:
        return b""
    return crashes.ClientRequest.decode(message["request"][0][0]).key(session.uid)


def _interrupt(session: Any) -> None:
    """Give up on a connection's last command, and tell its player and the next Server so."""
    session.inbox.is_unfinished = False
    session.remembered = {**getattr(session, "remembered", {}), "interrupted_at": time.time()}
    session.show(Line(_INTERRUPTED, "refusal"))


def _refuse_request(session: Any, encoded: str, why: str) -> None:
    """Answer for the Server. With no receipt, the web client would send the request again."""
    receipt = {"id": crashes.ClientRequest.decode(encoded).id, "refusal": why}
    session.deliver_state("receipt", json.encode(receipt))


class PortalSessions(PortalSessionHandler):
    stopping = False
    listing: dict[str, str] = {}
    """The MSSP fields that staff have tuned."""
    _limit = 10
    _holding = True
    _telling: Any = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turns = Turns(self.started_server, self._finish)
        self._budgets = Budgets(_FREE_SECONDS)
        self._crashes = crashes.Crashes()

    def _server(self) -> Any:
        link = running.EVENNIA_PORTAL_SERVICE.amp_protocol
        return link.factory.server_connection if link else None

    def connect(self, session: Any) -> None:
        """Admit at once. Evennia's two a second guard against slow password hashing, which here has a thread."""
        session.sessid = self.generate_sessid()
        session.server_connected = True
        session.inbox = Inbox()
        self[session.sessid] = session
        self._budgets.inherit(_payer(session), _address(session))
        if server := self._server():
            server.send_AdminPortal2Server(session, operation=PCONN, sessiondata=session.get_sync_data())

    def describe(self, session: Any) -> None:
        """Tell the Server what has been learnt of a client."""
        if self._server() and self.get(session.sessid) is session:
            self.sync(session)

    def start_taking_commands(self, session: Any) -> None:
        """Let through what a client typed while it was saying what it is."""
        self.describe(session)
        self._next(session)

    def disconnect(self, session: Any) -> None:
        """What was typed before hanging up still runs; the Server hears of the end after it."""
        if self.get(session.sessid) is session and not session.hung_up:
            session.hung_up = True
            self._leave_debt(session)
            self._pump(session)

    def server_disconnect(self, session: Any, reason: str = "") -> None:
        if hasattr(session, "inbox"):
            self.pop(session.sessid, None)
            self._leave_debt(session)
            session.disconnect(reason)

    def _leave_debt(self, session: Any) -> None:
        """Pass what a guest owes to the next connection from their address.

        Guests who are there together are charged apart, since a whole household or school may be logging in.
        """
        if not session.logged_in:
            self._budgets.inherit(_address(session), _payer(session))

    def server_session_sync(self, serversessions: dict[int, Any], clean: bool = True) -> None:
        """Never drop connections that a stopping Server has not heard of; the next one will."""
        super().server_session_sync(serversessions, clean=False)

    def hold(self) -> None:
        """Keep commands until a Server has started."""
        self._holding = True
        if not self._telling:
            self._telling = reactor.callLater(_OUTAGE_SECONDS, self._tell_of_outage)

    def interrupt_unfinished(self) -> None:
        """Tell those whose command the Server was still at work on when it stopped. Their next ones wait as usual."""
        for session in list(self.values()):
            if session.inbox.is_unfinished:
                _interrupt(session)

    def _tell_of_outage(self) -> None:
        self._telling = reactor.callLater(1, self._tell_of_outage)  # for those who connect meanwhile
        for session in list(self.values()):
            if not session.inbox.knows_of_outage:
                session.inbox.knows_of_outage = True
                session.show(notice(_OUTAGE))

    def release(self) -> None:
        """Send the held commands, once a Server has started. One that has only connected may yet fail to."""
        if self._telling:
            self._telling.cancel()
        self._holding, self._telling = False, None
        for session in list(self.values()):
            session.inbox.knows_of_outage = False
            self._pump(session)
        self._turns.send()

    def started_server(self) -> Any:
        """The link to a Server that is taking commands, if there is one."""
        return None if self._holding else self._server()

    def data_in(self, session: Any, **kwargs: Any) -> None:
        if self.get(session.sessid) is not session:
            return
        inbox: Inbox = session.inbox
        request = kwargs.get("request", "")
        if len(request) > REQUEST_CAP:
            _refuse_request(session, request, too_long("That", len(request), REQUEST_CAP))
        elif request and len(inbox.waiting) < _MOST_REQUESTS:
            inbox.waiting.append({"request": [[request], {}]})
        for name in (each for each in _ALLOWED if each in kwargs):
            value = kwargs[name] if isinstance(kwargs[name], str) else ""
            if len(value) > LINE_CAP:
                session.show(overlong(value, len(value)))
            elif name == "text" and is_keep_alive(value):
                continue
            elif len(inbox.waiting) < _MOST_QUEUED:
                inbox.waiting.append({name: [[value], {"at": time.time()}]})
            else:
                self._warn(
                    session, f"{_MOST_QUEUED:,} commands are waiting, so further ones are not being run."
                )
        if inbox.waiting and not self.started_server():
            self._warn(session, "The game is restarting. What you type will run as soon as it is back.")
        self._pump(session)

    def _warn(self, session: Any, text: str) -> None:
        if not session.inbox.warned:
            session.inbox.warned = True
            session.show(notice(text))

    def _pump(self, session: Any) -> None:
        """Queue a connection's next command for a turn, once it has none running and its limits allow."""
        inbox: Inbox = session.inbox
        server = self.started_server()
        if inbox.busy or self.get(session.sessid) is not session:
            return
        while inbox.waiting and self._crashes.is_barred(_crash_key(session, inbox.waiting[0])):
            _refuse_request(session, inbox.waiting.popleft()["request"][0][0], crashes.REFUSAL)
        if not inbox.waiting:
            inbox.warned = False
            if session.hung_up:
                del self[session.sessid]
                if self._server():
                    self._server().send_AdminPortal2Server(session, operation=PDISCONN)
        elif server and not inbox.is_unfinished:
            inbox.busy = True
            now = time.monotonic()
            owed = self._budgets.wait(_payer(session), self._shares())
            if self._limit and (early := max(owed, inbox.spent - now - _BURST_SECONDS)) > 0:
                if owed > 1:
                    self._warn(session, _SLOWED)
                reactor.callLater(early, self._next, session)
                return
            inbox.spent = max(inbox.spent, now) + 1 / self._limit if self._limit else 0
            message = inbox.waiting.popleft()
            if "text" in message:
                # Kept here too, so that idle times survive a killed Server.
                session.cmd_last = session.cmd_last_visible = time.time()
            is_suspect = self._crashes.count(_crash_key(session, message)) > 0
            self._turns.add(session, message, is_suspect=is_suspect)

    def _shares(self) -> int:
        return min(len(self), _MOST_SHARES)

    def _finish(self, session: Any, message: Message, cost: float | None) -> None:
        """Charge a connection for a command. `cost` is None if the link broke before the Server answered."""
        inbox: Inbox = session.inbox
        if cost is not None:
            self._crashes.forget(_crash_key(session, message))
            if self._limit:
                self._budgets.charge(_payer(session), cost, self._shares())
        elif "request" in message:  # it has an id, so it will not be done twice
            self._crashes.note(_crash_key(session, message))
            inbox.waiting.appendleft(message)
        elif "ticket" in message and not session.logged_in:
            session.ask_to_reconnect()
        else:
            _interrupt(session)
        self._next(session)

    def _next(self, session: Any) -> None:
        session.inbox.busy = False
        self._pump(session)

    @sockets.gathering()
    def deliver(self, deliveries: list[Delivery]) -> None:
        for kind, sessids, payload in deliveries:
            if kind == "limit":
                self._limit = payload
                continue
            if kind == "listing":
                self.listing = payload
                continue
            if kind == "unfinished":
                for session in filter(None, map(self.get, sessids)):
                    session.inbox.is_unfinished = payload
                    self._pump(session)
                continue
            screen = Rendering(json.decode(payload, type=list[Block])) if kind == "screen" else None
            for session in filter(None, map(self.get, sessids)):
                try:
                    if screen:
                        session.deliver_screen(screen)
                    else:
                        session.deliver_state(*payload)
                except Exception:
                    log.exception("Could not deliver to session %s.", session.sessid)
