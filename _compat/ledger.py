"""0.1.0's calls about facts."""

from _compat.rules import as_dict
from commands import _parsing
from game.conflict import Person
from game.screen import Block
from world.ledger import facts, screens
from world.models import Fact
from world.stage import notify


class Facts:
    find = staticmethod(_parsing.fact)

    @staticmethod
    def state(fact: Fact) -> dict[str, object]:
        return as_dict(screens.message(fact))

    @staticmethod
    def show(viewer: Person, typed: str) -> list[Block]:
        notify.send([viewer.id], screens.message(fact := _parsing.fact(typed)))
        return screens.in_full(fact)

    @staticmethod
    def void(staff: Person, typed: str, reason: str) -> str:
        facts.strike_out(staff, fact := _parsing.fact(typed), _parsing.reason(reason))
        return screens.voided(fact, staff).text
