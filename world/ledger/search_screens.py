"""The results of a search of the ledger."""

from django.db.models import QuerySet

from game.screen import Block, Hint, faint, notice, title
from world.ledger.screens import PAGE, grid
from world.models import Fact


def listing(found: QuerySet[Fact], more: str) -> list[Block]:
    """One page of facts. `more` is the command that found them."""
    page = list(found[: PAGE + 1])
    if not page:
        return [notice("No fact matches. Facts come from narrations and from conflicts over them.")]
    blocks: list[Block] = [title("Facts"), grid(page[:PAGE])]
    if len(page) > PAGE:
        older = f"{more.strip()} = {page[PAGE - 1].pk}"
        blocks.append(Hint(older, "See older ones.", (older,)))  # the player's own words hold no blanks
    return [*blocks, faint("Type 'fact <number>' to read one in full.")]
