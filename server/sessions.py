"""The Server's side of each connection."""

import logging
import time
from collections.abc import Callable, Mapping
from typing import Any

from django.db import DatabaseError
from evennia.commands.cmdset import CmdSet
from evennia.server.portal import amp
from evennia.server.serversession import ServerSession
from evennia.server.sessionhandler import ServerSessionHandler
from evennia.utils.ansi import strip_ansi
from msgspec import json
from twisted.internet import threads
from twisted.internet.defer import Deferred, DeferredLock
from twisted.python.failure import Failure

from game.conflict import Player
from game.refusal import BROKEN
from game.screen import Block, Line, Screen, notice
from server import lull, unsaved_login
from server.hashing import hashing_pool
from server.link import Batch, Delivery
from server.process import or_exit, pulse
from server.runtime import reactor, running
from typeclasses import verbs
from world.core import clock, storage, time_zones
from world.core.transactions import log_errors, reconnect_if_broken
from world.staff import trouble
from world.stage import accounts, connections, sessions

log = logging.getLogger("sayso")

_LOGIN = ("logged_in", "uid", "uname", "puid", "cmdset_storage_string")
_NO_DATABASE = (
    "The game cannot reach its database, so that did not happen. Nothing is lost, and deadlines are paused. "
    "Stay connected, and try again in a while."
)
_SPLITS_AT_SEMICOLONS = notice(
    "TinTin++ cuts a line at each semicolon, and sends the rest as a command. To stop that, type: #config verbatim on"
)


