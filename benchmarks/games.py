"""The games under test. Each lives in a temporary folder, and listens on loopback alone."""

import asyncio
import contextlib
import gc
import os
import signal
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

from benchmarks import load
from benchmarks.load import PASSWORD

ROOT = Path(__file__).parent.parent
_PATIENCE = 1800

_STOCK_SETTINGS = """
TELNET_PORTS, TELNET_INTERFACES = [{0}], ["127.0.0.1"]
WEBSERVER_PORTS, WEBSERVER_INTERFACES = [({0} + 1, {0} + 3)], ["127.0.0.1"]
WEBSOCKET_CLIENT_PORT, WEBSOCKET_CLIENT_INTERFACE = {0} + 2, "127.0.0.1"
AMP_PORT = {0} + 4
MAX_CONNECTION_RATE = 1000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
"""

# Without this, stock takes a read that starts mid-message for HTTP, drops its own link, and cannot finish.
_STOCK_PLUGIN = """
from evennia.server.portal.amp import AMPMultiConnectionProtocol
del AMPMultiConnectionProtocol.dataReceived
"""


def _free_ports() -> int:
    for first in range(24000, 25000, 10):
        with contextlib.suppress(OSError):
            for port in range(first, first + 5):
                socket.create_server(("127.0.0.1", port)).close()
            return first
    raise SystemExit("The benchmarks need five free ports in a row, from 24000.")


class Running(ABC):
    """A game's processes. They are stopped at the end of a `with` block."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, _free_ports()
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("SAYSO_", "DJANGO_", "PYTHONPATH"))
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def pid(self, role: str) -> int:
        return int((self.folder / f"{role}.pid").read_text())

    def cpu(self, role: str = "") -> float:
        """The CPU seconds used so far by all its processes, or by the one with a role. It needs Linux."""
        pids = [self.pid(role)] if role else self.pids()
        threads = (each for pid in pids for each in Path(f"/proc/{pid}/task").glob("*/schedstat"))
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    @abstractmethod
    def launch(self) -> None:
        """Begin starting, and return at once."""

    @abstractmethod
    def pids(self) -> list[int]: ...

    @abstractmethod
    def stop(self) -> None: ...


class Game(Running):
    """A game that is made with Evennia."""

    kind: str
    first_login = 0.0
    """The Unix time at which `gather` had its first player in."""

    async def gather(self, players: int) -> tuple[float, list[load.Player]]:
        """Start the game and fill it. Returns the seconds until its first login, and everyone."""
        start = time.perf_counter()
        self.launch()
        first = await load.first_connection(self.port)
        await first.log_in()
        started, self.first_login = time.perf_counter() - start, time.time()
        everyone = [first, *await load.log_in_all(self.port, range(1, players))]
        await asyncio.sleep(3)
        gc.freeze()
        return started, everyone

    def run(self, *command: object, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
        done = subprocess.run(
            list(map(str, command)),
            cwd=cwd or self.folder,
            env=self.env | (env or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_PATIENCE,
        )
        if done.returncode:
            raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def seed(self, players: int, size: int) -> None:
        # With the game's folder first on the path, stock's `server` and `typeclasses` are its own.
        self.run(sys.executable, "-m", "benchmarks.seed", self.kind, players, size, env=self.django())

    def memory(self) -> float:
        """Resident megabytes, over all of its processes."""
        sizes = self.run("ps", "-o", "rss=", "-p", ",".join(map(str, self.pids())))
        return sum(map(int, sizes.split())) / 1024

    @abstractmethod
    def django(self) -> dict[str, str]: ...

    @abstractmethod
    def create(self) -> None: ...


class Sayso(Game):
    kind = "sayso"
    _process: subprocess.Popen[bytes] | None = None

    def django(self) -> dict[str, str]:
        return {
            "PYTHONPATH": str(ROOT),
            "SAYSO_DATA": str(self.folder),
            "DJANGO_SETTINGS_MODULE": "server.settings",
        }

    def create(self) -> None:
        setup = "import django; django.setup(); from server import preparing; preparing.prepare_game(print)"
        self.run(sys.executable, "-P", "-c", setup, cwd=ROOT, env=self.django())

    def launch(self) -> None:
        command = [sys.executable, "-P", "-m", "server", "--port", str(self.port)]
        self._process = subprocess.Popen(command, env=self.env | self.django(), stdout=subprocess.DEVNULL)

    def pids(self) -> list[int]:
        assert self._process
        return [self._process.pid, *(int(path.read_text()) for path in self.folder.glob("*.pid"))]

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()


class Stock(Game):
    """`evennia --init`, changed only in its ports, and in what it needs to take 500 logins at all."""

    kind = "stock"
    _launcher: subprocess.Popen[bytes] | None = None

    def django(self) -> dict[str, str]:
        return {
            "PYTHONPATH": f"{self.folder}{os.pathsep}{ROOT}",
            "DJANGO_SETTINGS_MODULE": "server.conf.settings",
        }

    def create(self) -> None:
        self.env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{self.env['PATH']}"
        self.env |= {
            f"EVENNIA_SUPERUSER_{name}": value
            for name, value in (("USERNAME", "owner"), ("PASSWORD", PASSWORD), ("EMAIL", "owner@localhost"))
        }
        self.run("evennia", "--init", self.folder.name, cwd=self.folder.parent)
        with (self.folder / "server" / "conf" / "settings.py").open("a") as settings:
            settings.write(_STOCK_SETTINGS.format(self.port))
        for process in ("portal", "server"):
            with (self.folder / "server" / "conf" / f"{process}_services_plugins.py").open("a") as plugin:
                plugin.write(_STOCK_PLUGIN)
        self.run("evennia", "migrate")
        setup = (
            "import django, evennia; django.setup(); evennia._init(); from evennia.server import initial_setup as s; "
            f"evennia.AccountDB.objects.create_superuser('owner', '', '{PASSWORD}'); s.create_objects(); "
            "evennia.ServerConfig.objects.conf('last_initial_setup_step', 'done')"
        )
        self.run(sys.executable, "-c", setup, env=self.django())

    def launch(self) -> None:
        self._launcher = subprocess.Popen(
            ["evennia", "start"],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )

    def pids(self) -> list[int]:
        return [int(path.read_text()) for path in (self.folder / "server").glob("*.pid")]

    def stop(self) -> None:
        if self._launcher:
            self._launcher.kill()
            self._launcher.wait()
        for pid in self.pids():
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
