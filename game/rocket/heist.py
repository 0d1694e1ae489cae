"""Heists: sabotaging Gear, hacking Data and undermining Connections."""

import itertools
from dataclasses import dataclass
from typing import Literal

from game import newcomers, wording
from game.clock import date, when
from game.conflict import Person
from game.moves import Choice, Move, Option, Verb
from game.names import choose
from game.refusal import Refusal
from game.rocket import attacks
from game.rocket.bidding import check_can_open
from game.rocket.holdings import Holding, find, holdings, split
from game.rocket.recovery import forget
from game.rocket.rolling import LEVELS, report_losses
from game.rocket.settings import BONUS_LASTS, DAILY, REPLACE, WEEKLY
from game.rocket.state import Equipment, Grudge, RocketConflict, RocketSheet, RocketTable, Schedule, Spoil
from game.screen import Block, Grid, Line, heading
from game.settings import Duration
from game.text import count, listed, squeeze

type Action = Literal["disable", "steal", "destroy"]


@dataclass(frozen=True)
class Method:
    verb: str
    attribute: str
    follow_up: tuple[str, str]


METHODS: dict[Equipment, Method] = {
    "gear": Method("sabotage", "stealth", ("social", "physical")),
    "data": Method("hack", "technological", ("social", "technological")),
    "connections": Method("undermine", "social", ("social", "intellectual")),
}
_GONE = ("disabled", "stolen", "destroyed")
_MOST_CHOICES = 10


@dataclass(frozen=True)
class Prize:
    action: Action
    pieces: int
    level: int
    """What is left of the margin, after one level for each extra piece and one for stealing."""

    @property
    def rate(self) -> Duration:
        return DAILY if self.level == 1 else WEEKLY


def heist(table: RocketTable, piece: str, verb: str = "heist") -> None:
    """Acting names one piece, whose kind fixes the Attribute."""
    conflict = table.conflict
    victim = conflict.resisting.name
    theirs = holdings(table, table.sheet(conflict.resisting))
    target = find(piece, theirs, _attackable(table), f"Equipment of {victim}'s")
    if target.trait.equipment is None:
        raise Refusal(f"{target.label} is not Equipment. See 'sheet {victim}' for what is.")
    if target.via or target.status in _GONE:
        raise Refusal(f"{target.label} is {target.via or target.status} already. Choose another piece.")
    if target.trait.spoil:
        raise Refusal(
            f"An earlier heist takes {target.label} as soon as it comes free. Choose another piece."
        )
    method = METHODS[target.trait.equipment]
    if verb not in ("heist", method.verb):
        kind = target.trait.equipment.title()
        raise Refusal(f"{target.label} is {kind}. Type '{method.verb} {victim} = {target.label}'.")
    attacks.begin(table, "heist")
    conflict.attribute, conflict.piece = method.attribute, target.label
    check_can_open(table)
    conflict.versions = {
        "acting": f"{victim} is without {target.label}.",
        "resisting": f"{victim} keeps it."
        if conflict.is_against_opponent
        else f"{victim} gains a bonus for a combat against {conflict.acting.name}.",
    }
    table.tell(
        f"{conflict.acting.name} tries to {method.verb} {victim}'s {target.label}, in {wording.label(method.attribute)}."
    )
    table.enter("bidding")


def _attackable(table: RocketTable) -> list[Holding]:
    theirs = holdings(table, table.sheet(table.conflict.resisting))
    pieces = (each for each in theirs if each.trait.equipment and not each.via)
    return [each for each in pieces if each.status not in _GONE and not each.trait.spoil]


def _loot(table: RocketTable) -> list[Holding]:
    """The named piece, then the others of its kind that can be taken with it. None if another heist got it first."""
    pieces = _attackable(table)
    if (named := next((each for each in pieces if each.label == table.conflict.piece), None)) is None:
        return []
    return [
        named,
        *(each for each in pieces if each is not named and each.trait.equipment == named.trait.equipment),
    ]


