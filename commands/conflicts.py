"""The verbs of any conflict."""

from commands import parsing
from commands.base import Command, MoveCommand
from game import chances, verifying
from game.conflict_state import OddsState
from game.moves import Move
from game.names import choose
from game.refusal import Refusal
from world.characters import partners, profiles
from world.conflicts import records, screens
from world.conflicts.actions import InvokeFact
from world.conflicts.conflict_store import LoadedConflict, decode
from world.models import ConflictRow
from world.roleplay import scenes
from world.staff import overrides
from world.staff import screens as staff_screens


def show_conflict(command: Command, row: ConflictRow | None = None) -> None:
    """Answer with a conflict: the one given, or else the one at hand, or else the player's last."""
    row = row or records.at_hand(command.who, command.scene) or records.of(command.who.id).first()
    if row is None:
        raise Refusal(
            "You are in no conflict, and none is open here. Type 'help start' to see how one begins."
        )
    board = screens.board(command.who, records.check_readable(command.who, row), asked=True)
    command.send(*board.messages)
    command.show(*board.blocks)


class CmdConflict(Command):
    """See a conflict: its pools, who is awaited, and what you can type.

    Usage:
      conflict    The one you are in or watching, or else your last.
      conflict <id>    Any other, open or closed.
      conflict/list [page]    Staff: every open conflict.
      conflict/cancel <id> = <reason>    Staff: end one, and return every stake.
    """

    key = "conflict"
    help_category = "conflict"

    def run(self) -> None:
        show_conflict(self, parsing.conflict(self.text) if self.text else None)

    def on_list(self) -> None:
        self.staff_only()
        self.show(*staff_screens.open_conflicts(parsing.page_number(self.text)))

    def on_cancel(self) -> None:
        self.staff_only()
        number, reason = self.both()
        self.reply(overrides.cancel_conflict(self.who, parsing.conflict(number), parsing.reason(reason)))


class CmdVerbose(Command):
    """Choose how much a conflict shows after each move.

    Usage:
      verbose on    The whole board, and everything that you can type.
      verbose off    A line a move, and your options when they change. This is the default.

    Either way, 'conflict' shows the whole board when you ask.
    """

    key = "verbose"
    help_category = "conflict"

    def run(self) -> None:
        if self.text:
            profiles.set_verbose(self.who, on=choose(self.text, ("on", "off"), "choice") == "on")
        if profiles.is_verbose(self.who):
            self.reply("Verbose is on: you see the whole board after each move.")
        else:
            self.reply("Verbose is off: you see a line for each move.")


class CmdHistory(Command):
    """List someone's latest conflicts.

    Usage:
      history [name]    Yours, unless you name someone.
      history <name> = <page>    Older ones.
    """

    key = "history"
    help_category = "conflict"

    def run(self) -> None:
        self.text, page = parsing.words_and_page(self.text)
        partner = scenes.find_partner_in(self.scene, self.text, self.who) if self.text else None
        whose = partners.as_person(partner) if partner and partner.is_opponent else self.named_or_self()
        self.show(*screens.history(whose, self.who, page))


class CmdFight(MoveCommand):
    """Take a conflict as it stands, and let the game make your plain moves until the roll.

    Usage:
      fight    Accept the Attribute and the version now shown, bid all that your 'orders' allow, and stay ready.
      fight = <how>    The same, with a line of story.

    It insists against a counter, and bids loans as they arrive. It never burns soul, drinks or accepts lethal
    stakes. You can type it as soon as a conflict opens, so a slow one needs only one visit.

    Example:
      fight = I put my shoulder to the door.
    """

    key = "fight"

    def move(self) -> Move:
        if self.left:
            raise self.usage("'fight' is for the conflict that you are in. To start one, see 'help start'.")
        return Move(self.key, how=self.right)


class CmdInvoke(Command):
    """Let a fact from the record add a die to your side, if you are behind.

    Usage:
      invoke <fact> = <how it helps>    Any standing fact that is a game day old. A secret is revealed by this.

    At the roll, invocations count only for the side with fewer dice, and only as far as level. One that does not count
    is not spent. Each fact serves you once, and 'sheet' shows how many invocations you have.

    Example:
      invoke 12 = I built that lifeboat, and half the town knows it.
    """

    key = "invoke"
    help_category = "conflict"

    def run(self) -> None:
        self.needed()
        self.do(InvokeFact(parsing.fact_number(self.left), self.right))


class CmdReady(MoveCommand):
    """Say that you have nothing more to add.

    Usage:
      ready    The dice roll once both sides are ready, and bystanders have had their chance.

    Any change to either pool makes both sides unready again.
    """

    key = "ready"


class CmdPass(MoveCommand):
    """As a bystander, stay out of a conflict.

    Usage:
      pass    The roll stops waiting for you. You may still help until it happens.
      pass <name>    When several are open here, the one in which that character leads a side.
    """

    key = "pass"

    def move(self) -> Move:
        return Move(self.key, target=self.text)


class CmdAgree(MoveCommand):
    """Accept what the other side proposes.

    Usage:
      agree    To an Attribute and its stakes, a rewording, lethal stakes, a bargain, a rematch or a Feegle's roll.
    """

    key = "agree"
    aliases = ["accept"]


class CmdRefuse(MoveCommand):
    """Turn down what the other side proposes.

    Usage:
      refuse    Lethal stakes, a bargain, a rematch or a Feegle's roll. Silence refuses too.

    Before you agree, bid or say ready, you can also refuse a challenger's version. It becomes a plain denial of yours.
    In office and feegle, refusing a challenge to your narration withdraws the narration.
    """

    key = "refuse"
    aliases = ["decline"]


class CmdConcede(MoveCommand):
    """Give up a conflict before the dice.

    Usage:
      concede    The prompt says what it would cost.

    In rocket it works only before your first bid. It calls off a conflict you began, and lets an objector's
    version stand with the shortest lock. In office you lose at the pools as they stand.
    """

    key = "concede"


class CmdExtend(MoveCommand):
    """Ask for more time.

    Usage:
      extend    Adds one step to the deadline. Each side may do it once.
    """

    key = "extend"


class CmdOdds(Command):
    """Work out exact chances.

    Usage:
      odds    For the conflict you are in or watching, with the pools as they stand.
      odds <dice> vs <dice>    For any two pools, by this room's rules.
      odds <name>    In office: compare the aptitudes open to you against someone.

    Example:
      odds 4 vs 3
    """

    key = "odds"
    help_category = "conflict"

    def run(self) -> None:
        who, rules = self.who, scenes.ruleset_in_play(self.who.id)
        if self.text[:1].isalpha():
            self.show(*screens.prospects(rules, who, scenes.find_in(self.scene, self.text, who)))
            return
        if self.text:
            odds = rules.odds_between(*chances.parse_pools(self.text))
        elif row := records.at_hand(who, self.scene):
            loaded = LoadedConflict(row)
            odds = loaded.rules.odds(loaded.table)
        else:
            raise Refusal("You are in no conflict. For any two pools, type 'odds 4 vs 3'.")
        self.send(OddsState(float(odds.win), odds.more))
        self.show(*odds.screen)


class CmdVerify(Command):
    """Check that a closed conflict's dice were not tampered with.

    Usage:
      verify [id]    Your last conflict, unless you give a number.
    """

    key = "verify"
    help_category = "conflict"

    def run(self) -> None:
        row = parsing.conflict(self.text) if self.text else records.of(self.who.id).first()
        if row is None:
            raise Refusal("Give the number of a conflict, as in 'verify 12'.")
        self.show(*verifying.verify(decode(records.check_dice(self.who, row))))
