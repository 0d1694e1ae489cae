"""After the roll: the winner takes soul, or less soul and a promise."""

from game import house
from game.conflict import Person, Side, called, other
from game.moves import Choice, Move, Option, Verb, only
from game.office import sheets
from game.office.settings import SOUL
from game.office.state import Offer, OfficeConflict, OfficeSheet, OfficeSheets, OfficeTable
from game.record import contests
from game.refusal import Refusal
from game.text import number, sentence

BARGAINED = "bargained"
"""The outcome of a conflict whose last offer is a promise."""
_MOST_OFFERS = 2


def cap(sizes: dict[Side, int]) -> int:
    """The difference between the numbers of dice, whichever side had more."""
    return abs(sizes["acting"] - sizes["resisting"])


def winner(conflict: OfficeConflict) -> Person:
    assert conflict.winner
    return conflict.principal(conflict.winner)


def loser(conflict: OfficeConflict) -> Person:
    assert conflict.winner
    return conflict.principal(other(conflict.winner))


def safe_until(table: OfficeTable, who: Person, other: Person) -> float | None:
    """The game time until which someone is safe from an account that has taken soul from them, if they are."""
    drained = table.sheet(who).drained_by.get(other.account or 0)
    if drained is None or (safe := drained + table.rates[house.VICTIM]) <= table.now:
        return None
    return safe


def begin(table: OfficeTable, side: Side, sizes: dict[Side, int]) -> None:
    conflict = table.conflict
    conflict.winner, conflict.cap = side, cap(sizes)
    contests.give_verdict(table)
    if conflict.plot and side == "acting":
        table.close("decided")
    elif conflict.claim and safe_until(table, loser(conflict), winner(conflict)):
        table.cost(f"{loser(conflict).name} has lately lost soul to that player, and loses none now.")
        table.close("decided")
    elif conflict.cap:
        table.tell(f"{called(winner(conflict))} wins, and may take up to {conflict.cap} soul.")
        table.enter("aftermath")
    else:
        table.cost("The pools were equal, so nobody loses soul.")
        table.close("decided")


def expire(table: OfficeTable) -> None:
    """Silence refuses an offer, and a silent winner takes nothing."""
    if table.conflict.offer_open:
        _refuse(table)
    else:
        _inflict(table, 0)


def _refuse(table: OfficeTable) -> None:
    table.conflict.offer_open = False
    table.tell(f"{loser(table.conflict).name} does not take the offer.")
    table.enter("aftermath")


def _inflict(table: OfficeTable, amount: int, outcome: str = "decided") -> None:
    """Each supporter of the losing side loses the same soul as the loser does."""
    conflict = table.conflict
    beaten = loser(conflict)
    amount = min(amount, table.sheet(beaten).soul)
    sharing = [who for who in conflict.helpers if conflict.supporters.get(who.id) == table.side(beaten)]
    for sheet in map(table.sheet, [beaten, *sharing] if amount else []):
        taken = sheets.drain(table, sheet, amount)
        _note_drained(table, sheet)
        table.cost(
            f"{sheet.name} loses {taken} soul, and has {sheet.soul} left. {sheets.absence(table, sheet)}".strip()
        )
    if not amount:
        table.cost(f"{winner(conflict).name} takes no soul.")
    conflict.offer_open = False
    table.close(outcome)


def close_promise(conflict: OfficeConflict, *, is_kept: bool) -> bool:
    """Close a bargain's promise. Returns whether that gives back a soul: it was kept, and the bargain took some."""
    if conflict.promise:
        raise Refusal(f"That promise was {conflict.promise} already.")
    conflict.promise = "kept" if is_kept else "broken"
    return is_kept and conflict.offers[-1].soul > 0


def give_back_soul(sheet_set: OfficeSheets, sheet: OfficeSheet) -> str:
    """Return one soul for a promise that was kept. Returns a sentence to add, if there was room for it."""
    if sheet.soul >= sheet_set.rates[SOUL]:
        return ""
    sheet.soul += 1
    return f" {sheet.name} has one soul back, and is at {sheet.soul}."


def _note_drained(table: OfficeTable, sheet: OfficeSheet) -> None:
    since = table.now - table.rates[house.VICTIM]
    sheet.drained_by = {account: at for account, at in sheet.drained_by.items() if at > since}
    if (account := winner(table.conflict).account) and not sheet.opponent:
        sheet.drained_by[account] = table.now


class _WinnersVerb(Verb[OfficeSheet, OfficeConflict]):
    phases = ("aftermath",)

    def check(self, table: OfficeTable, who: Person) -> None:
        if not table.conflict.has_won(who):
            raise Refusal(f"That is for the winner, {winner(table.conflict).name}.")


class Inflict(_WinnersVerb):
    name = "inflict"

    def offer(self, table: OfficeTable, who: Person) -> Option:
        most = table.conflict.cap
        choices = [Choice(f"Take {n} soul", f"inflict {n}") for n in range(most, -1, -1)]
        return Option("inflict <n>", f"Take 0 to {most} soul, and end it. Silence takes none.", choices)

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        amount = number(move.text, 0, table.conflict.cap, "The soul to take")
        table.tell(f"{called(who)} inflicts {amount}.")
        _inflict(table, amount)


class MakeOffer(_WinnersVerb):
    name = "offer"

    def check(self, table: OfficeTable, who: Person) -> None:
        super().check(table, who)
        if table.conflict.offer_open:
            raise Refusal(f"{loser(table.conflict).name} has yet to answer your offer.")
        if len(table.conflict.offers) >= _MOST_OFFERS:
            raise Refusal("You have made your two offers. Type 'inflict <n>' to end it.")

    def offer(self, table: OfficeTable, who: Person) -> Option:
        most = table.conflict.cap - 1
        choices = [Choice(f"Offer {n} for a promise", f"offer {n} = ") for n in range(most, -1, -1)]
        amount = f"only 0 to {most} soul" if most else "no soul"
        return Option("offer <n> = <terms>", f"Offer to take {amount}, in return for a promise.", choices)

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        conflict = table.conflict
        if not move.target or not (terms := sentence(move.text, "Your offer")):
            raise Refusal("Give an amount and your terms, as in 'offer 1 = You work the weekend.'")
        conflict.offers.append(
            Offer(number(move.target, 0, conflict.cap - 1, "An offer is less than the cap, so it"), terms)
        )
        conflict.offer_open = True
        table.tell(
            f"{who.name} offers to take only {conflict.offers[-1].soul}, on these terms: {table.quote(who, terms)}"
        )
        table.enter("aftermath")


class _LosersVerb(Verb[OfficeSheet, OfficeConflict]):
    phases = ("aftermath",)

    def check(self, table: OfficeTable, who: Person) -> None:
        if not table.conflict.offer_open:
            raise Refusal("There is no offer to answer.")
        only(table, who, loser(table.conflict))


class Agree(_LosersVerb):
    name = "agree"

    def offer(self, table: OfficeTable, who: Person) -> Option:
        return Option("agree", f"Lose {table.conflict.offers[-1].soul} soul, and have your promise recorded.")

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        offer = table.conflict.offers[-1]
        table.tell(f"{who.name} agrees.")
        table.cost(f"{who.name} promises {winner(table.conflict).name}: {offer.terms}")
        _inflict(table, offer.soul, BARGAINED)


class Refuse(_LosersVerb):
    name = "refuse"

    def offer(self, table: OfficeTable, who: Person) -> Option:
        return Option("refuse", f"Promise nothing, and risk losing {table.conflict.cap}.")

    def play(self, table: OfficeTable, who: Person, move: Move) -> None:
        _refuse(table)
