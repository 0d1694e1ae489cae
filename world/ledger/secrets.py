"""Secrets: facts that only some characters know, until one who has the right reveals them."""

from collections.abc import Iterable, Sequence

from game.conflict import Person, Player
from game.record import terms
from game.record.searching import Query
from game.refusal import Refusal
from game.text import Prose
from world.characters import blocking, restrictions
from world.core import clock
from world.core.events import publish
from world.core.paging import PAGE
from world.core.transactions import transaction
from world.ledger import facts, statements, vetoes
from world.ledger.events import AgreementAsked, AgreementGiven, SecretRevealed, SecretTold
from world.ledger.ranking import Page
from world.models import Fact, Knower, Profile, Secret
from world.models.ledger import FactQuerySet

_MOST_KNOWERS = 250
_MOST_SEARCHED = 400
"""Secrets that one page of a search may look at."""


def known_by(who: Person) -> FactQuerySet:
    """The secrets that a character knows, newest first, without those of anyone across a block."""
    known = Fact.with_secrets.filter(knowers__character=who.id).order_by("-knowers__fact_id")
    return known.exclude(account__in=blocking.accounts_across(who))


def told_by(who: Person, author: Person) -> list[Fact]:
    """The latest secrets that a character knows of those that another's account wrote, for a report."""
    known = Knower.objects.filter(character=who.id).order_by("-fact_id").select_related("fact")
    return [each.fact for each in known.filter(fact__account=author.account)[:PAGE]]


def search(who: Person, typed: str, before: int | None = None, size: int = PAGE) -> Page:
    """A page of the secrets that a character knows, or of those among them that have some words."""
    if typed.strip() and not terms.split(typed):
        return Page([])
    known = Knower.objects.filter(character=who.id).order_by("-fact_id")
    if before:
        known = known.filter(fact__lt=before)
    entries = list(known.values_list("fact", "fact__entry__rank", "fact__entry__terms")[:_MOST_SEARCHED])
    query = Query(typed)
    matching = [key for key, rank, spelt in entries if query.match(rank, spelt) is not None]
    found = list(known_by(who).filter(pk__in=matching[:size]))
    if len(matching) > size:
        return Page(found, str(matching[size - 1]))
    return Page(found, str(entries[-1][0]) if len(entries) == _MOST_SEARCHED else "")


def may_tell(who: Person, fact: Fact) -> bool:
    """Whether a character wrote a secret or has been told it, and so may pass it on."""
    return fact.knowers.filter(character=who.id, may_tell=True).exists()


def is_awaited(who: Person, fact: Fact) -> bool:
    """Whether a secret needs this character's agreement before it is passed on, since it answered their claim."""
    return Secret.objects.filter(fact=fact, awaits=who.id).exists()


@transaction()
def write(who: Player, text: Prose, room: int, room_name: str, ruleset: str) -> Fact:
    """Write a secret at once, known only to its author."""
    restrictions.check_approved(who, "narrate")
    statements.check_rate(who)
    vetoes.check_names(text, who.account)
    facts.TEXT.admit(who, text)
    statement = statements.make(
        who, text, room=room, room_name=room_name, ruleset=ruleset, is_narration=True, is_secret=True
    )
    fact = statements.settle(statement)
    assert fact
    return fact


def write_clue(author: Person, text: str, plot: int | None, finder: Person, witnesses: Iterable[int]) -> Fact:
    """Write a plot's clue or a roster character's secret, which its finder may pass on and its witnesses only know."""
    fact = facts.record(text, author, "", is_secret=True, plot=plot)
    Secret.objects.create(fact=fact)
    Knower.objects.create(fact=fact, character=finder.id, may_tell=True)
    let_know([fact], witnesses)
    return fact


def _check_may_pass_on(who: Player, fact: Fact) -> Secret:
    if not fact.is_secret:
        raise Refusal(f"Fact {fact.pk} is public already.")
    if fact.is_void:
        raise Refusal(f"Secret {fact.pk} is void.")
    if not may_tell(who, fact):
        raise Refusal(
            f"Secret {fact.pk} is for {fact.author_name}, and whoever has been told it, to pass on. "
            "You can 'narrate' what you saw in your own words."
        )
    restrictions.check_approved(who, "pass on a secret")
    facts.TEXT.admit(who, fact.text)
    return Secret.objects.get(fact=fact)


