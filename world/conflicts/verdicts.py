"""Following the versions of a conflict over a claim, and writing the winner's into the ledger."""

from game.conflict import Conflict
from game.record.contests import WITHDRAWN
from game.record.denials import denial_of
from game.redaction import VETOED
from world.conflicts.events import StakesChanged
from world.core.events import publish
from world.ledger import secrets, statements, vetoes
from world.models import ConflictRow, Fact, Member, Profile, Statement, Utterance
from world.roleplay import claims, corrections, privacy
from world.roleplay.events import StatementMade
from world.roleplay.scenes import Scene
from world.stage import connections


def follow_versions(event: StakesChanged) -> None:
    """Keep a statement for each side, so that it can be vetoed and cited against while the conflict is open."""
    conflict = event.conflict
    if (line := _line_in(conflict)) is None:
        return
    claim, texts, parties = claims.statement_of(line), event.rules.stakes(conflict), _parties(conflict)
    statements.save(claim, parties=parties)
    reworded = [claim] if vetoes.reword(claim, texts.get("resisting", claim.text)) else []
    if version := _version_in(conflict, claim):
        statements.save(version, parties=parties)
        reworded += [version] if vetoes.reword(version, texts["acting"]) else []
    elif texts.get("acting"):
        reworded.append(_make_version(conflict, texts["acting"], claim))
    for each in reworded:
        if each.text != denial_of(claim.reads):  # a denial touches the same facts as its claim
            publish(StatementMade(event.scene, each, [who.id for who in event.readers]))


def _parties(conflict: Conflict) -> list[int | None]:
    return [who.account for who in (*conflict.people, *conflict.freed)]


def _line_in(conflict: Conflict) -> Utterance | None:
    """The line that a conflict is over."""
    return Utterance.objects.filter(
        author=conflict.resisting.id, claim="contested", conflict=conflict.id
    ).first()


def _version_in(conflict: Conflict, claim: Statement) -> Statement | None:
    return statements.on_claim(claim.claim or 0).filter(version_in=conflict.id).first()


def _make_version(conflict: Conflict, text: str, claim: Statement) -> Statement:
    version = statements.make(
        conflict.acting,
        text,
        claim=claim.claim,
        version_in=conflict.id,
        parties=_parties(conflict),
        room=claim.room,
        room_name=claim.room_name,
        scene=claim.scene,
        ruleset=claim.ruleset,
        is_secret=claim.is_secret,
        changes_id=claim.changes_id,
    )
    vetoes.note_names(version)
    return version


def conclude(conflict: Conflict, scene: Scene) -> Fact | None:
    """Write a closed conflict's verdict into the ledger, or reopen the claim that it left undecided."""
    if conflict.sparring or conflict.is_against_opponent:
        return None
    if (line := _line_in(conflict)) is None:
        return write_unclaimed(conflict, scene)
    claim = claims.statement_of(line)
    version = _version_in(conflict, claim)
    is_claim_vetoed = bool(statements.held_by(claim))
    if is_claim_vetoed or (version and statements.held_by(version)):
        ConflictRow.objects.filter(pk=conflict.id).update(is_vetoed=True)
    if conflict.winner is None:
        _reopen(conflict, line, claim, version)
        return None
    claims.end(line)
    is_upheld, answered = conflict.winner == "resisting", claim.reads
    winner, loser = (claim, version) if is_upheld else (version, claim)
    if loser:
        statements.drop(loser)
    verdict = conflict.verdict
    if verdict and is_claim_vetoed and verdict.text == denial_of(answered):
        conflict.aftermath.append("No fact is written, since what it denies was vetoed.")
        verdict = None
    if verdict is None:
        if winner:
            statements.drop(winner)
        return None
    winner = winner or _make_version(conflict, verdict.text, claim)
    if is_upheld:
        return _write(conflict, scene, winner, "")
    if verdict.text == denial_of(answered):  # "it did not change" leaves the old fact as it was
        statements.save(winner, changes=None)
    return _write(conflict, scene, winner, VETOED if is_claim_vetoed else answered)


def write_unclaimed(conflict: Conflict, scene: Scene) -> Fact | None:
    """Write the verdict of a conflict that was over no claim: a step in a plot, or one of a plugin's."""
    if conflict.verdict is None or conflict.winner is None:
        return None
    statement = statements.make(
        conflict.principal(conflict.winner),
        conflict.verdict.text,
        plot=conflict.plot,
        room=scene.room,
        room_name=scene.room_name,
        scene=scene.id,
        ruleset=scene.ruleset.name if scene.ruleset else "",
        is_secret=privacy.is_private(scene) and not conflict.plot,  # a step was public when it was begun
        parties=_parties(conflict),
    )
    if fact := _write(conflict, scene, statement, ""):
        vetoes.note_names(statement)
    return fact


def _watchers(conflict: Conflict, scene: Scene) -> list[int]:
    """The bystanders who watched a roll. A slow one waits for every member, and some may never have read of it."""
    if scene.id is None:
        return conflict.witnesses
    opened_after = ConflictRow.objects.get(pk=conflict.id).after_line
    unaware = Member.objects.filter(scene=scene.id, read_to__lte=opened_after).exclude(
        character__in=conflict.heard
    )
    return list(set(conflict.witnesses).difference(unaware.values_list("character", flat=True)))


def _write(conflict: Conflict, scene: Scene, winner: Statement, answers: str) -> Fact | None:
    assert conflict.verdict
    watchers = _watchers(conflict, scene)
    accounts = sorted(set(Profile.objects.filter(pk__in=watchers).values_list("account", flat=True)))
    statements.save(winner, parties=_parties(conflict), watchers=accounts)
    vetoes.note_roll(winner, watchers)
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
        vetoes.note_names_in_answer(winner)
    else:
        conflict.aftermath.append(f"No fact is written: {statements.held_by(winner) or 'it was struck'}.")
    return fact


def _reopen(conflict: Conflict, line: Utterance, claim: Statement, version: Statement | None) -> None:
    """Put a claim back as it was before its challenge, unless its author withdrew it by refusing that."""
    if version:
        statements.drop(version)
    statements.save(claim, parties=[])
    vetoes.reword(claim, line.text)
    if conflict.outcome == WITHDRAWN:
        with connections.acting(None):  # the conflict names the line, so no focus bears on it
            corrections.take_back(conflict.resisting, claims.scene_of(line), line)
    else:
        claims.reopen(line)
