"""What pages and channels share: their lines by day, and the message for a client's chat pane."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.gmcp import Message
from game.screen import Block, Line, faint
from world.core import clock


class ChannelText(Message, frozen=True):
    """A line for a client's chat pane."""

    topic = "Comm.Channel.Text"

    channel: str
    talker: str
    text: str

    @classmethod
    def of(cls, channel: str, talker: str, line: Line) -> "ChannelText":
        return cls(channel, talker, f"[{line.label}] " + line.text.replace("\n", "\n| "))


def by_day(lines: Iterable[tuple[float, Line]]) -> list[Block]:
    """Recalled lines, each with its time, under the date of each day."""
    blocks: list[Block] = []
    shown = ""
    for moment, line in lines:
        day, time, zone = clock.stamp(moment).split(maxsplit=2)
        if day != shown:
            blocks.append(faint(f"{day}, in {zone}"))
        blocks.append(replace(line, label=f"{time} {line.label}"))
        shown = day
    return blocks
