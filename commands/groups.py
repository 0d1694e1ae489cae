"""Groups."""

from commands import parsing
from commands.base import Command
from game.refusal import Refusal
from world.core import audit
from world.core.transactions import transaction
from world.groups import actions, groups, screens


class CmdGroups(Command):
    """List the groups: factions, crews and clans.

    Usage:
      groups [page]    Each with its size, and whether anyone may join.
    """

    key = "groups"
    aliases = ["factions"]
    help_category = "story"

    def run(self) -> None:
        self.do(screens.GroupList(parsing.page_number(self.text)))


class CmdGroup(Command):
    """See a group, join one, or found your own. Each has a channel, a board and a mail address.

    Usage:
      group <name>    Its members, its plots and its prizes.
      group/join <name>    If it is open, or has invited you. You can be in five.
      group/leave <name>    Leave it, or turn down its invitation.
      group/call <name>    Tell its members of your conflict, so that they can help.
      group/create <name> [= <description>]    Found one, and lead it.
      group/invite <group> = <name>    Leader: invite someone.
      group/open <group>    Leader: let anyone join.
      group/close <group>    Leader: make it by invitation.
      group/desc <group> = <text>    Leader: describe it.
      group/title <group>/<name> = <title>    Leader: give a member a title in it.
      group/lead <group> [= <name>]    Leader: add a leader. Any member can take the lead if all have been away two weeks.
      group/remove <group> = <name>    Leader: put someone out.
      group/disband <group>    Staff: end it, with its channel and its board.

    Example:
      group/create The Night Shift = We keep the trams running, and know who rides them.
    """

    key = "group"
    help_category = "story"

    def _number(self, typed: str | None = None) -> int:
        self.needed()
        return groups.find(self.left if typed is None else typed).pk

    def run(self) -> None:
        self.do(screens.ShowGroup(self._number()) if self.text else screens.GroupList())

    def on_create(self) -> None:
        self.needed()
        self.do(actions.CreateGroup(self.left, self.right))

    def on_join(self) -> None:
        self.do(actions.JoinGroup(self._number()))

    def on_leave(self) -> None:
        self.do(actions.LeaveGroup(self._number()))

    def on_call(self) -> None:
        self.do(actions.CallGroup(self._number()))

    def on_invite(self) -> None:
        _, name = self.both()
        self.do(actions.InviteToGroup(self._number(), name))

    def on_open(self) -> None:
        self.do(actions.OpenGroup(self._number()))

    def on_close(self) -> None:
        self.do(actions.OpenGroup(self._number(), is_open=False))

    def on_desc(self) -> None:
        _, description = self.both()
        self.do(actions.DescribeGroup(self._number(), description))

    def on_title(self) -> None:
        group, slash, name = self.left.rpartition("/")
        if not slash or not self.has_equals:
            raise self.usage()
        self.do(actions.TitleMember(self._number(group), name, self.right))

    def on_lead(self) -> None:
        self.do(actions.MakeLeader(self._number(), self.right))

    def on_remove(self) -> None:
        _, name = self.both()
        self.do(actions.RemoveFromGroup(self._number(), name))

    def on_disband(self) -> None:
        self.staff_only()
        if (group := groups.named(self.needed())) is None:
            raise Refusal("That cannot be undone, so type the group's whole name. See 'groups'.")
        with transaction():
            audit.record(self.who, "group", group.name, "disbanded it")
            groups.disband(group)
        self.reply(f"{group.name} is disbanded.")
