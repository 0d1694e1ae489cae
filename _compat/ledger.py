"""0.1.0's calls about facts."""

from django.db.models import QuerySet

from _compat.rules import as_dict
from commands import _parsing
from game.conflict import Person
from game.screen import Block
from world.ledger import facts, ranking, screens, search_screens
from world.models import Fact
from world.stage import notify


class Facts:
    find = staticmethod(_parsing.fact)

    @staticmethod
    def listing(found: QuerySet[Fact], more: str) -> list[Block]:
        some = list(found[: screens.PAGE + 1])
        after = str(some[-2].pk) if len(some) > screens.PAGE else ""
        return search_screens.results(ranking.Page(some[: screens.PAGE], after), more)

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
