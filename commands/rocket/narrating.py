"""Narrating, and objecting to a narration."""

from commands import _parsing
from commands.base import Command, MoveCommand
from game.registry import RULESETS
from game.rocket import narrative
from game.rocket.state import ATTRIBUTES
from game.text import words
from world.conflicts import opening
from world.roleplay import claims

_EXAMPLE = "narrate The vault door swings open."


class CmdNarrate(Command):
    """Say what happens. It is true unless someone objects.

    Usage:
      narrate <text>    Unchallenged, it becomes a fact with no lock.
      narrate/change <fact> = <text>    A later event changes a fact whose lock has ended.

    Example:
      narrate The night watchman is an old friend of mine.
    """

    key = "narrate"
    help_category = "rocket"

    def run(self) -> None:
        claims.narrate(self.who, self.scene_to_speak_in, words(self.text, _EXAMPLE))

    def on_change(self) -> None:
        fact, text = self.both()
        claims.narrate(self.who, self.scene_to_speak_in, words(text, _EXAMPLE), changes=_parsing.fact(fact))


class CmdChallenge(Command):
    """Object to a narration, pose or emit that you saw.

    Usage:
      challenge <name>/<attribute> = <your version>    Their latest.
      challenge #<number>/<attribute> = <your version>    An earlier one; 'recap' has the numbers.

    The Attributes are Physical, Social, Stealth, Intellectual, Mechanical and Technological. Pick the one in
    which your version could win. The winning version becomes a locked fact.

    Example:
      challenge Bob/social = The watchman has never seen you before.
    """

    key = "challenge"
    aliases = ["object"]
    help_category = "rocket"

    def run(self) -> None:
        _, version = self.both()
        name, attribute = self.name_and(ATTRIBUTES)
        opening.object_to(
            self.who,
            self.scene,
            RULESETS["rocket"],
            _parsing.claim_or_partner(self.who, self.scene, name),
            lambda table, claim: narrative.challenge(table, attribute, version, claim),
        )


class CmdCounter(MoveCommand):
    """Answer a challenge by proposing another Attribute.

    Usage:
      counter <attribute>    The objector then agrees or insists.

    Example:
      counter stealth
    """

    key = "counter"
    help_category = "rocket"


class CmdInsist(MoveCommand):
    """Hold to your Attribute against a counter-proposal.

    Usage:
      insist    One die decides: odd for your choice, even for theirs.
    """

    key = "insist"
    help_category = "rocket"


class CmdStakes(MoveCommand):
    """Reword your version of events.

    Usage:
      stakes <text>    Only before anyone has bid.

    Example:
      stakes The watchman owes me a favour, and knows it.
    """

    key = "stakes"
    help_category = "rocket"


class CmdCite(Command):
    """Defend a locked fact against a narration that contradicts it.

    Usage:
      cite <name> = <fact>    The room sees it. Unless the author withdraws, the ledger marks it disputed.

    Example:
      cite Bob = 12
    """

    key = "cite"
    help_category = "rocket"

    def run(self) -> None:
        author, fact = self.both()
        claims.cite(
            self.who, _parsing.claim(self.who, self.scene, author, prefer="narrate"), _parsing.fact(fact)
        )


class CmdWithdraw(Command):
    """Take back a narration that is still open to objection.

    Usage:
      withdraw [number]    The one that was cited, or else your latest.
    """

    key = "withdraw"
    help_category = "rocket"

    def run(self) -> None:
        claims.withdraw(self.who, self.scene, _parsing.optional_number(self.text, "narration"))
