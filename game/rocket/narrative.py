"""Narrative conflict: someone objects to a narration, and the dice say whose version is a fact."""

from game import wording
from game.conflict import Person, Phase, other
from game.moves import Choice, Move, Option, Verb, only
from game.refusal import Refusal
from game.rocket import versions
from game.rocket.bidding import accept_attribute, best_attribute, check_can_open
from game.rocket.rolling import release_stakes, report_losses
from game.rocket.state import ATTRIBUTES, RocketConflict, RocketSheet, RocketTable
from game.text import sentence

_MOST_REWORDINGS = 3


def challenge(table: RocketTable, attribute: str, version: str, narration: str) -> None:
    """The objector is Acting, and the narrator Resisting."""
    conflict = table.conflict
    conflict.kind = "narrative"
    conflict.attribute = chosen_attribute(table, attribute)
    check_can_open(table)
    conflict.versions = {"acting": _version(version), "resisting": narration}
    table.tell(
        f"{conflict.acting.name} challenges {conflict.resisting.name}, in {wording.label(conflict.attribute)}."
    )
    if conflict.is_across_block:
        versions.deny(conflict)
    table.enter("attribute")


def chosen_attribute(table: RocketTable, typed: str) -> str:
    """The Attribute that Acting named, or else their best."""
    if typed:
        return wording.choose(typed, ATTRIBUTES, "Attribute")
    return best_attribute(table, table.conflict.acting)


def _version(typed: str) -> str:
    if not (version := sentence(typed, "Your version")):
        raise Refusal("Say what happens instead: that is your version of events.")
    return version


def awaited(conflict: RocketConflict) -> Person:
    """Whose turn it is to speak about the Attribute."""
    return conflict.acting if conflict.countered else conflict.resisting


def expire(table: RocketTable) -> None:
    """Silence accepts the first proposal, and insists against a counter-proposal. In a second look it counters."""
    conflict = table.conflict
    if conflict.countered:
        _roll_for_attribute(table)
    elif conflict.appeals and (best := best_attribute(table, conflict.resisting)) != conflict.attribute:
        Counter().play(table, conflict.resisting, Move("counter", wording.word(best)))
    else:
        versions.refuse_for_silence(table)
        accept_attribute(table, conflict.resisting)


def decide(table: RocketTable) -> None:
    conflict = table.conflict
    assert conflict.winner and conflict.margin
    table.note_witnesses()
    versions.give_verdict(table)
    report_losses(table, release_stakes(table, other(conflict.winner)))
    table.close("decided")


def _settle_attribute(table: RocketTable, attribute: str) -> None:
    table.conflict.attribute, table.conflict.countered = attribute, ""
    table.enter("bidding")


def _roll_for_attribute(table: RocketTable) -> None:
    conflict = table.conflict
    (face,) = table.roll(conflict.resisting, "attribute", 1)
    _settle_attribute(table, conflict.attribute if face % 2 else conflict.countered)
    table.tell(
        f"{conflict.acting.name} insists. {conflict.resisting.name} rolls a {face}, "
        f"which is {'odd' if face % 2 else 'even'}: it is {wording.label(conflict.attribute)}."
    )


class AgreeToAttribute(Verb[RocketSheet, RocketConflict]):
    name = "agree"
    phases: tuple[Phase, ...] = ("attribute",)

    def check(self, table: RocketTable, who: Person) -> None:
        only(table, who, awaited(table.conflict))

    def offer(self, table: RocketTable, who: Person) -> Option:
        conflict = table.conflict
        attribute = wording.label(conflict.countered or conflict.attribute)
        stakes = ", for these stakes" if table.side(who) == "resisting" else ""
        return Option("agree", f"Settle it in {attribute}{stakes}.")

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        conflict = table.conflict
        versions.accept(table, who)
        _settle_attribute(table, conflict.countered or conflict.attribute)
        table.tell(f"{who.name} agrees to {wording.label(conflict.attribute)}.")


