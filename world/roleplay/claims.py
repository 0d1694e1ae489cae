"""Claims: a narration, pose or emit is open to objection for a while, and a narration then becomes a fact."""

from django.db.models import BigIntegerField, F, QuerySet
from django.db.models.functions import Cast

from game.clock import when
from game.conflict import Person, Player
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.text import Prose
from world.characters import blocking, lookup, restrictions, seats, sheet_store, sheets
from world.characters.sheets import sheets_of
from world.core import clock, settings
from world.core.events import publish
from world.core.transactions import transaction
from world.ledger import facts, questions, secrets, statements, vetoes
from world.models import Fact, Member, Profile, Secret, Statement, Title, Utterance
from world.roleplay import corrections, line_kinds, privacy, scenes, speech, transcript
from world.roleplay.events import Narrated, NarrationSettled, StatementMade
from world.roleplay.scenes import Scene
from world.stage import sessions

_MOST_SEARCHED = 500
_MOST_CORRECTIONS = 10
"""Of one narration, since each tells those whom it names again."""


@transaction()
def narrate(
    who: Player, scene: Scene, text: Prose, changes: Fact | None = None, plot: int | None = None
) -> Utterance:
    """Say what happens. `changes` is an unlocked fact that it would supersede, and `plot` one that it is a step in."""
    rules = _check_narrator(who, scene)
    statements.check_rate(who)
    vetoes.check_names(text, who.account)
    if changes:
        _check_changeable(scene, changes)
    claim = speech.add_line(who, scene, line_kinds.NARRATE, text, text, changes=changes)
    sheets.note_played([who.id], rules)
    publish(Narrated(scene, claim, who))
    statement = statement_of(claim)
    if plot:
        statements.save(statement, plot=plot)
    publish(StatementMade(scene, statement))
    return claim


@transaction()
def narrate_secret(who: Player, scene: Scene, text: Prose) -> Fact:
    """Write a fact at once, known only to its author. It is no line of the scene."""
    rules = _check_narrator(who, scene)
    fact = secrets.write(who, text, scene.room, scene.room_name, rules.name)
    if privacy.is_private(scene):
        Secret.objects.filter(fact=fact).update(is_private=True)
    return fact


def _check_narrator(who: Person, scene: Scene) -> AnyRuleset:
    if scene.ruleset is None:
        raise Refusal(
            "No game is played here, so nothing can be narrated. Use 'pose' or 'emit' in this room."
        )
    settings.check_enabled(scene.ruleset)
    sheets_of(who.id).require_to_narrate(scene.ruleset)
    return scene.ruleset


def statement_of(claim: Utterance) -> Statement:
    """A claim's statement. A pose has none until it is challenged or cited, and one is made then."""
    if found := statements.on_claim(claim.pk).filter(version_in=None).first():
        is_contested_pose = claim.claim == "contested" and not found.is_narration
        if is_contested_pose and found.state == "open" and not found.namings.exists():  # it was cited first
            vetoes.note_names(found)
        return found
    scene = scene_of(claim)
    statement = statements.make(
        Person(claim.author or 0, claim.author_name, claim.account),
        claim.text,
        claim=claim.pk,
        room=scene.room,
        room_name=claim.room_name,
        scene=scene.id,
        is_narration=claim.is_narration,
        ruleset=scene.ruleset.name if scene.ruleset else "",
        is_secret=privacy.is_private(scene, claim),
        changes_id=claim.changes_id,
        disputes_id=claim.cited_id,
    )
    if claim.is_narration or claim.claim == "contested":
        vetoes.note_names(statement)
    return statement


def _able_witnesses(claim: Utterance) -> list[int]:
    """The accounts that have read a claim as it now stands, and could object to it at this moment."""
    scene, author = scene_of(claim), Person(0, "", claim.account)
    if scene.id:
        corrected = (
            scene.lines().filter(pk__gt=claim.pk, corrects=claim.pk).values_list("pk", flat=True).first()
        )
        readers = Member.objects.filter(scene=scene.id, read_to__gte=corrected or claim.pk)
        aware = set(readers.values_list("character", flat=True)).intersection(witnesses_of(claim))
    else:
        aware = set(filter(sessions.is_online, claim.witnesses))
    free = [each for each in aware - restrictions.unapproved() if not seats.at(each, scene.place)]
    with_sheets = sheet_store.stored(scene.ruleset, free) if scene.ruleset else {}
    people = map(lookup.person, Profile.objects.filter(pk__in=with_sheets))
    return sorted({each.account for each in people if not blocking.between(each, author)})


