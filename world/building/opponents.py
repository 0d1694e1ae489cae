"""Placing opponents, and keeping each one's sheet in step with its row."""

from hashlib import sha256

from msgspec import json

from game.conflict import Player
from game.opponents import parse_orders, tidy_orders
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.sheet import Opponent
from world.building import patrols
from world.building.ownership import check_editor, record_change
from world.building.partners import create_partner
from world.characters import chargen, partners, seats, sheet_store
from world.characters.sheets import sheets_of
from world.conflicts import playing
from world.core.transactions import transaction
from world.models import Partner, Seat, SheetRow
from world.stage import rooms
from world.stage.rooms import RoomInfo


@transaction()
def add(who: Player, room: RoomInfo, name: str, template: str) -> str:
    partner = create_partner(who, room, name, template, is_opponent=True)
    if room.ruleset and not room.ruleset.has_opponents:
        raise Refusal(f"There are no opponents in {room.ruleset.name}. Try 'partner/add'.")
    settle(partner)
    return record_change(who, room, f"{partner.name} is here, as an opponent. Conflicts with them are real.")


@transaction()
def change(who: Player, partner: Partner, field: str, text: str) -> str:
    """Set an opponent's `description`, `claim` or `orders`."""
    home = check_editor(who, patrols.home_of(partner))
    setattr(partner, field, tidy_orders(text) if field == "orders" else text)
    partner.save(update_fields=[field])
    settle(partner)
    new = f"new orders: {partner.orders or 'all'}" if field == "orders" else f"a new {field}"
    return record_change(who, home, f"{partner.name} has {new}.")


@transaction()
def dismiss(who: Player, partner: Partner) -> str:
    home = check_editor(who, patrols.home_of(partner))
    remove(partner)
    return record_change(who, home, f"{partner.name} is gone.", also=[partner.room])


@transaction()
def settle(partner: Partner) -> None:
    """Update an opponent's sheet and patrol to match its saved row, its template and its home's ruleset.

    The sheet, with its losses, is kept unless the ruleset or the template has changed. If one has, an open conflict is
    cancelled. It is safe to call for any row at any time.
    """
    home = rooms.info(partner.home)
    rules = home.ruleset if home and partner.is_opponent else None
    if rules and rules.has_opponents:
        _settle_sheet(rules, partner)
    else:
        _retire(partner, f"{partner.name} has stood down.")
    patrols.settle(partner)


def _settle_sheet(rules: AnyRuleset, partner: Partner) -> None:
    known, sheets = chargen.templates(rules), sheets_of(-partner.pk)
    template = known.get(partner.template) or next(iter(known.values()))
    made_from = sha256(json.encode(dict(template.fields), order="sorted")).hexdigest()
    kept = sheets.get(rules)
    if kept is None or kept.opponent is None or kept.opponent.made_from != made_from:
        _retire(partner, f"{partner.name} has a new sheet.")
        fresh = partners.partner_sheet(rules, partner)
        fresh.opponent = Opponent(made_from)
        SheetRow.objects.create(
            character=-partner.pk, ruleset=rules.name, state="live", document=sheet_store.encode(fresh)
        )
    with sheets.edit(rules) as sheet:
        sheet.name, sheet.opponent.orders = partner.name, parse_orders(partner.orders)


def _retire(partner: Partner, reason: str) -> None:
    """Cancel an opponent's conflicts and retire its sheet. The sheet is deleted only if no past conflict needs it."""
    for seated in seats.all_of(-partner.pk):
        playing.cancel(seated.conflict, reason)
    if Seat.objects.filter(character=-partner.pk).exists():
        sheets_of(-partner.pk).set_on_all(retired=reason)
    else:
        SheetRow.objects.filter(character=-partner.pk).delete()


@transaction()
def remove(partner: Partner) -> None:
    """Delete a sparring partner or an opponent. An opponent's open conflict is cancelled, at no cost to anyone."""
    _retire(partner, f"{partner.name} is gone.")
    Partner.objects.filter(pk=partner.pk).delete()


@transaction()
def follow_ruleset(room: int) -> None:
    """After a room's ruleset changes, `settle` every opponent who is in it or whose home it is."""
    for partner in {*partners.placed_in(room), *partners.in_room(room)}:
        settle(partner)


@transaction()
def forget_room(room: int) -> None:
    """Remove those who were placed in a room that is being deleted, and take it out of every patrol."""
    for partner in partners.placed_in(room):
        remove(partner)
    patrols.forget_room(room)
