"""The results of a search of the ledger."""

from game.screen import Block, Hint, faint, notice, title
from world.ledger.ranking import Page
from world.ledger.screens import grid
from world.models import Fact

_READ_ONE = faint("Type 'fact <number>' to read one in full.")


def results(page: Page, asked: str) -> list[Block]:
    """One page of facts. `asked` is the command that found them."""
    command = f"{asked.strip()} = {page.next}"
    more = (
        [Hint(command, "Look further.", (command,))] if page.next else []
    )  # the player's words hold no blanks
    if page.facts:
        return [title("Facts"), grid(page.facts), *more, _READ_ONE]
    if more:
        return [
            notice("None so far, but many facts have one of those words. A rarer word is quicker."),
            *more,
        ]
    return [notice("No fact matches. Facts come from narrations and from conflicts over them.")]


def checked(found: list[Fact]) -> list[Block]:
    """The reminders that a text would bring."""
    if not found:
        return [notice("That touches no standing fact. Reminders go by words and subjects, not by meaning.")]
    return [title("Facts that it touches"), grid(found), _READ_ONE]
