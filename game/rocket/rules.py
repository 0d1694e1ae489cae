"""rocket, as the engine sees it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from game import opponents, prompts, wording
from game.conflict import SIDES, Part, Person, Side
from game.moves import Extend, Move, Pass
from game.plots.prizes import Prize
from game.rocket import (
    answering,
    bidding,
    combat,
    controls,
    display,
    form_questions,
    heist,
    holdings,
    narrative,
    odds,
    orders,
    plots,
    recovery,
    rolling,
    second_look,
    sheets,
    succession,
    versions,
)
from game.rocket.settings import SETTINGS
from game.rocket.state import ATTRIBUTES, RocketConflict, RocketSheet, RocketSheets, RocketTable
from game.rocket.templates import TEMPLATES
from game.ruleset import Odds, Ruleset
from game.screen import Block, Hint, Line
from game.settings import SettingValues
from game.sheet import News
from game.sheet_form import Answers, Question, Tally


class Rocket(Ruleset[RocketSheet, RocketConflict]):
    name = "rocket"
    summary = "What you narrate is true until someone objects."
    first_move = ("narrate <what happens>", "Say what happens. Anyone here may challenge it.")
    other_moves = (
        ("challenge <name>/<attribute> = <your version>", "Object to someone's latest narration or pose."),
        ("heist <name> = <equipment>", "Go after a piece of someone's Equipment."),
        ("attack <name>/<attribute> = <intent>", "Start a combat."),
    )
    kinds = ("narrative", "heist", "combat")
    attributes = ATTRIBUTES
    settings = SETTINGS
    sheet_type = RocketSheet
    conflict_type = RocketConflict
    fields = TEMPLATES["burglar"].fields
    form_guide = form_questions.GUIDE
    templates = TEMPLATES
    has_opponents = True
    has_contests = True
    has_second_look = True
    fight_meaning = "Take it as it stands, bid what you can, and roll."
    leaves_bystanders_alone = True
    verbs = (
        answering.Agree(),
        answering.Refuse(),
        narrative.Counter(),
        narrative.Insist(),
        bidding.BidTraits(),
        bidding.ReadyToRoll(),
        bidding.Support(),
        bidding.Lend(),
        Pass(),
        heist.Spoils(),
        combat.Spare(),
        combat.Finish(),
        narrative.Stakes(),
        narrative.Concede(),
        Extend(),
    )

    def set_field(self, sheet_set: RocketSheets, sheet: RocketSheet, name: str, value: str) -> None:
        sheets.set_attribute(sheet_set, sheet, name, value)

    def lacks(self, sheet: RocketSheet, rates: SettingValues) -> list[str]:
        return sheets.lacks(sheet, rates)

    def check_typed(self, name: str, value: str) -> None:
        sheets.check_kinds(value)

    def questions(self) -> list[Question]:
        return form_questions.questions()

    def answers(self, sheet: RocketSheet) -> Answers:
        return form_questions.answers(sheet)

    def budget(self, sheet: RocketSheet, rates: SettingValues) -> list[Tally]:
        return form_questions.budget(sheet, rates)

    def fit(self, sheet: RocketSheet, rates: SettingValues) -> None:
        sheets.fit(sheet, rates)

    def show_sheet(self, sheet_set: RocketSheets, sheet: RocketSheet) -> list[Block]:
        return display.show(sheet_set, sheet)

    def sheet_state(self, sheet_set: RocketSheets, sheet: RocketSheet) -> dict[str, object]:
        return display.state(sheet_set, sheet)

    def values(self, sheet_set: RocketSheets, sheet: RocketSheet) -> Mapping[str, int | str]:
        ready = [
            each.trait.attribute for each in holdings.holdings(sheet_set, sheet) if each.status == "ready"
        ]
        return {attribute: ready.count(attribute) for attribute in ATTRIBUTES}

    def traits(self, sheet_set: RocketSheets, sheet: RocketSheet) -> list[str]:
        return [
            each.trait.name
            for each in holdings.holdings(sheet_set, sheet)
            if each.status in ("ready", "staked")
        ]

    def holders(self, sheet: RocketSheet) -> set[int]:
        return holdings.holders(sheet)

    def unfinished(self, sheet_set: RocketSheets, sheet: RocketSheet) -> list[str]:
        ties = {
            "has Traits away": any(
                each.owner == sheet.id for queue in sheet.schedules for each in queue.items
            ),
            "holds stolen pieces": any(each.via == "stolen" for each in holdings.holdings(sheet_set, sheet)),
            "has a follow-up bonus against them": any(
                self.has_bonus_against(each, sheet) for each in sheet_set.sheets.values() if not each.retired
            ),
        }
        return [tie for tie, holds in ties.items() if holds]

    def has_bonus_against(self, sheet: RocketSheet, other: RocketSheet) -> bool:
        return any(each.is_against(other) for each in sheet.grudges)

    def start(self, sheet: RocketSheet, rates: SettingValues) -> None:
        sheet.schedules, sheet.inherited = [], []  # a draft may have been copied from a successor

    def inherit(self, sheet_set: RocketSheets, sheet: RocketSheet, predecessor: RocketSheet) -> None:
        succession.inherit(sheet_set, sheet, predecessor)

    def settle(self, sheet_set: RocketSheets) -> list[News]:
        return recovery.settle(sheet_set)

    def due(self, sheet: RocketSheet, rates: SettingValues) -> float | None:
        return recovery.due(sheet, rates)

    def restore(self, sheet_set: RocketSheets, sheet: RocketSheet, what: str) -> str:
        return sheets.restore(sheet_set, sheet, what)

    def awaited(self, table: RocketTable) -> list[Person]:
        conflict = table.conflict
        return [conflict.principal(conflict.winner) if conflict.winner else narrative.awaited(conflict)]

    def pool(self, table: RocketTable, side: Side) -> list[Part]:
        conflict = table.conflict
        parts = [Part("", 1)]
        if side == "resisting" and conflict.earned:
            parts = [Part("the first roll", conflict.earned)]
        elif side == "resisting" and conflict.plot:
            parts = [Part("the plot", conflict.plot_dice)]
        spare = second_look.spare_bids(conflict)
        parts += (Part(bid.label, 1) for bid in conflict.bids if bid.side == side and bid not in spare)
        if side == "acting" and conflict.follow_up:
            parts.append(Part("follow-up bonus", conflict.follow_up))
        return parts

    def starters(self, others: Mapping[str, RocketSheet]) -> list[tuple[str, Hint]]:
        found = dict(super().starters(others))
        if heist := controls.heist(others):
            found["Heist"] = heist
        else:
            del found["Heist"]
        lethal = "Start a combat that could finish them for good, if they agree to those stakes."
        return [
            *found.items(),
            ("Attack lethally", self.hint("attack/lethal <name>/<attribute> = <intent>", lethal)),
        ]

    def sheet_controls(self, sheet: RocketSheet) -> list[tuple[str, Hint]]:
        return controls.for_sheet(sheet)

    def roll(self, table: RocketTable) -> None:
        self.spend_invocations(table)
        second_look.release_spare_bids(table)
        rolling.roll_rounds(table, {side: self.size(table, side) for side in SIDES})
        {"narrative": narrative.decide, "heist": heist.decide, "combat": combat.decide}[table.conflict.kind](
            table
        )

    def expire(self, table: RocketTable) -> None:
        conflict = table.conflict
        if conflict.phase == "attribute":
            narrative.expire(table)
        elif conflict.phase == "consent":
            combat.set_stakes(table, lethal=False)
        elif conflict.phase == "bidding":
            self._roll_by_orders(table)
        elif conflict.kind == "heist":
            heist.take_default(table)
        else:
            combat.conclude(table)

    def _roll_by_orders(self, table: RocketTable) -> None:
        versions.refuse_for_silence(table)
        orders.bid_by_orders(table)
        if table.conflict.has_bid(table.conflict.acting.id):
            self.roll(table)
        else:
            self.release(table)
            table.tell(f"{table.conflict.acting.name} bid nothing, so the conflict lapses at no cost.")
            table.close("lapsed")

    def release(self, table: RocketTable) -> None:
        rolling.release_stakes(table)

    def partner_move(self, table: RocketTable, partner: Person) -> Move:
        if table.conflict.phase == "aftermath":
            return Move("finish")
        if table.conflict.phase != "bidding":
            return Move("agree")
        free = [each.label for each in bidding.raisable(table, partner)]
        added = table.conflict.dice_bid(partner.id)
        if not (more := opponents.may_add(table.sheet(partner), added, len(free))):
            return Move("ready")
        return Move("bid", "all" if more == len(free) else ", ".join(free[:more]))

    def take_on_plot(self, table: RocketTable, attribute: str, goal: str) -> None:
        plots.take_on(table, attribute, goal)

    def wear_prizes(self, sheet_set: RocketSheets, sheet: RocketSheet, prizes: Sequence[Prize]) -> None:
        plots.wear_prizes(sheet_set, sheet, prizes)

    def fight_move(self, table: RocketTable, who: Person) -> Move:
        return orders.fight_move(table, who)

    def contest(self, table: RocketTable, attribute: str, version: str, claim: str) -> None:
        narrative.challenge(table, attribute, version, claim)

    def second_look(
        self, table: RocketTable, attribute: str, text: str, first: RocketConflict | None
    ) -> None:
        second_look.begin(table, attribute, text, first)

    def join_second_look(self, table: RocketTable, who: Person) -> None:
        second_look.join(table, who)

    def winners_narration(self, conflict: RocketConflict) -> str:
        return combat.winners_narration(conflict) if conflict.kind == "combat" else ""

    def practice(self, partner: str, sheet: RocketSheet | None) -> tuple[str, str]:
        best = max(ATTRIBUTES, key=[trait.attribute for trait in sheet.traits].count) if sheet else "social"
        return (
            f"challenge {partner}/{wording.word(best)} = I prove that wrong.",
            f"Object to {partner}'s claim, for practice.",
        )

    def ways_to_oppose(self, name: str) -> list[tuple[str, str]]:
        return [
            (f"attack {name}/<attribute> = <intent>", "Start a combat. The loser is wounded."),
            (f"heist {name} = <equipment>", "Go after a piece of their Equipment."),
        ]

    def standing_claim(self) -> str:
        return "Nobody can get past me."

    def question(self, table: RocketTable) -> list[Block]:
        conflict = table.conflict
        rewordings = [
            Line(text, label=f"{conflict.principal(side).name} would reword it as")
            for side, text in conflict.proposed.items()
        ]
        if conflict.phase == "attribute":
            proposer = conflict.resisting if conflict.countered else conflict.acting
            proposed = wording.label(conflict.countered or conflict.attribute)
            return [Line(f"{proposer.name} proposes {proposed}: only its Traits could be bid."), *rewordings]
        if conflict.phase == "aftermath" and conflict.kind == "heist":
            return heist.show_menu(table)
        if conflict.lethal and conflict.phase == "bidding":
            return [Line("This combat is lethal.")]
        return [*rewordings]

    def show_rolls(self, conflict: RocketConflict) -> list[Block]:
        return rolling.show_rounds(conflict)

    def brief_rolls(self, conflict: RocketConflict) -> list[Block]:
        return rolling.brief_rounds(conflict)

    def yet_to_bid(self, table: RocketTable) -> dict[Side, int]:
        conflict, more = table.conflict, {}
        if conflict.winner or conflict.closed:
            return {}
        for side in SIDES:
            who = conflict.principal(side)
            is_done = (
                conflict.has_bid(who.id)
                or who.id in conflict.ready
                or (side == "resisting" and conflict.earned)
            )
            if not is_done and (traits := bidding.biddable(table, who)):
                more[side] = len(traits)
        if conflict.is_against_opponent:  # it bids at once all that its orders allow
            more.pop("resisting", None)
        return more

    def chance(self, table: RocketTable) -> Fraction:
        return odds.win(self.size(table, "acting"), self.size(table, "resisting"))

    def odds(self, table: RocketTable) -> Odds:
        acting, resisting = table.conflict.principals
        found = odds.odds(
            acting.name, self.size(table, "acting"), resisting.name, self.size(table, "resisting")
        )
        if all_in := prompts.all_in(self, table):
            screen = odds.odds(acting.name, all_in.dice[0], resisting.name, all_in.dice[1]).screen
            supposing = Line("This supposes that whoever has not bid yet will bid all they have.")
            return Odds(found.win, [*screen, supposing], found.more)
        return found

    def odds_between(self, first: int, second: int) -> Odds:
        return odds.odds("First", first, "Second", second)
