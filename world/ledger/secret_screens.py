"""Secrets, as screens for those who know them."""

from game.conflict import Person
from game.screen import Block, Hint, Line, faint, heading, notice, title
from game.text import excerpt
from world.characters import fields
from world.core.actions import Offer
from world.ledger import screens, secrets
from world.ledger.actions import RevealSecret, TellSecret
from world.ledger.ranking import Page
from world.models import Fact


def way_to_reveal(fact: Fact) -> Hint:
    return Hint(f"fact/reveal {fact.pk}", f"Make it public: {excerpt(fact.text)}")


def way_to_agree(fact: Fact) -> Hint:
    return Hint(
        f"fact/reveal {fact.pk}", "Agree that it may be told or revealed, with your words that it answered."
    )


def offers(who: Person, fact: Fact) -> list[Offer]:
    """What one character can do with a secret that they know."""
    if fact.is_void:
        return []
    if secrets.is_awaited(who, fact):
        hint = way_to_agree(fact)
        return [Offer("Agree", RevealSecret(fact.pk), hint=hint, confirm=hint.meaning)]
    if secrets.may_tell(who, fact):
        tell = Hint(f"fact/tell {fact.pk} = <name>", "Tell someone, who can then pass it on.")
        reveal = Hint(f"fact/reveal {fact.pk}", "Make it public, for good.")
        return [
            Offer("Tell someone", TellSecret(fact.pk), [fields.TO], tell),
            Offer("Reveal", RevealSecret(fact.pk), hint=reveal, confirm=reveal.meaning),
        ]
    return []


def told(fact: Fact, who: Person) -> list[Block]:
    return [
        notice(f"{who.name} tells you secret {fact.pk}, from {screens.source(fact)}."),
        Line(fact.text, "prose", f"Secret {fact.pk}"),
        Hint(f"fact {fact.pk}", "See what you can do with it."),
    ]


def revealed(fact: Fact, who: Person) -> Line:
    return notice(
        f"{who.name} reveals secret {fact.pk}, which is now a public fact: {excerpt(fact.text, 200)}"
    )


def _more(page: Page, typed: str) -> list[Block]:
    command = f"{f'facts/secret {typed}'.strip()} = {page.next}"
    return [Hint(command, "See more of your secrets.", (command,))] if page.next else []


def listing(page: Page, typed: str) -> list[Block]:
    if page.facts:
        read = faint("Type 'fact <number>' to read one, and see what you can do with it.")
        return [title("Secrets that you know"), screens.grid(page.facts), *_more(page, typed), read]
    if typed or page.next:
        return [notice("No secret that you know has those words."), *_more(page, typed)]
    return [notice("You know no secrets."), Hint("narrate/secret <text>", "Write one.")]


def beside_results(page: Page, typed: str) -> list[Block]:
    """The secrets that a search of the ledger also found."""
    if not page.facts:
        return []
    return [heading("Secrets that you know"), screens.grid(page.facts), *_more(page, typed)]
