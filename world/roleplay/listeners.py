"""Showing a scene what happens in it, and ending claims and logs on the clock."""

from game import house
from game.clock import roughly
from game.screen import Hint, faint, notice
from game.text import excerpt, listed
from world.characters import blocking
from world.characters.events import BlockMade, Deleting
from world.core import clock, ticker
from world.core.app import App
from world.core.settings import rates
from world.core.transactions import log_errors
from world.ledger import screens as fact_screens
from world.models import Utterance
from world.roleplay import claims, events, logs, recap, scenes, screens
from world.stage import notify, sessions


def register(app: App) -> None:
    app.listener(events.LineAdded, _show_line)
    app.listener(events.Narrated, _offer_objection)
    app.listener(events.ClaimCited, _tell_of_citation, in_transaction=True)
    app.listener(events.ClaimWithdrawn, _tell_of_withdrawal)
    app.listener(events.NarrationSettled, _tell_of_settling, in_transaction=True)
    app.listener(events.LogStarted, _tell_of_log)
    app.listener(events.LogStopped, _tell_of_stopped_log, in_transaction=True)
    app.listener(events.LogConsentChanged, _tell_of_consent, in_transaction=True)
    app.listener(BlockMade, lambda event: claims.shield_from(event.who, event.other), in_transaction=True)
    app.listener(Deleting, lambda event: claims.drop_claims(event.character), in_transaction=True)
    app.job(_close_windows, every=0)
    app.job(logs.end_abandoned)
    app.job(recap.forget_old_lines)


def _show_line(event: events.LineAdded) -> None:
    notify.tell(event.line.witnesses, *screens.line_blocks(event.line))


def _offer_objection(event: events.Narrated) -> None:
    who, claim, rules = event.who, event.claim, event.scene.ruleset
    assert rules
    if fact := claim.changes:
        notify.tell(claim.witnesses, notice(f"That would change fact {fact.pk}: {excerpt(fact.text)}"))
    window = roughly(rates()[house.OBJECTION])
    fate = "A block of yours keeps a witness from objecting, so it cannot become a fact."
    notify.tell(
        [who.id], faint(fate if claim.shielded else f"It becomes a fact in {window}, unless someone objects.")
    )
    others = (each for each in event.scene.people() if each.account != who.account)
    objection = rules.hint(f"challenge {who.name}/<attribute> = <your version>", f"Object, within {window}.")
    notify.tell((each.id for each in others if not blocking.between(who, each)), objection)


def _tell_of_citation(event: events.ClaimCited) -> None:
    who, claim, fact, author = event.who, event.claim, event.fact, event.claim.author or 0
    citation = notice(
        f"{who.name} cites fact {fact.pk} against {claim.author_name}'s #{claim.pk}. The fact reads: {fact.text}"
    )
    notify.tell({who.id, *event.scene.audience(), *sessions.staff_ids()} - {author}, citation)
    way_out = Hint(f"withdraw {claim.pk}", "Take it back. Otherwise the ledger marks it as disputed.")
    notify.tell_or_keep(author, citation, way_out)


def _tell_of_withdrawal(event: events.ClaimWithdrawn) -> None:
    said = f"{event.who.name} withdraws #{event.claim.pk}: {excerpt(event.claim.text)}"
    notify.tell({event.who.id, *event.scene.audience()}, notice(said))


def _tell_of_settling(event: events.NarrationSettled) -> None:
    author, fact = event.author.id, event.fact
    if fact is None:
        said = (
            f"Your narration #{event.claim.pk} is not a fact: a block of yours kept a witness from objecting."
        )
        notify.tell_or_keep(author, notice(said))
        return
    audience = set(event.scene.audience())
    notify.tell(audience - {author}, fact_screens.announcement(fact))
    notify.tell_or_keep(author, fact_screens.announcement(fact))
    notify.send(audience | {author}, fact_screens.message(fact))


def _tell_of_log(event: events.LogStarted) -> None:
    said = (
        f"{event.who.name} starts log {event.log.pk}: {event.log.title}. It keeps speech, poses and conflicts, but no "
        "asides or pages, and is published only if all its players agree. Anyone here can type 'log/stop'."
    )
    notify.tell(event.scene.audience(), notice(said))


def _tell_of_stopped_log(event: events.LogStopped) -> None:
    log, cause = event.log, event.cause
    said = (
        f"Log {log.pk} has stopped, since {cause}."
        if isinstance(cause, str)
        else f"{cause.name} stops log {log.pk}."
    )
    players = set(log.players.values_list("character", flat=True))
    notify.tell(set(scenes.standing(log.room).audience()) - players, notice(said))
    for each in players:
        notify.tell_or_keep(each, notice(said), Hint(f"log/publish {log.pk}", "Agree to put it on the web."))


def _tell_of_consent(event: events.LogConsentChanged) -> None:
    log, who, players = event.log, event.who, list(event.log.players.all())
    missing = listed(each.name for each in players if not each.agrees)
    state = f"It awaits {missing}." if missing else "It is on the web."
    said = (
        f"{who.name} agrees to publish log {log.pk}. {state}"
        if event.agrees
        else f"{who.name} keeps log {log.pk} private."
    )
    if all(each.character != who.id for each in players):  # staff, or the heir to a deleted character's say
        notify.tell([who.id], notice(said))
    for each in players:
        hints = [Hint(f"log/publish {log.pk}", "Agree too.")] if event.agrees and not each.agrees else []
        notify.tell_or_keep(each.character, notice(said), *hints)


def _close_windows() -> None:
    if (closing := Utterance.objects.filter(closes__lte=clock.uptime())).exists():
        with log_errors("Ending claims"):
            claims.lapse(closing)
        ticker.handle_each(closing.order_by("closes"), claims.close_window)
