"""Turns a view's layout into the sections, links, buttons and forms that the web client draws."""

from typing import Any

from msgspec import to_builtins

from game.screen import Hint, Line
from world.core.actions import Action, Item, Layout, Listing, Offer, View

type Json = dict[str, Any]


def _without_blanks(**values: object) -> Json:
    return {name: value for name, value in values.items() if value}


def _link(label: str, view: View) -> Json:
    return {"label": label, "view": view.key, "values": to_builtins(view)}


def control(offer: Offer) -> tuple[str, Json]:
    """An offer as a link, a button or a form, after the name of the list that it goes in."""
    target = offer.target
    if isinstance(target, View) and offer.fields:
        return "forms", _link(offer.label, target) | _without_blanks(
            fields=offer.fields, title=offer.folded_as
        )
    if isinstance(target, View):
        return "links", _link(offer.label, target)
    if isinstance(target, Hint):
        return "buttons", _without_blanks(
            label=offer.label, hint=target, tab=offer.tab, confirm=offer.confirm
        )
    if not isinstance(target, Action):
        return "buttons", {"label": offer.label, "href": target}
    asked = {each.name for each in offer.fields}
    values = {name: value for name, value in to_builtins(target).items() if name not in asked}
    drawn = _without_blanks(
        action=target.key,
        values=values,
        label=offer.label,
        fields=offer.fields,
        tab=offer.tab,
        confirm=offer.confirm,
        title=offer.folded_as,
    )
    return "forms" if asked else "buttons", drawn


def _item(item: Item) -> Json:
    return _without_blanks(
        title=item.title,
        about=item.about,
        news=item.news,
        link=item.view and _link(item.title, item.view),
        buttons=[control(each)[1] for each in item.offers],
        chat=item.chat,
    )


def pane(layout: Layout) -> Json:
    """A section holds blocks, then items, then controls. A heading, or a part that is out of that order, starts another."""
    sections: list[Json] = [{}]
    for part in layout.parts:
        if isinstance(part, Hint) or (isinstance(part, Line) and part.style == "title"):
            continue
        if isinstance(part, Line) and part.style == "heading":
            sections.append({"heading": part.text})
        elif isinstance(part, Offer):
            kind, drawn = control(part)
            sections[-1].setdefault(kind, []).append(drawn)
        else:
            if sections[-1].keys() - {"heading", "blocks"}:
                sections.append({})
            if isinstance(part, Listing):
                sections[-1]["items"] = [_item(each) for each in part.items]
            else:
                sections[-1].setdefault("blocks", []).append(part)
    back = layout.back and control(layout.back)[1]
    return {
        "title": layout.name,
        "sections": [each for each in sections if each],
        **_without_blanks(back=back, chat=layout.chat),
    }
