"""Telling players what becomes of secrets, and revealing those of a scene that has been published."""

from game.screen import Hint, notice
from game.text import excerpt
from world.characters.events import Deleting
from world.core import ticker
from world.core.app import App
from world.ledger import events, facts, screens, secret_screens, secrets
from world.models import Secret
from world.stage import notify


def register(app: App) -> None:
    app.listener(events.SecretTold, _tell_listener, in_transaction=True)
    app.listener(events.SecretRevealed, _tell_of_revealing, in_transaction=True)
    app.listener(events.AgreementAsked, _ask, in_transaction=True)
    app.listener(events.AgreementGiven, _tell_of_agreement, in_transaction=True)
    app.listener(Deleting, lambda event: secrets.forget(event.character), in_transaction=True)
    app.job(_reveal_published, every=0)


def _tell_listener(event: events.SecretTold) -> None:
    fact, listener = event.fact, event.listener.id
    notify.tell_or_keep(
        listener, *secret_screens.told(fact, event.who), sender=event.who, source=facts.TEXT.key(fact.pk)
    )
    notify.send([listener], screens.message(fact))


def _tell_of_revealing(event: events.SecretRevealed) -> None:
    """Tell those who knew it. A scene's players have all agreed to publish, so they need no telling."""
    fact = event.fact
    notify.send(event.knowers, screens.message(fact))
    if event.who:
        said = secret_screens.revealed(fact, event.who)
        notify.tell(set(event.knowers) - {fact.author}, said)
        notify.tell_or_keep(fact.author, said, sender=event.who, source=facts.TEXT.key(fact.pk))


def _ask(event: events.AgreementAsked) -> None:
    fact = event.fact
    notify.tell_or_keep(
        event.awaited,
        notice(f"{event.who.name} would like to pass on secret {fact.pk}: {excerpt(fact.text, 200)}"),
        secret_screens.way_to_agree(fact),
        sender=event.who,
        source=facts.TEXT.key(fact.pk),
    )


def _tell_of_agreement(event: events.AgreementGiven) -> None:
    fact = event.fact
    notify.tell_or_keep(
        fact.author,
        notice(f"{event.who.name} agrees that secret {fact.pk} may be told or revealed."),
        Hint(f"fact {fact.pk}", "See what you can do with it."),
        sender=event.who,
        source=facts.TEXT.key(fact.pk),
    )


def _reveal_published() -> None:
    ticker.handle_each(Secret.objects.filter(is_due=True).order_by("pk"), secrets.reveal_due)
