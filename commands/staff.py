"""Staff: people, the audit log and the server."""

import re

from commands import parsing
from commands.base import STAFF, Command
from game.names import pick
from game.screen import notice
from game.text import sentence
from world.characters import lookup
from world.core import audit
from world.core.transactions import on_commit, transaction
from world.staff import moderation, screens
from world.stage import accounts, notify, sessions


class _StaffCommand(Command):
    locks = STAFF
    help_category = "staff"


class CmdRole(_StaffCommand):
    """See or change someone's role. It covers their whole account.

    Usage:
      role <name>    See it.
      role <name> = <role>    player, builder or staff.

    Example:
      role Bob = builder
    """

    key = "role"
    aliases = ["perm"]

    def run(self) -> None:
        target = lookup.find(self.left, self.who)
        if self.has_equals:
            self.reply(moderation.set_role(self.who, target, pick(self.right, moderation.ROLES, str, "role")))
        else:
            self.reply(f"{target.name}'s role is {accounts.role(target.account)}.")


class CmdBoot(_StaffCommand):
    """Disconnect someone. They can come straight back.

    Usage:
      boot <name> = <reason>    They read the reason.
    """

    key = "boot"

    def run(self) -> None:
        name, reason = self.both()
        self.reply(moderation.boot(self.who, lookup.find(name, self.who), parsing.reason(reason)))


class CmdRename(_StaffCommand):
    """Rename a character. History keeps the old name, which still logs in.

    Usage:
      rename <name> = <new name>    Safe in the middle of a conflict.
    """

    key = "rename"

    def run(self) -> None:
        name, new = self.both()
        self.reply(moderation.rename(self.who, lookup.find(name, self.who), new))


class CmdAnnounce(_StaffCommand):
    """Tell everyone who is connected.

    Usage:
      announce <text>    For those who are away, post on the announcements board.
    """

    key = "announce"
    aliases = ["wall"]

    def run(self) -> None:
        moderation.announce(self.who, sentence(self.needed(), "The announcement"))


class CmdAudit(_StaffCommand):
    """Search the log of what staff and builders have changed.

    Usage:
      audit [words]    The latest entries that have all the words. It offers a way to look further back.

    Example:
      audit ban
    """

    key = "audit"

    def run(self) -> None:
        found = re.fullmatch(r"(.*)=\s*([0-9]{1,15})", self.text)
        self.show(
            *screens.audit_search(found[1].strip() if found else self.text, int(found[2]) if found else None)
        )


class CmdRecoveries(_StaffCommand):
    """List the sheets that are waiting for something to come back.

    Usage:
      recoveries [page]    Soonest first. 'sheet <name>' has the details.
    """

    key = "recoveries"

    def run(self) -> None:
        self.show(*screens.pending_recoveries(parsing.page_number(self.text)))


class CmdReload(_StaffCommand):
    """Restart the game's logic without disconnecting anyone.

    Usage:
      reload    It takes a few seconds. What players type meanwhile runs afterwards.
    """

    key = "reload"

    def run(self) -> None:
        with transaction():
            audit.record(self.who, "reload", "server")
            notify.tell(sessions.online_ids(), notice("The game is reloading. Stay connected."))
            on_commit(sessions.reload)
