"""One's account: its characters, its password, and whom it will not hear from."""

from commands import doubts
from commands.base import Command
from game.names import pick
from game.refusal import Refusal
from game.screen import Hint, Line, title
from game.text import fold, listed
from world.characters import blocking, lookup
from world.presence import accounts, logins


class CmdAlts(Command):
    """See, make or delete your characters. An account has up to three.

    Usage:
      alts    List them.
      alts/new <name>    Make another. Its name logs you in with the same password.
      alts/delete <name> = <name again>    Delete one for good. Its history stays readable.

    Example:
      alts/new Mary Jane
    """

    key = "alts"
    aliases = ["characters"]
    help_category = "account"

    def run(self) -> None:
        self.show(
            title("Your characters"),
            Line(", ".join(each.name for each in lookup.characters_of(self.who.account))),
            Hint("switch <name>", "Play another on this connection."),
            Hint("alts/new <name>", "Make another."),
        )

    def on_new(self) -> None:
        typed = self.needed()
        if accounts.unquoted(typed) == typed and any(map(doubts.could_be_a_password, typed.split()[1:])):
            raise Refusal(
                "Give only a name, since your characters share one password. If all of that is the name, put it in quotes."
            )
        name = accounts.add_character(self.who, accounts.unquoted(typed)).name
        self.reply(
            f"{name} is ready. Type 'switch {name}' to play them here, or connect a second time as {name}."
        )

    def on_delete(self) -> None:
        other = pick(
            self.left, lookup.characters_of(self.who.account), lambda each: each.name, "character of yours"
        )
        if other == self.who:
            raise Refusal("You are playing that character. Switch to another first.")
        if fold(self.right) != fold(other.name):
            raise Refusal(
                f"This cannot be undone. To go ahead, type 'alts/delete {other.name} = {other.name}'."
            )
        if ties := accounts.delete_character(other):
            self.reply(
                f"{other.name} {listed(ties)}, so the deletion waits until that is over, and keeps their place on "
                "your account. To call it off, play them again."
            )
        else:
            self.reply(f"{other.name} is deleted.")


class CmdSwitch(Command):
    """Play another of your characters on this connection.

    Usage:
      switch <name>    See 'alts' for their names.
    """

    key = "switch"
    aliases = ["ic"]
    help_category = "account"

    def run(self) -> None:
        other = pick(
            self.text, lookup.characters_of(self.who.account), lambda each: each.name, "character of yours"
        )
        if other == self.who:
            raise Refusal(f"You are {other.name} already.")
        self.session.account.enter(self.session, other)


class CmdPassword(Command):
    """Change your password.

    Usage:
      password <old> = <new>    At least eight characters.

    It logs out your other connections, and every browser.
    """

    key = "password"
    help_category = "account"

    def run(self) -> None:
        old, new = self.both()
        who = self.who
        accounts.check_password_strength(who.name, new)
        attempt = accounts.begin_login(who.name, self.session.address)

        def finish(hashed: str | None) -> None:
            if hashed is None:
                raise Refusal("That is not your present password, so nothing has changed.")
            accounts.finish_login(attempt, matched=True)
            logins.change_password(who.account, hashed, self.session.sessid)
            self.reply("Your password is changed.")

        self.in_thread(lambda: accounts.hash_password(new) if attempt.matches(old) else None, finish)


class CmdBlock(Command):
    """Stop pages, mail, channel lines and challenges between you and another player.

    Usage:
      block    List your blocks.
      block <name>    It covers every character of both accounts, and works both ways.

    A conflict that is already open plays out first. They learn of the block only if they try to reach you,
    and staff can still page and mail you. See also 'unblock' and 'report'.
    """

    key = "block"
    help_category = "people"

    def run(self) -> None:
        if self.text:
            other = lookup.find(self.text, self.who)
            blocking.block(self.who, other)
            self.reply(
                f"{other.name} is blocked, with all their characters. Type 'unblock {other.name}' to undo it."
            )
        else:
            self.reply(f"You have blocked {listed(blocking.names(self.who)) or 'nobody'}.")


class CmdUnblock(Command):
    """Lift a block of yours.

    Usage:
      unblock <name>    The name that you blocked them by.
    """

    key = "unblock"
    help_category = "people"

    def run(self) -> None:
        if not (blocked := blocking.names(self.who)):
            raise Refusal("You have blocked nobody.")
        blocking.lift(self.who, name := pick(self.text, blocked, str, "block of yours"))
        self.reply(f"{name} is no longer blocked.")
