"""Daily limits, so that nobody can use the game to flood an inbox. They last through a restart."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from game.clock import DAY
from world.core import clock
from world.models import EmailTally

_MOST_KEPT = 10_000
"""Uses of one limit that are remembered. Past it, the oldest are forgotten early."""


@dataclass(frozen=True)
class Limit:
    name: str
    most: int

    def wait(self, key: object) -> float:
        """Seconds until there is room for another use; 0 if there is now."""
        times = list(self._uses().filter(key=_hashed(key)).order_by("-at").values_list("at", flat=True))
        return max(0.0, times[self.most - 1] + DAY - clock.wall()) if len(times) >= self.most else 0.0

    def count(self, key: object) -> None:
        EmailTally.objects.create(limit=self.name, key=_hashed(key), at=clock.wall())
        surplus = self._uses().order_by("-id").values_list("pk", flat=True)[_MOST_KEPT:]
        EmailTally.objects.filter(pk__in=list(surplus)).delete()

    def _uses(self) -> QuerySet[EmailTally]:
        return EmailTally.objects.filter(limit=self.name)


CONFIRMATIONS_BY_ACCOUNT = Limit("confirm.account", 5)
CONFIRMATIONS_TO_INBOX = Limit("confirm.inbox", 3)
RESETS_OF_ACCOUNT = Limit("reset.account", 3)
RESETS_BY_CLIENT = Limit("reset.client", 10)


def inbox(address: str) -> str:
    """The form in which addresses are counted: without the case, dots and +tag that many hosts ignore."""
    local, _, domain = address.lower().rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"


def forget_old() -> None:
    if (old := EmailTally.objects.filter(at__lte=clock.wall() - DAY)).exists():
        old.delete()


def _hashed(key: object) -> str:
    return salted_hmac("sayso.email.limit", str(key), algorithm="sha256").hexdigest()
