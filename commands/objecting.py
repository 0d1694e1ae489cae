"""Objecting to a line or a fact: `object`, `cite`, `appeal`, and what every ruleset's `challenge` shares."""

from contextlib import suppress

from commands import parsing
from commands.base import Command
from game import wording
from game.names import candidates
from game.refusal import Refusal
from game.ruleset import AnyRuleset, AnyTable
from world.characters import lookup
from world.conflicts import opening, records
from world.conflicts.objections import Challenge, Cite, DenyFact, Objections
from world.ledger import questions
from world.ledger.actions import WithdrawCitation
from world.models import ConflictRow, Fact, Partner
from world.presence import partner_screens
from world.roleplay import claims, recap, scenes


def _target_and_attribute(command: Command, rules: AnyRuleset) -> tuple[str, str]:
    """The parts of `Bob/social`, of which the second may be left out."""
    name, _, last = command.left.rpartition(" ")
    words = (*rules.attributes, *wording.words(rules.attributes))
    has_attribute = "/" in command.left or (
        name and candidates(last, words) and not lookup.named(command.left)
    )
    return command.name_and(rules.attributes) if has_attribute and words else (command.left, "")


def challenge(command: Command, rules: AnyRuleset) -> None:
    """Challenge a claim or a sparring partner's, or deny a fact."""
    command.needed()
    target, attribute = _target_and_attribute(command, rules)
    if fact := parsing.written_claim(target):
        command.do(DenyFact(fact.pk, attribute, command.right))
        return
    _, version = command.both()
    who, scene = command.who, command.scene_to_speak_in
    claim = parsing.claim_or_partner(who, scene, target)
    if not isinstance(claim, Partner):
        command.do(Challenge(claim.pk, version, attribute))
        return

    def objection(table: AnyTable, text: str) -> None:
        rules.contest(table, attribute, version, text)

    opening.object_to(who, scene, rules, claim, objection)


def is_over_a_narration(command: Command, rules: AnyRuleset) -> bool:
    """Whether a `challenge` that could also start an ordinary conflict is over the record.

    It is if it gives a number, or gives a version to someone whose narration the player could still challenge.
    """
    target, _ = _target_and_attribute(command, rules)
    if parsing.claim_number(target) is not None or parsing.written_claim(target):
        return True
    who, scene = command.who, command.scene
    if not command.right or scenes.find_partner_in(scene, target, who):
        return False
    with suppress(Refusal):
        claim = parsing.claim(who, scene, target, "narrate")
        is_new = not ConflictRow.objects.filter(claim=claim.pk, starter_account=who.account).exists()
        return is_new and claims.scene_of(claim).place == scene.place
    return False


class CmdObject(Command):
    """See how you can object to something: by a challenge, a second look, a veto or a citation.

    Usage:
      object    The latest narration or pose here.
      object <name>    Their latest narration or pose, or else their latest fact.
      object #<number>    An earlier line; 'recap' has the numbers.
      object fact <id>    A fact.
      object <name> = <your version>    Challenge it at once.
    """

    key = "object"
    help_category = "facts"

    def run(self) -> None:
        if self.has_equals:
            challenge(self, scenes.ruleset_in_play(self.who.id))
        elif fact := parsing.written_claim(self.text):
            self.do(Objections(fact=fact.pk))
        elif (number := parsing.claim_number(self.text)) is not None:
            self.do(Objections(line=number))
        elif self.text and (partner := scenes.find_partner_in(self.scene, self.text, self.who)):
            self.show(*partner_screens.ways_to_meet(self.scene, partner))
        else:
            self.do(self._latest())

    def _latest(self) -> Objections:
        who = self.who
        author = lookup.find(self.text, who) if self.text else None
        lines = [
            each for each in recap.readable(who, self.scene)[::-1] if who.id in claims.witnesses_of(each)
        ]
        lines = [
            each for each in lines if (each.author == author.id if author else each.account != who.account)
        ]
        lines = [each for each in lines if not each.is_withdrawn]
        claimed = sorted((each for each in lines if each.claim), key=lambda each: not each.is_narration)
        if claimed:
            return Objections(line=claimed[0].pk)
        if author and (version := records.statement_at_stake(who, self.scene, author, None)):
            return Objections(line=version.claim or 0)
        if author and (fact := Fact.objects.filter(author=author.id).order_by("-id").first()):
            return Objections(fact=fact.pk)
        if narration := next((each for each in lines if each.is_narration), None):
            return Objections(line=narration.pk)
        raise Refusal(
            "There is nothing lately to object to. For a fact, type 'facts', and then 'object fact <id>'."
        )


class CmdAppeal(Command):
    """Give a second look to a new fact in which you had no say.

    Usage:
      appeal <fact>    The same as 'challenge fact <id>'. It opens a slow conflict against the fact's author.

    If your denial wins, the fact is overturned. If it loses, you lose your bids as usual.
    """

    key = "appeal"
    help_category = "facts"

    def run(self) -> None:
        self.do(DenyFact(parsing.public_fact(self.needed(), self.who).pk))


class CmdCite(Command):
    """Mark a narration or a version as disputed, by citing a fact that it contradicts.

    Usage:
      cite <name> = <fact>    Their version in a conflict here, or else their latest narration or pose.
      cite #<number> = <fact>    That narration. For a challenger's version of it, put their name first.
      cite/withdraw    Take your citation back.

    It delays nothing. The other players are asked whether to strike the text. Against a later fact, see 'fact/cite'.

    Example:
      cite Bob = 12
    """

    key = "cite"
    help_category = "facts"

    def run(self) -> None:
        typed, number = self.both()
        who, fact, claim = self.who, parsing.public_fact(number, self.who), parsing.claim_number(typed)
        name = typed.rpartition("#")[0].strip() if claim is not None else typed
        if later := parsing.written_claim(typed):
            self.do(Cite(str(fact.pk), later=later.pk))
        elif contested := records.statement_at_stake(
            who, self.scene, lookup.find(name, who) if name else None, claim
        ):
            questions.cite(who, contested, fact)
        else:
            self.do(Cite(str(fact.pk), parsing.claim(who, self.scene, typed, prefer="narrate").pk))

    def on_withdraw(self) -> None:
        self.do(WithdrawCitation())
