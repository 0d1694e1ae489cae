"""Channels and pages, as screens."""

from game.conflict import Person
from game.screen import Block, notice, title
from world.comms import channel


def channel_recall(who: Person) -> list[Block]:
    if lines := channel.recent(who):
        return [title("Lately on the public channel"), *lines]
    return [notice("The public channel has been quiet.")]
