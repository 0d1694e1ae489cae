"""Actions and views: what a player can ask for, whether by a command, a button or a form.

A subclass's fields are what the player chose or typed, unchecked. It makes every check itself, so that no way of
asking can miss one. The web client asks for it by its class's name in snake case.
"""

import re
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from game.conflict import Player
from game.screen import Block, Grid, Hint, Screen

type Id = Annotated[int, Meta(ge=0, lt=2**31)]
type PageNumber = Annotated[int, Meta(ge=1, lt=10**6)]
type Chat = tuple[str, int]
"""A conversation's key, and the number of its latest line."""

by_name: dict[str, type["Action | View"]] = {}


class _Named(Struct, frozen=True):
    key: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        cls.key = re.sub("(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        if cls.__module__ != __name__ and not cls.__name__.startswith("_"):
            if (other := by_name.get(cls.key)) and other.__module__ != cls.__module__:
                raise TypeError(f"{other.__module__} already has an action or a view called {cls.__name__}.")
            by_name[cls.key] = cls  # type: ignore[assignment]


class Action(_Named, frozen=True):
    """A request to change something."""

    def run(self, who: Player) -> Screen:
        """Check it and do it. Returns what to tell the one who asked, beyond what everyone is told."""
        raise NotImplementedError


class View(_Named, frozen=True):
    """A request to see something. It does no harm if it is made twice."""

    def build(self, who: Player) -> "Layout":
        raise NotImplementedError


class Field(Struct, frozen=True, omit_defaults=True):
    """A box in a form. It fills the action's field of the same name."""

    name: str
    label: str
    is_long: bool = False
    is_optional: bool = False
    choices: Sequence[str] = ()


class Offer(Struct, frozen=True):
    """Something that the reader can do next.

    The browser draws a link for a view or a page of the site, a form for anything with `fields`, and otherwise a
    button. The button for a `Hint` asks for its blanks, and sends its command. Telnet shows the `hint`, if there is one.
    """

    label: str
    target: Action | View | Hint | str
    fields: Sequence[Field] = ()
    hint: Hint | None = None
    confirm: str = ""
    """A question to confirm first, for an action that cannot be undone."""
    folded_as: str = ""
    """The title under which a form starts folded away."""
    tab: str = ""
    """What the browser shows afterwards, if not the same view."""


class Item(Struct, frozen=True):
    """One thing in a list. The browser shows its `title`, `about` and `news`, and telnet its `cells`."""

    title: str
    about: str = ""
    news: str = ""
    cells: Sequence[str] = ()
    view: View | None = None
    offers: Sequence[Offer] = ()
    chat: Chat | None = None


class Listing(Struct, frozen=True):
    items: Sequence[Item]
    columns: Sequence[str] = ()
    is_upended: bool = False
    """Whether telnet shows the first item last, where the prompt is."""


type Part = Block | Offer | Listing


class Layout(Struct, frozen=True):
    """What a view shows. The browser uses `name` as the title, and leaves out title and hint blocks."""

    name: str
    parts: Sequence[Part]
    back: Offer | None = None
    chat: Chat | None = None


def next_page(more: Sequence[Block], label: str, view: View) -> list[Offer]:
    """An offer of a list's next page, if `paging.one_page` found more."""
    return [Offer(label, view, hint=each) for each in more if isinstance(each, Hint)]


def as_screen(parts: Sequence[Part]) -> list[Block]:
    """Some parts as a client without panes shows them: lists as grids, and offers as hints."""
    blocks: list[Block] = []
    for part in parts:
        if isinstance(part, Listing):
            items = reversed(part.items) if part.is_upended else part.items
            if rows := [each.cells for each in items]:
                blocks.append(Grid(part.columns, rows))
        elif not isinstance(part, Offer):
            blocks.append(part)
        elif part.hint:
            blocks.append(part.hint)
    return blocks


def perform(who: Player, request: Action | View) -> Screen:
    """Run an action or build a view, for a client without panes."""
    if isinstance(request, View):
        return as_screen(request.build(who).parts)
    return request.run(who)
