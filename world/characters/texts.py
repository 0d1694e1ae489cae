"""The kinds of text that players write.

A feature declares each kind once, beside the service that stores it, and registers it with `app.text`. The service
calls `admit` as it stores one, and whatever shows one to somebody starts from `readable`. A purge and an erasure go
through every registered kind.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from django.db.models import Model, Q, QuerySet

from game.conflict import Person, Player
from game.redaction import REMOVED
from world.characters import blocking, quota, restrictions
from world.core.app import app
from world.models import Fact
from world.stage import accounts

EVERYTHING = Q(pk__isnull=False)
NOTHING = Q(pk__in=[])


@dataclass(frozen=True)
class Owner:
    """An account that is being purged."""

    account: int
    characters: list[int]
    """Deleted ones too."""
    former_names: Mapping[str, str]
    """Each name that the account no longer uses, with the name to show in its place."""
    staff: Person
    """Who is purging it."""


def blank(*fields: str, **others: object) -> Callable[[Model, Owner], None]:
    """Make a `purge` function that sets `fields` to the removed marker, and `others` to the values given."""

    def purge(row: Model, owner: Owner) -> None:
        type(row)._base_manager.filter(pk=row.pk).update(**dict.fromkeys(fields, REMOVED), **others)

    return purge


def _by_account(owner: Owner) -> Q:
    return Q(account=owner.account)


@dataclass(frozen=True, eq=False)
class TextKind[M: Model]:
    """Something that players write. Unless it says otherwise, nobody may read it and a purge deletes it."""

    name: str
    """What one is called, as in "3 posts"."""
    model: type[M]
    fields: tuple[str, ...]
    """The columns that hold the words."""
    bylines: tuple[str, ...] = ()
    """The columns that hold the owner's name. A purge replaces a former name there."""
    owner: Callable[[Owner], Q] = _by_account
    """Selects an account's rows."""
    public: Callable[[], Q] = lambda: NOTHING
    """Selects the rows that anyone may read: in the game, on the web site, in feeds and through the webhook."""
    readers: Callable[[Player], Q] = lambda who: NOTHING
    """Selects the further rows that one character may read."""
    muted: Literal["refused", "only to staff", "allowed"] = "refused"
    blocked: Literal["refused", "refused but from staff", "hidden", "shown"] = "refused"
    """What a block does. The two refusals apply to `admit`'s `to`. "hidden" needs an `account` column."""
    weight: int = 1
    """How many times each character counts towards `limit.daily`."""
    purge: Literal["delete", "keep"] | Callable[[M, Owner], None] = "delete"
    """What a purge does with each of the owner's rows."""
    erase: Callable[[Fact, str], None] | None = None
    """For a kind that can hold a fact's words: takes those words out, when staff void the fact."""
    is_counted: bool = True
    """Whether a purge tells staff how many there are."""

    def admit(self, who: Person, *words: str, to: Iterable[Person] = (), past_limit: bool = False) -> None:
        """Apply mutes, blocks and the daily limit to words that someone is storing, in the same transaction.

        `to` is whom they are addressed to. With `past_limit` they count towards the limit, which cannot refuse them.
        Empty words, which clear a text, are always allowed.
        """
        if app.texts.get(self.name) is not self:
            raise LookupError(f"The kind of text '{self.name}' has not been registered with app.text")
        if not any(words) or not who.is_player:
            return
        to = list(to)
        is_to_staff = self.muted == "only to staff" and bool(to) and all(map(accounts.is_staff, to))
        if self.muted != "allowed" and not is_to_staff:
            restrictions.check_unmuted(who.account)
        for each in to:
            if self.blocked == "refused":
                blocking.check(who, each)
            elif self.blocked == "refused but from staff":
                blocking.check_message(who.as_player(), each)
        quota.spend(who.as_player(), self.weight * sum(map(len, words)), past_limit=past_limit)

    def readable(self, *readers: Person) -> QuerySet[M]:
        """The rows that any of these characters may read; with none given, the public ones."""
        allowed = self.public()
        for who in readers:
            allowed |= self.readers(who.as_player())
        rows = self.model._base_manager.filter(allowed)
        if self.blocked == "hidden" and readers:
            return rows.exclude(account__in=blocking.accounts_across(readers[0]))
        return rows

    def can_read(self, row: M, *readers: Person) -> bool:
        return self.readable(*readers).filter(pk=row.pk).exists()

    def owned(self, owner: Owner) -> QuerySet[M]:
        return self.model._base_manager.filter(self.owner(owner))

    def key(self, number: int) -> str:
        """How a copy refers to one row, as in "fact:12"."""
        return f"{self.name}:{number}"
