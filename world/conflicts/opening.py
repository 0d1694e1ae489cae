"""Starting a conflict."""

import secrets
from collections.abc import Callable

from game import engine, wording
from game.conflict import HOUSE, Bonus, Claim, Person, Player
from game.dice import SEED_BYTES, commitment
from game.refusal import Refusal
from game.ruleset import AnyRuleset, AnyTable
from world.characters import blocking, partners, seats, sheet_store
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
    who: Player,
    scene: Scene,
    rules: AnyRuleset,
    target: Person,
    opener: Opener,
    *,
    calling: bool = False,
    is_attack: bool = False,
) -> None:
    """Start a conflict against someone in the scene.

    One who is `calling` for the target's roll is Resisting, and needs no sheet. An attack on a player who is in
    another conflict there is played in a scene of its own.
    """
    misdirection.check(who.id)
    _check_starter(who, scene, rules, needs_sheet=not calling)
    played_in = scene
    if target.is_player:
        guards.check_pair(who, target)
        _end_sparring(target, scene)
        guards.check_available(rules, scene, target)
        if is_attack and seats.at(target.id, scene.place):
            played_in = _scene_beside(who, target.as_player(), scene)
        seats.check_free(target, f"{target.name} is", place=played_in.place)
    sides = (target, who) if calling else (who, target)
    _open(who, played_in, rules, sides, opener, is_limited=not calling, begun_in=scene)


def _scene_beside(who: Player, target: Player, scene: Scene) -> Scene:
    title = f"{who.name} takes on {target.name}"
    return hosting.start_for_conflict(
        who, target, scene, title, scene.witnesses(), pace=scene.pace, is_private=privacy.is_private(scene)
    )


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


def start_step(who: Player, scene: Scene, rules: AnyRuleset, opener: Opener) -> None:
    """Start a step against a plot's dice."""
    misdirection.check(who.id)
    _check_starter(who, scene, rules)
    _open(who, scene, rules, (who, HOUSE), opener)


@transaction()
def object_to(
    who: Player, scene: Scene, rules: AnyRuleset, claim: Utterance | Partner, opener: Objection
) -> None:
    """Challenge a claim, or the standing one of a sparring partner or an opponent.

    It is settled where the claim was made, among those who saw it. Its author need not be there, or have a sheet.
    But if that scene is live and its author is not connected, it is settled in a slow scene of its own. So is
    a private claim in a scene that has been opened since, and one in a scene that is for another conflict.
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
    tried = guards.check_first_challenge(who, claim.pk)
    guards.check_pair(who, author, claim)
    if not claim.is_narration:
        guards.check_reachable(scene, author)
    was_opened_since = privacy.is_private(scene, claim) and not privacy.is_private(scene)
    is_away = scene.pace == "live" and not sessions.is_online(author.id)
    if was_opened_since or is_away or guards.is_for_one_conflict(scene):
        title = f"{who.name} challenges {author.name}"
        scene = hosting.start_for_conflict(who, author, scene, title, claims.witnesses_of(claim), pace="slow")
    elif isinstance(scene, StartedScene) and scene.row.is_ended:
        scene = hosting.reopen(scene)
    _check_starter(who, scene, rules)
    _end_sparring(author, scene)
    seats.check_free(author, f"{author.name} is", place=scene.place)

    def over_the_claim(table: AnyTable) -> None:
        opener(table, claim.text)
        if tried and table.conflict.attribute == tried:
            raise Refusal(
                f"You called off a challenge to #{claim.pk} in {wording.label(tried)}. Name another Attribute."
            )
        if not scene.allows_claims:  # where `challenge` can also start an ordinary conflict
            table.tell(f"It is over narration #{claim.pk}, so the winner's version becomes a fact.")
        if claim.changes_id:
            table.tell(f"Either version would change fact {claim.changes_id}. A plain denial would not.")

    _open(who, scene, rules, (who, author), over_the_claim, claim, is_limited=not claim.is_narration)


def open_over_fact(who: Player, scene: Scene, rules: AnyRuleset, author: Person, opener: Opener) -> None:
    """Open a conflict against a fact's author, in a scene of its own. No block or hourly limit shields a fact."""
    _check_starter(who, scene, rules)
    _open(who, scene, rules, (who, author), opener, is_limited=False)


def _check_starter(who: Player, scene: Scene, rules: AnyRuleset, *, needs_sheet: bool = True) -> None:
    if isinstance(scene, StartedScene):
        membership.check_member(who, scene)
        membership.check_running(scene)
    seats.check_free(who, place=scene.place)
    if guards.is_for_one_conflict(scene):
        raise Refusal(
            f"Scene {scene.id} was opened for one conflict, and holds no other. Type 'scene room' to leave it."
        )
    if needs_sheet:
        sheets_of(who.id).require(rules)


def _end_sparring(target: Person, scene: Scene) -> None:
    if (seated := seats.at(target.id, scene.place)) and ConflictRow.objects.get(pk=seated.conflict).sparring:
        playing.cancel(seated.conflict, "practice gives way to the real thing.")


def _open(
    starter: Player,
    scene: Scene,
    rules: AnyRuleset,
    sides: tuple[Person, Person],
    opener: Opener,
    claim: Utterance | None = None,
    *,
    is_limited: bool = True,
    begun_in: Scene | None = None,
) -> None:
    """Store and open a conflict. `is_limited` applies `guard.pair`, and the room's triggers are those of `begun_in`."""
    if scene.ruleset is not rules:
        raise Refusal(f"This room does not play {rules.name}. The lobby ('home') leads to one that does.")
    check_enabled(rules)
    acting, resisting = sides
    target = resisting if acting == starter else acting
    partner = partners.behind(target) if target.id < 0 else None
    is_opponent = partner is not None and partner.is_opponent
    if is_opponent and target != resisting:
        raise Refusal(f"{target.name} is an opponent, and rolls for no DM. Try 'look {target.name}'.")
    guard = guards.over_the_limit(starter, target) if is_limited and (is_opponent or target.is_player) else ""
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
        is_across_block=blocking.between(starter, target),
    )
    if partner:
        sheet = partners.sheet_to_face(rules, partner)
        conflict.seats[target.id] = sheet.id
        if row.sparring:
            row.copies = sheet_store.encode({sheet.id: sheet})
        else:
            seats.take(row.pk, rules, [target.id], scene.place)
    if claim:
        conflict.claim = Claim(claim.pk, claim.is_narration)
    loaded = LoadedConflict(row, conflict)
    if guard:
        loaded.table.ask_first(guard)
    opener(loaded.table)
    if conflict.guard:
        guards.check_may_ask(conflict)
        engine.ask_leave(rules, loaded.table)
    if not conflict.depth:  # a trigger's hazard is not the player's doing
        is_a_defence = not row.sparring and bool(conflict.claim or conflict.appeals)
        texts.TEXT.admit(starter, sheet_store.encode(conflict), row.copies, past_limit=is_a_defence)
    if row.sparring:
        _forget_old_bouts(starter)
    if conflict.is_against_opponent:
        loaded.table.tell(f"This is not practice: what is lost to {target.name} is really lost.")
    if not row.sparring:
        bonuses: list[Bonus] = []
        publish(ConflictOpening(begun_in or scene, rules, conflict, bonuses))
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
