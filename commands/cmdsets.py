"""Which verbs a connection has before login, and a character after it. A room adds its ruleset's."""

from commands import (
    account,
    building,
    conflicts,
    display,
    general,
    help,
    ledger,
    login,
    people,
    post,
    scenes,
    sheets,
    staff,
    talk,
    triggers,
    tuning,
    unknown,
)
from commands.base import Verbs, commands_in
from world.core.app import App, app


class GuestCmdSet(Verbs):
    key = "guest"
    verbs = (*commands_in(login, display, help), people.CmdWho, general.CmdQuit)

    def at_cmdset_creation(self) -> None:
        for each in app.guest_commands:  # one at a time, so that a plugin's replaces a built-in of its name
            self.add(each)


class PlayerCmdSet(Verbs):
    key = "player"
    verbs = (
        *commands_in(general, talk, scenes, people, post, account, display, help, unknown),
        *commands_in(sheets, conflicts, ledger, building, triggers, tuning, staff),
    )

    def at_cmdset_creation(self) -> None:
        for each in app.commands:
            self.add(each)


def register(app: App) -> None:
    for each in GuestCmdSet.verbs:
        app.command(each, before_login=True)
    for each in PlayerCmdSet.verbs:
        app.command(each)
