"""What the web client asks of the game, over its websocket. Each request calls the same services as a command."""

from server.web.client import staff_requests
from server.web.client import posts
from server.web.client import letters
from server.web.client import chats
from server.web.client import story
from server.web.client import home

__all__ = ["chats", "home", "letters", "posts", "staff_requests", "story"]
