"""Template filters."""

from django import template
from msgspec import to_builtins

from game.clock import date
from world.core import clock
from world.ledger import facts, screens

register = template.Library()
register.filter("game_date", date)
register.filter("real_date", clock.stamp)
register.filter("status", screens.status)
register.filter("is_locked", facts.is_locked)
register.filter("plain", lambda blocks: to_builtins(blocks))
