"""0.1.0's calls for staff."""

from commands import _parsing
from game.clock import parse_duration
from game.conflict import Person
from game.names import pick
from game.text import sentence
from world.core import settings
from world.staff import moderation, overrides, screens, tuning


class Discipline:
    @staticmethod
    def set_role(staff: Person, target: Person, typed: str) -> str:
        return moderation.set_role(staff, target, pick(typed, moderation.ROLES, str, "role"))

    @staticmethod
    def ban(staff: Person, target: Person, reason: str) -> str:
        return moderation.ban(staff, target, _parsing.reason(reason))

    @staticmethod
    def boot(staff: Person, target: Person, reason: str) -> str:
        return moderation.boot(staff, target, _parsing.reason(reason))

    @staticmethod
    def announce(staff: Person, typed: str) -> None:
        moderation.announce(staff, sentence(typed, "The announcement"))


class Staffing:
    @staticmethod
    def cancel(staff: Person, typed: str, reason: str) -> str:
        return overrides.cancel_conflict(staff, _parsing.conflict(typed), _parsing.reason(reason))


class Tuning:
    @staticmethod
    def tune(who: Person, name: str, typed: str) -> str:
        setting = settings.find(name)
        return screens.setting_changed(setting, tuning.set_value(who, setting, setting.parse(typed))).text

    @staticmethod
    def reset(who: Person, name: str) -> str:
        setting = settings.find(name)
        return screens.setting_changed(setting, tuning.set_value(who, setting, setting.default)).text

    @staticmethod
    def advance_clock(who: Person, typed: str) -> None:
        tuning.advance(who, parse_duration(typed))
