"""Which verbs a connection has before login, and a character after it. A room adds its ruleset's."""

from typing import Any

from commands import (
    account,
    admission,
    boards,
    building,
    calendar,
    channels,
    conflicts,
    display,
    disputes,
    furnishing,
    general,
    groups,
    help,
    ledger,
    login,
    mail,
    moderation,
    narrating,
    objecting,
    opponents,
    pages,
    people,
    plots,
    profiles,
    requests,
    room_verbs,
    roster,
    scenes,
    search,
    sheets,
    staff,
    started_scenes,
    story,
    subjects,
    talk,
    tokens,
    triggers,
    tuning,
    unknown,
)
from commands.base import Verbs, commands_in
from world.core.app import App, app


def _without_clashes(classes: list[type]) -> list[Any]:
    """An instance of each command, with each name left to one of them.

    A later command replaces an earlier one of its key, and takes an alias from it. A key is never lost to an alias,
    where Evennia would drop a whole command for one shared name.
    """
    commands = list({command.key: command for command in (each() for each in classes)}.values())
    taken = {each.key for each in commands}
    for command in reversed(commands):
        if taken.intersection(command.aliases):
            command.set_aliases([each for each in command.aliases if each not in taken])
        taken.update(command.aliases)
    return commands


class GuestCmdSet(Verbs):
    key = "guest"
    verbs = (*commands_in(login, display, help), people.CmdWho, general.CmdQuit)

    def at_cmdset_creation(self) -> None:
        self.add(_without_clashes(app.guest_commands))


class PlayerCmdSet(Verbs):
    key = "player"
    verbs = (
        *commands_in(
            general, talk, scenes, started_scenes, people, profiles, account, display, help, unknown
        ),
        *commands_in(sheets, conflicts, search, ledger, building, opponents, triggers, tuning, staff),
        *commands_in(narrating, objecting, plots, groups, story, roster, tokens, furnishing),
        *commands_in(admission, moderation),
        *commands_in(subjects, disputes, pages, channels, mail, boards, requests, calendar),
    )

    def at_cmdset_creation(self) -> None:
        self.add(_without_clashes(app.commands))


def register(app: App) -> None:
    room_verbs.register(app)
    for each in GuestCmdSet.verbs:
        app.command(each, before_login=True)
    for each in PlayerCmdSet.verbs:
        app.command(each)
