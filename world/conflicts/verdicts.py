"""Following the versions of a conflict over a claim, and writing the winner's into the ledger."""

from game.conflict import Conflict
from game.record.denials import denial_of
from game.record.settings import APPEAL
from world.conflicts.events import StakesChanged
from world.core import clock
from world.core.events import publish
from world.core.settings import rates
from world.ledger import facts, questions, secrets, statements, vetoes
from world.models import ConflictRow, Fact, Statement, Utterance
from world.roleplay import claims, privacy
from world.roleplay.events import StatementMade
from world.roleplay.scenes import Scene


def follow_versions(event: StakesChanged) -> None:
    """Keep a statement for each side, so that it can be vetoed and cited against while the conflict is open."""
    conflict = event.conflict
    if (claim := _claim_in(conflict)[1]) is None:
        return
    texts, parties = event.rules.stakes(conflict), _parties(conflict)
    statements.save(claim, parties=parties)
    denial = denial_of(claim.reads)
    reworded = [claim] if _reword(claim, texts.get("resisting", claim.text)) else []
    if version := _version_in(conflict, claim):
        statements.save(version, parties=parties)
        if version.text != denial == texts["acting"]:  # it is refused, so there is nothing left to judge
            questions.end_those_on(version)
        reworded += [version] if _reword(version, texts["acting"]) else []
    elif texts.get("acting"):
        reworded.append(_make_version(conflict, texts["acting"], claim))
    for each in reworded:
        if each.text != denial_of(claim.reads):  # a denial touches the same facts as its claim
            publish(StatementMade(event.scene, each, [who.id for who in event.readers]))


def _reword(statement: Statement, text: str) -> bool:
    """Reword one side's text, unless the other players are judging it. Returns whether it is new."""
    if statement.state == "open" and text != statement.text:
        questions.check_none_open(statement)
    return vetoes.reword(statement, text)


def _parties(conflict: Conflict) -> list[int | None]:
    return [who.account for who in (*conflict.people, *conflict.freed)]


def _claim_in(conflict: Conflict) -> tuple[Utterance | None, Statement | None]:
    """The line that a conflict is over, and its statement. A late challenge has only the statement."""
    if conflict.claim and conflict.claim.fact:
        return None, statements.of_fact(facts.get(conflict.claim.fact))
    line = Utterance.objects.filter(
        author=conflict.resisting.id, claim="contested", conflict=conflict.id
    ).first()
    return line, claims.statement_of(line) if line else None


def _version_in(conflict: Conflict, claim: Statement) -> Statement | None:
    return statements.on_claim(claim.claim or 0).filter(version_in=conflict.id).first()


def _make_version(conflict: Conflict, text: str, claim: Statement) -> Statement:
    where = {
        "room": claim.room,
        "room_name": claim.room_name,
        "scene": claim.scene,
        "is_secret": claim.is_secret,
    }
    version = statements.make(
        conflict.acting, text, claim=claim.claim, version_in=conflict.id, parties=_parties(conflict), **where
    )
    vetoes.note_names(version)
    return version


def conclude(conflict: Conflict, scene: Scene) -> Fact | None:
    """Write a closed conflict's verdict into the ledger, or reopen the claim that it left undecided."""
    if conflict.sparring or conflict.is_against_opponent:
        return None
    line, claim = _claim_in(conflict)
    if claim is None:
        return _write_unclaimed(conflict, scene)
    version = _version_in(conflict, claim)
    if conflict.winner is None:
        _reopen(conflict, line, claim, version)
        return None
    if line:
        claims.end(line)
    is_upheld, answered = conflict.winner == "resisting", claim.reads
    winner, loser = (claim, version) if is_upheld else (version, claim)
    if loser:
        statements.drop(loser)
    if claim.fact:
        _decide_late(conflict, claim.fact)
        if is_upheld:
            return claim.fact if claim.fact.stands else None
    is_overruled = claim.fact is not None and claim.fact.is_canon
    if is_overruled:
        conflict.aftermath.append(f"Staff have made fact {claim.fact_id} canon, so no fact is written.")
    is_shielded = is_upheld and line is not None and line.shielded
    if is_shielded:
        conflict.aftermath.append("Its author kept a witness from objecting, so no fact is written.")
    if conflict.verdict is None or is_shielded or is_overruled:
        if winner:
            statements.drop(winner)
        return None
    winner = winner or _make_version(conflict, conflict.verdict.text, claim)
    return _write(conflict, winner, "" if is_upheld else answered)


def _write_unclaimed(conflict: Conflict, scene: Scene) -> Fact | None:
    """Write the verdict of a conflict that was over no claim, as a plugin's ruleset may have."""
    if conflict.verdict is None or conflict.winner is None:
        return None
    author = conflict.principal(conflict.winner)
    statement = statements.make(
        author,
        conflict.verdict.text,
        room_name=scene.room_name,
        scene=scene.id,
        is_secret=privacy.is_private(scene),
        parties=_parties(conflict),
    )
    fact = _write(conflict, statement, "")
    vetoes.note_names(statement)
    return fact


def _write(conflict: Conflict, winner: Statement, answers: str) -> Fact | None:
    assert conflict.verdict
    statements.save(winner, parties=_parties(conflict))
    vetoes.note_roll(winner, conflict.witnesses)
    vetoes.reword(winner, conflict.verdict.text)
    if answers:
        statements.save(
            winner,
            answers=answers,
            answers_author=conflict.resisting.id,
            answers_account=conflict.resisting.account,
        )
    fact = statements.settle(winner, won_in=conflict.id, lock=conflict.verdict.lock)
    if fact:
        secrets.let_know([fact], (who.id for who in (*conflict.people, *conflict.freed)))
    else:
        conflict.aftermath.append(f"No fact is written: {statements.held_by(winner) or 'it was struck'}.")
    return fact


def _reopen(conflict: Conflict, line: Utterance | None, claim: Statement, version: Statement | None) -> None:
    """Put a claim back as it was before its challenge, which has used up none of the time for others."""
    if version:
        statements.drop(version)
    statements.save(claim, parties=[])
    if line:
        if claim.text != line.text:
            questions.end_those_on(claim)
        vetoes.reword(claim, line.text)
        claims.reopen(line)
    elif fact := claim.fact:
        give_back_time(conflict, fact)


def give_back_time(conflict: Conflict, fact: Fact) -> None:
    """Free a fact from a conflict that decided nothing, and add the time that it took to the time to contest it."""
    taken = clock.wall() - ConflictRow.objects.get(pk=conflict.id).opened
    facts.change(fact, contested_in=None, open_until=fact.open_until and fact.open_until + taken)


def _decide_late(conflict: Conflict, fact: Fact) -> None:
    """Overturn a fact that has lost a late challenge, or give one that has won its lock."""
    facts.change(fact, contested_in=None, open_until=None)
    if fact.is_canon or not fact.was_ever_true:
        return
    if conflict.winner == "acting":
        facts.set_status(fact, Fact.Status.OVERTURNED)
        conflict.aftermath.append(f"Fact {fact.pk} is overturned.")
    elif conflict.verdict:
        appeal = rates()[APPEAL]
        open_until = clock.uptime() + appeal if appeal else None
        facts.set_lock(
            fact, clock.now() + conflict.verdict.lock, conflict_id=conflict.id, open_until=open_until
        )
