"""Where a game keeps its data and listens. Child processes read the same from their environment."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

DEFAULT_PORT = 4000
DEFAULT_LISTEN = "127.0.0.1"
LOOPBACK = "127.0.0.1"


class Problem(Exception):
    """Something that the operator must put right. It is shown as one line, with no traceback."""


def default_data() -> Path:
    return platformdirs.user_data_path("sayso", appauthor=False)


@dataclass(frozen=True)
class Site:
    data: Path
    port: int = DEFAULT_PORT
    listen: str = DEFAULT_LISTEN
    hostname: str = ""
    public_url: str = ""
    """The site's address behind a reverse proxy."""
    tls_port: int = 0
    tls_cert: str = ""
    tls_key: str = ""

    def __post_init__(self) -> None:
        """Write the public URL as a browser writes an origin, which leaves out the scheme's usual port."""
        usual = ":443" if self.public_url.startswith("https:") else ":80"
        object.__setattr__(self, "public_url", self.public_url.removesuffix(usual))

    @classmethod
    def from_environment(cls) -> "Site":
        get = os.environ.get
        return cls(
            data=Path(get("SAYSO_DATA") or default_data()),
            port=int(get("SAYSO_PORT") or DEFAULT_PORT),
            listen=get("SAYSO_LISTEN") or DEFAULT_LISTEN,
            hostname=get("SAYSO_HOSTNAME", ""),
            public_url=get("SAYSO_PUBLIC_URL", ""),
            tls_port=int(get("SAYSO_TLS_PORT") or 0),
            tls_cert=get("SAYSO_TLS_CERT", ""),
            tls_key=get("SAYSO_TLS_KEY", ""),
        )

    def environment(self) -> dict[str, str]:
        mine = {f"SAYSO_{name.upper()}": str(value) for name, value in vars(self).items() if value}
        return mine | {"DJANGO_SETTINGS_MODULE": "server.settings"}

    @property
    def web_port(self) -> int:
        return self.port + 1

    @property
    def websocket_port(self) -> int:
        return self.port + 2

    @property
    def inner_web_port(self) -> int:
        return self.port + 3

    @property
    def amp_port(self) -> int:
        return self.port + 4

    @property
    def web_listen(self) -> str:
        """Behind a proxy, only the proxy may reach the web ports."""
        return LOOPBACK if self.public_url else self.listen

    @property
    def host(self) -> str:
        """The name to tell players."""
        return self.hostname or ("localhost" if self.listen in ("0.0.0.0", "::") else self.listen)

    @property
    def web_url(self) -> str:
        return self.public_url or f"http://{_as_in_a_url(self.host)}:{self.web_port}"

    @property
    def allowed_hosts(self) -> list[str]:
        """A game that listens everywhere and has not been given a name must answer to any."""
        named = [each for each in (self.hostname, urlsplit(self.public_url).hostname) if each]
        if not named and self.listen != DEFAULT_LISTEN:
            return ["*"]
        return [_as_in_a_url(each) for each in (*named, self.listen, "localhost", LOOPBACK, "::1")]

    def websocket_url(self, host: str) -> str:
        """For a browser that reached the site by this host name."""
        if self.public_url:
            return f"ws{self.public_url.removeprefix('http')}/ws"
        return f"ws://{host}:{self.websocket_port}"

    @property
    def database(self) -> Path:
        return self.data / "sayso.sqlite3"

    @property
    def write_ahead_log(self) -> Path:
        return self.data / "sayso.sqlite3-wal"

    @property
    def logs(self) -> Path:
        return self.data / "server" / "logs"

    @property
    def theme(self) -> Path:
        return self.data / "theme"

    @property
    def plugins(self) -> Path:
        return self.data / "plugins"

    @property
    def own_settings(self) -> Path:
        """The operator's Django settings. Evennia takes the nearest folder that has this file for its game folder."""
        return self.data / "server" / "conf" / "settings.py"

    @property
    def secret(self) -> Path:
        return self.data / "secret-key"

    @property
    def game_id(self) -> Path:
        """The file that ties this folder to its database on PostgreSQL."""
        return self.data / "game-id"

    @property
    def removals(self) -> Path:
        """The list of what staff have voided, erased and purged, which outlasts a restore."""
        return self.data / "removals.jsonl"

    @property
    def engine_note(self) -> Path:
        return self.data / "holds-a-game"

    @property
    def move_note(self) -> Path:
        """The file that names the kind of database to which the game has been moved, until its next start."""
        return self.data / "moved-to"

    def noted_engine(self) -> str:
        """The kind of database that this folder's game is on, or "" if none has been noted."""
        try:
            return self.engine_note.read_text().strip()
        except FileNotFoundError:
            return ""


def _as_in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def database_url() -> str:
    return os.environ.get("SAYSO_DATABASE_URL", "")
