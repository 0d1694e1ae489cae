"""Template filters."""

from django import template
from msgspec import to_builtins

from game import wording
from game.clock import date
from world.core import clock
from world.ledger import facts, screens

register = template.Library()
register.filter("game_date", date)
register.filter("attribute_name", wording.label)
register.filter("real_date", clock.stamp)
register.filter("status", screens.status)
register.filter("is_locked", facts.is_locked)
register.filter("plain", lambda blocks: to_builtins(blocks))
register.filter("who_agree", lambda players: [each for each in players if each.agrees])
register.filter("who_have_a_say", lambda members: [each for each in members if each.has_say])


# Each draws a name as a link if the view has given the page its `links`, and otherwise as text.
@register.simple_tag(takes_context=True)
def linked(context: template.Context, text: str) -> str:
    return str(context["links"].text(text)) if "links" in context else text


@register.simple_tag(takes_context=True)
def person(context: template.Context, character: int, name: str) -> str:
    return str(context["links"].person(character, name)) if "links" in context else name


@register.simple_tag(takes_context=True)
def place(context: template.Context, room: int | None, name: str) -> str:
    return str(context["links"].place(room, name)) if "links" in context else name
