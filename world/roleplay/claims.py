"""Claims: a narration, pose or emit is open to objection for a while, and a narration then becomes a fact."""

from django.db.models import F, QuerySet

from game.clock import when
from game.conflict import Conflict, Person
from game.refusal import Refusal
from game.text import Prose
from world.characters import blocking, lookup, seats, sheets
from world.characters.sheets import SheetHandler
from world.core import clock, settings
from world.core.events import publish
from world.core.transactions import saving
from world.ledger import facts
from world.models import Fact, Profile, Utterance
from world.roleplay import corrections, scenes, speech
from world.roleplay.events import ClaimCited, Narrated, NarrationSettled
from world.roleplay.scenes import Scene

_MOST_SEARCHED = 500


@saving()
def narrate(who: Person, scene: Scene, text: Prose, changes: Fact | None = None) -> Utterance:
    """Say what happens. `changes` is an unlocked fact that it would supersede."""
    if scene.ruleset is None or not scene.allows_claims:
        raise Refusal("Nothing narrated here could be challenged. Use 'pose' or 'emit' in this room.")
    settings.check_enabled(scene.ruleset)
    SheetHandler(who.id).require(scene.ruleset)
    if changes:
        _check_changeable(who, scene, changes)
    claim = speech.add_line(who, scene, "narrate", text, text, changes=changes)
    sheets.note_played([who.id], scene.ruleset)
    publish(Narrated(scene, claim, who))
    return claim


def _check_changeable(who: Person, scene: Scene, fact: Fact) -> None:
    if not facts.stands(fact):
        raise Refusal(f"Fact {fact.pk} no longer stands. See 'fact {fact.pk}' for what does.")
    if facts.is_locked(fact):
        ends = when(fact.locked_until or 0, clock.now())
        raise Refusal(f"Fact {fact.pk} is locked, and its lock ends {ends}. Until then, work around it.")
    if all(each.person.account == who.account for each in scene.present()):
        raise Refusal(
            "Changing a fact needs a witness who could object. Narrate it when another player is here."
        )
    if rival := Utterance.objects.filter(changes=fact).exclude(claim="").first():
        raise Refusal(
            f"{rival.author_name}'s narration #{rival.pk} would already change fact {fact.pk}. Let it settle first."
        )


def _open_claims(author: int) -> QuerySet[Utterance]:
    return (
        Utterance.objects.filter(author=author, claim="open")
        .exclude(closes__lte=clock.uptime())
        .order_by("-id")
    )


def scene_of(claim: Utterance) -> Scene:
    return scenes.started(claim.scene_id) if claim.scene_id else scenes.standing(claim.room, claim.room_name)


def witnesses_of(claim: Utterance) -> list[int]:
    """Those who may object to a claim: in a room, whoever saw it, and in a started scene, whoever is in that now."""
    return scene_of(claim).witnesses() if claim.scene_id else list(claim.witnesses)


def _in(scene: Scene, claims: QuerySet[Utterance]) -> QuerySet[Utterance]:
    return claims.filter(scene=scene.id) if scene.id else claims.filter(room=scene.room)


def seen_by_number(who: Person, number: int) -> Utterance:
    """The claim with this number, if this person saw it and may still object to it."""
    claim = Utterance.objects.filter(pk=number).first()
    if claim is None or who.id not in witnesses_of(claim):
        raise Refusal(f"You saw no narration #{number}. Type 'recap' for recent ones and their numbers.")
    if not _open_claims(claim.author or 0).filter(pk=claim.pk).exists():
        raise Refusal(
            f"#{claim.pk} is {'being contested now' if claim.claim == 'contested' else 'past objection'}."
        )
    return claim


def latest_seen(who: Person, scene: Scene, author: Person, prefer: str = "") -> Utterance:
    """An author's latest claim that this person saw and may still object to, of the kind `prefer` if there is one.

    From a started scene it is one made there, and from a room one made in any room.
    """
    seen = [
        each
        for each in _open_claims(author.id).filter(scene=scene.id)[:_MOST_SEARCHED]
        if who.id in witnesses_of(each)
    ]
    if not seen:
        raise Refusal(
            f"You have seen nothing from {author.name} that is still open to objection. See 'recap'."
        )
    return next((each for each in seen if each.kind == prefer), seen[0])


def author_of(claim: Utterance) -> Person:
    profile = Profile.objects.filter(pk=claim.author or 0).first()
    if profile is None:
        raise Refusal(f"{claim.author_name} has left the game, and #{claim.pk} with them.")
    return lookup.person(profile)


@saving()
def cite(who: Person, claim: Utterance, fact: Fact) -> None:
    """Set a locked fact against a narration."""
    if claim.account == who.account:
        raise Refusal("That is your own narration. Type 'withdraw' to take it back.")
    blocking.check(who, author_of(claim))
    if not facts.is_locked(fact):
        raise Refusal(
            f"Fact {fact.pk} is not locked, so it cannot be cited. You can still 'challenge' the narration."
        )
    if claim.cited_id:
        raise Refusal(
            f"Fact {claim.cited_id} is already cited against #{claim.pk}. You can still 'challenge' it."
        )
    Utterance.objects.filter(pk=claim.pk).update(cited=fact)
    publish(ClaimCited(scene_of(claim), claim, fact, who))


