"""What a player can do about a group."""

from game.conflict import Player
from game.refusal import blaming
from game.screen import Block, Hint, Screen, notice
from game.text import listed, sentence
from world.characters import lookup
from world.core.actions import Action, Id
from world.core.transactions import transaction
from world.groups import calling, groups, members
from world.models import Group


def _person(who: Player, typed: str) -> Player:
    with blaming("name"):
        return lookup.find(typed, who)


def _ways_to_talk(group: Group) -> list[Block]:
    return [
        Hint(f"{group.channel.alias} <text>", "Talk on its channel."),
        Hint(f"bb {group.board}", "Read its board."),
    ]


class CreateGroup(Action, frozen=True):
    name: str = ""
    description: str = ""

    @transaction()
    def run(self, who: Player) -> Screen:
        with blaming("description"):
            description = sentence(self.description, "The description")
        with blaming("name"):
            group = groups.create(who, self.name, description)
        members.join(who, group, is_founder=True)
        return [
            notice(f"You found {group.name}, and lead it. It is by invitation."),
            Hint(f"group/invite {group.name} = <name>", "Invite someone."),
            Hint(f"group/open {group.name}", "Let anyone join."),
            *_ways_to_talk(group),
        ]


class JoinGroup(Action, frozen=True):
    group: Id

    def run(self, who: Player) -> Screen:
        member = members.join(who, group := groups.get(self.group))
        leads = ", and as its first member you lead it" if member.is_leader else ""
        return [notice(f"You join {group.name}{leads}."), *_ways_to_talk(group)]


class LeaveGroup(Action, frozen=True):
    group: Id

    def run(self, who: Player) -> Screen:
        members.leave(who, group := groups.get(self.group))
        return [
            notice(
                f"You leave {group.name}."
                if group.pk
                else f"You were the last of {group.name}, which has ended."
            )
        ]


class InviteToGroup(Action, frozen=True):
    group: Id
    name: str = ""

    def run(self, who: Player) -> Screen:
        members.invite(who, group := groups.get(self.group), guest := _person(who, self.name))
        return [notice(f"You invite {guest.name} to join {group.name}.")]


class RemoveFromGroup(Action, frozen=True):
    group: Id
    name: str = ""

    def run(self, who: Player) -> Screen:
        members.remove(who, group := groups.get(self.group), other := _person(who, self.name))
        return [notice(f"You put {other.name} out of {group.name}.")]


class MakeLeader(Action, frozen=True):
    """With no name, it is oneself."""

    group: Id
    name: str = ""

    def run(self, who: Player) -> Screen:
        other = _person(who, self.name) if self.name else who
        members.make_leader(who, group := groups.get(self.group), other)
        return [notice(f"{other.name} now leads {group.name}.")]


class TitleMember(Action, frozen=True):
    group: Id
    name: str = ""
    title: str = ""

    def run(self, who: Player) -> Screen:
        with blaming("title"):
            title = sentence(self.title, "The title", members.TITLE_CAP)
        members.set_title(who, group := groups.get(self.group), other := _person(who, self.name), title)
        return [
            notice(f"In {group.name}, {other.name} now has {f'the title {title}' if title else 'no title'}.")
        ]


class DescribeGroup(Action, frozen=True):
    group: Id
    description: str = ""

    def run(self, who: Player) -> Screen:
        groups.describe(who, group := groups.get(self.group), sentence(self.description, "The description"))
        return [notice(f"The description of {group.name} is set.")]


class OpenGroup(Action, frozen=True):
    group: Id
    is_open: bool = True

    def run(self, who: Player) -> Screen:
        groups.set_open(who, group := groups.get(self.group), is_open=self.is_open)
        return [notice(f"{group.name} is now {'open to anyone' if self.is_open else 'by invitation'}.")]


class CallGroup(Action, frozen=True):
    group: Id

    def run(self, who: Player) -> Screen:
        called = calling.call(who, group := groups.get(self.group))
        if not called:
            return [notice(f"Nobody else in {group.name} could help just now.")]
        return [notice(f"You call {listed(each.name for each in called)}.")]
