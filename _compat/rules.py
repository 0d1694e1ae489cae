"""0.1.0's calls into game/."""

from typing import Any

from msgspec import json

from game.gmcp import Message
from game.moves import Option
from game.prompts import ConflictView


def as_dict(message: Message) -> dict[str, Any]:
    """A message as the plain data that 0.1.0 returned."""
    return json.decode(json.encode(message.payload()), type=dict[str, Any])


class View(ConflictView):
    def state(self, options: dict[str, Option]) -> dict[str, object]:
        return as_dict(self.message(options))
