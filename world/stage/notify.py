"""The way out: screens and structured state go to players from here, after the commit."""

from collections.abc import Iterable, Mapping

from msgspec import json

from game.screen import Block, Screen, heading
from world.core.transactions import on_commit, saving
from world.models import Notice
from world.stage import sessions

_MOST_KEPT = 60


def tell(characters: Iterable[int], *blocks: Block) -> None:
    """Show a screen to whichever of these characters are online."""
    audience = list(characters)
    if audience and blocks:
        on_commit(lambda: sessions.show(audience, blocks))


def push(characters: Iterable[int], name: str, state: Mapping[str, object]) -> None:
    """Send structured state: "sheet" arrives as `Sayso.Sheet`."""
    audience = list(characters)
    on_commit(lambda: sessions.push(audience, name, state))


def tell_or_keep(character: int, *blocks: Block) -> None:
    """Tell a character now, or at their next login."""
    if sessions.is_online(character):
        tell([character], *blocks)
    elif character > 0:
        Notice.objects.create(character=character, screen=json.encode(blocks).decode())
        kept = Notice.objects.filter(character=character).order_by("-id")
        Notice.objects.filter(pk__in=list(kept.values_list("pk", flat=True)[_MOST_KEPT:])).delete()


def collect(character: int) -> Screen:
    """What was kept for a character, once."""
    kept = Notice.objects.filter(character=character).order_by("id")
    blocks = [block for each in kept for block in json.decode(each.screen, type=list[Block])]
    if not blocks:
        return []
    with saving():
        kept.delete()
    return [heading("While you were away"), *blocks]
