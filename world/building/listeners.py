"""Telling players of a builder's changes."""

from functools import partial

from game.screen import Block, Hint, notice
from world.building import details, digging, events, homes
from world.characters import tokens
from world.characters.events import Deleting, TokenMoved
from world.core.app import App
from world.core.transactions import on_commit
from world.presence import client_state
from world.stage import notify, sessions


def register(app: App) -> None:
    app.text(details.TEXT, digging.ROOM_DESCRIPTION)
    app.listener(events.RulesetChanged, _tell_of_ruleset)
    app.listener(events.SharingChanged, _tell_other, in_transaction=True)
    app.listener(events.Summoned, _tell_other, in_transaction=True)
    app.listener(TokenMoved, _tell_of_token, in_transaction=True)
    app.listener(Deleting, lambda event: tokens.forget(event.character), in_transaction=True)
    app.listener(Deleting, lambda event: homes.forget_keeper(event.character), in_transaction=True)


def _tell_of_ruleset(event: events.RulesetChanged) -> None:
    present = sessions.present_ids(event.room.id)
    notify.tell(set(present) - {event.who.id}, notice(event.description))
    for each in present:
        client_state.send_sheet(each)


def _tell_other(event: events.SharingChanged | events.Summoned) -> None:
    notify.tell_or_keep(event.other.id, notice(event.description), sender=event.who)


def _tell_of_token(event: TokenMoved) -> None:
    """Tell the giver and the taker. Resend their rooms too, since the token may be the key to an exit."""
    giver, taker = event.giver, event.taker
    if giver:
        said = f"You give {taker.name}: {event.name}" if taker else f"You no longer hold: {event.name}"
        notify.tell_or_keep(giver.id, notice(said))
    if taker:
        said = f"{giver.name} gives you: {event.name}" if giver else f"You now hold: {event.name}"
        blocks: list[Block] = [notice(said)]
        if len(tokens.held_by(taker)) == 1:
            blocks.append(Hint("inventory", "See what you hold."))
        notify.tell_or_keep(taker.id, *blocks, sender=giver)
    for each in filter(None, (giver, taker)):
        on_commit(partial(client_state.send_room, each))
