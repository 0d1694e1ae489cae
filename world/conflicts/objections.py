"""Every way to object to a line or a fact, and which of them are open to one player."""

from django.db.models import QuerySet

from game import wording
from game.conflict import Person, Player
from game.refusal import Refusal, blaming
from game.ruleset import AnyTable
from game.screen import Hint, Line, Screen, faint, notice
from game.text import excerpt, identifier
from world.conflicts import guards, opening, screens, second_looks
from world.core.actions import Action, Field, Id, Layout, Offer, Part, View
from world.ledger import (
    dispute_screens,
    facts,
    index,
    questions,
    reminders,
    secret_screens,
    statements,
    vetoes,
)
from world.ledger import screens as fact_screens
from world.ledger.actions import Veto
from world.models import Fact, Statement, Utterance
from world.roleplay import claims, privacy, scenes
from world.stage import connections, notify

_MOST_TO_CITE = 15


class Challenge(Action, frozen=True):
    """Set one's own version against a claim. With no attribute, it is in one's best."""

    claim: Id
    version: str = ""
    attribute: str = ""

    def run(self, who: Player) -> Screen:
        line, here = claims.seen_by_number(who, self.claim), scenes.current(who.id)
        if (rules := claims.scene_of(line).ruleset or here.ruleset) is None:
            raise Refusal("Nothing can be challenged here. The lobby ('home') leads to rooms where it can.")

        def objection(table: AnyTable, claim: str) -> None:
            rules.contest(table, self.attribute, self.version, claim)

        with connections.acting(None):  # it names its line, so no focus bears on it
            opening.object_to(who, here, rules, line, objection)
        return []


class DenyFact(Action, frozen=True):
    """Give a fact its second look, or join that."""

    fact: Id
    attribute: str = ""
    how: str = ""

    def run(self, who: Player) -> Screen:
        fact = facts.get(self.fact)
        is_joining = fact.contested_in is not None
        if (row := second_looks.deny(who, fact, self.attribute, self.how)) is None:
            return [
                notice(f"{fact.author_name} has left the game, so fact {fact.pk} is overturned unopposed.")
            ]
        if not is_joining:
            return []
        board = screens.board(who, row)
        notify.send([who.id], *board.messages)
        return board.blocks


class Cite(Action, frozen=True):
    """Set a fact against a claim, a challenger's version of one, or a `later` fact."""

    cited: str = ""
    claim: Id = 0
    version: Id = 0
    later: Id = 0

    def run(self, who: Player) -> Screen:
        with blaming("cited"):
            cited = facts.get_public(identifier(self.cited.partition(": ")[0], "fact"), who)
        if self.later:
            questions.cite_against_fact(who, facts.get_public(self.later, who), cited)
        elif version := _versions(who, self.claim).filter(pk=self.version).first():
            questions.cite(who, version, cited)
        else:
            claims.cite(who, claims.still_open(who, self.claim), cited)
        return []


def _versions(who: Person, claim: int) -> QuerySet[Statement]:
    """The challengers' versions that are at stake against a claim which someone saw."""
    return statements.on_claim(claims.seen(who, claim).pk).filter(state="open").exclude(version_in=None)


def _fact_to_cite(text: str, before: int | None = None) -> Field:
    """A choice among the facts that a text touches, and then the latest."""
    found = [*reminders.related(text), *index.latest(before=before)[:_MOST_TO_CITE]]
    earlier = {each.pk: each for each in found if before is None or each.pk < before}
    choices = [f"{key}: {excerpt(each.text, 80)}" for key, each in earlier.items()]
    return Field("cited", "The fact that it contradicts", choices=choices[:_MOST_TO_CITE])


def _vetoes(who: Player, texts: list[Statement]) -> list[Offer]:
    offers = []
    for naming in vetoes.current(who.id).filter(statement__in=texts):
        if not vetoes.why_not(naming):
            text = naming.statement
            command = dispute_screens.way_to_veto(text)
            hint = Hint(
                command, f"{dispute_screens.label(text)} names you, so you can keep it out of the record."
            )
            offers.append(Offer("Veto", Veto(text.pk), hint=hint))
    return offers


