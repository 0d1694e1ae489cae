"""What the web client asks of the game, over its websocket. Each request calls the same services as a command."""

from server._client import home, messages, story

__all__ = ["home", "messages", "story"]
