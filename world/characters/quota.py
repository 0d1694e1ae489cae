"""`limit.daily`: the cap on the words that one account can store in a day."""

from game.clock import DAY, roughly
from game.conflict import Player
from game.refusal import Refusal
from world.core import clock, settings
from world.core.transactions import Cached, on_commit
from world.models import DailyTotal
from world.stage import accounts

_ROW = 200
"""Characters charged for each stored text, on top of its length."""
_SAVES_A_DAY = 100
"""A total is saved each time that it passes another hundredth of the limit, so most poses write nothing more."""

_totals = Cached(lambda: DailyTotal.objects.filter(ends__gt=clock.wall()).in_bulk())


def today(who: Player) -> DailyTotal:
    """An account's total for its day, which starts with the first thing that it stores."""
    account, now = who.account, clock.wall()
    total = _totals().get(account)
    if total is None or total.ends <= now:
        total = _totals()[account] = DailyTotal(account, ends=now + DAY)
    return total


def is_over(who: Player) -> bool:
    limit = settings.rates()[settings.DAILY]
    return bool(limit) and today(who).spent >= limit and not accounts.is_staff(who)


def spend(who: Player, characters: int, *, past_limit: bool = False) -> None:
    """Count some stored text once it has committed. Unless `past_limit`, refuse an account that is over the limit."""
    if not (limit := settings.rates()[settings.DAILY]):
        return
    total, cost = today(who), _ROW + characters
    if not past_limit and is_over(who):
        raise Refusal(
            "You have written the most that one account can in a day, so that was not sent. The limit lifts in "
            f"{roughly(max(1, total.ends - clock.wall()))}. You can still play out a conflict, veto"
            f"{' and block' if total.has_reported else ', block and report'}."
        )
    spent = total.spent + cost
    if spent * _SAVES_A_DAY // limit > total.spent * _SAVES_A_DAY // limit:
        DailyTotal(total.account, total.ends, spent, total.has_reported).save()

    def count() -> None:
        total.spent += cost

    on_commit(count)


def take_last_report(who: Player) -> bool:
    """Use the one report that an account may make past its limit. Returns whether this is that report."""
    total = today(who)
    if not is_over(who) or total.has_reported:
        return False
    DailyTotal(total.account, total.ends, total.spent, has_reported=True).save()
    on_commit(lambda: setattr(total, "has_reported", True))
    return True
