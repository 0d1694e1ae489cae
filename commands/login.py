"""Before login: the welcome screen, and the ways in."""

import re
import time
from typing import Any

from django.utils.crypto import salted_hmac
from evennia.commands.cmdhandler import CMD_LOGINSTART, CMD_NOMATCH

from commands import doubts
from commands.base import Command
from commands.parser import verb_of
from game.conflict import Player
from game.refusal import Refusal
from game.screen import Hint, Line, heading, title
from game.text import squeeze
from world.characters import lookup
from world.core import settings
from world.email import setup
from world.presence import accounts, invitations

_QUOTED = re.compile(r'["“”]([^"“”]+)["“”]\s+(.+)')
_QUOTED_PASSWORD = re.compile(r'([^"“”]+?)\s+(["“”].+["“”])')
_WORD = re.compile(r"[A-Z][a-z]+[0-9]{0,4}[a-z!]?")
"""A password that could be the last word of a longer one."""
_ADDRESS = re.compile(r"[^@]+@[^@.]+(\.[^@.]+)+")
"""Some servers take an email address after the password."""
_QUOTES = '["“”]'
_SHORTEST_PASSWORD = 8
_SAVED_LOGIN_SECONDS = 30
"""For how long after a login a client may still be sending it by its other way."""
_MOST_NAME_WORDS = 5
_CREATE = Hint("create <name> <password>", "Make a character and start playing.")


def connecting(name: str, password: str) -> str:
    """The command that logs in. Neither part can spill into the other, or start a second line."""
    return f'connect "{squeeze(re.sub(_QUOTES, " ", name)) or "?"}" {password.replace("\n", " ")}'


def has_begun(session: Any) -> bool:
    """Whether a guest is partway through a login, and so needs no welcome."""
    return bool(session.is_unfinished or session.login_state.get("pending_name"))


def with_pending_name(session: Any, line: str) -> str:
    """Take the line after a bare name for its password, as Mudlet sends a saved login. Return the command to run."""
    name = session.login_state.get("pending_name")
    session.set_login_state(pending_name=None)
    verb, _, rest = line.partition(" ")
    is_a_command = len(line) < _SHORTEST_PASSWORD or (
        rest and verb.lower() in (CmdConnect.key, *CmdConnect.aliases)
    )
    if name and not is_a_command:
        return connecting(name, line)
    return line


def is_password_again(session: Any, line: str) -> bool:
    """Whether a line is the password with which a connection has just logged in.

    What counts is when the line reached the Portal, since it may have waited there for a hash or a restart.
    """
    if not (noted := session.login_state.get("password")):
        return False
    digest, until = noted
    if session.typed_at >= until:
        session.set_login_state(password=None)
        return False
    return bool(_digest(line) == digest)


def _note_password(session: Any, password: str) -> None:
    session.set_login_state(password=(_digest(password), time.time() + _SAVED_LOGIN_SECONDS))


def _digest(password: str) -> bytes:
    return salted_hmac("sayso.login", accounts.unquoted(password), algorithm="sha256").digest()


def _awaits_password(command: Command) -> bool:
    """If the whole line is a character's name, ask for their password."""
    if not lookup.named(command.raw_string):
        return False
    command.session.set_login_state(pending_name=command.raw_string)
    command.reply("Now type that character's password.")
    return True


class CmdWelcome(Command):
    key = CMD_LOGINSTART
    aliases = ["look", "l"]
    auto_help = False

    def run(self) -> None:
        rates = settings.rates()
        self.show(
            title(rates[settings.NAME]),
            *map(Line, rates[settings.WELCOME].split("\n")),
            heading("You can type"),
            _CREATE
            if settings.is_open_to_sign_ups()
            else Hint("invitation <code>", "Sign up, if staff have invited you."),
            Hint("connect <name> <password>", "Come back to one."),
            *([Hint("forgot <name>", "Reset your password by email.")] if setup.is_on() else []),
            *([] if rates[settings.PRIVATE] else [Hint("who", "See who is on.")]),
            Hint("screenreader on", "Get every screen as plain sentences."),
        )


