"""Sends screens and structured state to players, once the present transaction has committed."""

from collections.abc import Iterable

from msgspec import json

from game.conflict import Person
from game.gmcp import Message
from game.screen import Block, Hint, faint
from game.text import count
from world.core.transactions import on_commit, transaction
from world.models import Notice
from world.stage import sessions
from world.stage.connections import Connection

_MOST_KEPT = 60
"""The most notices kept for one character from any one account. The game itself counts as one account."""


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


def tell_or_keep(character: int, *blocks: Block, sender: Person | None = None, source: str = "") -> None:
    """Tell a character now, or at their next login.

    Give `sender` if another player's act caused the notice. It then counts towards that account's cap alone.
    If it repeats a player's words, `source` is their key.
    """
    if sessions.is_online(character):
        tell([character], *blocks)
    elif character > 0:
        account = (sender.account or 0) if sender else 0
        kept = Notice.objects.filter(character=character, sender=account)
        surplus = dict(kept.order_by("-id").values_list("pk", "dropped")[_MOST_KEPT - 1 :])
        Notice.objects.filter(pk__in=surplus).delete()
        Notice.objects.create(
            character=character,
            sender=account,
            source=source,
            screen=json.encode(blocks).decode(),
            dropped=len(surplus) + sum(surplus.values()),
        )


def take_kept(character: int, most: int) -> list[Block]:
    """Remove and return the first few screens that were kept for a character, and say if any were dropped."""
    waiting = Notice.objects.filter(character=character).order_by("id")
    if not (shown := list(waiting[:most])):
        return []
    blocks = [block for each in shown for block in json.decode(each.screen, type=list[Block])]
    if dropped := sum(each.dropped for each in shown):
        blocks.append(
            faint(f"Not kept: {count(dropped, 'older notice')}, past {_MOST_KEPT} from one sender.")
        )
    with transaction():
        waiting.filter(pk__lte=shown[-1].pk).delete()
    if left := waiting.count():
        blocks.append(Hint("missed", f"Read {count(left, 'more notice')}."))
    return blocks
