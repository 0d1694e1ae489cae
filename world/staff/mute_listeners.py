"""Refusing what a muted player would say, and ending mutes on the clock. They can still reach staff."""

from typing import get_args

from game.screen import notice
from world.characters import lookup, standing
from world.comms import chat_events
from world.comms import events as comms_events
from world.conflicts.events import ConflictOpening
from world.core import clock, ticker
from world.core.app import App
from world.models import Mute, Profile
from world.presence.events import AskedToMeet
from world.roleplay import events as scene_events
from world.staff import moderation
from world.staff.events import MuteEnded
from world.stage import accounts, notify

_Said = (
    chat_events.ChannelSpoken
    | chat_events.InvitedToChannel
    | comms_events.PostMade
    | comms_events.EventPlanned
    | scene_events.Invited
    | scene_events.NpcCreated
    | scene_events.LogStarted
    | AskedToMeet
)


def register(app: App) -> None:
    for kind in get_args(_Said):
        app.listener(kind, _check, in_transaction=True)
    app.listener(
        scene_events.LineAdded, lambda event: standing.check_unmuted(event.line.account), in_transaction=True
    )
    app.listener(scene_events.LineCorrected, _check_correction, in_transaction=True)
    app.listener(chat_events.PageSent, _check_page, in_transaction=True)
    app.listener(comms_events.LetterDelivered, _check_letter, in_transaction=True)
    app.listener(ConflictOpening, _check_opening, in_transaction=True)
    app.listener(MuteEnded, _tell_of_end)
    app.job(_end_mutes, every=1)


def _check(event: _Said) -> None:
    standing.check_unmuted(event.who.account)


def _check_correction(event: scene_events.LineCorrected) -> None:
    if not event.line.is_withdrawn:
        standing.check_unmuted(event.who.account)


def _check_page(event: chat_events.PageSent) -> None:
    if standing.mute_of(event.who.account) and not all(map(accounts.is_staff, event.recipients)):
        standing.check_unmuted(event.who.account)


def _check_letter(event: comms_events.LetterDelivered) -> None:
    if standing.mutes():
        sender, recipient = (
            Profile.objects.get(pk=each) for each in (event.letter.sender, event.letter.recipient)
        )
        if not accounts.is_staff(lookup.person(recipient)):
            standing.check_unmuted(sender.account)


def _check_opening(event: ConflictOpening) -> None:
    for who in event.conflict.principals:
        if who.id == event.conflict.starter:
            standing.check_unmuted(who.account)


def _tell_of_end(event: MuteEnded) -> None:
    notify.tell((each.id for each in lookup.characters_of(event.account)), notice("Your mute has ended."))


def _end_mutes() -> None:
    if standing.mutes():
        ticker.handle_each(Mute.objects.filter(until__lte=clock.wall()), moderation.end_mute)
