"""The built-in features. Each module defines `register(app)`, as a plugin does."""

from functools import cache
from importlib import import_module

from world.core.app import app

_FEATURES = (
    # Listeners to one event are called in this order, which is that of the layers, from the bottom.
    "world.characters.listeners",
    "world.ledger.search_listeners",
    "world.ledger.listeners",
    "world.ledger.dispute_listeners",
    "world.roleplay.listeners",
    "world.pages.listeners",
    "world.channels.listeners",
    "world.mail.listeners",
    "world.boards.listeners",
    "world.requests.listeners",
    "world.calendar.listeners",
    "world.conflicts.listeners",
    "world.presence.listeners",
    "world.email.listeners",
    "world.subjects.listeners",
    "world.theme.listeners",
    "world.groups.listeners",
    "world.plots.listeners",
    "world.wiki.listeners",
    "world.story.listeners",
    "world.triggers.listeners",
    "world.building.listeners",
    "world.building.opponent_listeners",
    "world.staff.listeners",
    "world.roster.listeners",
    "world.push.listeners",
    "server.web.client.receipts",
    "server.web.client.verbs",
    "world.worldfiles.handover",
    "server.webhook",
    "server.trouble",
    "server.patches.deleting",
    "server.removals",
    "commands.cmdsets",
    "commands.email",
    "commands.theme",
    "commands.rocket",
    "commands.office",
    "commands.feegle",
    "commands.manual.pages",
    "server.web.routes",
    "server.web.views.email",
    "server.web.views.desk.routes",
)


@cache
def register_all() -> None:
    """Register every built-in feature, once."""
    for name in _FEATURES:
        import_module(name).register(app)
