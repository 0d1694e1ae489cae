"""Which verbs a connection has before login, and a character after it. A room adds its ruleset's."""

from commands import account, conflicts, general, help, ledger, login, sheets, talk, tuning, unknown
from commands.base import Verbs, commands_in


class GuestCmdSet(Verbs):
    key = "guest"
    verbs = (*commands_in(login), general.CmdQuit, help.CmdHelp)


class PlayerCmdSet(Verbs):
    key = "player"
    verbs = commands_in(general, account, talk, sheets, conflicts, ledger, tuning, help, unknown)
