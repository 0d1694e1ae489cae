"""Runs Evennia's two processes in the foreground, and keeps them running.

Evennia's launcher leaves daemons behind, restarts nothing, and attaches to whatever game holds its ports.
"""

import contextlib
import os
import selectors
import signal
import socket
import ssl
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

from server import backups, datafolder, pairing
from server.reports import BRIEFLY, FAILED, IN_JOURNAL, PULSE
from server.site import LOOPBACK, Problem, Site

READY = "ready"
"""What a child prints once it serves. Any other line is for the operator."""
REFUSED = 3
"""The exit status of a child that has said why it cannot run."""

_STOP_PATIENCE = 15
_MOST_FAILURES = 5
"""Deaths before the game has first run, after which it is not worth trying again."""
_WAITS = (0, 1, 2, 4, 8, 15)
"""Seconds before each try in a row. The last is repeated."""
_HANG_SECONDS = 60
"""How long a child may be silent before it counts as hung. One that is starting is never given less."""


def check_ports(site: Site) -> None:
    wanted = [
        (site.listen, site.port),
        (site.web_listen, site.web_port),
        (site.web_listen, site.websocket_port),
        (LOOPBACK, site.inner_web_port),
        (LOOPBACK, site.amp_port),
    ]
    if site.tls_port:
        wanted.append((site.listen, site.tls_port))
    for address, port in wanted:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        try:
            socket.create_server((address, port), family=family).close()
        except OSError as error:
            reason = os.strerror(error.errno or 0).lower()
            raise Problem(
                f"Cannot listen on {address} port {port}: {reason}. "
                "Sayso needs five free ports in a row; choose the first with --port, and the address with --listen."
            ) from None


def check_tls(site: Site) -> None:
    if bool(site.tls_port) != bool(site.tls_cert):
        raise Problem(
            "TLS needs both --tls-port and --tls-cert, and --tls-key if the key is in a file of its own."
        )
    try:
        if site.tls_cert:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
                site.tls_cert, site.tls_key or None, password=""
            )
    except OSError as error:
        reason = (
            "they are not a matching pair of PEM files" if isinstance(error, ssl.SSLError) else error.strerror
        )
        raise Problem(f"Cannot use the TLS certificate {site.tls_cert} and its key: {reason}.") from None


def _hang_seconds() -> int:
    typed = os.environ.get("SAYSO_HANG_SECONDS") or str(_HANG_SECONDS)
    if not typed.isdecimal() or int(typed) < 3:
        raise Problem(f"SAYSO_HANG_SECONDS takes a whole number of seconds, 3 or more, not '{typed}'.")
    return int(typed)


def _is_in_journal() -> bool:
    """Whether what this prints goes to systemd's journal, which keeps it where others can read it."""
    try:
        output = os.fstat(1)
    except OSError:
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"


@dataclass
class _Child:
    process: subprocess.Popen[bytes]
    unread: bytes = b""
    """The start of a line."""
    silence: float = 0
    cause: str = ""
    """Why it cannot run, if it has said."""


