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


class GuestCmdSet(Verbs):
    key = "guest"
    verbs = (*commands_in(login, display, help), people.CmdWho, general.CmdQuit)


class PlayerCmdSet(Verbs):
    key = "player"
    verbs = (
        *commands_in(general, talk, scenes, people, post, account, display, help, unknown),
        *commands_in(sheets, conflicts, ledger, building, triggers, tuning, staff),
    )