def _may_take_on(who: Player, line: Utterance) -> bool:
    try:
        guards.check_pair(who, claims.author_of(line), line)
    except Refusal:
        return False
    return True


def to_line(who: Player, line: Utterance) -> list[Offer]:
    """How someone who saw a line can object to it, to a version that is set against it, or to the fact that it became."""
    scene, texts = claims.scene_of(line), list(statements.on_claim(line.pk))
    is_anothers, is_public = line.account != who.account, not privacy.is_private(scene, line)
    offers = []
    if (
        line.claim == "open"
        and is_anothers
        and (rules := scene.ruleset)
        and rules.has_contests
        and _may_take_on(who, line)
    ):
        hint = rules.way_to_challenge(f"#{line.pk}", "Say what happens instead, and let the dice decide.")
        boxes = [Field("version", "What happens instead", is_long=True)]
        if rules.attributes:
            boxes.append(
                Field("attribute", rules.attribute_word.title(), choices=wording.words(rules.attributes))
            )
        offers.append(Offer("Challenge", Challenge(line.pk), boxes, hint))
    offers += _vetoes(who, [each for each in texts if not each.fact_id])
    if line.claim and is_anothers and is_public:
        hint = Hint(f"cite #{line.pk} = <fact>", "Mark it as disputed, if it contradicts a fact.")
        offers.append(Offer("Cite a fact", Cite(claim=line.pk), [_fact_to_cite(line.text)], hint))
    for each in texts:
        if each.version_in and each.state == "open" and each.account != who.account and is_public:
            hint = Hint(
                f"cite {each.author_name} #{line.pk} = <fact>", f"Do so against {each.author_name}'s version."
            )
            label = f"Cite a fact against {each.author_name}'s version"
            offers.append(
                Offer(label, Cite(claim=line.pk, version=each.pk), [_fact_to_cite(each.text)], hint)
            )
    for fact in facts.TEXT.readable(who).filter(statement__in=texts):
        offers += to_fact(who, fact)
    return offers


def to_fact(who: Player, fact: Fact) -> list[Offer]:
    """The second look, the veto and the citation, as far as they are open to one reader. A secret has its own offers."""
    if fact.is_secret:
        return secret_screens.offers(who, fact)
    offers = []
    if not second_looks.why_not(who, fact):
        hint = fact_screens.way_to_deny(fact)
        offers.append(Offer("Deny it", DenyFact(fact.pk), hint=hint, confirm=hint.meaning, tab="conflict"))
    if fact.stands:
        offers += _vetoes(who, statements.behind(fact))
    if fact.stands and not fact.is_canon and fact.account != who.account:
        hint = Hint(
            f"fact/cite {fact.pk} = <earlier fact>", "Mark it as disputed, if it contradicts an earlier one."
        )
        offers.append(Offer("Cite a fact", Cite(later=fact.pk), [_fact_to_cite(fact.text, fact.pk)], hint))
    return offers


class Objections(View, frozen=True):
    """The ways to object to a line, or to a fact."""

    line: Id = 0
    fact: Id = 0

    def build(self, who: Player) -> Layout:
        parts: list[Part]
        if self.fact:
            fact = facts.get(self.fact, who)
            parts = [Line(fact_screens.in_brief(fact), "prose", f"Fact {fact.pk}"), *to_fact(who, fact)]
            parts += _way_to_change(fact)
        else:
            line = claims.seen(who, self.line)
            parts = [
                Line(excerpt(line.text, 160), "prose", f"{line.author_name}, #{line.pk}"),
                *to_line(who, line),
            ]
            if line.claim == "contested":
                parts.append(
                    Hint(f"conflict {line.conflict}", "It is being contested now. See what you can do there.")
                )
        if len(parts) == 1:
            parts.append(
                faint("There is no way for you to object to that now. You can narrate what happens next.")
            )
        return Layout("Object", parts)


def _way_to_change(fact: Fact) -> list[Offer]:
    if not facts.is_open_to_change(fact):
        return []
    hint = Hint(f"narrate/change {fact.pk} = <text>", "Narrate a later event that changes it.")
    return [Offer("Change it", hint, hint=hint, tab="scene")]
