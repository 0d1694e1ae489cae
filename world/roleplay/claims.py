"""Claims: a narration, pose or emit is open to objection for a while, and a narration then becomes a fact."""

import re

from django.db.models import F, QuerySet

from game import house
from game.clock import roughly, when
from game.conflict import Conflict, Person
from game.refusal import Refusal
from game.screen import Hint, faint, notice
from game.text import bare, excerpt, identifier
from game.triggers.situation import TriggerEvent
from world.characters import blocking, chargen, lookup, sheets
from world.core import clock, events
from world.core.settings import rates
from world.core.transactions import saving
from world.ledger import facts
from world.models import Fact, Profile, Utterance
from world.roleplay import speech
from world.stage import notify, rooms, sessions

_NUMBERED = re.compile(r"(?:.*#)?([0-9]+)")


@saving()
def narrate(who: Person, typed: str, changing: str = "") -> None:
    here = rooms.room_of(who.id)
    if not here.ruleset or not here.ruleset.standing_claim():
        raise Refusal("Nothing narrated here could be challenged. Use 'pose' or 'emit' in this room.")
    chargen.check_enabled(here.ruleset)
    sheets.live_row(here.ruleset, who)
    text = speech.words(typed, "narrate The vault door swings open.")
    others = [each.person for each in sessions.present(here.id) if each.person.account != who.account]
    changes = _changeable(changing, others) if changing else None
    claim = speech.utter(who, "narrate", text, changes=changes)
    sheets.note_played([who.id], here.ruleset)
    if changes:
        notify.tell(claim.witnesses, notice(f"That would change fact {changes.pk}: {excerpt(changes.text)}"))
    window = roughly(rates()[house.OBJECTION])
    fate = "A block of yours keeps a witness from objecting, so it cannot become a fact."
    notify.tell(
        [who.id], faint(fate if claim.shielded else f"It becomes a fact in {window}, unless someone objects.")
    )
    objection = Hint(f"challenge {who.name}/<attribute> = <your version>", f"Object, within {window}.")
    notify.tell((each.id for each in others if not blocking.between(who, each)), objection)


def _changeable(typed: str, witnesses: list[Person]) -> Fact:
    fact = facts.find(typed)
    if not facts.stands(fact):
        raise Refusal(f"Fact {fact.pk} no longer stands. See 'fact {fact.pk}' for what does.")
    if facts.is_locked(fact):
        ends = when(fact.locked_until or 0, clock.now())
        raise Refusal(f"Fact {fact.pk} is locked, and its lock ends {ends}. Until then, work around it.")
    if not witnesses:
        raise Refusal(
            "Changing a fact needs a witness who could object. Narrate it when another player is here."
        )
    if rival := Utterance.objects.filter(changes=fact).exclude(claim="").first():
        raise Refusal(
            f"{rival.author_name}'s narration #{rival.pk} would already change fact {fact.pk}. Let it settle first."
        )
    return fact


def _open_claims(author: int) -> QuerySet[Utterance]:
    return (
        Utterance.objects.filter(author=author, claim="open")
        .exclude(closes__lte=clock.uptime())
        .order_by("-id")
    )


def is_numbered(typed: str) -> bool:
    return _NUMBERED.fullmatch(bare(typed)) is not None


def find_claim(who: Person, typed: str, kind: str = "") -> Utterance:
    """A claim that this person saw and may still object to: the one numbered, or the named author's latest."""
    if found := _NUMBERED.fullmatch(bare(typed)):
        claim = Utterance.objects.filter(pk=identifier(found[1], "narration")).first()
        if claim is None or who.id not in claim.witnesses:
            raise Refusal(
                f"You saw no narration #{found[1]}. Type 'recap' for recent ones and their numbers."
            )
        if not _open_claims(claim.author or 0).filter(pk=claim.pk).exists():
            raise Refusal(
                f"#{claim.pk} is {'being contested now' if claim.claim == 'contested' else 'past objection'}."
            )
        return claim
    author = lookup.find(typed, who)
    seen = [each for each in _open_claims(author.id) if who.id in each.witnesses]
    if not seen:
        raise Refusal(
            f"You have seen nothing from {author.name} that is still open to objection. See 'recap'."
        )
    return next((each for each in seen if each.kind == kind), seen[0])


def author_of(claim: Utterance) -> Person:
    profile = Profile.objects.filter(pk=claim.author or 0).first()
    if profile is None:
        raise Refusal(f"{claim.author_name} has left the game, and #{claim.pk} with them.")
    return lookup.person(profile)


