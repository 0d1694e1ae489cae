"""The data from which the web client draws a pane: its lists, its buttons, and its forms with their fields."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from game.screen import Block, Hint, Line

type Values = Mapping[str, object]
type Chat = tuple[str, int]
"""A conversation's key, and the number of its latest line. The client remembers how far each has been read."""


class Link(Struct, omit_defaults=True):
    """Opens another view, which is a query's answer."""

    label: str
    view: str
    values: Values = {}


class Button(Struct, omit_defaults=True):
    """Sends a command, which may have blanks; or does an action; or goes to a page of the site."""

    label: str
    hint: Hint | None = None
    action: str = ""
    values: Values = {}
    href: str = ""
    tab: str = ""
    """What to show afterwards, if not the same view."""
    confirm: str = ""
    """What to ask first, if it cannot be undone."""


class Field(Struct, omit_defaults=True):
    name: str
    label: str
    is_long: bool = False
    is_optional: bool = False
    choices: Sequence[str] = ()


class Form(Struct, omit_defaults=True):
    """Does an action with its `values` and what is written in its fields. One with a title starts folded away."""

    action: str
    submit: str
    fields: Sequence[Field]
    values: Values = {}
    title: str = ""
    tab: str = ""


class Item(Struct, omit_defaults=True):
    title: str
    about: str = ""
    news: str = ""
    link: Link | None = None
    buttons: Sequence[Button] = ()
    chat: Chat | None = None


class Section(Struct, omit_defaults=True):
    heading: str = ""
    blocks: Sequence[Block] = ()
    items: Sequence[Item] = ()
    links: Sequence[Link] = ()
    buttons: Sequence[Button] = ()
    forms: Sequence[Form] = ()


class View(Struct, omit_defaults=True):
    title: str
    sections: Sequence[Section]
    back: Link | None = None
    chat: Chat | None = None


def command(label: str, line: str, *, tab: str = "", confirm: str = "") -> Button:
    """A button that sends a whole command, with nothing of a player's in it."""
    return Button(label, Hint(line, label, (line,)), tab=tab, confirm=confirm)


def to_read(blocks: Sequence[Block]) -> list[Block]:
    """A screen without its title and its hints, for a view that has its own."""
    return [
        each
        for each in blocks
        if not isinstance(each, Hint) and not (isinstance(each, Line) and each.style == "title")
    ]


def next_page(more: Sequence[Block], label: str, view: str, page: int, **values: object) -> list[Link]:
    """The link to a list's next page, if `paging.one_page` found more."""
    return [Link(label, view, {**values, "page": page + 1})] if more else []
