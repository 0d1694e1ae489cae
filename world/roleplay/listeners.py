"""Showing a scene what happens in it, and ending claims and logs on the clock."""

from collections.abc import Iterable

from game.clock import roughly
from game.screen import Block, Hint, faint, notice
from game.text import excerpt, listed, squeeze
from world.characters import blocking
from world.characters.events import BlockMade, Deleting
from world.core import clock, ticker
from world.core.app import App
from world.core.transactions import log_errors
from world.ledger import dispute_screens, facts, secret_screens
from world.ledger import screens as fact_screens
from world.ledger.events import FactWritten, QuestionSettled, StatementDropped
from world.models import Utterance
from world.roleplay import (
    claims,
    drafts,
    events,
    logs,
    membership,
    misdirection,
    npcs,
    privacy,
    publishing,
    recap,
    reminding,
    scene_listeners,
    scenes,
    screens,
    speech,
    texts,
)
from world.roleplay.scenes import Scene, StartedScene
from world.stage import notify


def register(app: App) -> None:
    app.text(
        texts.LINE, texts.NAME_IN_LINE, texts.SCENE, texts.MEMBER, texts.LOG_PLAYER, logs.TEXT, npcs.TEXT
    )
    app.listener(FactWritten, lambda event: npcs.show_those_named(event.fact), in_transaction=True)
    app.listener(events.LineAdded, lambda event: misdirection.check(event.line.author), in_transaction=True)
    app.listener(events.LineCorrected, lambda event: misdirection.check(event.who.id), in_transaction=True)
    app.listener(events.StatementMade, _check_statement_is_meant, in_transaction=True)
    app.listener(events.LineAdded, _show_line, in_transaction=True)
    app.listener(events.Narrated, _offer_objection, in_transaction=True)
    app.listener(events.StatementMade, reminding.remind, in_transaction=True)
    app.text(drafts.TEXT)
    scene_listeners.register(app)
    app.listener(events.LineCorrected, _tell_room_of_correction, in_transaction=True)
    app.listener(
        events.LineCorrected, lambda event: claims.follow_correction(event.line), in_transaction=True
    )
    app.listener(StatementDropped, lambda event: claims.end_if_open(event.statement), in_transaction=True)
    app.listener(QuestionSettled, _tell_scene_of_striking, in_transaction=True)
    app.listener(events.NarrationSettled, _tell_of_settling, in_transaction=True)
    app.listener(events.LogStarted, _tell_of_log)
    app.listener(events.LogStopped, _tell_of_stopped_log, in_transaction=True)
    app.listener(events.LogConsentChanged, _tell_of_consent, in_transaction=True)
    app.listener(
        BlockMade,
        lambda event: membership.drop_invitations_between(event.who, event.other),
        in_transaction=True,
    )
    app.listener(BlockMade, lambda event: npcs.return_borrowed(event.who, event.other), in_transaction=True)
    app.listener(Deleting, lambda event: claims.drop_claims(event.character), in_transaction=True)
    app.listener(Deleting, lambda event: logs.forget(event.character), in_transaction=True)
    app.job(_close_windows, every=0)
    app.job(logs.end_abandoned)
    app.job(recap.forget_old_lines)


def _check_statement_is_meant(event: events.StatementMade) -> None:
    misdirection.check(event.statement.author)


def _show_line(event: events.LineAdded) -> None:
    event.scene.tell(event.shown_to, *screens.live(event.scene, [event.line]))


def _tell(scene: Scene, characters: Iterable[int], *blocks: Block) -> None:
    """Tell some characters what happened in a scene, labelled with it for those whose focus is elsewhere."""
    audience, characters = set(scene.audience()), set(characters)
    scene.tell(characters & audience, *blocks)
    notify.tell(characters - audience, *screens.from_scene(scene, blocks))


def _offer_objection(event: events.Narrated) -> None:
    who, claim, rules = event.who, event.claim, event.scene.ruleset
    assert rules
    audience = event.scene.audience()
    is_private = privacy.is_private(event.scene)
    if fact := claim.changes:
        would = "Once it is revealed, that would" if is_private else "That would"
        event.scene.tell({who.id, *audience}, notice(f"{would} change fact {fact.pk}: {excerpt(fact.text)}"))
    window = roughly(event.scene.objection_window)
    public = "a secret of this scene" if is_private else "a public fact" if event.scene.id else "a fact"
    event.scene.tell([who.id], faint(f"It becomes {public} in {window}, unless someone objects."))
    others = (each for each in event.scene.people() if each.account != who.account and each.id in audience)
    objection = rules.way_to_challenge(f"#{claim.pk}", f"Object, within {window}.")
    event.scene.tell((each.id for each in others if not blocking.between(who, each)), objection)


