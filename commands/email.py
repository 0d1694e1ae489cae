"""One's email address, and asking it for a new password."""

from commands.base import Command
from game.names import choose
from game.refusal import Refusal
from game.text import bare
from world.core.app import App
from world.email import addresses, resets, screens
from world.email.wants import REASONS
from world.presence import accounts

_SWITCHES = ("confirm", "on", "off", "remove")


class CmdEmail(Command):
    """Get an email when you are away and wanted. The address also resets a forgotten password.

    Usage:
      email    See your address, and what it gets.
      email <address> = <password>    Give or change it. It is sent a code and a link.
      email/confirm <code>    Show that it is yours.
      email/on <reasons>    Get email for move, invited, named, event or story. With no reason, for all but story.
      email/off <reasons>    Stop them. With no reason, all of them.
      email/remove    Have the game forget your address.

    One address serves all your characters, and no other player sees it. For letters in the game, see 'mail'.

    Example:
      email/off named
    """

    key = "email"
    help_category = "account"

    def parse(self) -> None:
        """Take `email off` for `email/off`, since no address is a bare word."""
        super().parse()
        word, _, rest = self.text.partition(" ")
        if not self.switch and bare(word) in _SWITCHES:
            self.switch, self.text = bare(word), rest.strip()

    def run(self) -> None:
        if self.text.isdigit():
            self.on_confirm()
        elif self.text:
            self._offer(*_address_and_password(self.text))
        else:
            self.show(*screens.status(self.who))

    def on_confirm(self) -> None:
        addresses.confirm_by_code(self.who, self.needed())

    def on_on(self) -> None:
        self._choose(on=True)

    def on_off(self) -> None:
        self._choose(on=False)

    def on_remove(self) -> None:
        addresses.remove(self.who)
        self.reply("Your address is removed. It can no longer reset your password.")

    def _offer(self, typed: str, password: str) -> None:
        who, address = self.who, addresses.parse(typed)
        addresses.check_offer(who, address)
        if not password:
            raise Refusal(
                f"This address will be able to reset your password, so add that: 'email {address} = <password>'."
            )
        attempt = accounts.begin_login(who.name, self.session.address)

        def finish(matched: bool) -> None:
            if not matched:
                raise Refusal("That is not your password, so nothing has changed.")
            addresses.offer(accounts.finish_login(attempt, matched), address)
            self.show(*screens.offered(address))

        self.in_thread(lambda: attempt.matches(password), finish)

    def _choose(self, *, on: bool) -> None:
        words = [each for each in bare(self.text).replace(",", " ").split() if each != "and"]
        chosen = {choose(each, (*REASONS, "story", "all"), "reason") for each in words} or {"all"}
        addresses.choose(self.who, [each for each in REASONS if chosen & {each, "all"}], on=on)
        if "story" in chosen or ("all" in chosen and not on):
            addresses.choose_story(self.who, on=on)
        self.show(*screens.status(self.who))


class CmdForgot(Command):
    """Get a link by email that resets your password.

    Usage:
      forgot <name>    It works before login too, if you have confirmed an address with 'email'.
    """

    key = "forgot"
    help_category = "account"

    def run(self) -> None:
        resets.ask(self.needed(), self.session.address)
        self.reply(screens.RESET_ASKED)


def _address_and_password(typed: str) -> tuple[str, str]:
    """Split at the first = after the @, since an address may have one before it."""
    equals = typed.find("=", typed.find("@") + 1)
    return (typed, "") if equals < 0 else (typed[:equals], typed[equals + 1 :].strip())


def register(app: App) -> None:
    app.command(CmdEmail)
    app.command(CmdForgot)
    app.command(CmdForgot, before_login=True)
