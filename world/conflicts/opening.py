"""Who may start a conflict against whom."""

import secrets
from collections.abc import Callable
from typing import Any

from game import engine, house
from game.clock import HOUR, roughly
from game.conflict import HOUSE, Person
from game.dice import SEED_BYTES, commitment
from game.refusal import Refusal
from game.ruleset import AnyRuleset, AnyTable
from world.characters import blocking, chargen, lookup, seats, sheet_store, sheets
from world.conflicts import playing
from world.conflicts.conflict_store import LoadedConflict
from world.core import clock, events
from world.core.settings import rates
from world.core.transactions import saving
from world.models import ConflictRow, Partner, Utterance
from world.roleplay import claims
from world.stage import rooms, sessions

type Opener = Callable[[AnyTable], None]


@saving()
def against(rules: AnyRuleset, who: Person, typed: str, opener: Opener, *, calling: bool = False) -> None:
    """Start a conflict against someone here. One who is `calling` for their roll is Resisting, and needs no sheet."""
    seats.check_free(who)
    if not calling:
        sheets.live_row(rules, who)
    target = lookup.find_here(typed, who)
    if target.is_player:
        _check_pair(who, target)
        _check_available(rules, target)
    _open(rules, who, (target, who) if calling else (who, target), opener)


@saving()
def against_the_house(
    rules: AnyRuleset, who: Person, goal: str, dice: int | None = None, depth: int = 0
) -> None:
    seats.check_free(who)
    sheets.live_row(rules, who)
    dice = dice or rooms.room_of(who.id).difficulty

    def opener(table: AnyTable) -> None:
        table.conflict.depth = depth
        rules.hazard(table, goal, dice)

    _open(rules, who, (who, HOUSE), opener)


@saving()
def objection(rules: AnyRuleset, who: Person, typed: str, opener: Callable[[AnyTable, str], None]) -> None:
    """Challenge a claim. Its author need not be here, active, or even have a sheet."""
    seats.check_free(who)
    sheets.live_row(rules, who)
    if not claims.is_numbered(typed) and (partner := lookup.partner_meant(who, typed)):
        standing = partner.claim or rules.standing_claim()
        _open(rules, who, (who, lookup.as_person(partner)), lambda table: opener(table, standing))
        return
    claim = claims.find_claim(who, typed)
    author = claims.author_of(claim)
    _check_pair(who, author)
    _open(rules, who, (who, author), lambda table: opener(table, claim.text), claim)


def _check_pair(who: Person, target: Person) -> None:
    if target.account == who.account:
        raise Refusal(
            "You cannot start a conflict against yourself, or against another of your own characters."
        )
    blocking.check(who, target)
    if (seated := seats.of(target.id)) and ConflictRow.objects.get(pk=seated.conflict).sparring:
        playing.cancel(seated.conflict, "practice gives way to the real thing.")
    seats.check_free(target, f"{target.name} is")
    if most := rates()[house.PAIR]:
        recent = ConflictRow.objects.filter(
            starter_account=who.account, target_account=target.account, opened__gt=clock.wall() - HOUR
        )
        if len(times := sorted(recent.values_list("opened", flat=True))) >= most:
            wait = roughly(times[-most] + HOUR - clock.wall())
            raise Refusal(
                f"You have started {most} conflicts against that player within the hour. Try again in {wait}."
            )


def _check_available(rules: AnyRuleset, target: Person) -> None:
    if not sheet_store.live_rows(rules, [target.id]):
        raise Refusal(f"{target.name} has no {rules.name} sheet yet. They can get one with 'chargen/quick'.")
    presence, most = sessions.presence(target.id), rates()[house.IDLE]
    if presence and most and presence.idle > most:
        raise Refusal(f"{target.name} has been idle for {roughly(presence.idle)}. Wait until they are back.")


def _open(
    rules: AnyRuleset,
    starter: Person,
    sides: tuple[Person, Person],
    opener: Opener,
    claim: Utterance | None = None,
) -> None:
    # An objection is settled where the claim was made, among those who saw it.
    here = (claim and rooms.info(claim.room)) or rooms.room_of(starter.id)
    if here.ruleset is not rules:
        raise Refusal(f"This room does not play {rules.name}. The lobby ('home') leads to one that does.")
    chargen.check_enabled(rules)
    acting, resisting = sides
    target = resisting if acting == starter else acting
    partner = Partner.objects.get(pk=-target.id) if target.id < 0 else None
    row = ConflictRow.objects.create(
        ruleset=rules.name,
        room=here.id,
        room_name=here.name,
        sparring=partner is not None,
        opened=clock.wall(),
        starter_account=starter.account,
        target_account=target.account,
    )
    seed = secrets.token_hex(SEED_BYTES)
    conflict = rules.conflict_type(
        id=row.pk,
        seed=seed,
        commitment=commitment(seed),
        acting=acting,
        resisting=resisting,
        starter=starter.id,
        sparring=row.sparring,
    )
    if partner:
        conflict.seats[target.id] = target.id
        row.copies = sheet_store.encode({target.id: partner_sheet(rules, partner)})
    sitting = LoadedConflict(row, conflict)
    opener(sitting.table)
    if not conflict.sparring:
        engine.add_bonuses(sitting.table, events.opening(here.id, rules, conflict))
    if claim:
        claims.pause([resisting.id])
        claims.contest(claim, row.pk)
    engine.advance(rules, sitting.table)
    sitting.save()


def partner_sheet(rules: AnyRuleset, partner: Partner) -> Any:
    """A fresh sheet from the partner's template, or from the first one if its room now plays another ruleset."""
    known = chargen.templates(rules)
    sheet = chargen.from_template(rules, partner.template if partner.template in known else next(iter(known)))
    sheet.id, sheet.name = -partner.pk, partner.name
    return sheet