def _ask_for_agreement(who: Person, secret: Secret) -> str:
    """Ask the author of the claim that a secret answered, once. Returns what to tell the one who is waiting."""
    name = Profile.objects.filter(pk=secret.awaits or 0).values_list("name", flat=True).first()
    if name is None:
        raise Refusal(
            f"Secret {secret.pk} answered the words of someone who has left the game, and so cannot agree. "
            "You can 'narrate' it in your own words."
        )
    if not secret.is_asked:
        Secret.objects.filter(pk=secret.pk).update(is_asked=True)
        publish(AgreementAsked(secret.fact, who, secret.awaits or 0))
    return f"Secret {secret.pk} answered {name}'s words, so {name} must agree too, and has been asked."


@transaction()
def tell(who: Player, fact: Fact, listeners: Sequence[Person]) -> str:
    """Tell a secret to some characters, who may then pass it on. Returns why that must wait, if it must."""
    secret = _check_may_pass_on(who, fact)
    facts.TEXT.admit(who, *(each.name for each in listeners), to=listeners)
    if secret.awaits not in (None, who.id):
        return f"{_ask_for_agreement(who, secret)} Nobody was told."
    for each in listeners:
        if may_tell(each, fact):
            raise Refusal(f"{each.name} has been told secret {fact.pk} already, so nobody was told.")
        Knower.objects.update_or_create({"may_tell": True}, fact=fact, character=each.id)
        publish(SecretTold(fact, who, each))
    if fact.knowers.count() > _MOST_KNOWERS:
        raise Refusal(f"At most {_MOST_KNOWERS} can know a secret. Type 'fact/reveal {fact.pk}' instead.")
    return ""


@transaction()
def reveal(who: Player, fact: Fact) -> str:
    """Reveal a secret to all or, as the author of the claim that it answered, agree to that.

    Returns what happened, if it is not yet revealed.
    """
    if is_awaited(who, fact):
        secret = Secret.objects.get(fact=fact)
        Secret.objects.filter(fact=fact).update(awaits=None)
        if not secret.is_wanted_public:
            publish(AgreementGiven(fact, who))
            return (
                f"You agree that secret {fact.pk} may be told or revealed, with the words that it answered."
            )
    elif (secret := _check_may_pass_on(who, fact)).awaits:
        Secret.objects.filter(fact=fact).update(is_wanted_public=True)
        return f"{_ask_for_agreement(who, secret)} It is revealed when they do."
    make_public(fact, who)
    return ""


def make_public(fact: Fact, who: Person | None = None) -> None:
    """Reveal a secret, with no checks. It keeps its date and its lock; vetoes and the second look count from now."""
    knowers = list(fact.knowers.values_list("character", flat=True))
    fact.knowers.all().delete()
    Secret.objects.filter(fact=fact).delete()
    if fact.is_void:
        return
    statement = statements.of_fact(fact)
    statements.save(statement, is_secret=False)
    facts.change(
        fact,
        is_secret=False,
        revealed=clock.now(),
        recorded=clock.wall(),
        open_until=facts.second_look_ends(fact.ruleset),
    )
    facts.enter_record(fact, statement.changes)
    publish(SecretRevealed(fact, who, knowers))
    vetoes.note_names(statements.of_fact(fact))
    vetoes.note_names_in_answer(statements.of_fact(fact))


def let_know(found: Iterable[Fact], characters: Iterable[int]) -> None:
    """Let characters know the secrets among some facts, without the right to pass them on."""
    characters = list(characters)
    rows = (Knower(fact=fact, character=each) for fact in found if fact.is_secret for each in characters)
    Knower.objects.bulk_create(rows, ignore_conflicts=True)


def of_scene(scene: int) -> FactQuerySet:
    return Fact.with_secrets.filter(secret__scene=scene).order_by("id")


def reveal_due(key: int) -> None:
    """Reveal a secret whose scene has been published."""
    with transaction():
        make_public(Fact.with_secrets.get(pk=key))


def forget(character: int) -> None:
    Knower.objects.filter(character=character).delete()