@saving()
def cite(who: Person, author: str, typed: str) -> None:
    """Set a locked fact against a narration, before the room."""
    claim, fact = find_claim(who, author, kind="narrate"), facts.find(typed)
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
    said = f"{who.name} cites fact {fact.pk} against {claim.author_name}'s #{claim.pk}. The fact reads: {fact.text}"
    citation = notice(said)
    notify.tell(
        {who.id, *sessions.present_ids(claim.room), *sessions.staff_ids()} - {claim.author or 0}, citation
    )
    way_out = Hint(f"withdraw {claim.pk}", "Take it back. Otherwise the ledger marks it as disputed.")
    notify.tell_or_keep(claim.author or 0, citation, way_out)


@saving()
def withdraw(who: Person, typed: str) -> None:
    claims = list(_open_claims(who.id))
    if typed:
        claims = [each for each in claims if each.pk == identifier(typed, "narration")]
    else:
        claims = [each for each in claims if each.cited_id] or [
            each for each in claims if each.kind == "narrate"
        ]
    if not claims:
        raise Refusal("You have no such narration still open. One that is being contested needs 'concede'.")
    _end(claims[0])
    said = f"{who.name} withdraws #{claims[0].pk}: {excerpt(claims[0].text)}"
    notify.tell({who.id, *sessions.present_ids(claims[0].room)}, notice(said))


def _end(claim: Utterance) -> None:
    Utterance.objects.filter(pk=claim.pk).update(claim="", closes=None)


def drop_claims(author: int) -> None:
    Utterance.objects.filter(author=author).exclude(claim="").update(claim="", closes=None)


def pause(authors: list[int]) -> None:
    """Nobody can object while the author is in a conflict, so their windows wait."""
    real = clock.uptime()
    Utterance.objects.filter(author__in=authors, claim="open", closes__gt=real).update(
        left=F("closes") - real, closes=None
    )


def resume(authors: list[int]) -> None:
    paused = Utterance.objects.filter(author__in=authors, claim="open", closes=None)
    paused.update(closes=F("left") + clock.uptime())


def contest(claim: Utterance, conflict: int) -> None:
    Utterance.objects.filter(pk=claim.pk).update(claim="contested", conflict=conflict)


def conclude(conflict: Conflict, room_name: str) -> Fact | None:
    """A conflict has closed: write its verdict, or reopen the claim that it left undecided."""
    claim = Utterance.objects.filter(author=conflict.resisting.id, claim="contested").first()
    if conflict.verdict is None or conflict.winner is None or conflict.sparring:
        if claim:
            Utterance.objects.filter(pk=claim.pk).update(claim="open")
        return None
    if claim:
        _end(claim)
    upheld = claim if conflict.winner == "resisting" else None
    if upheld and upheld.shielded:
        conflict.aftermath.append("Its author's block kept a witness from objecting, so no fact is written.")
        return None
    author, verdict = conflict.principal(conflict.winner), conflict.verdict
    return facts.record(
        verdict.text, author, room_name, lock=verdict.lock, conflict=conflict.id, claim=upheld
    )


@saving()
def lapse(claims: QuerySet[Utterance]) -> None:
    """For the ticker: nobody objected, and a pose is only a pose. A crowd's all end in one write."""
    claims.exclude(kind="narrate").update(claim="", closes=None)


@saving()
def close_window(key: int) -> None:
    """For the ticker: nobody objected, so a narration becomes a fact."""
    claim = Utterance.objects.get(pk=key)
    _end(claim)
    if claim.kind != "narrate" or claim.author is None:
        return
    if claim.shielded:
        said = f"Your narration #{key} is not a fact: a block of yours kept a witness from objecting."
        notify.tell_or_keep(claim.author, notice(said))
        return
    author = Person(claim.author, claim.author_name, claim.account)
    fact = facts.record(claim.text, author, claim.room_name, claim=claim)
    audience = set(sessions.present_ids(claim.room))
    notify.tell(audience - {claim.author}, facts.announcement(fact))
    notify.tell_or_keep(claim.author, facts.announcement(fact))
    notify.push(audience | {claim.author}, "fact", facts.state(fact))
    written(claim.room, fact, author)


def written(room: int, fact: Fact, author: Person) -> None:
    events.happen(room, TriggerEvent("fact", author, text=fact.text, changed=fact.changes_id is not None))
