"""Opponents, as screens for their builders."""

from game.screen import Block, Grid, Hint, notice, title
from world.building import patrols
from world.core import paging
from world.models import Partner
from world.stage import rooms


def listing(page: int) -> list[Block]:
    found, more = paging.one_page(
        Partner.objects.filter(is_opponent=True).order_by("id"), page, "opponent/list"
    )
    if not found:
        return [
            notice(f"There are no {'more ' if page > 1 else ''}opponents."),
            Hint("opponent/add <name> = <template>", "Place one in this room."),
        ]
    rows = [
        (each.name, each.template, each.orders or "all", _whereabouts(each), patrols.describe(each))
        for each in found
    ]
    return [title("Opponents"), Grid(("Name", "Template", "Orders", "Now in", "Patrol"), rows), *more]


def _whereabouts(partner: Partner) -> str:
    return f"{here.name} #{here.id}" if (here := rooms.info(partner.room)) else "nowhere"
