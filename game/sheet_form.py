"""Character creation as data that can be drawn as a form: its questions, their answers, and the budget."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from game.refusal import Refusal


class AnswerItem(Struct, frozen=True):
    """An answer, or one item of an answer that is a list."""

    text: str
    kind: str = ""


type Answers = Mapping[str, Sequence[AnswerItem]]
"""By the name of the field."""


class Question(Struct, frozen=True):
    """How to ask for one of a ruleset's `fields`."""

    field: str
    label: str
    help: str = ""
    choices: tuple[str, ...] = ()
    """With none, it takes any text."""
    item: str = ""
    """What each entry is called, if it takes a list."""
    fewest: int = 1
    most: int = 1
    kinds: tuple[str, ...] = ()
    """What an entry of a list may be marked as."""

    def value(self, entries: Sequence[AnswerItem]) -> str:
        """An answer as `set_field` takes it. A list has commas between its entries, and their kinds in brackets."""
        for each in entries:
            if self.item and "," in each.text:
                raise Refusal(f"Give each {self.item} a line of its own, with no comma: '{each.text}'.")
            if each.kind and each.kind not in self.kinds:
                raise Refusal(f"Choose the kind of '{each.text}' from the list.")
        return ", ".join(f"{each.text} ({each.kind})" if each.kind else each.text for each in entries)


class Tally(Struct, frozen=True):
    """How one limit on a new sheet stands, as in "Traits", "12 of 18"."""

    label: str
    text: str
    is_met: bool
    field: str = ""
    """The one field that it counts, if it does not count several."""
