"""Narrating, and objecting to a narration."""

from commands import parsing
from commands.base import Command, MoveCommand
from game.registry import RULESETS
from game.rocket import narrative
from game.rocket.state import ATTRIBUTES
from game.ruleset import AnyTable
from game.screen import notice
from game.text import words
from world.characters import lookup
from world.conflicts import appeals, opening, records
from world.core.actions import as_screen
from world.ledger import questions, secret_screens
from world.ledger import screens as fact_screens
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
    help_category = "rocket"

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


class CmdChallenge(Command):
    """Object to a narration, pose or emit that you saw.

    Usage:
      challenge <name>/<attribute> = <your version>    Their latest narration, or else their latest pose.
      challenge #<number>/<attribute> = <your version>    An earlier one; 'recap' has the numbers.
      challenge fact <id>/<attribute> = <your version>    A fact that was lately made unseen.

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

        def objection(table: AnyTable, claim: str) -> None:
            narrative.challenge(table, attribute, version, claim)

        who, rules = self.who, RULESETS["rocket"]
        if (fact := parsing.written_claim(name)) is None:
            opening.object_to(
                who, self.scene, rules, parsing.claim_or_partner(who, self.scene, name), objection
            )
        elif said := appeals.challenge(who, rules, fact, objection):
            self.reply(said)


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


class CmdCite(Command):
    """Defend a fact against a narration or a version that contradicts it.

    Usage:
      cite <name> = <fact>    Their version in a conflict here, or else their latest narration or pose.
      cite #<number> = <fact>    That narration. For a challenger's version of it, put their name first.

    Unless its author withdraws, the other players decide. Against a later fact, see 'fact/cite'.

    Example:
      cite Bob = 12
    """

    key = "cite"
    help_category = "rocket"

    def run(self) -> None:
        typed, number = self.both()
        who, fact, claim = self.who, parsing.public_fact(number, self.who), parsing.claim_number(typed)
        name = typed.rpartition("#")[0].strip() if claim is not None else typed
        author = lookup.find(name, who) if name else None
        if contested := records.statement_at_stake(who, self.scene, author, claim):
            questions.cite(who, contested, fact)
        elif later := parsing.written_claim(typed):
            questions.cite_against_fact(who, later, fact)
        else:
            claims.cite(who, parsing.claim(who, self.scene, typed, prefer="narrate"), fact)


class CmdWithdraw(Command):
    """Take back a narration that is still open to objection, or anything of yours that a fact is cited against.

    Usage:
      withdraw [number]    The one that was cited, or else your latest.
    """

    key = "withdraw"
    help_category = "rocket"

    def run(self) -> None:
        claims.withdraw(self.who, self.scene, parsing.optional_number(self.text, "narration"))
