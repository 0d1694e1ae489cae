"""What the web client asks of the game, over its websocket: the game's actions and views, and a few things of its own."""

from server.web.client import story, unread
from world.presence import home

__all__ = ["home", "story", "unread"]
