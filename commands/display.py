"""How screens are shown. These work before login too, and the account remembers them."""

from commands.base import Command
from game.names import choose
from game.text import bare, number

_CHARSETS = {
    "utf-8": "utf-8",
    "utf8": "utf-8",
    "latin-1": "latin-1",
    "latin1": "latin-1",
    "iso-8859-1": "latin-1",
}
_CHARSETS |= {"cp1252": "cp1252", "windows-1252": "cp1252", "ascii": "ascii", "auto": ""}
_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan")


class _Preference(Command):
    help_category = "account"

    def is_on(self) -> bool:
        return choose(self.text or "on", ("on", "off"), "choice") == "on"


class CmdScreenreader(_Preference):
    """Get every screen as plain sentences, one record a line, with no borders or colour.

    Usage:
      screenreader on    A client that announces a screen reader gets this by itself.
      screenreader off    Back to tables.
    """

    key = "screenreader"

    def run(self) -> None:
        self.session.choose(SCREENREADER=(on := self.is_on()))
        self.reply(f"Screen-reader mode is {'on' if on else 'off'}.")


class CmdColour(_Preference):
    """Choose the colours that you read in. Nothing depends on them.

    Usage:
      colour on    The default.
      colour off    Plain text.
      colour/speech <colour>    For what is said in quotes: red, green, yellow, blue, magenta, cyan or off.
      colour/name <colour>    For your own name.

    Example:
      colour/speech cyan
    """

    key = "colour"
    aliases = ["color"]

    def run(self) -> None:
        self.session.choose(NOCOLOR=not (on := self.is_on()))
        self.reply(f"Colour is {'on' if on else 'off'}.")

    def on_speech(self) -> None:
        self._highlight("SPEECHCOLOUR", "Quoted speech")

    def on_name(self) -> None:
        self._highlight("NAMECOLOUR", "Your name")

    def _highlight(self, flag: str, what: str) -> None:
        colour = choose(self.text, (*_COLOURS, "off"), "colour").removeprefix("off")
        self.session.choose(**{flag: colour})
        self.reply(f"{what} is shown {f'in {colour}' if colour else 'like any other text'}.")


class CmdSpacing(_Preference):
    """Put a blank line before each pose that you read.

    Usage:
      spacing on    Speech, emits and narrations get one too.
      spacing off    The default.
    """

    key = "spacing"
    aliases = ["autospace"]

    def run(self) -> None:
        self.session.choose(SPACING=(on := self.is_on()))
        self.reply(f"Poses have {'a' if on else 'no'} blank line between them.")


class CmdWidth(_Preference):
    """Set how wide screens are, if your client does not say.

    Usage:
      width <columns>    From 40 to 250.
      width auto    Follow the client.
    """

    key = "width"

    def run(self) -> None:
        width = (
            None
            if bare(self.needed()) == "auto"
            else number(self.text, 40, 250, "Unless it is 'auto', a width")
        )
        self.session.choose(WIDTH=width)
        self.reply(f"Screens are {width} columns wide." if width else "Screens follow your client's width.")


class CmdEncoding(_Preference):
    """Set your client's character set, if accents come out wrong.

    Usage:
      encoding <name>    One of utf-8, latin-1, cp1252 or ascii.
      encoding auto    What your client asks for, or else UTF-8 until you type something that is not.
    """

    key = "encoding"
    aliases = ["charset"]

    def run(self) -> None:
        name = _CHARSETS[choose(self.needed(), _CHARSETS, "encoding")]
        self.session.choose(CHARSET=name)
        self.reply(f"Your encoding is {name or 'automatic'}. This should read as a name with two dots: Zoë.")