def menu(table: RocketTable) -> list[Prize]:
    level, most = LEVELS[table.conflict.margin], len(_loot(table))
    prizes = [Prize("destroy", 1, level)] if most and level == LEVELS["total"] else []
    actions: tuple[tuple[Action, int], ...] = (("disable", 0), ("steal", 1))
    for action, cost in actions:
        prizes += (Prize(action, n, level - cost - n + 1) for n in range(1, min(most, level - cost) + 1))
    is_new = newcomers.is_new(table.sheet_age(table.conflict.acting), table.rates)
    allowed = (each for each in prizes if not _why_not(table, each.action))
    return [each for each in allowed if each.action != "destroy" or not is_new]


def _why_not(table: RocketTable, action: str) -> str:
    """Why a title, or a piece of an opponent's, cannot be taken in this way, if it cannot."""
    conflict = table.conflict
    if action == "destroy" and any(each.trait.prize for each in _loot(table)[:1]):
        return f"{conflict.piece} is a title, which only a plot can take for good."
    if not conflict.is_against_opponent or action == "disable":
        return ""
    if action == "destroy":
        return f"Nothing of {conflict.resisting.name}'s can be destroyed."
    held = holdings(table, table.sheet(conflict.acting))
    if loot := next((each for each in held if each.via == "stolen" and each.owner.opponent), None):
        return f"You can steal from no opponent until {loot.label} has gone home."
    return ""


def decide(table: RocketTable) -> None:
    conflict = table.conflict
    if conflict.winner == "resisting":
        if not conflict.is_against_opponent:  # which starts no combat, so has no use for a bonus
            _give_bonus(table)
        report_losses(table, attacks.end(table))
        table.close("decided")
    elif len(menu(table)) <= 1:
        take_default(table)
    else:
        table.tell(
            f"{conflict.acting.name} wins by a {str(conflict.margin).title()} margin, and chooses the spoils."
        )
        table.enter("aftermath")


def take_default(table: RocketTable) -> None:
    """Disable the named piece, at most weekly."""
    _take(table, Prize("disable", 1, LEVELS[table.conflict.margin]), _loot(table)[:1])


def _give_bonus(table: RocketTable) -> None:
    conflict = table.conflict
    victim, thief = table.sheet(conflict.resisting), table.sheet(conflict.acting)
    method = next(each for each in METHODS.values() if each.attribute == conflict.attribute)
    won = Grudge(thief.id, thief.name, LEVELS[conflict.margin], method.follow_up, table.now)
    best = max(
        [won, *(each for each in victim.grudges if each.against == thief.id)], key=lambda each: each.dice
    )
    victim.grudges = [*(each for each in victim.grudges if each.against != thief.id), best]
    table.cost(
        f"{victim.name} {'gains' if best is won else 'keeps'} a bonus of {best.dice} in one "
        f"{listed(map(wording.label, best.attributes), 'or')} combat against {thief.name}. "
        f"It lapses {when(best.since + table.rates[BONUS_LASTS], table.now)}."
    )


def _take(table: RocketTable, prize: Prize, pieces: list[Holding]) -> None:
    conflict = table.conflict
    victim, thief = table.sheet(conflict.resisting), table.sheet(conflict.acting)
    losses, action = attacks.end(table), prize.action
    if not pieces:
        table.cost(f"{victim.name}'s {conflict.piece} is gone already, so there is nothing to take.")
    elif action == "destroy" and attacks.spare_for_silence(table, conflict.resisting):
        action = "disable"
    holder = thief.id if action == "steal" else None
    how = {"steal": f"stolen by {thief.name}", "disable": "disabled", "destroy": "destroyed"}[action]
    for place, each in enumerate(pieces):
        if use := each.trait.use:
            each.trait.spoil = Spoil(action, prize.rate.name, place, holder)
            table.cost(
                f"{victim.name}'s {each.label} is in conflict {use.conflict}, and is {how} once it comes free."
            )
    items = [each.item for each in pieces if not each.trait.spoil]
    if items and action == "destroy":
        forget(table, pieces[0].item)
        pieces[0].trait.destroyed = table.now
        slot = when(table.now + table.rates[REPLACE], table.now)
        table.cost(f"{victim.name}'s {pieces[0].label} is destroyed. It can be replaced {slot}.")
    elif items:
        victim.schedules.append(
            Schedule("stolen" if action == "steal" else "disabled", prize.rate.name, table.now, items, holder)
        )
        now = {each.item: each for each in holdings(table, victim)}
        for each in (now[item] for item in items):
            table.cost(f"{victim.name}'s {each.label} is {how}, back {when(each.returns or 0, table.now)}.")
    report_losses(table, losses)
    table.close("decided")


