"""What the web client asks of the game, over its websocket. Each request calls the same services as a command."""

from server.client import chats, home, letters, posts, staff_requests, story

__all__ = ["chats", "home", "letters", "posts", "staff_requests", "story"]
