"""The builders' verb for opponents."""

from commands import parsing
from commands.building import BuilderCommand
from game.clock import parse_duration
from game.names import pick
from game.opponents import check_patrol
from game.text import bare, fold, sentence
from world.building import opponent_screens, opponents, ownership, patrols
from world.models import Partner


class CmdOpponent(BuilderCommand):
    """Place a non-player character whose conflicts are real, and set off triggers.

    Usage:
      opponent    Every opponent, and where it is now.
      opponent/list [page]    The same, a page at a time.
      opponent/add <name> = <template>    In this room. 'chargen' lists the templates.
      opponent/desc <name> = <text>    What players see when they look.
      opponent/claim <name> = <text>    In a rocket room, a claim to challenge. It never becomes a fact.
      opponent/orders <name> = <all, none or n>    The most Traits, soul or drinks that it puts into a roll.
      opponent/patrol <name> = <room>, <room> every <duration>    Walk from its home through these, on the game clock.
      opponent/patrol <name> = none    Stay at home.
      opponent/remove <name>    Its open conflict is cancelled.

    It starts no conflict, and loses nothing for good. For practice, see 'help partner'.

    Example:
      opponent/add Night Guard = bruiser
      opponent/patrol Night Guard = Cellar, Attic every 20m
    """

    key = "opponent"
    aliases = ["opponents"]

    def run(self) -> None:
        if self.text:
            raise self.usage("'opponent' takes a switch, joined on with a slash.")
        self.on_list()

    def on_list(self) -> None:
        self.show(*opponent_screens.listing(parsing.page_number(self.text)))

    def on_add(self) -> None:
        self.reply(opponents.add(self.who, self.room(), *self.both()))

    def on_desc(self) -> None:
        self._change("description", sentence(self._value(), "The description"))

    def on_claim(self) -> None:
        self._change("claim", sentence(self._value(), "The claim"))

    def on_orders(self) -> None:
        self._change("orders", self.both()[1])

    def on_patrol(self) -> None:
        name, route = self.both()
        if bare(route) == "none":
            self.reply(patrols.set_patrol(self.who, self._opponent(name), [], 0))
            return
        listed, _, duration = fold(route).rpartition(" every ")
        if not (names := [each.strip() for each in listed.split(",") if each.strip()]):
            raise self.usage("Name the rooms, and end with how long it stays in each, as in 'every 20m'.")
        check_patrol(len(names), every := parse_duration(duration))
        stops = [ownership.find_room(self.who, each) for each in names]
        self.reply(patrols.set_patrol(self.who, self._opponent(name), stops, every))

    def on_remove(self) -> None:
        self.reply(opponents.dismiss(self.who, self._opponent(self.needed())))

    def _value(self) -> str:
        """What follows the `=`, which is empty to clear something."""
        if not self.has_equals:
            raise self.usage()
        return self.right

    def _change(self, field: str, text: str) -> None:
        self.reply(opponents.change(self.who, self._opponent(self.left), field, text))

    def _opponent(self, typed: str) -> Partner:
        """Any opponent, since a patrol may have taken it anywhere."""
        return pick(typed, list(Partner.objects.filter(is_opponent=True)), lambda each: each.name, "opponent")
