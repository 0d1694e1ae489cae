"""Vetoes and questions. The game offers each when it applies."""

from django.core.paginator import Paginator

from commands import parsing
from commands.base import Command
from game.screen import notice
from game.text import identifier
from world.ledger import dispute_screens as screens
from world.ledger import questions, vetoes
from world.ledger.actions import AnswerQuestion
from world.models import Statement


class _DisputeCommand(Command):
    help_category = "facts"


def veto(command: Command, candidates: list[Statement]) -> None:
    command.show(*map(screens.veto_cast, vetoes.veto(command.who, candidates)))


class CmdVeto(_DisputeCommand):
    """Keep something that names your character out of the record.

    Usage:
      veto    What names you, and can still be vetoed.
      veto #<number>    A narration, or a challenger's version of it. For a fact, 'fact/veto <id>'.
      veto plot <number>    A plot's ending, which ends the plot.
      veto/undo <#number or fact id>    Staff: lift a veto.

    It undoes nothing in the scene: for that there is 'challenge'. See 'help record'.
    """

    key = "veto"

    def run(self) -> None:
        if self.left:
            veto(self, parsing.statements(self.text))
            return
        pages = Paginator(vetoes.current(self.who.id), screens.NAMINGS_SHOWN)
        page = pages.get_page(parsing.page_number(self.right))
        vetoes.mark_told(shown := list(page))
        more = f"veto = {page.number + 1}" if page.has_next() else ""
        self.show(
            *screens.namings_page(shown, more) or [notice("Nothing that could still be vetoed names you.")]
        )

    def on_undo(self) -> None:
        self.staff_only()
        vetoes.undo(self.who, parsing.statements(self.needed()))


class CmdQuestions(_DisputeCommand):
    """See what the players are asked to settle about the record.

    Usage:
      questions    Those that are open.
      questions <number>    One, with its texts whole.
    """

    key = "questions"
    aliases = ["question"]

    def run(self) -> None:
        self.send(screens.message())
        if self.left:
            self.show(*screens.in_full(self.who, questions.get(identifier(self.left, "question"))))
        else:
            self.show(*screens.listing(self.who, parsing.page_number(self.right)))


class CmdAnswer(_DisputeCommand):
    """Answer a question about the record, once.

    Usage:
      answer <number> = yes    It contradicts the fact that is cited against it.
      answer <number> = no    Both can be true.

    Nobody learns how you answered. See 'questions'.
    """

    key = "answer"

    def run(self) -> None:
        number, word = self.both()
        self.do(AnswerQuestion(identifier(number, "question"), word))
