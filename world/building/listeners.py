"""Telling players of a builder's changes."""

from game.screen import notice
from world.building import events
from world.core.app import App
from world.presence import client_state
from world.stage import notify, sessions


def register(app: App) -> None:
    app.listener(events.RulesetChanged, _tell_of_ruleset)
    app.listener(events.SharingChanged, _tell_other, in_transaction=True)
    app.listener(events.Summoned, _tell_other, in_transaction=True)


def _tell_of_ruleset(event: events.RulesetChanged) -> None:
    present = sessions.present_ids(event.room.id)
    notify.tell(set(present) - {event.who.id}, notice(event.description))
    for each in present:
        client_state.send_sheet(each)


def _tell_other(event: events.SharingChanged | events.Summoned) -> None:
    notify.tell_or_keep(event.other.id, notice(event.description))
