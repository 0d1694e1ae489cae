"""Joining, leaving and talking on a channel."""

from game.conflict import Player
from game.screen import Block, Hint, Screen, notice
from world.channels import channels
from world.characters import fields
from world.core.actions import Action, Id


def joined(member: channels.Membership) -> list[Block]:
    return [
        notice(f"You are on {member.channel.name}."),
        Hint(f"{member.alias} <text>", "Talk there. Alone, it shows what has been said."),
    ]


class JoinChannel(Action, frozen=True):
    number: Id

    def run(self, who: Player) -> Screen:
        return joined(channels.join(who, channels.get(who, self.number)))


class LeaveChannel(Action, frozen=True):
    number: Id

    def run(self, who: Player) -> Screen:
        channel = channels.get(who, self.number)
        channels.leave(who, channel)
        return [notice(f"You have left {channel.name}.")]


class SpeakOnChannel(Action, frozen=True):
    number: Id
    text: str = ""

    def run(self, who: Player) -> Screen:
        channels.speak(who, channels.get(who, self.number), fields.text(self.text))
        return []
