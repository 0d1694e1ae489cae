"""Evennia's and Django's settings. What operators choose comes from the environment; see `server.site`."""

# Evennia's defaults are unannotated, so mypy takes each one's first value for its only type.
# mypy: disable-error-code="assignment, no-redef, arg-type, attr-defined"

import contextlib
import hashlib
from pathlib import Path
from typing import Any

import dj_database_url

from server import datafolder, mailserver, plugins
from server.patches.imports import import_inflect_unchecked
from server.site import LOOPBACK, Site, database_url

import_inflect_unchecked()
_site = Site.from_environment()
datafolder.prepare(_site)
with contextlib.chdir(_site.data):  # Evennia finds its game folder by walking up from the working directory
    from evennia.settings_default import *  # noqa: F403
    from evennia.settings_default import INSTALLED_APPS, SESSION_SYNC_ATTRS

SERVERNAME = "Sayso"
SECRET_KEY = _site.secret.read_text().strip()
INSTALLED_APPS = [*INSTALLED_APPS, "world"]
LOGGING_CONFIG = None
LOCKWARNING_LOG_FILE = ""

# Evennia's SQLITE3_PRAGMAS never reach the running server's connection; `init_command` does. A move is on
# the disk before anyone is told of it, and waits only briefly for a lock, since the whole game waits too.
_sqlite: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": str(_site.database),
    "OPTIONS": {
        # Without fullfsync, macOS leaves what is synced in the drive's cache. Other systems ignore it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 0.25,
    },
}
DATABASES: dict[str, Any] = {"default": dj_database_url.parse(database_url()) if database_url() else _sqlite}
if database_url():
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("options", "-c lock_timeout=250")
    # A host that has gone silent would otherwise hold up the whole game for minutes.
    DATABASES["default"]["OPTIONS"].setdefault("connect_timeout", 2)
    DATABASES["default"]["OPTIONS"].setdefault("tcp_user_timeout", 5000)
SQLITE3_PRAGMAS = ()

TELNET_PORTS = [_site.port]
TELNET_INTERFACES = [_site.listen]
TELNET_OOB_ENABLED = True
WEBSERVER_PORTS = [(_site.web_port, _site.inner_web_port)]
WEBSERVER_INTERFACES = [_site.web_listen]
WEBSOCKET_CLIENT_PORT = _site.websocket_port
WEBSOCKET_CLIENT_INTERFACE = _site.web_listen
WEBSOCKET_SUBPROTOCOLS = ["v1.evennia.com"]
AMP_HOST = AMP_INTERFACE = LOOPBACK
AMP_PORT = _site.amp_port
UPSTREAM_IPS = []  # Evennia would believe the first X-Forwarded-For entry, which the client writes
MXP_ENABLED = False  # a client that reads MXP swallows <word> and would follow a player's links

EVENNIA_SERVER_SERVICE_CLASS = "server.service.GameService"
# The Portal keeps these for the next Server.
SESSION_SYNC_ATTRS = (*SESSION_SYNC_ATTRS, "remembered", "login_state")
SERVER_SESSION_CLASS = "server.sessions.Session"
SERVER_SESSION_HANDLER_CLASS = "server.sessions.Sessions"
INPUT_FUNC_MODULES = ["server.inputs"]
EVENNIA_PORTAL_SERVICE_CLASS = "server.portal.service.PortalService"
PORTAL_SESSION_HANDLER_CLASS = "server.portal.sessions.PortalSessions"
AMP_SERVER_PROTOCOL_CLASS = "server.portal.link.PortalLink"
TELNET_PROTOCOL_CLASS = "server.portal.telnet.Telnet"
WEBSOCKET_PROTOCOL_CLASS = "server.portal.websocket.WebSocket"
WEB_PLUGINS_MODULE = "server.web.roots"
MSSP_META_MODULE = "server.portal.mssp"
AT_SERVER_STARTSTOP_MODULE = []
SERVER_SERVICES_PLUGIN_MODULES = []
PORTAL_SERVICES_PLUGIN_MODULES = []
LOCK_FUNC_MODULES = ("evennia.locks.lockfuncs", "typeclasses.locks")
FUNCPARSER_OUTGOING_MESSAGES_MODULES = []
FUNCPARSER_PROTOTYPE_PARSING_MODULES = []
PROTOTYPE_MODULES = []
FILE_HELP_ENTRY_MODULES = []

COMMAND_PARSER = "commands.parser.parse"
# The real sets are shared by everyone; see typeclasses.verbs.
CMDSET_UNLOGGEDIN = CMDSET_SESSION = CMDSET_ACCOUNT = CMDSET_CHARACTER = "evennia.commands.cmdset.CmdSet"
BASE_OBJECT_TYPECLASS = "evennia.objects.objects.DefaultObject"
BASE_SCRIPT_TYPECLASS = "evennia.scripts.scripts.DefaultScript"
BASE_CHANNEL_TYPECLASS = "evennia.comms.comms.DefaultChannel"
BASE_GUEST_TYPECLASS = "evennia.accounts.accounts.DefaultGuest"

MULTISESSION_MODE = 3
MAX_NR_SIMULTANEOUS_PUPPETS = None
MAX_NR_CHARACTERS = None
IN_GAME_ERRORS = False
BROADCAST_SERVER_RESTART_MESSAGES = False
IDMAPPER_CACHE_MAXSIZE = None  # a flush would leave two copies of every connected character
CHANNEL_MUDINFO = None
DEFAULT_CHANNELS = []
DELAY_CMD_LOGINSTART = 0.15
PASSWORD_HASHERS = ["server.passwords.Argon2"]

_web = Path(__file__).parent / "web"
ROOT_URLCONF = "server.web.urls"
ALLOWED_HOSTS = _site.allowed_hosts
STATIC_ROOT = str(_web / "static")  # served as it stands: there is nothing to collect or build
_static = b"".join(each.read_bytes() for each in sorted(Path(STATIC_ROOT).glob("*.*")))
STATIC_URL = f"/static/{hashlib.sha256(_static).hexdigest()[:12]}/"
STATICFILES_DIRS = []
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_site.data / "templates", _web / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "server.web.context.site",
            ],
            "builtins": ["django.templatetags.static", "server.web.filters"],
        },
    }
]
MIDDLEWARE = [
    "server.web.middleware.costing",
    "django.middleware.security.SecurityMiddleware",
    "server.web.middleware.content_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "server.web.middleware.input_limits",
    "server.web.middleware.visitor",
]
SESSION_ENGINE = (
    "django.contrib.sessions.backends.signed_cookies"  # so that no web thread writes to the database
)
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
SESSION_COOKIE_NAME = f"sayso{_site.web_port}"  # cookies ignore ports, and two games may share a host
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.public_url.startswith("https:")
CSRF_FAILURE_VIEW = "server.web.views.entrance.stale_form"
CSRF_TRUSTED_ORIGINS = [_site.public_url] if _site.public_url else []

globals().update(mailserver.django_settings(_site))

plugins.make_importable(_site)
globals().update(plugins.own_settings(_site, globals()))
