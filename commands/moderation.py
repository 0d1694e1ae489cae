"""Staff: bans, mutes and purges."""

import re
from dataclasses import dataclass

from commands import parsing
from commands.base import STAFF, Command
from game import networks
from game.clock import parse_duration
from game.conflict import Player
from game.refusal import Refusal
from game.text import Sentence, bare
from world.characters import lookup
from world.staff import account_screens, address_bans, moderation, purging, screens

_FOR = re.compile(r"(.*\S)\s+for\s+(.+)", re.IGNORECASE)
_NO_END = ("ever", "good")
_NO_REASON = Sentence("No reason was given.")


@dataclass(frozen=True)
class _Terms:
    whom: str
    seconds: int | None
    reason: Sentence


def _duration(typed: str) -> int | None:
    try:
        return parse_duration(typed)
    except Refusal:
        return None


def _terms(command: Command) -> _Terms:
    """Read `<whom> for <duration> = <reason>`, of which either the duration or the reason may be left out."""
    reason = parsing.reason(command.right)
    if (found := _FOR.fullmatch(command.left)) and not lookup.exactly(command.left):
        return _Terms(found[1], None if bare(found[2]) in _NO_END else parse_duration(found[2]), reason)
    whom, _ = command.both()
    if (seconds := _duration(reason.removeprefix("for "))) is not None:
        return _Terms(whom, seconds, Sentence(""))
    words = [each.strip(",.:;") for each in reason.removeprefix("for ").split()]
    if any(_duration(" ".join(words[:size])) for size in (1, 2)):
        verb = f"{command.cmdname}{f'/{command.switch}' if command.switch else ''} {whom}"
        raise Refusal(
            f"That reason starts with a duration, so nothing was done. Type '{verb} for <duration> = <reason>'."
        )
    return _Terms(whom, None, reason)


class _StaffCommand(Command):
    locks = STAFF
    help_category = "staff"


class CmdBan(_StaffCommand):
    """Keep an account, or an address, out of the game.

    Usage:
      ban    List the bans.
      ban <name> for <duration> = <reason>    They are disconnected, and read the reason. It ends by itself.
      ban <name> = <reason>    The same, until it is lifted.
      ban/address <name or range> = <reason>    Stop sign-ups and logins from there. It takes 'for' too.
      ban/address    List the banned addresses.
      ban/list <page>    More of a long list.
      unban <name>    Lift it.
      unban/address <name or range>    Lift an address's.

    A ban drops their pending narrations, and hides their profile. Staff can log in from any address.

    Example:
      ban Troll for 3d = Harassment, after a warning.
      ban/address 203.0.113.0/24 for 1w = Throwaway accounts.
    """

    key = "ban"
    aliases = ["unban"]

    def run(self) -> None:
        if self.cmdname == "unban":
            self.reply(moderation.unban(self.who, lookup.find(self.text, self.who)))
        elif self.text:
            terms = _terms(self)
            target = lookup.find(terms.whom, self.who)
            self.reply(moderation.ban(self.who, target, terms.reason or _NO_REASON, terms.seconds))
        else:
            self.on_list()

    def on_list(self) -> None:
        self.show(*screens.bans(parsing.page_number(self.text)))

    def on_address(self) -> None:
        if self.cmdname == "unban":
            self.reply(address_bans.unban(self.who, self._name_or_range(self.needed())))
        elif not self.text or self.text.isdecimal():
            self.show(*screens.address_bans(parsing.page_number(self.text)))
        else:
            terms = _terms(self)
            target = self._name_or_range(terms.whom)
            self.reply(address_bans.ban(self.who, target, terms.reason or _NO_REASON, terms.seconds))
            if isinstance(target, Player):
                self.reply(f"That is the address alone. For the account, see 'ban {target.name} = <reason>'.")

    def _name_or_range(self, typed: str) -> Player | networks.Network:
        if re.search(r"^[0-9]+\.|[:/*]", typed) and not lookup.exactly(typed):
            return networks.parse(typed)
        return lookup.find(typed, self.who)


class CmdMute(_StaffCommand):
    """Keep an account's words from other players for a while.

    Usage:
      mute    List the mutes.
      mute <name> = <duration>    It ends by itself.
      mute <name> for <duration> = <reason>    They read the reason.
      mute/list <page>    More of a long list.
      unmute <name>    End it early.

    They can still read, move, play out a conflict that is open, and page, mail or send a request to staff.

    Example:
      mute Troll = 30m
    """

    key = "mute"
    aliases = ["unmute"]

    def run(self) -> None:
        if self.cmdname == "unmute":
            self.reply(moderation.unmute(self.who, lookup.find(self.text, self.who)))
        elif not self.text:
            self.on_list()
        elif (terms := _terms(self)).seconds is None:
            raise self.usage("A mute needs a duration, such as 30m or 2d.")
        else:
            self.reply(
                moderation.mute(self.who, lookup.find(terms.whom, self.who), terms.reason, terms.seconds)
            )

    def on_list(self) -> None:
        self.show(*screens.mutes(parsing.page_number(self.text)))


class CmdPurge(_StaffCommand):
    """Ban someone, cancel their claims and conflicts, and take their words off the site.

    Usage:
      purge <name>    See what it would do. Nothing changes.
      purge/confirm <name> = <reason>    Do it. Only the ban can be undone.
    """

    key = "purge"

    def run(self) -> None:
        target = lookup.find(self.left, self.who)
        plan = purging.plan(self.who, target)
        self.show(*account_screens.purge_preview(target, plan, parsing.reason(self.right)))

    def on_confirm(self) -> None:
        if (target := lookup.exactly(self.left or self.needed())) is None:
            raise Refusal("That cannot be undone, so give the character's whole name.")
        done = purging.purge(self.who, target, parsing.reason(self.right) or _NO_REASON)
        self.show(*account_screens.purge_done(target, done))
