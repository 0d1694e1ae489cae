"""Narrating, in any ruleset that has the record."""

from commands import parsing
from commands.base import Command
from game.screen import notice
from game.text import words
from world.core.actions import as_screen
from world.ledger import screens as fact_screens
from world.ledger import secret_screens
from world.roleplay import claims

_EXAMPLE = "narrate The door swings open."


class CmdNarrate(Command):
    """Say what happens. It is true unless someone objects.

    Usage:
      narrate <text>    Unchallenged, it becomes a fact with no lock.
      narrate/change <fact> = <text>    A later event changes a fact whose lock has ended.
      narrate/secret <text>    Write a fact that only you know, until you 'fact/tell' or 'fact/reveal' it.

    Example:
      narrate The night watchman is an old friend of mine.
    """

    key = "narrate"
    is_often_capitalised = True
    help_category = "facts"

    def run(self) -> None:
        claims.narrate(self.who, self.scene_to_speak_in, words(self.text, _EXAMPLE))

    def on_change(self) -> None:
        fact, text = self.both()
        claims.narrate(
            self.who,
            self.scene_to_speak_in,
            words(text, _EXAMPLE),
            changes=parsing.public_fact(fact, self.who),
        )

    def on_secret(self) -> None:
        fact = claims.narrate_secret(self.who, self.scene, words(self.text, "narrate/secret I have the key."))
        self.send(fact_screens.message(fact))
        self.show(
            notice(f"Fact {fact.pk} is written, as a secret that only you know."),
            *as_screen(secret_screens.offers(self.who, fact)),
        )


class CmdWithdraw(Command):
    """Take back a narration that is still open to objection, or anything of yours that a fact is cited against.

    Usage:
      withdraw [number]    The one that was cited, or else your latest.
    """

    key = "withdraw"
    help_category = "facts"

    def run(self) -> None:
        claims.withdraw(self.who, self.scene, parsing.optional_number(self.text, "narration"))