class Session(ServerSession):
    sessionhandler: "Sessions"
    typed_at: float = 0
    """The Unix time at which the line that is running reached the Portal."""
    begun_at: float = 0
    """The earliest Unix time at which its player can have begun to type that line."""
    remembered: dict[str, Any] = {}
    """What the world keeps about this connection, such as its focus. It is replaced, never changed in place."""
    refusal: str = ""
    """Why the latest refused command was refused. The web client is told, so that it can give the words back."""
    login_state: dict[str, Any] = {}
    """How far a login has got, such as a name that awaits its password. `set_login_state` replaces it."""
    _chosen: Mapping[str, object] = {}
    _steps: tuple[Callable[[], object], ...] = ()
    _parts_left = 0
    """How many hashes and later steps the last command has yet to finish."""

    def __eq__(self, other: object) -> bool:
        """Compare by identity. Evennia takes any two sessions from one address for the same."""
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def __hash__(self) -> int:
        return id(self)

    def get_cmdsets(self, caller: Any, current: CmdSet, **kwargs: Any) -> tuple[None, list[CmdSet]]:
        if self.puppet:
            return None, verbs.added_to(self)
        return None, [verbs.shared(verbs.GUEST), *verbs.added_to(self)]

    def get_sync_data(self) -> dict[str, Any]:
        """Leave out the protocol flags, so that a reload does not overwrite the Portal's width and charset."""
        data: dict[str, Any] = super().get_sync_data()
        return {name: value for name, value in data.items() if name != "protocol_flags"}

    def show(self, *blocks: Block) -> None:
        self.sessionhandler.show([self], blocks)

    def remember(self, name: str, value: object) -> None:
        """Keep a plain value here and in the Portal, so that it outlasts the Server."""
        if self.remembered.get(name) != value:
            self.remembered = {**self.remembered, name: value}
            self.sessionhandler.session_portal_partial_sync({self.sessid: {"remembered": self.remembered}})

    def set_login_state(self, **values: object) -> None:
        """Keep plain values here and in the Portal, since a login's next line may go to the next Server."""
        if any(self.login_state.get(name) != value for name, value in values.items()):
            self.login_state = {**self.login_state, **values}
            self.sessionhandler.session_portal_partial_sync({self.sessid: {"login_state": self.login_state}})

    def data_in(self, **kwargs: Any) -> None:
        """Do what a client sent, as this connection. A line's `at` is when it reached the Portal."""
        if "text" in kwargs and not connections.is_acting(self):  # unless one command is running another
            _, details = kwargs["text"]
            self.begun_at = self.typed_at or self.conn_time
            self.typed_at = details.get("at") or time.time()
        with connections.acting(self):
            super().data_in(**kwargs)

    @property
    def is_unfinished(self) -> bool:
        """Whether the last command is still going on. The Portal holds this connection's next input meanwhile."""
        return self._parts_left > 0

    def _begin_part(self) -> None:
        self._parts_left += 1
        if self._parts_left == 1:
            self.sessionhandler.tell_if_unfinished(self)

    def _end_part(self) -> None:
        self._parts_left -= 1
        if self._parts_left == 0:
            self.sessionhandler.tell_if_unfinished(self)

    def later(self, step: Callable[[], object]) -> None:
        """Do the next part of something long once others have had a turn, and before this connection's next input.

        It is dropped if the connection closes or the Server stops.
        """
        self._begin_part()
        self._steps = (*self._steps, step)
        if len(self._steps) == 1:
            self.sessionhandler.soon(self._take_a_step)

    def _take_a_step(self) -> None:
        if self.sessionhandler.get(self.sessid) is self:
            with log_errors("A part of a login"), connections.acting(self), time_zones.reading(self.uid):
                self._steps[0]()
        self._steps = self._steps[1:]
        self._end_part()
        if self._steps:
            self.sessionhandler.soon(self._take_a_step)

    def set_preferences(self, flags: Mapping[str, object]) -> None:
        """Apply an account's display flags, except those that the player has chosen on this connection."""
        if flags := {**flags, **self._chosen}:
            self.protocol_flags.update(flags)
            self.sessionhandler.session_portal_partial_sync({self.sessid: {"protocol_flags": flags}})

    def choose(self, **flags: object) -> None:
        self._chosen = {**self._chosen, **flags}
        self.set_preferences({})
        if self.account:
            self.account.prefer(**flags)

    def log_in(self, who: Player, login: str = "") -> None:
        """`login` is the key of a browser's login, with which this connection ends."""
        if self.sessionhandler.get(self.sessid) is not self or self.logged_in:
            return  # they hung up while their password was being checked
        try:
            clock.check_writable()
        except DatabaseError:
            if not storage.why_not_saving() or not accounts.is_staff(who):
                raise
        if storage.why_not_saving() and accounts.is_staff(who):
            unsaved_login.log_in(self, who)
            sessions.note_login(self, login)
        else:
            self._log_in_and_save(who, login)
        if warnings := trouble.at_login(who):
            self.later(lambda: self.show(*warnings))

    def _log_in_and_save(self, who: Player, login: str) -> None:
        account = accounts.find(who.account)
        self.sessionhandler.login(self, account)
        sessions.note_login(self, login)
        if self._chosen:
            account.prefer(**self._chosen)
        account.enter(self, who)
        if str(self.protocol_flags.get("CLIENTNAME")).startswith(("TINTIN", "WINTIN")):
            self.later(lambda: self.show(_SPLITS_AT_SEMICOLONS))

    def send_login_result(self) -> None:
        """Answer a client that has sent its login by GMCP."""
        if self.login_state.get("awaits_result"):
            result = {"success": True} if self.logged_in else {"success": False, "message": self.refusal}
            self.sessionhandler.push([self], "Char.Login.Result", result)
            self.set_login_state(awaits_result=False)

    def refuse_for_no_database(self) -> None:
        self.refusal = _NO_DATABASE
        self.show(Line(_NO_DATABASE, "refusal"))

    def at_sync(self) -> None:
        """Put the character back in a room after a restart. A login that was never saved has left it in none."""
        super().at_sync()
        if self.puppet:
            self.puppet.at_pre_puppet(self.account, session=self)
            self.typed_at = self.cmd_last_visible
            pulse()  # taking over thousands of connections lasts as long as a hang

    def at_disconnect(self, reason: str | None = None) -> None:
        with log_errors("Logging out"):  # the connection is gone, whether or not that can be saved
            super().at_disconnect(reason)

    def sync_login(self) -> None:
        """Tell the Portal who this is now, so that a Server that was killed can pick up where it was."""
        self.sessionhandler.session_portal_partial_sync(
            {self.sessid: {each: getattr(self, each) for each in _LOGIN}}
        )

    def wait_for[T](self, slow: Callable[[], T]) -> Deferred[T]:
        """Begin slow work in a thread. The caller must end its callbacks with `carry_on`."""
        self._begin_part()
        return self.sessionhandler.in_thread(slow)

    def carry_on(self, outcome: object) -> None:
        if isinstance(outcome, Failure):
            log.error("Checking a password failed: %s", outcome.getTraceback())
            self.show(Line("Something went wrong with that. Please try again.", "refusal"))
        self.send_login_result()
        self._end_part()


