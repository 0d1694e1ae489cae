"""The one object with which features and plugins register what they add. docs/extending.md is the guide."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Protocol

from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.settings import Setting
from game.triggers import vocabulary
from game.triggers.slots import SLOTS
from world.core.transactions import clear_caches, log, transaction

type _Function = Callable[..., Any]

_NAME = re.compile("[a-z][a-z0-9_-]{0,29}")


@dataclass(frozen=True)
class _Listener:
    call: _Function
    in_transaction: bool


@dataclass(frozen=True, eq=False)
class _Job:
    call: Callable[[], object]
    every: float


@dataclass(frozen=True)
class _Route:
    pattern: str
    view: _Function
    name: str | None


class _Named(Protocol):
    @property
    def name(self) -> str: ...


class App:
    """The registry. Its methods are the interface for plugins, and the game reads its attributes."""

    def __init__(self) -> None:
        self.commands: list[type] = []
        self.guest_commands: list[type] = []
        self.plugin_verbs: set[str] = set()
        self.ruleset_commands: dict[str, list[Any]] = {}
        self.help_pages: dict[str, str] = {}
        self.settings: list[Setting[Any]] = []
        self.listeners: dict[type, list[_Listener]] = {}
        self.jobs: list[_Job] = []
        self.routes: list[_Route] = []
        self.texts: dict[str, Any] = {}
        """Each `TextKind`, by its name."""
        self.home_sections: list[_Function] = []
        """Each takes a player, and returns parts for the web client's first pane."""
        self.home_leads: list[_Function] = []
        """Likewise, for the top of it, after whatever awaits the player."""
        self.greetings: list[_Function] = []
        """Each takes a player, and returns blocks for the end of their login screen."""
        self.verb_caution: Callable[[str], str] = lambda verb: ""
        self.exit_caution: Callable[[str], str] = lambda name: ""
        """These two return a warning if a room's verb or exit clashes with one of the game's commands, or else ""."""
        self.plugin = ""
        """The name of the plugin that is registering just now; empty for a built-in feature."""

    def command[C: type](self, cls: C, *, before_login: bool = False) -> C:
        """Add a command for players, or with `before_login` for the welcome screen. It replaces any with its key."""
        if not isinstance(cls, type) or not isinstance(key := getattr(cls, "key", None), str):
            raise TypeError(f"app.command takes a Command class with a key, not {cls!r}")
        if before_login:
            self.guest_commands.append(cls)
        else:
            self.commands.append(cls)
            if self.plugin:
                self.plugin_verbs.add(key)
        return cls

    def ruleset(self, rules: AnyRuleset, commands: Iterable[type]) -> None:
        """Add a ruleset, with the commands that work in its rooms and conflicts."""
        _check_name(rules.name, "A ruleset's name")
        if RULESETS.setdefault(rules.name, rules) is not rules:
            raise ValueError(f"There is a ruleset called '{rules.name}' already")
        self.ruleset_commands[rules.name] = list(commands)
        clear_caches()

    def help(self, topic: str, markdown: str) -> None:
        """Add a page to `help` and to the web site. It replaces any page of that topic."""
        self.help_pages[_check_name(topic.lower(), "A help topic")] = markdown

    def setting[S: Setting[Any]](self, setting: S) -> S:
        """Add a setting for staff to `tune`."""
        self.settings.append(setting)
        clear_caches()
        return setting

    def trigger_word(
        self,
        role: vocabulary.Role,
        pattern: str,
        function: _Function,
        *,
        only: tuple[str, ...] = (),
        actor: bool = False,
    ) -> None:
        """Add an "event", a "condition" or an "effect" to the builders' language."""
        if role not in vocabulary.VOCABULARY:
            raise ValueError(
                f"A trigger word's role is one of {', '.join(vocabulary.VOCABULARY)}, not '{role}'"
            )
        if unknown := set(re.findall(r"\{(\S*)\}", pattern)) - {*SLOTS, "effect"}:
            raise ValueError(f"There is no slot {{{min(unknown)}}}. The slots are: {', '.join(SLOTS)}")
        vocabulary.add(role, pattern, self._isolated(function), only=only, actor=actor)

    def listener[E](
        self, event: type[E], call: Callable[[E], object], *, in_transaction: bool = False
    ) -> None:
        """Call a function with each event of a type, once the action behind it has committed.

        With `in_transaction` it is called at once instead: what it writes commits with the action, and a
        `Refusal` from it refuses the action.
        """
        if in_transaction and self.plugin:
            call = self._isolated(transaction()(call))
        self.listeners.setdefault(event, []).append(_Listener(call, in_transaction))

    def job(self, call: Callable[[], object], *, every: float = 60) -> None:
        """Have the ticker call a function every so many seconds; with 0, on each of its turns."""
        self.jobs.append(_Job(call, every))

    def route(self, pattern: str, view: _Function, name: str | None = None) -> None:
        """Serve a Django view, at a pattern as for `django.urls.path`. It replaces any route of that pattern."""
        self.routes = [each for each in self.routes if each.pattern != pattern.lstrip("/")]
        self.routes.append(_Route(pattern.lstrip("/"), view, name))

    def text(self, *kinds: _Named) -> None:
        """Declare kinds of text that players write, so that mutes, limits, purges and erasures cover them."""
        for kind in kinds:
            if self.texts.setdefault(kind.name, kind) is not kind:
                raise ValueError(f"There is a kind of text called '{kind.name}' already")

    def _isolated(self, function: _Function) -> _Function:
        """Wrap a plugin's function so that an error in it is logged, and gives None."""
        plugin = self.plugin

        @wraps(function)
        def isolated(*args: object) -> object:
            try:
                return function(*args)
            except Refusal:
                raise
            except Exception:
                log.exception("The plugin '%s' failed.", plugin)
                return None

        return isolated


def _check_name(name: str, what: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(
            f"{what} is one word of up to 30 lower-case letters, digits or hyphens, not '{name}'"
        )
    return name


app = App()