class Counter(Verb[RocketSheet, RocketConflict]):
    name = "counter"
    phases = ("attribute",)

    def check(self, table: RocketTable, who: Person) -> None:
        only(table, who, awaited(table.conflict))
        if table.conflict.countered:
            raise Refusal("There is one counter-proposal only. Type 'agree' or 'insist'.")

    def offer(self, table: RocketTable, who: Person) -> Option:
        others = [each for each in ATTRIBUTES if each != table.conflict.attribute]
        choices = [Choice(wording.label(each), f"counter {wording.word(each)}") for each in others]
        return Option("counter <attribute>", "Propose another Attribute.", choices)

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        attribute = wording.choose(move.text, ATTRIBUTES, "Attribute")
        if attribute == table.conflict.attribute:
            raise Refusal(f"{wording.label(attribute)} is what was proposed. Type 'agree' to accept it.")
        table.conflict.countered = attribute
        table.tell(f"{who.name} proposes {wording.label(attribute)} instead.")
        table.enter("attribute")


class Insist(Verb[RocketSheet, RocketConflict]):
    name = "insist"
    phases = ("attribute",)

    def check(self, table: RocketTable, who: Person) -> None:
        only(table, who, awaited(table.conflict))
        if not table.conflict.countered:
            raise Refusal("To ask for another Attribute, type 'counter <attribute>'.")

    def offer(self, table: RocketTable, who: Person) -> Option:
        conflict = table.conflict
        return Option(
            "insist",
            f"Roll for it: odd is {wording.label(conflict.attribute)}, even {wording.label(conflict.countered)}.",
        )

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        _roll_for_attribute(table)


class Stakes(Verb[RocketSheet, RocketConflict]):
    name = "stakes"
    is_minor = True
    phases = ("attribute", "bidding")

    def check(self, table: RocketTable, who: Person) -> None:
        conflict = table.conflict
        if conflict.kind != "narrative" or conflict.plot:
            raise Refusal("Only a challenge has versions to reword.")
        if conflict.appeals:
            raise Refusal("A second look is a plain denial, so there is nothing to reword.")
        if conflict.is_across_block:
            raise Refusal("A block stands between you, so your version stays a plain denial.")
        if conflict.bids:
            raise Refusal("Bidding has begun, so both versions stand as they are.")
        if conflict.reworded.count(table.side(who)) >= _MOST_REWORDINGS:
            raise Refusal(f"You have reworded your version {_MOST_REWORDINGS} times, and it now stands.")

    def offer(self, table: RocketTable, who: Person) -> Option:
        return Option(
            "stakes <text>",
            "Reword your version before anyone bids, if the other side agrees.",
            [Choice("Reword", "stakes ")],
        )

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        conflict, side = table.conflict, table.side(who)
        conflict.proposed[side] = table.quote(who, _version(move.text))
        conflict.reworded.append(side)
        if conflict.sparring or conflict.is_against_opponent:
            versions.reword(table, side)
        else:
            table.pools_changed()
            table.tell(f"{who.name} asks to reword their version as: {conflict.proposed[side]}")


class Concede(Verb[RocketSheet, RocketConflict]):
    name = "concede"
    is_minor = True
    phases = ("consent", "attribute", "bidding")

    def check(self, table: RocketTable, who: Person) -> None:
        conflict = table.conflict
        if conflict.appeals:
            raise Refusal("A second look cannot be conceded. It rolls when its time ends.")
        if conflict.has_bid(who.id):
            raise Refusal("You have bid, so the dice decide. Type 'ready' when you are done.")
        if table.side(who) == "resisting" and conflict.kind != "narrative":
            raise Refusal(
                f"A {conflict.kind} cannot be conceded. To risk no Traits, type 'ready' without bidding."
            )

    def offer(self, table: RocketTable, who: Person) -> Option:
        if table.side(who) == "acting":
            return Option("concede", "Call it off, at no cost.")
        return Option("concede", f"Let {table.conflict.acting.name}'s version stand, at no cost.")

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        conflict = table.conflict
        release_stakes(table)
        if table.side(who) == "acting":
            table.tell(f"{who.name} calls it off.")
            table.close("called off")
            return
        conflict.winner = "acting"
        versions.give_verdict(table)
        table.tell(f"{who.name} concedes.")
        table.close("conceded")
