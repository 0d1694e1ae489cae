"""Combat: wounds, and the only way out of play."""

from msgspec.structs import replace

from game import newcomers, wording
from game.clock import when
from game.conflict import Person, Phase, other
from game.moves import Move, Option, Verb, only
from game.refusal import Refusal
from game.rocket import attacks, narrative
from game.rocket.bidding import check_can_open
from game.rocket.holdings import own
from game.rocket.recovery import wound
from game.rocket.rolling import LEVELS, report_losses
from game.rocket.settings import LETHAL
from game.rocket.state import ATTRIBUTES, Grudge, RocketConflict, RocketSheet, RocketTable
from game.text import sentence

MOST_WOUNDS = 6


def attack(table: RocketTable, attribute: str, intent: str = "", *, lethal: bool = False) -> None:
    conflict = table.conflict
    if lethal and table.rates[LETHAL] == "off":
        raise Refusal("Lethal combat is switched off in this game. Use a plain 'attack'.")
    if lethal and conflict.is_against_opponent:
        raise Refusal(f"A combat with {conflict.resisting.name} is never lethal. Use a plain 'attack'.")
    conflict.attribute = wording.choose(attribute, ATTRIBUTES, "Attribute")
    grudge = _grudge(table)
    attacks.begin(table, "combat", exempt=grudge is not None)
    check_can_open(table)
    if grudge:
        conflict.follow_up, grudges = grudge.dice, table.sheet(conflict.acting).grudges
        grudges[grudges.index(grudge)] = replace(grudge, used_in=conflict.id)
    conflict.versions = {"acting": table.own_words(sentence(intent, "Your intent"))}
    table.tell(
        f"{conflict.acting.name} attacks {conflict.resisting.name}, in {wording.label(conflict.attribute)}."
    )
    if lethal and table.rates[LETHAL] == "consent":
        table.tell(
            f"{conflict.acting.name} asks for lethal stakes: a Total winner could take the loser out of play."
        )
        table.enter("consent")
    else:
        set_stakes(table, lethal=lethal)


def _grudge(table: RocketTable) -> Grudge | None:
    conflict = table.conflict
    thief = table.sheet(conflict.resisting)
    grudges = (each for each in table.sheet(conflict.acting).grudges if each.used_in in (None, conflict.id))
    usable = (each for each in grudges if each.is_against(thief) and conflict.attribute in each.attributes)
    return next(usable, None)


def set_stakes(table: RocketTable, *, lethal: bool) -> None:
    if lethal:
        table.tell("The combat is lethal: a Total winner may finish the loser.")
    elif table.conflict.phase == "consent":
        table.tell("It is an ordinary combat.")
        table.conflict.was_meant_as_lethal = True
    table.conflict.lethal = lethal
    table.enter("bidding")


def decide(table: RocketTable) -> None:
    conflict = table.conflict
    assert conflict.winner
    if conflict.lethal and conflict.margin == "total":
        table.tell(
            f"{conflict.principal(conflict.winner).name} wins by a Total margin, and may finish or spare."
        )
        table.enter("aftermath")
    else:
        conclude(table)


def conclude(table: RocketTable, *, finish: bool = False) -> None:
    conflict = table.conflict
    assert conflict.winner
    winner, loser = conflict.principal(conflict.winner), conflict.principal(other(conflict.winner))
    if conflict.follow_up and (spent := _grudge(table)):
        table.sheet(conflict.acting).grudges.remove(spent)
    losses, sheet = attacks.end(table), table.sheet(loser)
    if finish and not attacks.spare_for_silence(table, loser):
        sheet.retired = f"Finished by {winner.name}, in conflict {conflict.id}."
        table.cost(
            f"{loser.name} is out of play. Their player can bring in a successor with 'chargen/quick'."
        )
        losses = [each for each in losses if each[0] is not sheet]
    else:
        _wound(table, sheet, LEVELS[conflict.margin])
    report_losses(table, losses)
    table.close("decided")


def winners_narration(conflict: RocketConflict) -> str:
    assert conflict.winner
    acting, resisting = conflict.principals
    if conflict.winner == "resisting":
        return f"{resisting.name} fights {acting.name} off."
    intent = "" if conflict.was_meant_as_lethal else conflict.versions["acting"]
    return intent or f"{acting.name} gets the better of {resisting.name}."


def _wound(table: RocketTable, sheet: RocketSheet, amount: int) -> None:
    """Wound some Traits: the governing Attribute's first, and among them those that are ready.

    Being in another conflict is no shield, so what is staked or lent there can be wounded too.
    """
    held = [own(table, sheet, trait) for trait in sheet.traits]
    room = MOST_WOUNDS - sum(len(each.items) for each in sheet.schedules if each.cause == "wounded")
    open_to_harm = [each for each in held if each.status in ("ready", "lost", "staked", "lent")]
    open_to_harm.sort(
        key=lambda each: (each.trait.attribute != table.conflict.attribute, each.status != "ready")
    )
    for each in open_to_harm[: min(amount, room)]:
        wound(table, sheet, each.trait.name)
        heals = when(own(table, sheet, each.trait).returns or 0, table.now)
        table.cost(f"{sheet.name} takes a wound: {each.label} is out of use, and heals {heals}.")
    if room < amount:
        table.cost(f"{sheet.name} has {MOST_WOUNDS} wounds, and can take no more.")


class Agree(narrative.AgreeToAttribute):
    """To an Attribute or, before a combat, to lethal stakes."""

    phases: tuple[Phase, ...] = ("consent", "attribute")

    def offer(self, table: RocketTable, who: Person) -> Option:
        if table.conflict.phase == "consent":
            return Option("agree", "Make it lethal, for both of you.")
        return super().offer(table, who)

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        if table.conflict.phase == "consent":
            set_stakes(table, lethal=True)
        else:
            super().play(table, who, move)


class RefuseLethal(Verb[RocketSheet, RocketConflict]):
    name = "refuse"
    phases: tuple[Phase, ...] = ("consent",)

    def check(self, table: RocketTable, who: Person) -> None:
        only(table, who, table.conflict.resisting)

    def offer(self, table: RocketTable, who: Person) -> Option:
        return Option("refuse", "Keep it an ordinary combat.")

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        set_stakes(table, lethal=False)


class Spare(Verb[RocketSheet, RocketConflict]):
    name = "spare"
    phases = ("aftermath",)
    meaning = "Leave them wounded. Silence does the same."

    def check(self, table: RocketTable, who: Person) -> None:
        if table.conflict.kind != "combat" or not table.conflict.has_won(who):
            raise Refusal("Only the Total winner of a lethal combat decides that.")

    def offer(self, table: RocketTable, who: Person) -> Option:
        return Option(self.name, self.meaning)

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        table.tell(f"{who.name} chooses to {self.name}.")
        conclude(table, finish=self.name == "finish")


class Finish(Spare):
    name = "finish"
    meaning = "Take their character out of play, for good."

    def check(self, table: RocketTable, who: Person) -> None:
        super().check(table, who)
        newcomers.check(table.sheet_age(who), table.rates, "finish someone")
