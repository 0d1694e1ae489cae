"""Sends screens and structured state to players, once the present transaction has committed."""

from collections.abc import Iterable

from msgspec import json

from game.gmcp import Message
from game.screen import Block
from world.core.transactions import on_commit, saving
from world.models import Notice
from world.stage import sessions
from world.stage.connections import Connection

_MOST_KEPT = 60


def tell(characters: Iterable[int], *blocks: Block) -> None:
    """Show a screen on every connection of these characters."""
    audience = list(characters)
    if audience and blocks:
        on_commit(lambda: sessions.show(sessions.connections_of(audience), blocks))


def tell_on(connections: list[Connection], *blocks: Block) -> None:
    """Show a screen on these connections only."""
    if connections and blocks:
        on_commit(lambda: sessions.show(connections, blocks))


def send(characters: Iterable[int], *messages: Message) -> None:
    """Send structured state to every connection of these characters."""
    if audience := list(characters):
        on_commit(lambda: _push(sessions.connections_of(audience), messages))


def send_on(connections: list[Connection], *messages: Message) -> None:
    """Send structured state to these connections only."""
    if connections:
        on_commit(lambda: _push(connections, messages))


def _push(connections: list[Connection], messages: Iterable[Message]) -> None:
    for message in messages:
        sessions.push(connections, message.topic, message.payload())


def tell_or_keep(character: int, *blocks: Block) -> None:
    """Tell a character now, or at their next login."""
    if sessions.is_online(character):
        tell([character], *blocks)
    elif character > 0:
        Notice.objects.create(character=character, screen=json.encode(blocks).decode())
        kept = Notice.objects.filter(character=character).order_by("-id")
        Notice.objects.filter(pk__in=list(kept.values_list("pk", flat=True)[_MOST_KEPT:])).delete()


def take_kept(character: int) -> list[Block]:
    """Remove and return the screens that were kept for a character's login."""
    kept = Notice.objects.filter(character=character).order_by("id")
    blocks = [block for each in kept for block in json.decode(each.screen, type=list[Block])]
    if blocks:
        with saving():
            kept.delete()
    return blocks
