"""The Server process's start and stop."""

import logging
from collections.abc import Iterator
from typing import Any

from evennia.commands.cmdhandler import CMD_LOGINSTART
from evennia.objects.models import ObjectDB
from evennia.server.service import EvenniaServerService
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure

from game.screen import notice
from server import features, health
from server.link import Started, TurnTaker
from server.patches import link
from server.process import explain, or_exit, pulse, report
from server.runtime import reactor, running
from server.supervisor import READY
from typeclasses import ticker
from world.conflicts import playing
from world.core.transactions import log_errors
from world.presence import arrivals, client_state
from world.staff import tuning
from world.stage import CHARACTER, rooms, sessions

_LOGIN_CUT_SHORT = "The game restarted during your login. Connect again."


class GameService(EvenniaServerService):
    amp_protocol: Any
    _running = _stopping = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Register the built-in features. Evennia makes this service wherever it starts, in a script or a test too."""
        super().__init__(*args, **kwargs)
        features.register_all()

    def run_initial_setup(self) -> None:
        """Set up the new link, as this hook runs when it is made. `server.preparing` has done Evennia's own setup."""
        link.apply(self.amp_protocol)
        TurnTaker(self.amp_protocol).attach()

    def create_default_channels(self) -> None:
        """Make none. Evennia's channels are not used, and making them needs an account with the id 1."""

    def run_init_hooks(self, mode: str | None) -> None:
        if not self._running:
            with or_exit():
                super().run_init_hooks(mode)

    def server_maintenance(self) -> None:
        """Run Evennia's maintenance only at the start. It loads every connected character, which would stall play."""
        with log_errors("Maintenance"):  # an error would stop its loop for good
            if self._running:
                self._put_away_the_absent()
            else:
                super().server_maintenance()

    def at_post_portal_sync(self, mode: str) -> None:
        super().at_post_portal_sync(mode)
        with log_errors("Cancelling the conflicts of removed rulesets"):
            playing.cancel_those_of_removed_rulesets()
        self._put_away_the_absent()
        tuning.share_limits()
        if is_first := not self._running:
            self._running = True
            ticker.start()
            LoopingCall(self._keep_watch, health.SavingWatch(report)).start(1, now=False)
            reactor.addSystemEventTrigger("before", "shutdown", self._wind_down)
        self._greet_connections()
        ticker.between_commands(self._send_states())
        running.SESSION_HANDLER.flush()
        self.amp_protocol.callRemote(Started)
        if is_first:
            report(READY)

    def shutdown(self, mode: str = "reload", _reactor_stopping: bool = False) -> Deferred[None]:
        """Stop even if the database refuses Evennia's last notes. It would run on, with every command held."""

        def stop_anyway(failure: Failure) -> None:
            assert failure.value
            logging.getLogger("sayso").warning("Stopping early: %s.", explain(failure.value))
            if not _reactor_stopping and not hasattr(self, "shutdown_complete"):
                reactor.callLater(0, reactor.stop)

        self._stopping = True
        stopped: Deferred[None] = super().shutdown(mode, _reactor_stopping).addErrback(stop_anyway)
        return stopped

    def _keep_watch(self, saving: health.SavingWatch) -> None:
        """Pulse while the ticker turns, even if writes are refused, since a restart would not fix that."""
        if ticker.is_turning() and not self._stopping:
            pulse()
            saving.check()

    def _greet_connections(self) -> None:
        for session in list(running.SESSION_HANDLER.values()):
            if session.puppet:
                session.send_login_result()
                session.show(notice("The game is back. Nothing was lost."))
                with log_errors("Checking a connection's focus"):
                    arrivals.resumed(session.puppet.person, session)
            elif session.logged_in:
                session.sessionhandler.disconnect(session, _LOGIN_CUT_SHORT)
            else:
                session.refusal = _LOGIN_CUT_SHORT
                session.send_login_result()
                session.execute_cmd(CMD_LOGINSTART)

    def _send_states(self) -> Iterator[None]:
        """Send each client its state, one a step, since all of them take seconds in a full game."""
        for character in sessions.online_ids():
            with log_errors("Sending a client its state"):
                if found := sessions.presence(character):
                    client_state.send_state(found.person, is_news=False)
            yield

    def _put_away_the_absent(self) -> None:
        """Take out of their rooms the characters who left while the Server was down, or could not save."""
        standing = ObjectDB.objects.filter(db_typeclass_path=CHARACTER, db_location__isnull=False)
        playing = {session.puppet.id for session in running.SESSION_HANDLER.values() if session.puppet}
        for character in map(rooms.lookup, set(standing.values_list("id", flat=True)) - playing):
            character.sessions.clear()
            character.tags.remove("puppeted", category="account")
            character.at_post_unpuppet()
            pulse()  # if the Portal died, there may be thousands

    def _wind_down(self) -> None:
        self._stopping = True
        with log_errors("Stopping the ticker"):
            ticker.stop()
        running.SESSION_HANDLER.flush()
