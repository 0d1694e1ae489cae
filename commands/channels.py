"""Channels."""

import re

from commands import habits, parsing
from commands.base import Command
from commands.manual import index
from game.names import pick
from game.refusal import Refusal
from game.screen import Hint
from game.text import Sentence, bare, fold, number, sentence
from world.channels import actions, channels, managing, screens
from world.characters import lookup
from world.core.transactions import transaction
from world.models import Channel

_WITHOUT_ITS_SLASH = re.compile(r"(on|off|who|leave|join|list|gag|ungag)|(recall|last|history)(?: ([0-9]+))?")
_PURPOSE_CAP = 120


def _is_verb(word: str) -> bool:
    names = (name for each in index.commands() for name in (each.key, *each.aliases))
    return word in {*names, *habits.SAME_AS, *habits.NEAREST, *habits.WORDS}


class CmdChannel(Command):
    """Talk on a channel, which is out of character. Everyone is on Public.

    Usage:
      pub <text>    Start the text with : to pose. Another channel's alias works in the same way.
      pub    The last twenty lines.
      pub/who [channel]    Who is listening.
      pub/off [channel]    Stop hearing it.
      pub/on [channel]    Come back.
      channel/recall <channel> [= <page>]    Up to 500 lines, of the last 30 days.
      channel/join <channel>    See 'channels' for their names.
      channel/leave <channel>    Or turn down its invitation.
      channel/alias <channel> = <alias>    Choose what you type to talk there.
      channel/create <name> [= <purpose>]    Make one that anyone may join.
      channel/private <channel>    Make yours by invitation, or make a new one so.
      channel/public <channel>    Open yours to all. What was said there is erased.
      channel/invite <channel> = <name>    Ask someone on to yours.
      channel/remove <channel> = <name>    Put someone off yours.
      channel/describe <channel> = <purpose>    Say what yours is for.
      channel/delete <channel>    Delete yours.

    Example:
      pub Anyone for a heist?
    """

    key = "pub"
    aliases = ["public", "channel", "chat"]
    help_category = "people"
    favoured = ("who",)
    is_often_capitalised = True

    addressed: Channel | None = None
    """The channel whose alias was typed, if that is how this command was reached."""

    def parse(self) -> None:
        """Take `pub off` for `pub/off`, as on TinyMUX."""
        super().parse()
        if not self.switch and (found := _WITHOUT_ITS_SLASH.fullmatch(fold(self.text))):
            self.switch = found[1] or found[2]
            self.text = self.left = found[3] or ""

    def _channel(self, typed: str = "") -> Channel:
        return channels.find(self.who, typed) if typed else self.addressed or channels.main()

    def run(self) -> None:
        if not self.text:
            self.on_recall()
        elif self.addressed is None and self.cmdname in ("channel", "chat"):
            channel, text = self._in_pennmush_form()
            self.do(actions.SpeakOnChannel(channel.pk, text))
        else:
            self.do(actions.SpeakOnChannel(self._channel().pk, self.text))

    def _in_pennmush_form(self) -> tuple[Channel, str]:
        """Read `@chat <channel>=<text>`. A line that may have been meant for another channel is not said on Public."""
        first, _, rest = self.text.partition(" ")
        if self.has_equals and len(self.left.split()) == 1:
            if (member := self._joined(self.left)) is None:
                raise Refusal(
                    f"You are on no channel called '{self.left}'. To say that on Public, start with 'pub'."
                )
            return member.channel, self.right
        if rest and hasattr(self, f"on_{first}"):
            raise Refusal(f"Did you mean 'channel/{first}'? To say that on Public, start with 'pub'.")
        for member in channels.memberships(self.who):
            if bare(first) in (member.alias, member.channel.alias, member.channel.folded):
                channels.check_joined(self.who, member.channel)
                raise Refusal(f"To talk on {member.channel.name}, type '{member.alias} <text>'.")
        return channels.main(), self.text

    def _joined(self, typed: str) -> channels.Membership | None:
        """The channel, of those that one is on, that an alias or the start of a name means."""
        starting = [
            each
            for each in channels.memberships(self.who)
            if each.is_joined and typed and each.channel.folded.startswith(bare(typed))
        ]
        return channels.called(self.who, typed) or (
            pick(typed, starting, lambda each: each.channel.name, "channel") if starting else None
        )

    def on_recall(self) -> None:
        if bare(self.left).isdigit():
            size = number(self.left, 1, 100, "The number of lines")
            self.do(screens.ReadChannel(self._channel().pk, size=size))
        else:
            page = parsing.page_number(self.right)
            self.do(screens.ReadChannel(self._channel(self.left).pk, page))

    on_last = on_history = on_recall

    def on_list(self) -> None:
        self.do(screens.ChannelList(parsing.page_number(self.text)))

    def on_what(self) -> None:
        self.do(screens.ChannelList())

    def on_title(self) -> None:
        raise Refusal("Channels have no titles: you always speak under your name. See 'help pub'.")

    def on_who(self) -> None:
        self.show(*screens.listening(self.who, self._channel(self.text)))

    def on_on(self) -> None:
        self.do(actions.JoinChannel(self._channel(self.text).pk))

    def on_off(self) -> None:
        channels.listen(self.who, channel := self._channel(self.text), on=False)
        alias = channels.membership_of(self.who, channel).alias
        self.reply(f"You no longer hear {channel.name}. Type '{alias}/on' to come back.")

    on_join = on_ungag = on_unmute = on_on
    on_gag = on_mute = on_off

    def on_leave(self) -> None:
        self.do(actions.LeaveChannel(self._channel(self.text).pk))

    def on_alias(self) -> None:
        name, alias = self.both()
        alias = managing.set_alias(self.who, channel := self._channel(name), alias, _is_verb)
        self.reply(f"Type '{alias} <text>' to talk on {channel.name}.")

    def on_addcom(self) -> None:
        """TinyMUX's `addcom <alias>=<channel>`."""
        self.left, self.right = reversed(self.both())
        with transaction():
            channels.join(self.who, self._channel(self.left))
            self.on_alias()

    def on_create(self) -> None:
        self._create(is_private=False)

    on_add = on_create

    def _create(self, *, is_private: bool) -> None:
        name = self.left or self.needed()
        channel = managing.create(self.who, name, self._purpose(), _is_verb, is_private=is_private)
        self.show(
            *actions.joined(channels.membership_of(self.who, channel)),
            Hint(f"channel/invite {name} = <name>", "Ask someone on.")
            if is_private
            else Hint(f"channel/private {name}", "Anyone may join it, and read back, until you type this."),
        )

    def _purpose(self) -> Sentence:
        return sentence(self.right, "The purpose", _PURPOSE_CAP)

    def on_private(self) -> None:
        if (member := self._joined(self.left)) is None:
            self._create(is_private=True)
            return
        managing.set_private(self.who, member.channel, is_private=True)
        self.reply(f"{member.channel.name} is now by invitation.")

    def on_public(self) -> None:
        managing.set_private(self.who, channel := self._channel(self.needed()), is_private=False)
        self.reply(f"Anyone may now join {channel.name}.")

    def on_invite(self) -> None:
        name, typed = self.both()
        channel, guest = self._channel(name), lookup.find(typed, self.who)
        managing.invite(self.who, channel, guest)
        self.reply(f"{guest.name} is invited to {channel.name}, and on joining can read back.")

    def on_remove(self) -> None:
        name, typed = self.both()
        managing.remove(self.who, channel := self._channel(name), other := lookup.find(typed, self.who))
        self.reply(f"{other.name} is off {channel.name}, and needs an invitation to come back.")

    def on_describe(self) -> None:
        managing.describe(self.who, channel := self._channel(self.both()[0]), self._purpose())
        self.reply(f"{channel.name} has its new purpose.")

    def on_delete(self) -> None:
        if (channel := self._channel(self.needed())).folded != bare(self.text):
            raise Refusal(f"This cannot be undone, so give its whole name: 'channel/delete {channel.name}'.")
        managing.delete(self.who, channel)


class CmdChannels(Command):
    """List the channels, with the alias for talking on each.

    Usage:
      channels [page]    See 'help pub' for the rest.
    """

    key = "channels"
    help_category = "people"

    def run(self) -> None:
        self.do(screens.ChannelList(parsing.page_number(self.text)))
