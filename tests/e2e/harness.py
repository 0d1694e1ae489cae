"""A real server, and clients that talk to it over real sockets."""

import contextlib
import html
import itertools
import json
import os
import queue
import re
import signal
import socket
import subprocess
import sys
import threading
import time
import zlib
from pathlib import Path

from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
PASSWORD = "orchid-lamp-42"
PATIENCE = float(os.environ.get("SAYSO_TEST_PATIENCE", 30))

IAC, SB, SE, WILL, WONT, DO, DONT = (bytes([each]) for each in (255, 250, 240, 251, 252, 253, 254))
GMCP, NAWS, TTYPE, MXP, CHARSET, MCCP, MSSP = (bytes([each]) for each in (201, 31, 24, 91, 42, 86, 70))
_COMMAND = re.compile(b"\xff(?:\xfa(.*?)\xff\xf0|([\xfb-\xfe])(.)|([^\xfa-\xfe]))", re.DOTALL)
_ANSI = re.compile("\x1b\\[[0-9;]*m")
_marks = itertools.count()


_worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_ports = itertools.cycle(range(20000 + os.getpid() % 25 * 400 + _worker % 4 * 10, 32000, 40))


def free_ports(count=6):
    """The first of some free ports in a row, below the range that the system hands out by itself."""
    for first in itertools.islice(_ports, 200):
        with contextlib.suppress(OSError):
            for port in range(first, first + count):
                socket.create_server(("127.0.0.1", port)).close()
            return first
    raise RuntimeError("No free ports.")


def sayso(*args, env=None, command=(sys.executable, "-m", "server"), **options):
    """Start the command as an operator would, with none of the tests' own settings."""
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("SAYSO_", "DJANGO_"))}
    clean |= {"PYTHONPATH": str(ROOT), "SAYSO_ADMIN_PASSWORD": PASSWORD} | (env or {})
    return subprocess.Popen(
        [*command, *map(str, args)],
        env={k: v for k, v in clean.items() if v is not None},
        **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        | options,
    )


def run(*args, **options):
    """Run a subcommand to its end. Returns its status and what it printed."""
    process = sayso(*args, **options)
    output, _ = process.communicate(timeout=120)
    return process.returncode, output


class Server:
    def __init__(self, data, *args, env=None, **options):
        self.env, self._clients = env, []
        self.data, self.port = Path(data), free_ports()
        self._args, self._options = args, options
        self.printed = []
        self.process = None

    def start(self):
        self.process = sayso(
            "--data", self.data, "--port", self.port, *self._args, env=self.env, **self._options
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._pump, args=(self.process.stdout, self._lines), daemon=True).start()
        self.wait_for("Sayso is ready")
        return self

    @staticmethod
    def _pump(output, lines):
        with output:
            for line in output:
                lines.put(line)
        lines.put(None)

    def wait_for(self, text):
        while (line := self._lines.get(timeout=120)) is not None:
            self.printed.append(line)
            if text in line:
                return
        raise AssertionError(f"The server ended before printing {text!r}:\n{''.join(self.printed)}")

    def stop(self, how=signal.SIGINT):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
        return self.process.wait(60) if self.process else None

    def pid(self, role):
        return int((self.data / f"{role}.pid").read_text())

    def kill(self, *roles):
        for pid in [self.pid(role) for role in roles]:
            os.kill(pid, signal.SIGKILL)

    def log(self):
        return "".join(path.read_text() for path in sorted((self.data / "server" / "logs").iterdir()))

    def hang_up(self):
        while self._clients:
            self._clients.pop().close()

    def connect_unanswered(self, kind=None, **options):
        self._clients.append(client := (kind or Telnet)(self.port, **options))
        return client

    def connect(self, kind=None, **options):
        client = self.connect_unanswered(kind, **options)
        client.expect("screenreader on")
        client.expect("\n")
        return client

    def login(self, name, verb="connect", **options):
        client = self.connect(**options)
        client.name = name
        client.send(f'{verb} "{name}" {PASSWORD}')
        client.expect("Here:")
        client.sync()
        return client

    def player(self, name, *commands, **options):
        client = self.login(name, "create", **options)
        for command in commands:
            client.do(command)
        return client


class Interrupted(ConnectionError):
    """The Server died with a command in hand, and the Portal said so."""


