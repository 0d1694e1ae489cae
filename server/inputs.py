"""Everything that a client may ask of the Server. Evennia makes each public function here callable.

Its stock list lets a websocket set attributes on commands, and answers `monitored`, `repeat` and `echo`
before login.
"""

from typing import Any

from evennia.commands.cmdhandler import cmdhandler

from game.screen import Line
from game.text import clean
from world import comings

_MOST_WAITING = 500


def text(session: Any, line: object = "", *ignored: object, **also_ignored: object) -> None:
    if not isinstance(line, str) or not (line := clean(line).strip()) or line.lower() == "idle":
        return
    if session.backlog is None:
        session.update_session_counters()
        cmdhandler(session, line, callertype="session", session=session)
    elif len(session.backlog) < _MOST_WAITING:
        session.backlog.append(line)
    else:
        session.show(
            Line("Too many commands are waiting for your login, so that one was not run.", "refusal")
        )


def supports_set(session: Any, *ignored: object, **also_ignored: object) -> None:
    """GMCP's Core.Supports.Set. A client that turns GMCP on late still gets its state."""
    if session.puppet:
        comings.send_state(session.puppet.person)


def default(session: Any, *ignored: object, **also_ignored: object) -> None:
    """Anything else is dropped."""
