"""What a player can do about a fact or a statement."""

from game.conflict import Player
from game.names import choose
from game.screen import Screen, notice
from game.text import listed
from world.characters import fields
from world.core.actions import (
    Action,
    Id,
)
from world.ledger import dispute_screens, facts, questions, secrets, vetoes
from world.models import Statement


class TellSecret(Action, frozen=True):
    fact: Id
    to: str = ""

    def run(self, who: Player) -> Screen:
        fact, listeners = facts.get(self.fact, who), fields.people(who, self.to)
        waits = secrets.tell(who, fact, listeners)
        return [notice(waits or f"You tell secret {fact.pk} to {listed(each.name for each in listeners)}.")]


class RevealSecret(Action, frozen=True):
    fact: Id

    def run(self, who: Player) -> Screen:
        said = secrets.reveal(who, facts.get(self.fact, who))
        return [notice(said)] if said else []


class Veto(Action, frozen=True):
    statement: Id

    def run(self, who: Player) -> Screen:
        named = list(Statement.objects.filter(pk=self.statement))
        return [dispute_screens.veto_cast(each) for each in vetoes.veto(who, named)]


class AnswerQuestion(Action, frozen=True):
    number: Id
    answer: str

    def run(self, who: Player) -> Screen:
        question, word = questions.get(self.number), choose(self.answer, ("yes", "no"), "answer")
        questions.answer(who, question, is_yes=word == "yes")
        question.refresh_from_db()
        settled = " That settles it." if question.outcome else ""
        return [notice(f"You answer {word} to question {question.pk}.{settled}")]


class WithdrawCitation(Action, frozen=True):
    def run(self, who: Player) -> Screen:
        questions.take_back(who)
        return []