class Client:
    """What telnet and websocket clients share. `text` is what has arrived and has not been read."""

    name = ""

    def __init__(self):
        self.text = ""
        self.state = {}
        self.messages = []

    def note(self, name, state):
        self.state[name] = state
        self.messages.append((name, state))

    def until(self, condition, what="the condition"):
        give_up = time.monotonic() + PATIENCE
        while not (result := condition()):
            if "restarted as your last command" in self.text:
                raise Interrupted
            try:
                self.receive(give_up - time.monotonic())
            except TimeoutError:
                raise AssertionError(f"{self.name} never saw {what}. Unread:\n{self.text}") from None
        return result

    def repeat_until_gone(self, line, text):
        """Type a line until its answer lacks some text, as when the ticker is removing that."""
        give_up = time.monotonic() + PATIENCE
        while text in (answer := self.do(line)):
            assert time.monotonic() < give_up, answer

    def expect(self, wanted):
        """Read up to and including some text."""
        self.until(lambda: wanted in self.text, repr(wanted))
        end = self.text.index(wanted) + len(wanted)
        read, self.text = self.text[:end], self.text[end:]
        return read

    def sync(self):
        """Everything that the server has said so far."""
        mark = f"mark{next(_marks)}."
        self.send(f"think {mark}")
        return self.expect(mark + "\n").removesuffix(mark + "\n")

    def do(self, line):
        """Type a command, and return its answer."""
        self.sync()
        self.send(line)
        return self.sync()

    @property
    def conflict(self):
        return self.state["Conflict"]

    def traits(self, status):
        return [each["name"] for each in self.state["Sheet"]["traits"] if each["status"] == status]


class Telnet(Client):
    """Just enough telnet to negotiate as a MU* client does, and to send bytes that no library would."""

    def __init__(
        self,
        port,
        *,
        width=None,
        terminals=(),
        encoding="utf-8",
        mxp=False,
        wrap=None,
        source=None,
        accepts=(GMCP,),
        charset=None,
    ):
        super().__init__()
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE, source and (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = wrap(self.socket) if wrap else self.socket
        self.width, self.terminals, self.encoding = width, list(terminals), encoding
        self.accepts, self.charset = {*accepts, *([CHARSET] if charset else [])}, charset
        self.raw = b""
        self.subnegotiated = {}
        """The latest payload for each option."""
        self.inflater = None
        self._pending = self._line = b""
        if mxp:
            self.socket.sendall(IAC + DO + MXP)

    def send(self, line):
        data = line if isinstance(line, bytes) else line.encode(self.encoding)
        self.socket.sendall(data.replace(IAC, IAC + IAC) + b"\r\n")

    def subnegotiate(self, option, payload):
        self.socket.sendall(IAC + SB + option + payload + IAC + SE)

    def close(self):
        self.socket.close()

    def _inflate(self, data):
        if not self.inflater:
            return data
        data = self.inflater.decompress(data)
        if self.inflater.eof:
            data, self.inflater = data + self.inflater.unused_data, None
        return data

    def receive(self, timeout):
        self.socket.settimeout(max(timeout, 0.01))
        if not (data := self.socket.recv(1 << 16)):
            raise ConnectionError(f"{self.name} was disconnected. Unread:\n{self.text}")
        self.raw += data
        self._pending += self._inflate(data)
        while self._pending:
            plain, found, _ = self._pending.partition(IAC)
            self._line += plain
            self._pending = self._pending[len(plain) :]
            if not found or not (command := _COMMAND.match(self._pending)):
                break
            self._pending = self._pending[command.end() :]
            self._obey(*command.groups())
        whole, newline, self._line = self._line.rpartition(b"\n")
        self.text += _ANSI.sub("", (whole + newline).decode(self.encoding)).replace("\r", "")

    def _obey(self, payload, verb, option, single):
        if payload:
            self.subnegotiated[payload[:1]] = payload[1:]
        if single == IAC:
            self._line += IAC
        elif verb == WILL:
            self.socket.sendall(IAC + (DO if option in self.accepts else DONT) + option)
        elif verb == DO and option == NAWS and self.width:
            self.socket.sendall(
                IAC + WILL + NAWS + IAC + SB + NAWS + bytes([0, self.width, 0, 24]) + IAC + SE
            )
        elif verb == DO:
            self.socket.sendall(IAC + (WILL if option == TTYPE and self.terminals else WONT) + option)
        elif payload and payload[:1] == TTYPE:
            self.subnegotiate(TTYPE, b"\0" + self.terminals.pop(0).encode())
        elif payload and payload[:2] == CHARSET + b"\1":
            is_offered = self.charset in payload[2:].split(payload[2:3])
            self.subnegotiate(CHARSET, b"\2" + self.charset if is_offered else b"\3")
        elif payload == MCCP:
            self.inflater = zlib.decompressobj()
            self._pending = self._inflate(self._pending)
        elif payload and payload[:1] == GMCP:
            name, _, state = payload[1:].decode().partition(" ")
            self.note(name.removeprefix("Sayso."), json.loads(state or "null"))


class WebSocket(Client):
    def __init__(self, port, *, url=None, **options):
        super().__init__()
        self._stack = contextlib.ExitStack()
        self.socket = self._stack.enter_context(
            connect(url or f"ws://127.0.0.1:{port + 2}", proxy=None, **options)
        )

    def send(self, line):
        self.socket.send(json.dumps(["text", [line], {}]))

    def close(self):
        self._stack.close()

    def receive(self, timeout):
        name, args, fields = json.loads(self.socket.recv(max(timeout, 0.01)))
        if name == "text":
            assert "<" not in args[0].replace("<br>", "")
            self.text += html.unescape(args[0].replace("<br>", "\n")) + "\n"
        else:
            self.note(name.removeprefix("sayso_").title(), fields)
