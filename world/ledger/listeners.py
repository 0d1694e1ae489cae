"""Ending locks on the clock, and telling authors and staff what became of a fact."""

from game.screen import Hint, notice
from game.text import excerpt
from world.characters import blocking
from world.core import audit, clock, ticker
from world.core.app import App
from world.ledger import facts, questions, screens, secret_listeners, statements
from world.ledger.events import FactOverridden, FactUnlocked, FactVoided, FactWritten
from world.models import Fact
from world.stage import notify, sessions


def register(app: App) -> None:
    app.text(facts.TEXT, facts.ANSWERED, statements.TEXT, questions.TEXT)
    secret_listeners.register(app)
    app.listener(FactWritten, _report_dispute, in_transaction=True)
    app.listener(FactWritten, _tell_of_change, in_transaction=True)
    app.listener(FactUnlocked, _tell_of_unlocking, in_transaction=True)
    app.listener(FactVoided, _tell_of_voiding, in_transaction=True)
    app.listener(FactOverridden, _tell_of_override, in_transaction=True)
    app.job(_end_locks, every=0)


def _report_dispute(event: FactWritten) -> None:
    if (fact := event.fact).disputes_id:
        dispute = f"Fact {fact.pk} is disputed: fact {fact.disputes_id} was cited against it."
        audit.record(event.author, "dispute", f"fact {fact.pk}", dispute)
        notify.tell(sessions.staff_ids(), notice(dispute))


def _tell_of_change(event: FactWritten) -> None:
    """Tell the author of a fact that another has changed, in time for a second look."""
    fact, old = event.fact, event.fact.changes
    if old is None or old.account in (None, fact.account):
        return
    said = f"Fact {fact.pk} changes your fact {old.pk}"
    is_quoted = not blocking.made_by(facts.author_of(old), event.author)
    notify.tell_or_keep(
        old.author,
        notice(f"{said}: {screens.in_brief(fact)}" if is_quoted else f"{said}."),
        Hint(f"object fact {fact.pk}", "See what you can do about it."),
        sender=event.author,
        source=facts.TEXT.key(fact.pk),
    )


def _tell_of_unlocking(event: FactUnlocked) -> None:
    fact = event.fact
    notify.tell_or_keep(
        fact.author,
        notice(f"The lock on fact {fact.pk} has ended: {excerpt(fact.text)}"),
        source=facts.TEXT.key(fact.pk),
    )
    notify.send([fact.author], screens.message(fact))


def _tell_of_voiding(event: FactVoided) -> None:
    fact, staff = event.fact, event.staff
    if fact.author != staff.id:
        notify.tell_or_keep(fact.author, screens.voided(fact, staff))
    notify.send({fact.author} if fact.is_secret else {fact.author, staff.id}, screens.message(fact))


def _tell_of_override(event: FactOverridden) -> None:
    fact, staff = event.fact, event.staff
    for each in {fact.author, staff.id}:
        done = "locked as canon" if fact.is_canon else "unlocked"
        notify.tell_or_keep(
            each,
            notice(f"{staff.name} has {done} fact {fact.pk}: {excerpt(fact.text)}"),
            source=facts.TEXT.key(fact.pk),
        )
    notify.send({fact.author, staff.id}, screens.message(fact))


def _end_locks() -> None:
    ticker.handle_each(Fact.with_secrets.filter(due__lte=clock.now()).order_by("due"), facts.unlock)
