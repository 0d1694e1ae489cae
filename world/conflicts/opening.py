"""Starting a conflict, and who may start one against whom."""

import secrets
from collections.abc import Callable

from game import engine, house
from game.clock import HOUR, roughly
from game.conflict import HOUSE, Bonus, Person
from game.dice import SEED_BYTES, commitment
from game.refusal import Refusal
from game.ruleset import AnyRuleset, AnyTable
from world.characters import blocking, partners, seats, sheet_store
from world.characters.sheets import SheetHandler
from world.conflicts import playing
from world.conflicts.conflict_store import LoadedConflict
from world.conflicts.events import ConflictOpening
from world.core import clock
from world.core.events import publish
from world.core.settings import check_enabled, rates
from world.core.transactions import saving
from world.models import ConflictRow, Partner, Utterance
from world.roleplay import claims
from world.roleplay.scenes import Scene
from world.stage import sessions

type Opener = Callable[[AnyTable], None]
"""A rule that fills in a blank conflict and enters its first phase, or refuses."""
type Objection = Callable[[AnyTable, str], None]
"""An opener that is also given the text of the claim."""


@saving()
def start(
    who: Person, scene: Scene, rules: AnyRuleset, target: Person, opener: Opener, *, calling: bool = False
) -> None:
    """Start a conflict against someone in the scene.

    One who is `calling` for the target's roll is Resisting, and needs no sheet.
    """
    _check_starter(who, rules, needs_sheet=not calling)
    if target.is_player:
        _check_pair(who, target)
        _check_available(rules, target)
    _open(who, scene, rules, (target, who) if calling else (who, target), opener)


@saving()
def start_against_the_house(
    who: Person, scene: Scene, rules: AnyRuleset, goal: str, dice: int | None = None, depth: int = 0
) -> None:
    """`depth` is the length of the chain of triggers that led to it."""
    _check_starter(who, rules)

    def opener(table: AnyTable) -> None:
        table.conflict.depth = depth
        rules.hazard(table, goal, dice or scene.difficulty)

    _open(who, scene, rules, (who, HOUSE), opener)


@saving()
def object_to(
    who: Person, scene: Scene, rules: AnyRuleset, claim: Utterance | Partner, opener: Objection
) -> None:
    """Challenge a claim, or a sparring partner's standing one.

    It is settled where the claim was made, among those who saw it. Its author need not be there, or have a sheet.
    """
    _check_starter(who, rules)
    if isinstance(claim, Partner):
        standing = claim.claim or rules.standing_claim()
        _open(who, scene, rules, (who, partners.as_person(claim)), lambda table: opener(table, standing))
        return
    author, made_in = claims.author_of(claim), claims.scene_of(claim)
    _check_pair(who, author)
    _open(
        who,
        made_in if made_in.ruleset else scene,
        rules,
        (who, author),
        lambda table: opener(table, claim.text),
        claim,
    )


def _check_starter(who: Person, rules: AnyRuleset, *, needs_sheet: bool = True) -> None:
    seats.check_free(who)
    if needs_sheet:
        SheetHandler(who.id).require(rules)


def _check_pair(who: Person, target: Person) -> None:
    """Refuse a conflict between these two players, unless it is allowed. The target's sparring is cancelled."""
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
    if not SheetHandler(target.id).has(rules):
        raise Refusal(f"{target.name} has no {rules.name} sheet yet. They can get one with 'chargen/quick'.")
    presence, most = sessions.presence(target.id), rates()[house.IDLE]
    if presence and most and presence.idle > most:
        raise Refusal(f"{target.name} has been idle for {roughly(presence.idle)}. Wait until they are back.")


def _open(
    starter: Person,
    scene: Scene,
    rules: AnyRuleset,
    sides: tuple[Person, Person],
    opener: Opener,
    claim: Utterance | None = None,
) -> None:
    if scene.ruleset is not rules:
        raise Refusal(f"This room does not play {rules.name}. The lobby ('home') leads to one that does.")
    check_enabled(rules)
    acting, resisting = sides
    target = resisting if acting == starter else acting
    row = ConflictRow.objects.create(
        ruleset=rules.name,
        room=scene.room,
        room_name=scene.room_name,
        sparring=target.id < 0,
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
    if row.sparring:
        conflict.seats[target.id] = target.id
        row.copies = sheet_store.encode({target.id: partners.partner_sheet(rules, partners.behind(target))})
    loaded = LoadedConflict(row, conflict)
    opener(loaded.table)
    if not row.sparring:
        bonuses: list[Bonus] = []
        publish(ConflictOpening(scene, rules, conflict, bonuses))
        engine.add_bonuses(loaded.table, bonuses)
    if claim:
        claims.pause([resisting.id])
        claims.contest(claim, row.pk)
    engine.advance(rules, loaded.table)
    loaded.save()