def show_menu(table: RocketTable) -> list[Block]:
    if not _loot(table):
        return [Line(f"Another heist has taken {table.conflict.piece} meanwhile.")]
    named, *others = (each.label for each in _loot(table))
    rows = []
    for prize in menu(table):
        command = "spoils destroy"
        if prize.action != "destroy":
            command = f"spoils {prize.action} {', '.join([named, *others[: prize.pieces - 1]])}"
        rows.append((command, _outcome(table, prize)))
    return [heading("The spoils"), Grid(("Choice", "What comes of it"), rows)]


def _outcome(table: RocketTable, prize: Prize) -> str:
    dates = listed(f"on {date(table.now + n * table.rates[prize.rate])}" for n in range(1, prize.pieces + 1))
    if prize.action != "destroy":
        return f"{'Yours until home' if prize.action == 'steal' else 'Back'} {dates}."
    if attacks.is_spared(table, table.conflict.resisting):
        return f"Its owner made no move, so it is only disabled. Back {dates}."
    return "Gone for good."


class Spoils(Verb[RocketSheet, RocketConflict]):
    name = "spoils"
    phases = ("aftermath",)

    def check(self, table: RocketTable, who: Person) -> None:
        if table.conflict.kind != "heist" or not table.conflict.has_won(who):
            raise Refusal("Only the winner of a heist chooses spoils.")

    def offer(self, table: RocketTable, who: Person) -> Option:
        if not _loot(table):
            return Option("spoils none", "End it with nothing to take.")
        named, *others = (each.label for each in _loot(table))
        # Each kind of spoils comes before the many ways to take several pieces, and the gentlest first.
        prizes = sorted(menu(table), key=lambda prize: (prize.pieces, prize.action == "destroy"))
        choices = [
            Choice(
                f"{prize.action.title()} {listed([named, *more])}. {_outcome(table, prize)}",
                f"spoils {prize.action} {', '.join([named, *more])}",
            )
            for prize in prizes
            for more in itertools.islice(itertools.combinations(others, prize.pieces - 1), _MOST_CHOICES)
        ]
        extras = (
            f" Pieces return in the order you name them; with {named} you may take {listed(others, 'or')}."
        )
        meaning = "Take one of the choices." + (extras if others else "")
        return Option("spoils <choice>", meaning, choices, "Take one of these.", replaces_question=True)

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        if not _loot(table):
            take_default(table)
            return
        word, _, names = squeeze(move.text).partition(" ")
        action = choose(word, ("disable", "steal", "destroy"), "kind of spoils")
        if why := _why_not(table, action):
            raise Refusal(why, show_menu(table))
        if action == "destroy":
            newcomers.check(table.sheet_age(who), table.rates, action)
        pieces = self._pieces(table, names)
        prize = next(
            (each for each in menu(table) if (each.action, each.pieces) == (action, len(pieces))), None
        )
        if prize is None:
            margin = str(table.conflict.margin).title()
            raise Refusal(f"A {margin} win cannot {action} {count(len(pieces), 'piece')}.", show_menu(table))
        table.tell(f"{who.name} chooses to {action} {listed(each.label for each in pieces)}.")
        _take(table, prize, pieces)

    def _pieces(self, table: RocketTable, names: str) -> list[Holding]:
        loot = _loot(table)
        if not names:
            return loot[:1]
        theirs = [each for each in holdings(table, loot[0].owner) if not each.via]
        pieces = [
            find(name, theirs, loot, "piece") for name in split(names, theirs, "spoils disable <piece>")
        ]
        for each in pieces:
            if each not in loot:
                raise Refusal(
                    f"{each.label} cannot be taken. Choose among {listed(piece.label for piece in loot)}."
                )
            if pieces.count(each) > 1:
                raise Refusal(f"You named {each.label} twice.")
        if loot[0] not in pieces:
            raise Refusal(f"{loot[0].label} was the target, so it must be among the pieces you name.")
        return pieces
