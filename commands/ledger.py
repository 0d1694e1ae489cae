"""Reading one fact, and what players and staff can do about it."""

from commands import disputes, parsing
from commands.base import Command
from game.screen import Line
from game.text import Sentence, words
from world.conflicts import objections
from world.core.actions import as_screen
from world.ledger import actions, canon, facts, questions, screens, statements
from world.staff import erasing
from world.stage import accounts


class CmdFact(Command):
    """Read one fact, with its lock and its history.

    Usage:
      fact <id>    Find the number with 'facts'.
      fact/tell <id> = <name>, ...    Tell a secret of yours to someone, who can then pass it on.
      fact/reveal <id>    Make a secret public, for good.
      fact/cite <later> = <earlier>    Mark a fact as disputed, by citing an earlier one that it contradicts.
      fact/veto <id>    Take a new fact that names your character out of the record.
      fact/withdraw <id>    Give up a fact of yours that another is cited against.
      fact/add <text>    Staff: write canon, which stays locked.
      fact/lock <id>    Staff: make a fact canon.
      fact/unlock <id>    Staff: end any lock.
      fact/void <id> = <reason>    Staff: strike it from the record. Only staff can then read it.
      fact/erase <id> [= <reason>]    Staff: void it, and keep no copy of its text.
    """

    key = "fact"
    help_category = "facts"

    def run(self) -> None:
        fact = parsing.fact(self.text, self.who)
        self.send(screens.message(fact))
        self.show(*screens.in_full(fact), *as_screen(objections.to_fact(self.who, fact)))
        if fact.withheld and accounts.is_staff(self.who):
            self.show(Line(fact.withheld, "prose", "For staff only, it read"))

    def on_tell(self) -> None:
        number, names = self.both()
        self.do(actions.TellSecret(parsing.fact_number(number), names))

    def on_reveal(self) -> None:
        self.do(actions.RevealSecret(parsing.fact_number(self.needed())))

    def on_cite(self) -> None:
        later, earlier = map(parsing.fact_number, self.both())
        self.do(objections.Cite(str(earlier), later=later))

    def on_veto(self) -> None:
        disputes.veto(self, statements.behind(parsing.fact(self.text)))

    def on_withdraw(self) -> None:
        questions.withdraw(self.who, statements.behind(fact := parsing.fact(self.text)))
        self.reply(f"You withdraw fact {fact.pk}.")

    def on_add(self) -> None:
        self.staff_only()
        fact = canon.add(self.who, words(self.text, "fact/add The well has run dry."))
        self.send(screens.message(fact))
        self.show(screens.announcement(fact))

    def on_lock(self) -> None:
        self.staff_only()
        canon.lock(self.who, parsing.fact(self.text))

    def on_unlock(self) -> None:
        self.staff_only()
        canon.unlock(self.who, parsing.fact(self.text))

    def on_void(self) -> None:
        self.staff_only()
        number, reason = self.both()
        facts.strike_out(
            self.who, fact := facts.get_for_staff(parsing.fact_number(number)), parsing.reason(reason)
        )
        self.show(screens.voided(fact, self.who))

    def on_erase(self) -> None:
        self.staff_only()
        fact = facts.get_for_staff(parsing.fact_number(self.left))
        erasing.erase(self.who, fact, parsing.reason(self.right) or Sentence("Its text was erased."))
        self.send(screens.message(fact))
        self.reply(f"Fact {fact.pk} is void, and its text is erased.")