def follow_correction(line: Utterance) -> None:
    """Bring a claim's statement into line with a correction."""
    if (statement := statements.on_claim(line.pk).filter(version_in=None).first()) is None:
        return
    if line.is_withdrawn:
        statements.drop(statement, Statement.State.WITHDRAWN)
        return
    if not line.is_narration:
        statements.reword(statement, line.text)
        return
    vetoes.check_names(line.text, line.account)
    if statement.corrections >= _MOST_CORRECTIONS:
        raise Refusal(
            f"#{line.pk} has had {_MOST_CORRECTIONS} corrections. Type 'withdraw', and narrate it afresh."
        )
    if vetoes.reword(statement, line.text):
        statements.save(statement, corrections=statement.corrections + 1)
        publish(StatementMade(scene_of(line), statement))


def _check_changeable(scene: Scene, fact: Fact) -> None:
    if not fact.stands:
        raise Refusal(f"Fact {fact.pk} no longer stands. See 'fact {fact.pk}' for what does.")
    if fact.is_canon:
        raise Refusal(f"Fact {fact.pk} is canon, and is locked until staff unlock it. Work around it.")
    if scene.ruleset and fact.ruleset not in ("", scene.ruleset.name):
        raise Refusal(
            f"Fact {fact.pk} was made in {fact.ruleset}, and can be changed only where that is played."
        )
    if Title.objects.filter(fact=fact).exists():
        raise Refusal(f"Fact {fact.pk} gives a title, so only a plot can change it. See 'titles'.")
    if fact.contested_in:
        raise Refusal(f"Fact {fact.pk} is being contested. Let that settle first; see 'fact {fact.pk}'.")
    if facts.is_locked(fact):
        ends = when(fact.locked_until or 0, clock.now())
        raise Refusal(f"Fact {fact.pk} is locked, and its lock ends {ends}. Until then, work around it.")
    rivals = Utterance.objects.filter(changes=fact).exclude(claim="")
    rival = next((each for each in rivals if not privacy.is_private(scene_of(each), each)), None)
    if rival and not privacy.is_private(scene):  # a secret changes nothing until it is revealed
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
    return (
        scenes.started(claim.scene_id) if claim.scene_id else scenes.of_room_id(claim.room, claim.room_name)
    )


def witnesses_of(claim: Utterance) -> list[int]:
    """Those who may object to a claim: in a room, whoever saw it, and in a started scene, each member who can read it."""
    if not claim.scene_id:
        return list(claim.witnesses)
    scene = scenes.started(claim.scene_id)
    return [each for each in scene.witnesses() if claim.pk not in scene.hidden.get(each, ())]


def _in(scene: Scene, claims: QuerySet[Utterance]) -> QuerySet[Utterance]:
    """Those of some claims that are in a scene. The cast keeps SQLite from walking every line of it to find them."""
    column, key = ("scene", scene.id) if scene.id else ("room", scene.room)
    return claims.alias(place=Cast(column, BigIntegerField())).filter(place=key)


def seen(who: Person, number: int) -> Utterance:
    """The line with this number, if this person saw it."""
    line = Utterance.objects.filter(pk=number).first()
    if line is None or who.id not in witnesses_of(line) or not transcript.is_readable(line, who.id):
        raise Refusal(f"You saw no narration #{number}. Type 'recap' for recent ones and their numbers.")
    return line


def still_open(who: Person, number: int) -> Utterance:
    """The claim with this number, if this person saw it and it is open or being contested."""
    claim = seen(who, number)
    return claim if claim.claim == "contested" else seen_by_number(who, number)


def seen_by_number(who: Person, number: int) -> Utterance:
    """The claim with this number, if this person saw it and may still object to it."""
    claim = seen(who, number)
    if not _open_claims(claim.author or 0).filter(pk=claim.pk).exists():
        raise Refusal(
            f"#{claim.pk} is {'being contested now' if claim.claim == 'contested' else 'past objection'}."
        )
    return claim


