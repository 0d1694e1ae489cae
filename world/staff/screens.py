"""Settings, bans, the audit log and what is pending, as screens."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from game.clock import when
from game.registry import RULESETS
from game.screen import Block, Grid, Hint, Line, notice, title
from game.settings import Setting
from game.text import excerpt
from world.characters import sheet_store
from world.conflicts import screens as conflict_screens
from world.core import audit, clock, paging, settings
from world.core.settings import rates
from world.models import AddressBan, AuditEntry, Ban, ConflictRow, Mute, SheetRow
from world.staff.webhook import sending

_ENTRIES_SHOWN = 30


def audit_log(entries: QuerySet[AuditEntry], number: int = 1, command: str = "audit") -> list[Block]:
    return _audit_page(*paging.one_page(entries, number, f"{command.strip()} =", _ENTRIES_SHOWN))


def audit_search(words: str, before: int | None) -> list[Block]:
    found, following = audit.look_back(words, before, _ENTRIES_SHOWN)
    further = [Hint(f"{f'audit {words}'.strip()} = {following}", "Look further back.")] if following else []
    return _audit_page(found, further)


def _audit_page(found: list[AuditEntry], more: Sequence[Block]) -> list[Block]:
    rows = [
        (clock.stamp(each.at), each.who, f"{each.action} {each.subject}: {excerpt(each.detail, 200)}")
        for each in found
    ]
    if not rows:
        return [notice("No entry matches so far." if more else "No entry matches."), *more]
    return [title("Audit log"), Grid(("When", "Who", "What"), rows), *more]


def ending(until: float | None) -> str:
    return clock.stamp(until) if until else "never"


def bans(number: int = 1) -> list[Block]:
    found, more = paging.one_page(Ban.objects.order_by("name"), number, "ban/list")
    rows = [(each.name, ending(each.until), each.reason) for each in found]
    blocks: list[Block] = [notice("Nobody is banned.")]
    if rows:
        blocks = [title("Bans"), Grid(("Name", "Ends", "Reason"), rows), *more]
    if AddressBan.objects.exists():
        blocks.append(Hint("ban/address", "See the banned addresses."))
    return blocks


def address_bans(number: int = 1) -> list[Block]:
    found, more = paging.one_page(AddressBan.objects.order_by("-id"), number, "ban/address")
    if not found:
        return [notice("No address is banned.")]
    rows = [(each.network, each.name, ending(each.until), each.reason) for each in found]
    return [title("Banned addresses"), Grid(("Range", "Whose", "Ends", "Reason"), rows), *more]


def mutes(number: int = 1) -> list[Block]:
    found, more = paging.one_page(Mute.objects.order_by("until"), number, "mute/list")
    rows = [(each.name, ending(each.until), each.reason) for each in found]
    if not rows:
        return [notice("Nobody is muted.")]
    return [title("Mutes"), Grid(("Name", "Ends", "Reason"), rows), *more]


def open_conflicts(number: int = 1) -> list[Block]:
    found = ConflictRow.objects.filter(is_open=True).order_by("id")
    shown, more = paging.one_page(found.values_list("pk", flat=True), number, "conflict/list")
    return conflict_screens.listing("Open conflicts", found.filter(pk__in=shown)) + more


def pending_recoveries(number: int = 1) -> list[Block]:
    waiting = SheetRow.objects.filter(state="live", ruleset__in=RULESETS, due__gte=0).order_by("due")
    found, more = paging.one_page(waiting, number, "recoveries")
    rows = [
        (sheet_store.decode(RULESETS[row.ruleset], row).name, row.ruleset, when(row.due or 0, clock.now()))
        for row in found
    ]
    if not rows:
        return [notice("Nothing is waiting to come back.")]
    return [
        title(f"Pending recoveries: {waiting.count()}"),
        Grid(("Character", "Ruleset", "Next"), rows),
        *more,
    ]


def setting_list(found: list[Setting[Any]]) -> list[Block]:
    """A table of settings, or one of them in full."""
    values = rates()
    if len(found) == 1:
        (one,) = found
        return [
            title(one.name),
            Line(one.help),
            Line(one.show(values[one]), label="Value"),
            Line(one.show(one.default), label="Default"),
            Hint(f"tune {one.name} = <value>", f"Set it to {one.allowed()}."),
        ]
    rows = [
        (
            each.name,
            excerpt(each.show(values[each]), 24) + ("" if values[each] == each.default else " (tuned)"),
            each.help,
        )
        for each in found
    ]
    return [
        title("Settings"),
        Grid(("Setting", "Value", "Meaning"), rows),
        Hint("tune <setting> = <value>", "Change one."),
    ]


def setting_changed[T](setting: Setting[T], old: T) -> Line:
    if (value := rates()[setting]) == old:
        return notice(f"{setting.name} is {setting.show(old)} already.")
    said = f"{setting.name} was {excerpt(setting.show(old))}, and is now {excerpt(setting.show(value))}."
    if rates()[settings.PRIVATE] and setting.name in (settings.PRIVATE.name, settings.OPEN.name):
        said += " While the game is private, a new player needs an invitation from 'account/invite'."
    if setting.name == settings.PRIVATE.name and sending.is_withheld():
        said += f" {sending.WITHHELD}"
    return notice(said)
