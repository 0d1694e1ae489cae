"""Telling players what staff have done, and bringing the game into line with it."""

from ipaddress import ip_network

from game import house, networks
from game.clock import date, exactly
from game.screen import notice
from world.characters import lookup, restrictions
from world.characters.events import Renamed
from world.core import clock, settings, ticker
from world.core.app import App
from world.models import AddressBan, Ban, Mute, Purge
from world.presence import addresses, logins
from world.staff import (
    address_bans,
    approval,
    approval_listeners,
    events,
    moderation,
    purging,
    trouble,
    tuning,
)
from world.stage import notify, sessions


def register(app: App) -> None:
    app.text(approval.TEXT)
    approval_listeners.register(app)
    trouble.register(app)
    app.listener(events.AccountShutOut, _enforce_ban, in_transaction=True)
    app.listener(events.AddressBanned, _disconnect_range)
    app.listener(events.PasswordSet, _disconnect_for_password)
    app.listener(Renamed, lambda event: purging.start_again(event.who.account), in_transaction=True)
    app.listener(events.MuteEnded, _tell_of_unmuting)
    app.job(_end_mutes, every=1)
    app.job(_end_bans, every=1)
    app.job(_carry_on_purges, every=1)
    app.job(addresses.forget_old)
    app.listener(events.CharacterOverridden, _tell_target, in_transaction=True)
    app.listener(events.AccountShutOut, _disconnect)
    app.listener(events.Announced, _announce)
    app.listener(events.SettingChanged, _apply_setting)
    app.listener(events.ClockAdvanced, _apply_advance)


def _tell_target(event: events.CharacterOverridden) -> None:
    if event.target != event.staff:
        notify.tell_or_keep(
            event.target.id, notice(f"Staff ({event.staff.name}): {event.description}"), sender=event.staff
        )


def _enforce_ban(event: events.AccountShutOut) -> None:
    if event.is_banned:
        logins.end_all(event.account)
        purging.drop_pending(event.account)


def _disconnect(event: events.AccountShutOut) -> None:
    ban = Ban.objects.filter(pk=event.account).first() if event.is_banned else None
    why = addresses.why(ban) if ban else f"Staff have disconnected you: {event.reason}"
    sessions.disconnect(event.account, why)


def _disconnect_range(event: events.AddressBanned) -> None:
    network = ip_network(event.ban.network)
    sessions.disconnect_addresses(lambda address: networks.holds(network, address), addresses.why(event.ban))


def _disconnect_for_password(event: events.PasswordSet) -> None:
    sessions.disconnect(event.account, "Staff have reset your password. Connect again with the new one.")


def _end_bans() -> None:
    ticker.handle_each(Ban.objects.filter(until__lte=clock.wall()), moderation.end_ban)
    if addresses.bans():
        ticker.handle_each(AddressBan.objects.filter(until__lte=clock.wall()), address_bans.end)


def _carry_on_purges() -> None:
    ticker.handle_each(Purge.objects.filter(is_done=False), purging.carry_on)


def _tell_of_unmuting(event: events.MuteEnded) -> None:
    notify.tell((each.id for each in lookup.characters_of(event.account)), notice("Your mute has ended."))


def _end_mutes() -> None:
    if restrictions.mutes():
        ticker.handle_each(Mute.objects.filter(until__lte=clock.wall()), moderation.end_mute)


def _announce(event: events.Announced) -> None:
    notify.tell(sessions.online_ids(), notice(f"Announcement from {event.staff.name}: {event.text}"))


def _apply_setting(event: events.SettingChanged) -> None:
    if event.name == house.SPEED.name:
        notify.send(sessions.online_ids(), clock.message())
    tuning.share_limits()
    if (setting := settings.declared().get(event.name)) and tuning.may_be_a_rate(setting):
        ticker.tick()  # a shorter rate can make something due


def _apply_advance(event: events.ClockAdvanced) -> None:
    everyone = sessions.online_ids()
    notify.tell(everyone, notice(f"The clock moves on {exactly(event.seconds)}, to {date(clock.now())}."))
    notify.send(everyone, clock.message())
    ticker.tick()
