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
from pathlib import Path
from types import FrameType

from server import backups, datafolder
from server.site import LOOPBACK, Problem, Site

READY = "ready"
"""What a child prints once it serves. Any other line is for the operator."""
REFUSED = 3
"""The exit status of a child that has said why it cannot run."""

_STOP_PATIENCE = 15
_MOST_FAILURES = 5


def check_ports(site: Site) -> None:
    wanted = [
        (site.listen, site.port),
        (site.web_listen, site.web_port),
        (site.web_listen, site.websocket_port),
    ]
    wanted += [(LOOPBACK, site.inner_web_port), (LOOPBACK, site.amp_port)]
    for address, port in wanted + ([(site.listen, site.tls_port)] if site.tls_port else []):
        try:
            socket.create_server(
                (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
            ).close()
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


class Supervisor:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._lock = datafolder.lock(site)
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._selector = selectors.DefaultSelector()
        self._partial: dict[str, bytes] = {}
        self._stopping = False
        self._announced = False
        self._failures = 0

    def run(self) -> int:
        check_ports(self._site)
        check_tls(self._site)
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(each, self._on_signal)
        _say(f"Starting Sayso, with its data in {self._site.data}")
        try:
            self._start("portal")
            self._start("server")
            while not self._stopping:
                if ready := self._selector.select(timeout=0.2):
                    self._read(ready[0][0].data)  # one at a time: it may restart the other
        finally:
            self._stop("server")
            self._stop("portal")
        _say("Sayso has stopped.")
        return 0

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self._stopping = True

    def _start(self, role: str) -> None:
        """A child stops when its standard input closes, so it cannot outlive this process even after a kill."""
        path = os.pathsep.join(
            filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")])
        )
        with (self._site.logs / f"{role}.err").open("wb") as errors:
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", "server.process", role],
                cwd=self._site.data,
                env=os.environ | self._site.environment() | {"PYTHONPATH": path},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                pass_fds=[self._lock.fileno()],
                start_new_session=True,  # Ctrl-C reaches only this process, which stops the two in order
            )
        assert child.stdout
        self._children[role], self._partial[role] = child, b""
        self._selector.register(child.stdout, selectors.EVENT_READ, role)
        (self._site.data / f"{role}.pid").write_text(str(child.pid))

    def _read(self, role: str) -> None:
        child = self._children[role]
        assert child.stdout
        if not (data := os.read(child.stdout.fileno(), 65536)):
            self._ended(role, child.wait())
            return
        *lines, self._partial[role] = (self._partial[role] + data).split(b"\n")
        for line in (each.decode(errors="replace") for each in lines):
            if line == READY:
                self._ready()
            else:
                _say(line)

    def _ready(self) -> None:
        site, self._failures = self._site, 0
        if self._announced:
            _say("The game is running again.")
            return
        self._announced = True
        threading.Thread(target=backups.keep_daily, args=(site, _say), daemon=True).start()
        secure = f" (TLS on {site.tls_port})" if site.tls_port else ""
        _say(
            f"Sayso is ready: telnet {site.host} {site.port}{secure}, or {site.web_url} in a browser. Ctrl-C stops it."
        )

    def _ended(self, role: str, status: int) -> None:
        self._stop(role)
        self._failures += status != 0
        if status == REFUSED:
            raise SystemExit(1)
        if self._failures >= _MOST_FAILURES or (status > 0 and not self._announced):
            last = (self._site.logs / f"{role}.err").read_text(errors="replace").strip().rpartition("\n")[2]
            raise Problem(
                f"The {role} process cannot start ({last or f'status {status}'}). See {self._site.logs}."
            )
        _say(
            f"Restarting the {role} process."
            if status == 0
            else f"The {role} process died ({status}). Restarting it."
        )
        time.sleep(max(0, self._failures - 1))
        if role == "portal":  # the connections are gone, so the Server's picture of them must go too
            self._stop("server")
            self._start("portal")
        self._start("server")

    def _stop(self, role: str) -> None:
        if (child := self._children.pop(role, None)) is None:
            return
        assert child.stdin and child.stdout
        self._selector.unregister(child.stdout)
        child.stdin.close()
        try:
            child.wait(_STOP_PATIENCE)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
        child.stdout.close()
        (self._site.data / f"{role}.pid").unlink(missing_ok=True)


def _say(line: str) -> None:
    with contextlib.suppress(OSError):  # the terminal may have gone, and the game must still stop cleanly
        print(line, flush=True)
