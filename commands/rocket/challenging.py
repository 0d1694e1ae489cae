"""Challenging a claim, and settling what is at stake."""

from commands import objecting
from commands.base import Command, MoveCommand
from game.registry import RULESETS


class CmdChallenge(Command):
    """Object to a narration, pose or emit that you saw, or deny a new fact.

    Usage:
      challenge <name>/<attribute> = <your version>    Their latest narration, or else their latest pose.
      challenge #<number>/<attribute> = <your version>    An earlier one; 'recap' has the numbers.
      challenge fact <id>    Give a second look to a new fact in which you had no say.

    The Attributes are Physical, Social, Stealth, Intellectual, Mechanical and Technological. Pick the one in
    which your version could win, or leave it out for your best. Then both sides 'fight', and the winning version
    becomes a locked fact.

    Example:
      challenge Bob/social = The watchman has never seen you before.
    """

    key = "challenge"
    help_category = "rocket"

    def run(self) -> None:
        objecting.challenge(self, RULESETS["rocket"])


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
      stakes <text>    Only before anyone has bid, and the other side must 'agree'.

    Example:
      stakes The watchman owes me a favour, and knows it.
    """

    key = "stakes"
    help_category = "rocket"
