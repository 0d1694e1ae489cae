"""Telling players what staff have done, and bringing the game into line with it."""

from game import house
from game.clock import date, exactly
from game.screen import notice
from world.core import clock, ticker
from world.core.app import App
from world.staff import events, tuning
from world.stage import notify, sessions


def register(app: App) -> None:
    app.listener(events.CharacterOverridden, _tell_target, in_transaction=True)
    app.listener(events.AccountShutOut, _disconnect)
    app.listener(events.Announced, _announce)
    app.listener(events.SettingChanged, _apply_setting)
    app.listener(events.ClockAdvanced, _apply_advance)


def _tell_target(event: events.CharacterOverridden) -> None:
    if event.target != event.staff:
        notify.tell_or_keep(event.target.id, notice(f"Staff ({event.staff.name}): {event.description}"))


def _disconnect(event: events.AccountShutOut) -> None:
    why = "You are banned from this game" if event.is_banned else "Staff have disconnected you"
    sessions.disconnect(event.account, f"{why}: {event.reason}")


def _announce(event: events.Announced) -> None:
    notify.tell(sessions.online_ids(), notice(f"Announcement from {event.staff.name}: {event.text}"))


def _apply_setting(event: events.SettingChanged) -> None:
    if event.name == house.SPEED.name:
        notify.send(sessions.online_ids(), clock.message())
    tuning.share_limits()
    ticker.tick()


def _apply_advance(event: events.ClockAdvanced) -> None:
    everyone = sessions.online_ids()
    notify.tell(everyone, notice(f"The clock moves on {exactly(event.seconds)}, to {date(clock.now())}."))
    notify.send(everyone, clock.message())
    ticker.tick()