def latest_seen(who: Person, scene: Scene, author: Person, prefer: str = "") -> Utterance:
    """An author's latest claim that this person saw and may still object to, of the kind `prefer` if there is one.

    From a started scene it is one made there, and from a room one made in any room.
    """
    theirs = _open_claims(author.id)
    theirs = _in(scene, theirs) if scene.id else theirs.filter(scene=None)
    searches = (theirs.filter(kind=prefer), theirs)
    latest = (each for search in searches for each in search[:_MOST_SEARCHED].iterator(chunk_size=20))
    if (claim := next((each for each in latest if who.id in witnesses_of(each)), None)) is None:
        raise Refusal(
            f"You have seen nothing from {author.name} that is still open to objection. See 'recap'."
        )
    return claim


def author_of(claim: Utterance) -> Player:
    profile = Profile.objects.filter(pk=claim.author or 0).first()
    if profile is None:
        raise Refusal(f"{claim.author_name} has left the game, and #{claim.pk} with them.")
    return lookup.person(profile)


@transaction()
def cite(who: Player, claim: Utterance, fact: Fact) -> None:
    """Set a standing fact against a claim."""
    questions.cite(who, statement_of(claim), fact)


@transaction()
def withdraw(who: Person, scene: Scene, number: int | None = None) -> None:
    """Take back the claim with a number, or else one that is cited against, or else the latest narration."""
    cited = questions.all_open().filter(statement__author=who.id)
    question = (
        (cited.filter(statement__claim=number) if number else cited.filter(statement__fact=None))
        .order_by("-id")
        .first()
    )
    mine = _open_claims(who.id)
    if number:
        claim = mine.filter(pk=number).first()
    elif question:
        claim = mine.filter(pk=question.statement.claim or 0).first()
    else:
        claim = mine.filter(kind=line_kinds.NARRATE.name, scene=scene.id).first()
    if claim:
        corrections.take_back(who, scene_of(claim), claim)
    elif question:
        questions.withdraw(who, [question.statement])
    else:
        raise Refusal("You have no such narration still open. One that is being contested needs 'concede'.")


def end(claim: Utterance) -> None:
    Utterance.objects.filter(pk=claim.pk).update(claim="", closes=None)


def end_if_open(statement: Statement) -> None:
    """End the claim of a statement that has been dropped, unless a conflict over it is still to finish."""
    if statement.version_in is None:
        Utterance.objects.filter(pk=statement.claim or 0, claim="open").update(claim="", closes=None)


def drop_claims(author: int) -> None:
    Utterance.objects.filter(author=author).exclude(claim="").update(claim="", closes=None)


def pause(authors: list[int], scene: Scene | None = None) -> None:
    """Stop the windows of these authors' claims in a scene, or in all, since nobody can object during their conflict."""
    running = Utterance.objects.filter(author__in=authors, claim="open", closes__gt=(now := clock.uptime()))
    (_in(scene, running) if scene else running).update(left=F("closes") - now, closes=None)


def resume(authors: list[int], scene: Scene | None = None) -> None:
    """Start paused windows again."""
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


def reopen(claim: Utterance) -> None:
    """Let the rest of a claim's window run, after a conflict that left it undecided."""
    is_paused = seats.at(claim.author or 0, scene_of(claim).place)
    Utterance.objects.filter(pk=claim.pk).update(
        claim="open", closes=None if is_paused else claim.left + clock.uptime()
    )


@transaction()
def lapse(claims: QuerySet[Utterance]) -> None:
    """End, in one write, those of these claims that are only poses or emits."""
    claims.exclude(kind=line_kinds.NARRATE.name).update(claim="", closes=None)


@transaction()
def close_window(key: int) -> None:
    """End a claim that nobody objected to. A narration becomes a fact."""
    claim = Utterance.objects.get(pk=key)
    end(claim)
    if not claim.is_narration or claim.author is None:
        return
    statement = statement_of(claim)
    fact = statements.settle(statement, watchers=_able_witnesses(claim))
    why_not = "" if fact else statements.held_by(statement) or "it was struck"
    publish(NarrationSettled(scene_of(claim), claim, statements.author_of(statement), fact, why_not))
