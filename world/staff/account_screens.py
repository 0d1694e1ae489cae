"""An account as staff see it, invitations, and a purge."""

from game.clock import exactly
from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, faint, notice, title
from game.text import count, listed
from world.characters import restrictions
from world.core import clock, paging
from world.models import Invitation
from world.presence import addresses, invitations
from world.staff.accounts import Details
from world.staff.purging import MOST_COUNTED, Plan
from world.staff.screens import ending


def details(target: Person, found: Details) -> list[Block]:
    names = (
        each.name + (" (not approved)" if each.id in restrictions.unapproved() else "")
        for each in found.characters
    )
    blocks: list[Block] = [
        title(f"{target.name}'s account"),
        Line(", ".join(names), label="Characters"),
        Line(found.role, label="Role"),
        Line(clock.stamp(found.created), label="Made"),
    ]
    for label, restriction in (("Banned", found.ban), ("Muted", found.mute)):
        if restriction:
            end = ending(restriction.until) if restriction.until else "it is lifted"
            blocks.append(Line(f"until {end}. {restriction.reason}".strip(), label=label))
    if found.visits:
        rows = [(each.address, clock.stamp(each.at), ", ".join(others)) for each, others in found.visits]
        blocks.append(Grid(("Address", "Last login", "Also used by"), rows))
    return [
        *blocks,
        faint(f"Addresses are kept for {exactly(addresses.KEPT)}. This look is in the audit log."),
    ]


def invitation(made: Invitation) -> list[Block]:
    return [
        Line(made.code, label="Invitation"),
        notice(
            f"It lets one person sign up, within {exactly(invitations.LIFETIME)}. They type 'invitation {made.code}' "
            "before 'create', or put it in the web site's sign-up form."
        ),
    ]


def unused_invitations(number: int) -> list[Block]:
    found, more = paging.one_page(invitations.unused(), number, "account/invitations")
    if not found:
        return [notice("No invitation is unused."), Hint("account/invite <whom it is for>", "Make one.")]
    rows = [(each.code, each.note, each.made_by, ending(each.until)) for each in found]
    return [title("Unused invitations"), Grid(("Code", "For", "From", "Ends"), rows), *more]


def _amount(number: int, noun: str) -> str:
    return f"at least {count(number, noun)}" if number == MOST_COUNTED else count(number, noun)


def _steps(plan: Plan) -> list[Block]:
    counted = {
        "Cancelled": {"pending narration": plan.narrations, "open conflict": plan.conflicts},
        "Cleared of their words": plan.texts,
    }
    blocks: list[Block] = [Line(listed(each.name for each in plan.characters), label="Banned")]
    for label, amounts in counted.items():
        if said := listed(_amount(amount, name) for name, amount in amounts.items() if amount):
            blocks.append(Line(said, label=label))
    return blocks


def purge_preview(target: Person, plan: Plan, reason: str) -> list[Block]:
    return [
        title(f"What purging {target.name} would do"),
        *_steps(plan),
        notice("Nothing has been done yet. Of all that, only the ban can be undone."),
        Hint(f"purge/confirm {target.name} = {reason or '<reason>'}", "Go ahead."),
    ]


def purge_done(target: Person, plan: Plan) -> list[Block]:
    return [
        title(f"{target.name} is purged"),
        *_steps(plan),
        Hint(f"ban/address {target.name} = <reason>", "Keep them from signing up again."),
        Hint(
            f"rename {target.name} = <new name>",
            "If the name itself offends. The old one is then purged too.",
        ),
    ]