class Sessions(ServerSessionHandler):
    """Gathers a turn's output into one message to the Portal. Anything else sent flushes it first."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._outbox: list[Delivery] = []
        self._hashing = DeferredLock()

    def portal_sessions_sync(self, portalsessionsdata: dict[int, Any]) -> None:
        """Take over the Portal's connections, or exit. This is the rest of the start, up to `at_post_portal_sync`."""
        with or_exit():
            super().portal_sessions_sync(portalsessionsdata)

    def show(self, sessions: list[Session], screen: Screen) -> None:
        if sessions:
            self._queue(("screen", [each.sessid for each in sessions], json.encode(screen)))

    def push(self, sessions: list[Session], name: str, state: object) -> None:
        if sessions:
            self._queue(("state", [each.sessid for each in sessions], (name, json.encode(state))))

    def tell_if_unfinished(self, session: Session) -> None:
        self._queue(("unfinished", [session.sessid], session.is_unfinished))

    def limit_commands(self, per_second: int) -> None:
        self._queue(("limit", [], per_second))

    def share_listing(self, fields: dict[str, str]) -> None:
        self._queue(("listing", [], fields))

    def in_thread[T](self, slow: Callable[[], T]) -> Deferred[T]:
        """Run something slow off the reactor. The next waits for this one's callbacks, and then for a lull.

        So in a rush of logins, the commands that one has held up are run before the next begins.
        """
        done: Deferred[T] = Deferred()

        async def run() -> None:
            await threads.deferToThreadPool(reactor, hashing_pool(), slow).chainDeferred(done)
            await lull.wait()

        self._hashing.run(run)
        return done

    def soon(self, call: Callable[[], None]) -> None:
        """Make a call after the reactor has next looked for input."""
        reactor.callLater(0, call)

    def _queue(self, delivery: Delivery) -> None:
        if not self._outbox:
            reactor.callLater(0, self.flush)
        self._outbox.append(delivery)

    def flush(self) -> None:
        deliveries, self._outbox = self._outbox, []
        link = running.EVENNIA_SERVER_SERVICE.amp_protocol
        if deliveries and link and link.transport:
            link.callRemote(Batch, deliveries=amp.dumps(deliveries))

    def data_in(self, session: Session, **kwargs: Any) -> None:
        """Run an input and flush its output, so that the Portal has that before it hears that the input was taken."""
        super().data_in(session, **kwargs)
        self.flush()

    def data_out(self, session: Session, **kwargs: Any) -> None:
        """What Evennia's own code says becomes a screen too, so that it keeps its place and suits the client."""
        text = kwargs.get("text")
        if isinstance(text, tuple | list):
            text = text[0]
        if text:
            if "Traceback was logged" in text:  # even with IN_GAME_ERRORS off, it quotes the exception
                reconnect_if_broken()
                text = _NO_DATABASE if storage.is_unreachable() else BROKEN
            self.show(
                [session], [notice(line) for line in strip_ansi(str(text)).splitlines() if line.strip()]
            )

    def disconnect(self, session: Session, reason: str = "", sync_portal: bool = True) -> None:
        self.flush()
        super().disconnect(session, reason, sync_portal)

    def session_portal_partial_sync(self, session_data: dict[int, Any]) -> None:
        self.flush()
        super().session_portal_partial_sync(session_data)
