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
register.filter("agreeing", lambda players: [each.name for each in players if each.agrees])
register.filter("with_a_say", lambda members: [each.name for each in members if each.has_say])