@saving()
def withdraw(who: Person, scene: Scene, number: int | None = None) -> None:
    """Take back an open claim: the one numbered, or else one that was cited, or else the latest narration."""
    mine = _open_claims(who.id)
    if number is None:
        claim = mine.exclude(cited=None).first() or mine.filter(kind="narrate", scene=scene.id).first()
    else:
        claim = mine.filter(pk=number).first()
    if claim is None:
        raise Refusal("You have no such narration still open. One that is being contested needs 'concede'.")
    corrections.take_back(who, scene_of(claim), claim)


def _end(claim: Utterance) -> None:
    Utterance.objects.filter(pk=claim.pk).update(claim="", closes=None)


def drop_claims(author: int) -> None:
    Utterance.objects.filter(author=author).exclude(claim="").update(claim="", closes=None)


def shield_from(blocker: Person, other: Person) -> None:
    """Mark the blocker's open claims that the other account saw, so that a block cannot get one past its witness."""
    mine, theirs = ({each.id for each in lookup.characters_of(who.account)} for who in (blocker, other))
    for claim in Utterance.objects.filter(author__in=mine, claim="open"):
        if theirs.intersection(witnesses_of(claim)):
            Utterance.objects.filter(pk=claim.pk).update(shielded=True)


def shield_in(scene: Scene, host: Person, removed: Person) -> None:
    """Mark the host's open claims in a scene, so that removing a witness cannot get one past them."""
    if removed.account != host.account:
        mine = [each.id for each in lookup.characters_of(host.account)]
        _in(scene, Utterance.objects.filter(author__in=mine, claim="open")).update(shielded=True)


def pause(authors: list[int], scene: Scene | None = None) -> None:
    """Stop the windows of these authors' claims in a scene, or in all, since nobody can object during their conflict."""
    running = Utterance.objects.filter(author__in=authors, claim="open", closes__gt=(now := clock.uptime()))
    (_in(scene, running) if scene else running).update(left=F("closes") - now, closes=None)


def resume(authors: list[int], scene: Scene | None = None) -> None:
    paused = Utterance.objects.filter(author__in=authors, claim="open", closes=None)
    (_in(scene, paused) if scene else paused).update(closes=F("left") + clock.uptime())


def lengthen_windows(scene: Scene) -> None:
    """Give the open claims of a scene whose pace has changed its present window, if theirs was shorter."""
    window = scene.objection_window
    short = _in(scene, Utterance.objects.filter(author__in=scene.witnesses(), claim="open", left__lt=window))
    short.update(closes=F("closes") + window - F("left"), left=window)


def contest(claim: Utterance, conflict: int) -> None:
    """Mark a claim as the subject of a conflict, and stop its window."""
    left = claim.left if claim.closes is None else claim.closes - clock.uptime()
    Utterance.objects.filter(pk=claim.pk).update(claim="contested", conflict=conflict, closes=None, left=left)


def conclude(conflict: Conflict, room_name: str) -> Fact | None:
    """Write a closed conflict's verdict into the ledger, or reopen the claim that it left undecided."""
    claim = Utterance.objects.filter(
        author=conflict.resisting.id, claim="contested", conflict=conflict.id
    ).first()
    if conflict.verdict is None or conflict.winner is None or conflict.sparring:
        if claim:
            is_paused = seats.at(conflict.resisting.id, scene_of(claim).place)
            Utterance.objects.filter(pk=claim.pk).update(
                claim="open", closes=None if is_paused else claim.left + clock.uptime()
            )
        return None
    if claim:
        _end(claim)
    upheld = claim if conflict.winner == "resisting" else None
    if upheld and upheld.shielded:
        conflict.aftermath.append("Its author kept a witness from objecting, so no fact is written.")
        return None
    author, verdict = conflict.principal(conflict.winner), conflict.verdict
    return facts.record(
        verdict.text,
        author,
        room_name,
        lock=verdict.lock,
        conflict=conflict.id,
        claim=upheld,
        room=scene_of(claim).room if claim else None,
        answers=claim.text if claim and not upheld else "",
    )


@saving()
def lapse(claims: QuerySet[Utterance]) -> None:
    """End, in one write, those of these claims that are only poses or emits."""
    claims.exclude(kind="narrate").update(claim="", closes=None)


@saving()
def close_window(key: int) -> None:
    """End a claim that nobody objected to. A narration becomes a fact."""
    claim = Utterance.objects.get(pk=key)
    _end(claim)
    if claim.kind == "narrate" and claim.author is not None:
        author = Person(claim.author, claim.author_name, claim.account)
        fact = (
            None
            if claim.shielded
            else facts.record(claim.text, author, claim.room_name, claim=claim, room=scene_of(claim).room)
        )
        publish(NarrationSettled(scene_of(claim), claim, author, fact))
