"""What all commands share: MUSH-style parsing, and refusals in place of tracebacks."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from django.db import DatabaseError
from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command as EvenniaCommand
from twisted.internet.defer import Deferred

from commands import doubts, room_lines, room_verbs
from commands.manual.entries import HelpEntry
from game import wording
from game.conflict import Player
from game.gmcp import Message
from game.moves import Move
from game.names import candidates, choose
from game.refusal import BROKEN, UNSAVED, Refusal, Restricted
from game.ruleset import AnyRuleset
from game.screen import Block, Line, notice
from game.text import excerpt, fold
from world.characters import lookup, seats
from world.conflicts import opening, playing
from world.core import actions, storage, time_zones
from world.core.transactions import on_commit
from world.roleplay import focus, misdirection, scenes
from world.roleplay.misdirection import Misdirected, NotSent
from world.roleplay.scenes import Scene
from world.stage import accounts, connections, notify

log = logging.getLogger("sayso")

BUILDERS = "cmd:pperm(Builder)"
STAFF = "cmd:pperm(Admin)"

_SWITCH = re.compile(r"/(\S*)")


class Command(EvenniaCommand):
    """`verb/switch left = right`. A subclass defines `run`, and `on_<switch>` for each switch."""

    caller: Any
    session: Any
    args: str
    cmdname: str
    raw_string: str
    help_category = "general"
    is_often_capitalised = False
    """Whether a sentence that starts with it is taken as the command, as from a phone: "Say hello to her for me." """
    favoured: tuple[str, ...] = ()
    """Switches that keep their abbreviations, where a later one starts with the same letters."""

    def access(
        self, srcobj: Any, access_type: str = "cmd", default: bool = False, session: Any = None
    ) -> bool:
        """Whether someone may use it. Evennia would evaluate even the lock that admits all as Python source."""
        is_open = access_type == "cmd" and getattr(self, "lock_storage", "").rstrip(";") == "cmd:all()"
        return is_open or bool(super().access(srcobj, access_type, default, session))

    def parse(self) -> None:
        found = _SWITCH.match(self.args) if self.cmdname[:1].isalpha() else None
        self.switch = found[1] if found else ""
        self.text = self.args[found.end() if found else 0 :].strip()
        left, equals, right = self.text.partition("=")
        self.left, self.right, self.has_equals = left.strip(), right.strip(), bool(equals)

    def func(self) -> None:
        with self.guarded(), time_zones.reading(self.session and self.session.uid):
            try:
                self._check_is_meant(handler := self._handler())
                getattr(self, handler)()
                self._explain_markup()
            except NotSent as refusal:
                refusal.more.append(Line(self.raw_string, "aside", "Not sent"))
                if isinstance(refusal, Misdirected):
                    focus.note_handed_back(self.session)
                raise
            except Refusal as refusal:
                if not self._may_be_the_rooms(refusal) or not self.leave_to_room():
                    if self._is_in_play and not self.is_often_capitalised:
                        refusal.more += doubts.way_to_pose(self.raw_string)
                    raise

    @property
    def _is_in_play(self) -> bool:
        return bool(self.session and self.session.puppet)

    def _check_is_meant(self, handler: str) -> None:
        """Refuse words after a verb that takes none, and a sentence that only happens to start with a verb."""
        if not self.cmdname[:1].isalpha() or not self._is_in_play:
            return
        switch = handler.removeprefix("on_") if self.switch else ""
        if self.text and doubts.takes_no_words(type(self), switch):
            verb = f"{self.cmdname}/{switch}" if switch else self.cmdname
            raise Refusal(f"'{verb}' takes no words, so nothing was done. If you meant it, type it alone.")
        starts_a_sentence = self.text[:1].islower() and doubts.is_prose(self.raw_string)
        if starts_a_sentence and not self.is_often_capitalised:
            raise Refusal(
                f"That reads like a pose, so nothing was done. If you meant '{self.cmdname}', type it in lower case."
            )

    def _explain_markup(self) -> None:
        """Tell an account, once, that another server's markup stays as it was typed."""
        if self._is_in_play and doubts.has_markup(self.text) and not self.session.account.db.knows_markup:
            self.session.account.db.knows_markup = True
            self.show(doubts.NO_MARKUP)

    def _may_be_the_rooms(self, refusal: Refusal) -> bool:
        """Whether a refused line could be plain words that were meant for the room, so that nobody needs the refusal."""
        if not self._is_in_play or isinstance(refusal, Restricted):
            return False
        if room_verbs.keeps_its_refusals(self) or set("#/=") & set(room_lines.as_typed(self.raw_string)):
            return False
        return not (isinstance(self, MoveCommand) and seats.all_of(self.who.id))

    def leave_to_room(self) -> bool:
        """Take the whole line as an exit or a verb of the room's own. Returns whether it was one.

        The line may hold a password or a whisper, so only one that starts with a builder's verb can fill blanks.
        """
        who, line = self.who, self.raw_string
        return room_lines.take_exit(who, line) or room_lines.fire_verb(
            who, line, with_blanks=self.locks.endswith(BUILDERS)
        )

    def _handler(self) -> str:
        if not self.switch:
            return "run"
        switches = [name[3:] for name in dir(type(self)) if name.startswith("on_")]
        if not candidates(self.switch, switches):
            raise self.usage(f"'{self.key}' has no switch '/{excerpt(self.switch, 20)}'.")
        return "on_" + choose(self.switch, switches, "switch", self.favoured)

    def run(self) -> None:
        raise self.usage(f"'{self.key}' needs a switch.")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn whatever goes wrong into a sentence. What was typed is never logged: it may be a password."""
        try:
            yield
        except Refusal as refusal:
            self._refuse(refusal.message, *refusal.more)
        except DatabaseError as error:
            if not storage.note_failure(error):
                log.exception("The database refused '%s'.", self.key)
            self._refuse(UNSAVED)
        except Exception:
            log.exception("The command '%s' failed.", self.key)
            self._refuse(BROKEN)

    def _refuse(self, message: str, *more: Block) -> None:
        if self.session:
            self.session.refusal = message
        self.show(Line(message, "refusal"), *more)

    @property
    def is_for_everyone(self) -> bool:
        return not self.locks.endswith((BUILDERS, STAFF))

    @property
    def who(self) -> Player:
        person: Player = self.caller.person
        return person

    @property
    def scene(self) -> Scene:
        """The scene that the command goes to, which is the focus of the connection that typed it."""
        with connections.acting(self.session):
            return scenes.current(self.who.id)

    @property
    def scene_to_speak_in(self) -> Scene:
        """Like `scene`, but it hands back at once a line that may have been begun for another audience."""
        misdirection.check(self.who.id)
        return self.scene

    def send(self, *messages: Message) -> None:
        """Send structured state to the connection that asked."""
        notify.send_on([self.session], *messages)

    def show(self, *blocks: Block) -> None:
        """Answer on the connection that asked, after whatever the command has already told everyone."""
        on_commit(lambda: self.session.show(*blocks))

    def do(self, request: actions.Action | actions.View) -> None:
        """Run an action or build a view, and show the result."""
        if screen := actions.perform(self.who, request):
            self.show(*screen)

    def reply(self, text: str) -> None:
        self.show(notice(text))

    def usage(self, problem: str = "") -> Refusal:
        """A refusal that shows how to type the command; only the switch that was typed, if it has a line of its own."""
        hints = HelpEntry.of(self).usage
        own = [each for each in hints if self.switch and f"/{self.switch} " in f"{each.command} "]
        verb = f"{self.key}/{self.switch}" if own else self.key
        return Refusal(problem or f"'{verb}' needs more than that.", own or hints)

    def staff_only(self) -> None:
        """Refuse anyone but staff. It is for the staff switches of a verb that everyone has."""
        if not accounts.is_staff(self.who):
            raise Refusal(
                f"'{self.key}/{self.switch}' is for staff. Ask them with 'request <subject> = <text>'."
            )

    def needed(self) -> str:
        """The text after the verb, which must not be empty."""
        if not self.text:
            raise self.usage()
        return self.text

    def named_or_self(self) -> Player:
        """The character named after the verb, or else the one who typed it."""
        return lookup.find_to_read(self.text, self.who) if self.text else self.who

    def both(self) -> tuple[str, str]:
        """The two sides of the `=`, neither of which may be empty."""
        if not self.left or not self.right:
            raise self.usage(f"'{self.key}' needs an = and something after it." if self.left else "")
        return self.left, self.right

    def name_and(self, words: tuple[str, ...]) -> tuple[str, str]:
        """The two parts of `Ann/social`. The slash may be left out when the last word is one of `words`."""
        name, slash, word = self.left.rpartition("/")
        if not slash:
            name, _, word = fold(self.left).rpartition(" ")
            if not candidates(word, (*words, *wording.words(words))):
                name = ""
        if not name.strip() or not word.strip():
            raise self.usage(f"After the name, add a slash and one of: {', '.join(wording.words(words))}.")
        return name.strip(" ,"), word.strip()

    def start_conflict(
        self,
        rules: AnyRuleset,
        name: str,
        opener: opening.Opener,
        *,
        calling: bool = False,
        is_attack: bool = False,
    ) -> None:
        """Start a conflict against the character or sparring partner in the scene whom `name` means."""
        scene = self.scene
        target = scenes.find_in(scene, name, self.who)
        opening.start(self.who, scene, rules, target, opener, calling=calling, is_attack=is_attack)

    def in_thread[T](self, slow: Callable[[], T], then: Callable[[T], None]) -> None:
        """Run slow work off the reactor. This connection's next commands wait for it; nobody else does."""

        def finish(result: T) -> None:
            with self.guarded(), connections.acting(self.session):
                then(result)

        waiting: Deferred[T] = self.session.wait_for(slow)
        waiting.addCallback(finish)
        waiting.addBoth(self.session.carry_on)


class MoveCommand(Command):
    """A move in a conflict. The rules know when it is allowed, so it needs only a key and its help."""

    help_category = "conflict"

    def run(self) -> None:
        playing.make_move(self.who, self.scene, self.move())

    def move(self) -> Move:
        return Move(self.key, self.text)


class Verbs(CmdSet):
    """A command set that is simply a list."""

    verbs: tuple[type, ...] = ()

    def at_cmdset_creation(self) -> None:
        self.add(list(self.verbs))


def commands_in(*modules: ModuleType) -> tuple[type[Command], ...]:
    """The `Cmd` classes of some modules."""
    return tuple(each for module in modules for name, each in vars(module).items() if name.startswith("Cmd"))