class CmdLogInFirst(Command):
    key = CMD_NOMATCH
    auto_help = False

    def run(self) -> None:
        if verb_of(self.raw_string)[0] in ("cd", "ch"):
            raise Refusal(
                "This game has no dark or hidden login, so you are not connected. Type 'connect <name> <password>'."
            )
        if _awaits_password(self):
            return
        # What was typed is not repeated, since it is often a password.
        raise Refusal(
            "Log in first: 'connect <name> <password>', or 'create <name> <password>' if you are new."
        )


class CmdCreate(Command):
    """Make an account and its first character, and log in.

    Usage:
      create <name> <password>    A password has at least eight characters.
      create "<name>" <password>    Use quotes if the password has spaces.

    Example:
      create Mary Jane orchid-lamp-42
    """

    key = "create"
    aliases = ["cr"]
    help_category = "account"

    def run(self) -> None:
        typed, password = self._split()
        password = accounts.unquoted(password)
        session = self.session
        code = session.login_state.get("invitation", "")
        name = accounts.check_signup(typed, password, session.address, code)
        _note_password(session, password)

        def sign_up(hashed: str) -> None:
            who = accounts.sign_up(name, password, hashed, session.address, code)
            session.later(lambda: self._log_in(who))

        self.in_thread(lambda: accounts.hash_password(password), sign_up)

    def _log_in(self, who: Player) -> None:
        with self.guarded():
            self.session.log_in(who)

    def _split(self) -> tuple[str, str]:
        """The name and the password. Guessing wrong would make part of a password into a name that everyone sees."""
        if found := _QUOTED.fullmatch(self.text):
            words = found[2].split()
            if len(words) == 2 and words[0] == words[1]:
                raise Refusal('Type the password only once: create "<name>" <password>.')
            return found[1], found[2]
        if found := _QUOTED_PASSWORD.fullmatch(self.text):
            words, password = found[1].split(), found[2]
            is_unclear = False
        else:
            *words, password = self.needed().split()
            if not words:
                raise self.usage("Give a name and then a password.")
            is_unclear = len(words) > 2 or (len(words) == 2 and not _is_plainly_a_surname(words[1], password))
        if is_unclear or any(
            doubts.could_be_a_password(each, accounts.unquoted(password)) for each in words[1:]
        ):
            raise Refusal(
                'Where does the name end? Put it in quotes, and type the password once: create "Mary Jane" <password>.'
            )
        return " ".join(words), password


def _is_plainly_a_surname(word: str, last: str) -> bool:
    """Whether the middle word of three is no part of a password, to judge by its case and by the word after it."""
    return not (word[0].islower() or _WORD.fullmatch(last) or _ADDRESS.fullmatch(last))


class CmdInvitation(Command):
    """Use an invitation from staff, to sign up while sign-ups are closed.

    Usage:
      invitation <code>    Then 'create' works, once.
    """

    key = "invitation"
    help_category = "account"

    def run(self) -> None:
        self.session.set_login_state(invitation=invitations.find(self.needed()).code)
        self.reply("That invitation is good. Welcome.")
        self.show(_CREATE)


class CmdConnect(Command):
    """Log in as one of your characters.

    Usage:
      connect <name> <password>    Two connections at once are fine.

    Example:
      connect Mary Jane orchid-lamp-42
    """

    key = "connect"
    aliases = ["co", "con", "conn", "login"]
    help_category = "account"

    def run(self) -> None:
        if self.text and _awaits_password(self):  # such as Con Murphy
            return
        name, password = self._split()
        session = self.session
        _note_password(session, password)
        attempt = accounts.begin_login(name, session.address)
        self.in_thread(
            lambda: attempt.matches(password),
            lambda matched: session.log_in(accounts.finish_login(attempt, matched)),
        )

    def _split(self) -> tuple[str, str]:
        """The longest name that exists is the name, and the rest is the password."""
        if found := _QUOTED.fullmatch(self.text):
            return found[1], found[2]
        gaps = list(re.finditer(r"\s+", self.needed()))[:_MOST_NAME_WORDS]
        if not gaps:
            raise self.usage("Give a name and then a password.")
        gap = next((each for each in reversed(gaps) if lookup.named(self.text[: each.start()])), gaps[0])
        return squeeze(self.text[: gap.start()]), self.text[gap.end() :]