def _tell_scene_of_striking(event: QuestionSettled) -> None:
    """Tell the scene of a claim that is struck, since its players may be building on it."""
    question, statement = event.question, event.question.statement
    claim = Utterance.objects.filter(pk=statement.claim or 0).first()
    if claim and not statement.fact_id and question.outcome == "yes":
        scene, said = claims.scene_of(claim), dispute_screens.settled(question)
        if isinstance(scene, StartedScene):
            speech.add_note(scene, said.text, is_news=True)
        else:
            notify.tell(set(claim.witnesses) - {statement.author, question.asker}, said)


def _tell_room_of_correction(event: events.LineCorrected) -> None:
    """Tell those in a room who saw a line what became of it. A changed narration follows those who have left."""
    scene, line = event.scene, event.line
    if scene.id is None:
        told = {event.who.id, *scene.audience()}.intersection(line.witnesses)
        _tell(scene, told, said := screens.correction(line, line.pk))
        if line.is_withdrawn or not line.is_narration:
            return
        for each in set(line.witnesses) - told:
            notify.tell_or_keep(
                each, *screens.from_scene(scene, [said]), sender=event.who, source=texts.LINE.key(line.pk)
            )


def _tell_of_settling(event: events.NarrationSettled) -> None:
    author, fact = event.author.id, event.fact
    if fact is None:
        notify.tell_or_keep(
            author, notice(f"Your narration #{event.claim.pk} is not a fact: {event.why_not}.")
        )
        return
    scene, source = event.scene, facts.TEXT.key(fact.pk)
    said, audience = fact_screens.announcement(fact), set(scene.audience())
    if isinstance(scene, StartedScene):
        # A member who joined after the scene was opened reads this note, and may not read a secret's words.
        note = fact_screens.announcement(fact, with_text=not fact.is_secret).text
        note = f"#{event.claim.pk} stands. {note}" if fact.is_secret else note
        speech.add_note(scene, squeeze(note), is_news=True, source=source)
        audience &= set(claims.witnesses_of(event.claim))
    else:
        scene.tell(audience - {author}, said)
    if scene.id is None or author not in scene.witnesses():
        notify.tell_or_keep(author, said, source=source)
    if fact.is_secret and isinstance(scene, StartedScene) and scene.row.is_ended:
        notify.tell_or_keep(author, secret_screens.way_to_reveal(fact), source=source)
    scene.send(audience | {author}, fact_screens.message(fact))


def _tell_of_log(event: events.LogStarted) -> None:
    said = (
        f"{event.who.name} starts log {event.log.pk}: {event.log.title}. It keeps speech, poses and conflicts, but no "
        "asides or pages, and is published only if all its players agree. Anyone who is here now can 'log/stop'."
    )
    event.scene.tell(event.scene.audience(), notice(said))


def _tell_of_stopped_log(event: events.LogStopped) -> None:
    log, cause = event.log, event.cause
    said = (
        f"Log {log.pk} has stopped, since {cause}."
        if isinstance(cause, str)
        else f"{cause.name} stops log {log.pk}."
    )
    players = set(log.players.values_list("character", flat=True))
    room = scenes.of_room_id(log.room)
    room.tell(set(room.audience()) - players, notice(said))
    hint = Hint(f"log/publish {log.pk}", "Agree to put it on the web.")
    for each in players:
        notify.tell_or_keep(each, notice(said), hint, sender=None if isinstance(cause, str) else cause)


def _tell_of_consent(event: events.LogConsentChanged) -> None:
    log, who, players = event.log, event.who, list(event.log.players.all())
    state = "It is on the web." if log.is_published else f"It awaits {listed(publishing.awaited(log))}."
    said = (
        f"{who.name} agrees to publish log {log.pk}. {state}"
        if event.agrees
        else f"{who.name} keeps log {log.pk} private."
    )
    if log.is_taken_down:
        said = f"Staff ({who.name}) have taken log {log.pk} off the web."
    elif log.is_published and not event.agrees:
        said = f"{who.name} keeps their own lines out of log {log.pk}."
    if all(each.character != who.id for each in players):  # staff, or the heir to a deleted character's say
        notify.tell([who.id], notice(said))
    for each in players:
        hints = [Hint(f"log/publish {log.pk}", "Agree too.")] if event.agrees and not each.agrees else []
        notify.tell_or_keep(each.character, notice(said), *hints, sender=who)


def _close_windows() -> None:
    if (closing := Utterance.objects.filter(closes__lte=clock.uptime())).exists():
        with log_errors("Ending claims"):
            claims.lapse(closing)
        ticker.handle_each(closing.order_by("closes"), claims.close_window)