class Supervisor:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._hang_seconds = _hang_seconds()
        self._lock = datafolder.lock(site)
        self._children: dict[str, _Child] = {}
        self._selector = selectors.DefaultSelector()
        self._stopping = False
        self._announced = False
        self._serving = False
        self._failures = 0
        self._start_at = 0.0
        self._said: set[str] = set()
        """What the operator has been told since the game last ran."""

    def run(self) -> int:
        check_ports(self._site)
        check_tls(self._site)
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, self._on_signal)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(signal.SIGHUP, self._on_signal)
        _say(f"Starting Sayso, with its data in {self._site.data}")
        with pairing.holding(self._site) as database_lock:
            try:
                while not self._stopping:
                    database_lock.check()
                    self._turn()
            finally:
                self._stop("server")
                self._stop("portal")
                self._checkpoint()
        _say("Sayso has stopped.")
        return 0

    def _checkpoint(self) -> None:
        """Leave the whole game in one file, since that is what an operator will copy."""
        if self._announced and not datafolder.checkpoint(self._site):
            _say(
                f"The latest play is still in {self._site.write_ahead_log}, since the database is locked or its "
                "disk is full. Keep that file with the database."
            )

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self._stopping = True

    def _turn(self) -> None:
        began = time.monotonic()
        for role in ("portal", "server"):
            if role not in self._children and began >= self._start_at:
                self._start(role)
        ready = self._selector.select(timeout=0.2)
        waited = min(time.monotonic() - began, 1)  # more means that this process was held up, not a child
        for child in self._children.values():
            child.silence += waited
        for key, _ in ready:
            if key.data in self._children:  # the end of one may have stopped the other
                self._read(key.data)
        limit = self._hang_seconds if self._serving else max(self._hang_seconds, _HANG_SECONDS)
        if hung := [role for role, child in self._children.items() if child.silence > limit]:
            self._kill_hung(hung[0], limit)

    def _start(self, role: str) -> None:
        """Start a child. It stops when its standard input closes, so it cannot outlive this process even after a kill."""
        path = os.pathsep.join(
            filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")])
        )
        try:
            with self._errors(role).open("wb") as errors:
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "server.process", role],
                    cwd=self._site.data,
                    env=os.environ
                    | self._site.environment()
                    | {"PYTHONPATH": path, IN_JOURNAL: "1" if _is_in_journal() else ""},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    pass_fds=[self._lock.fileno()],
                    start_new_session=True,  # Ctrl-C reaches only this process, which stops the two in order
                )
        except OSError as error:
            self._cannot_start(f"The {role} process cannot start ({error}).")
            return
        assert process.stdout
        self._children[role] = _Child(process)
        self._selector.register(process.stdout, selectors.EVENT_READ, role)
        with contextlib.suppress(OSError):  # the disk may be full
            (self._site.data / f"{role}.pid").write_text(str(process.pid))

    def _errors(self, role: str) -> Path:
        return self._site.logs / f"{role}.err"

    def _read(self, role: str) -> None:
        child = self._children[role]
        assert child.process.stdout
        if not (data := os.read(child.process.stdout.fileno(), 65536)):
            self._ended(role, child)
            return
        child.silence = 0
        *lines, child.unread = (child.unread + data).split(b"\n")
        for line in (each.decode(errors="replace") for each in lines):
            if line == READY:
                self._ready()
            elif line.startswith(FAILED):
                child.cause = line.removeprefix(FAILED)
            elif line.startswith(BRIEFLY):
                if self._announced:
                    child.cause = line.removeprefix(BRIEFLY)
            elif line != PULSE:
                self._tell(line)

    def _tell(self, line: str) -> None:
        """While the game is trying to start again, say each thing once, however many tries it takes."""
        if line not in self._said:
            _say(line)
        if self._announced and not self._serving:
            self._said.add(line)

    def _ready(self) -> None:
        site, self._failures, self._serving = self._site, 0, True
        self._said.clear()
        for child in self._children.values():
            child.silence = 0
        if self._announced:
            _say("The game is running again.")
            return
        self._announced = True
        threading.Thread(target=backups.keep_daily, args=(site, _say), daemon=True).start()
        secure = f" (TLS on {site.tls_port})" if site.tls_port else ""
        _say(
            f"Sayso is ready: telnet {site.host} {site.port}{secure}, or {site.web_url} in a browser. Ctrl-C stops it."
        )

    def _ended(self, role: str, child: _Child) -> None:
        was_serving = self._serving
        self._clear_away(role)
        status = child.process.returncode
        if child.cause:
            self._cannot_start(child.cause)
        elif (status > 0 and not was_serving) or (self._failures >= _MOST_FAILURES and not self._announced):
            reason = self._last_error(role) or f"status {status}"
            self._cannot_start(f"The {role} process cannot start ({reason}). See {self._site.logs}.")
        else:
            if status:
                self._tell(f"The {role} process died ({status}). Restarting it.")
            else:
                self._tell(f"Restarting the {role} process.")
            self._back_off()

    def _last_error(self, role: str) -> str:
        try:
            return self._errors(role).read_text(errors="replace").strip().rpartition("\n")[2]
        except OSError:
            return ""

    def _cannot_start(self, cause: str) -> None:
        """Give up at the first start, when someone is watching. Later nobody may be, so keep trying."""
        if not self._announced:
            raise Problem(cause)
        self._tell(f"{cause} Sayso will keep trying.")
        self._back_off()

    def _back_off(self) -> None:
        self._start_at = time.monotonic() + _WAITS[min(self._failures, len(_WAITS) - 1)]
        self._failures += 1

    def _kill_hung(self, role: str, seconds: int) -> None:
        process, trace = self._children[role].process, self._site.logs / f"{role}.hung"
        self._tell(f"The {role} process has not responded for {seconds} seconds. Restarting it. See {trace}.")
        process.send_signal(signal.SIGUSR1)
        time.sleep(0.2)  # for it to write down where it is
        process.kill()
        with contextlib.suppress(OSError):
            trace.write_bytes(self._errors(role).read_bytes())
        self._clear_away(role)
        self._back_off()

    def _clear_away(self, role: str) -> None:
        self._serving = False
        self._stop(role)
        if role == "portal":  # the connections are gone, so the Server's picture of them must go too
            self._stop("server")

    def _stop(self, role: str) -> None:
        if (child := self._children.pop(role, None)) is None:
            return
        process = child.process
        assert process.stdin and process.stdout
        self._selector.unregister(process.stdout)
        process.stdin.close()
        try:
            process.wait(_STOP_PATIENCE)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        process.stdout.close()
        with contextlib.suppress(OSError):
            (self._site.data / f"{role}.pid").unlink()


def _say(line: str) -> None:
    with contextlib.suppress(OSError):  # the terminal may have gone, and the game must still stop cleanly
        print(line, flush=True)
