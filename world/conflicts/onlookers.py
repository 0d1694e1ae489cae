"""Setting apart the bystanders whose sheets a move need not load."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from game import newcomers
from game.onlookers import Onlooker
from game.ruleset import AnyRuleset
from world.characters import sheet_store
from world.characters.sheet_store import Stored
from world.core import clock
from world.core.settings import rates


@lru_cache(maxsize=200)
def _seen(conflict: int) -> dict[int, tuple[Stored | None, Onlooker[Any]]]:
    """A conflict's bystanders as they were last read. Each is checked against the stored sheet, so none is stale."""
    return {}


def set_apart(
    rules: AnyRuleset,
    conflict: int,
    bystanders: Iterable[int],
    live: dict[int, Stored],
    *,
    guards_apply: bool,
) -> dict[int, Onlooker[Any]]:
    """Those of some bystanders whose sheet has no dealings with another, and has nothing that time is changing.

    With `guards_apply`, what a new sheet may do depends on its age, so time is changing it.
    """
    if not rules.leaves_bystanders_alone:
        return {}
    seen, apart = _seen(conflict), {}
    now, real, values, tied = clock.now(), clock.uptime(), rates(), sheet_store.with_dealings()
    for character in bystanders:
        stored = live.get(character)
        if stored and (stored.pk in tied or (stored.due is not None and stored.due <= now)):
            continue
        if character not in seen or seen[character][0] != stored:
            seen[character] = stored, Onlooker(sheet_store.decode(rules, stored) if stored else None)
        onlooker = seen[character][1]
        if (
            not guards_apply
            or not onlooker.sheet
            or not newcomers.is_new(real - onlooker.sheet.started, values)
        ):
            apart[character] = onlooker
    return apart


def forget(conflict: int) -> None:
    _seen(conflict).clear()
