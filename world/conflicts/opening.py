"""Starting a conflict."""

import secrets
from collections.abc import Callable

from game import engine
from game.conflict import HOUSE, Bonus, Claim, Person, Player
from game.dice import SEED_BYTES, commitment
from game.refusal import Refusal
from game.ruleset import AnyRuleset, AnyTable
from world.characters import mentioned, partners, seats, sheet_store
from world.characters.sheets import sheets_of
from world.conflicts import guards, playing, texts
from world.conflicts.conflict_store import LoadedConflict
from world.conflicts.events import ConflictOpening
from world.core import clock
from world.core.events import publish
from world.core.settings import check_enabled
from world.core.transactions import transaction
from world.models import ConflictRow, Partner, Utterance
from world.roleplay import claims, hosting, membership, misdirection, privacy, transcript
from world.roleplay.scenes import Scene, StartedScene
from world.stage import rooms, sessions

_BOUTS_KEPT = 20

type Opener = Callable[[AnyTable], None]
"""A rule that fills in a blank conflict and enters its first phase, or refuses."""
type Objection = Callable[[AnyTable, str], None]
"""An opener that is also given the text of the claim."""


@transaction()
def start(
    who: Player, scene: Scene, rules: AnyRuleset, target: Person, opener: Opener, *, calling: bool = False
) -> None:
    """Start a conflict against someone in the scene.

    One who is `calling` for the target's roll is Resisting, and needs no sheet.
    """
    misdirection.check(who.id)
    _check_starter(who, scene, rules, needs_sheet=not calling)
    if target.is_player:
        guards.check_pair(who, target)
        _make_free(target, scene)
        guards.check_available(rules, scene, target)
    _open(who, scene, rules, (target, who) if calling else (who, target), opener)


@transaction()
def start_against_the_house(
    who: Player, scene: Scene, rules: AnyRuleset, goal: str, dice: int | None = None, depth: int = 0
) -> None:
    """`depth` is the length of the chain of triggers that led to it."""
    _check_starter(who, scene, rules)

    def opener(table: AnyTable) -> None:
        table.conflict.depth = depth
        rules.hazard(table, goal, dice or scene.difficulty)

    _open(who, scene, rules, (who, HOUSE), opener)


@transaction()
def object_to(
    who: Player, scene: Scene, rules: AnyRuleset, claim: Utterance | Partner, opener: Objection
) -> None:
    """Challenge a claim, or the standing one of a sparring partner or an opponent.

    It is settled where the claim was made, among those who saw it. Its author need not be there, or have a sheet.
    But if that scene is live and its author is not connected, it is settled in a slow scene of its own. So is
    a private claim in a scene that has been opened since.
    """
    if isinstance(claim, Partner):
        _check_starter(who, scene, rules)
        if claim.is_opponent and not claim.claim:
            ways = [rules.hint(*each) for each in rules.ways_to_oppose(claim.name)]
            raise Refusal(
                f"{claim.name} is an opponent, who claims nothing. These conflicts would be real:", ways
            )
        standing = claim.claim or rules.standing_claim()
        _open(who, scene, rules, (who, partners.as_person(claim)), lambda table: opener(table, standing))
        return
    author, made_in = claims.author_of(claim), claims.scene_of(claim)
    scene = made_in if made_in.id or rooms.info(made_in.room) else scene
    guards.check_first_challenge(who, claim.pk)
    guards.check_pair(who, author, is_limited=not claim.is_narration)
    was_opened_since = privacy.is_private(scene, claim) and not privacy.is_private(scene)
    if was_opened_since or (scene.pace == "live" and not sessions.is_online(author.id)):
        scene = hosting.start_for_challenge(who, author, claim, scene)
    elif isinstance(scene, StartedScene) and scene.row.is_ended:
        scene = hosting.reopen(scene)
    _check_starter(who, scene, rules)
    _make_free(author, scene)
    _open(who, scene, rules, (who, author), lambda table: opener(table, claim.text), claim)


def open_over_fact(who: Player, scene: Scene, rules: AnyRuleset, author: Person, opener: Opener) -> None:
    """Open a conflict against a fact's author, in a scene of its own. No block or hourly limit shields a fact."""
    _check_starter(who, scene, rules)
    _open(who, scene, rules, (who, author), opener)


def _check_starter(who: Player, scene: Scene, rules: AnyRuleset, *, needs_sheet: bool = True) -> None:
    if isinstance(scene, StartedScene):
        membership.check_member(who, scene)
        membership.check_running(scene)
    seats.check_free(who, place=scene.place)
    if needs_sheet:
        sheets_of(who.id).require(rules)


def _make_free(target: Person, scene: Scene) -> None:
    """Cancel the target's sparring in a scene, or refuse if they are in a real conflict there."""
    if (seated := seats.at(target.id, scene.place)) and ConflictRow.objects.get(pk=seated.conflict).sparring:
        playing.cancel(seated.conflict, "practice gives way to the real thing.")
    seats.check_free(target, f"{target.name} is", place=scene.place)


def _open(
    starter: Player,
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
    partner = partners.behind(target) if target.id < 0 else None
    if partner and partner.is_opponent:
        if target != resisting:
            raise Refusal(f"{target.name} is an opponent, and rolls for no DM. Try 'look {target.name}'.")
        guards.check_opponent(starter, target)
    row = ConflictRow.objects.create(
        ruleset=rules.name,
        room=scene.room,
        room_name=scene.room_name,
        scene=scene.id,
        sparring=partner is not None and not partner.is_opponent,
        opened=clock.wall(),
        starter_account=starter.account,
        target_account=target.account,
        is_private=privacy.is_private(scene),
        after_line=transcript.last_line(scene) if scene.id else 0,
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
        pace=scene.pace,
        was_slow=scene.pace == "slow",
    )
    if partner:
        sheet = partners.sheet_to_face(rules, partner)
        conflict.seats[target.id] = sheet.id
        if row.sparring:
            row.copies = sheet_store.encode({sheet.id: sheet})
        else:
            seats.take(row.pk, rules, [target.id], scene.place)
    if claim:
        conflict.claim = Claim(claim.pk, claim.is_narration, mentioned.names_of(claim.account))
    loaded = LoadedConflict(row, conflict)
    opener(loaded.table)
    if not conflict.depth:  # a trigger's hazard is not the player's doing
        is_a_defence = not row.sparring and bool(conflict.claim or conflict.appeals)
        texts.TEXT.admit(starter, sheet_store.encode(conflict), row.copies, past_limit=is_a_defence)
    if row.sparring:
        _forget_old_bouts(starter)
    if conflict.is_against_opponent:
        loaded.table.tell(f"This is not practice: what is lost to {target.name} is really lost.")
    if not row.sparring:
        bonuses: list[Bonus] = []
        publish(ConflictOpening(scene, rules, conflict, bonuses))
        engine.add_bonuses(loaded.table, bonuses)
    if claim:
        claims.contest(claim, row.pk)
    engine.advance(rules, loaded.table)
    loaded.save()


def _forget_old_bouts(who: Person) -> None:
    """Delete a few of an account's closed sparring conflicts, beyond its latest."""
    bouts = ConflictRow.objects.filter(
        starter_account=who.account, target_account=None, sparring=True, is_open=False
    )
    old = bouts.order_by("-opened", "-id").values_list("pk", flat=True)[_BOUTS_KEPT : 2 * _BOUTS_KEPT]
    ConflictRow.objects.filter(pk__in=list(old)).delete()
