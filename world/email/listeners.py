"""Emailing absent players who are wanted, and telling players what became of their address."""

from game.clock import HOUR
from world.characters import lookup
from world.characters.events import Deleting, NoLongerWanted, Wanted
from world.core.app import App
from world.email import addresses, events, limits, queue, screens, sending, setup, wants
from world.presence.events import Connected
from world.stage import notify, sessions
from world.story.issues import IssueReady


def register(app: App) -> None:
    app.listener(Wanted, _note, in_transaction=True)
    app.listener(
        NoLongerWanted,
        lambda event: wants.withdraw(event.character, event.why, event.scene),
        in_transaction=True,
    )
    app.listener(Deleting, lambda event: addresses.forget_character(event.character), in_transaction=True)
    app.listener(Connected, lambda event: wants.mark_back(event.who.account))
    app.listener(events.AddressConfirmed, _tell_of_confirmation)
    app.listener(events.EmailRefused, _tell_of_refusal, in_transaction=True)
    app.listener(events.PasswordReset, _disconnect)
    app.listener(IssueReady, _queue_story, in_transaction=True)
    app.job(sending.sender.send_due, every=0)
    app.job(addresses.forget_expired, every=HOUR)
    app.job(limits.forget_old, every=HOUR)


def _note(event: Wanted) -> None:
    wants.note(event.character, "invited" if event.why == "called" else event.why, event.scene)


def _queue_story(event: IssueReady) -> None:
    if setup.is_on():
        queue.add_story(event.week)


def _tell_of_confirmation(event: events.AddressConfirmed) -> None:
    notify.tell((each.id for each in lookup.characters_of(event.account)), screens.confirmed())


def _tell_of_refusal(event: events.EmailRefused) -> None:
    notify.tell_or_keep(event.who.id, screens.refused())


def _disconnect(event: events.PasswordReset) -> None:
    """End the account's connections, in case one of them is the reason for the reset."""
    sessions.disconnect(event.who.account, "Your password has been reset. Connect again with the new one.")
