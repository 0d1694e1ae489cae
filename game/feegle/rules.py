"""feegle, as the engine sees it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from game import opponents
from game.conflict import Part, Person, Side, other
from game.feegle import aftermath, declaring, odds, rolling, sheets
from game.feegle.state import (
    DRUNK_BOXES,
    WAILEY,
    FeegleConflict,
    FeegleSheet,
    FeegleSheets,
    FeegleTable,
    Pool,
)
from game.moves import Extend, Move, Pass, Verb
from game.record.mentions import speaks_of_self
from game.ruleset import Odds, Ruleset
from game.screen import Block, Line, faint, heading
from game.settings import SettingValues
from game.sheet import News
from game.sheet_form import Answers, Question


class Feegle(Ruleset[FeegleSheet, FeegleConflict]):
    name = "feegle"
    summary = "Six inches of fury, running on drink and Wyrd."
    first_move = ("try <goal>", "Roll against the house. It counts.")
    other_moves = (
        ("challenge <name> = <goal>", "Take on another Feegle."),
        ("wailey <name>/<dice> = <situation>", "Be the DM for a Feegle's roll."),
    )
    kinds = ("feegle",)
    settings = (WAILEY,)
    sheet_type = FeegleSheet
    conflict_type = FeegleConflict
    fields = sheets.TEMPLATES["reiver"].fields
    staff_fields = sheets.STAFF_FIELDS
    templates = sheets.TEMPLATES
    has_epithets = True
    needs_exits = True
    has_opponents = True
    has_contests = True
    asks_before_rolling = True
    fight_meaning = "Take it on, and roll with no drink and no Wyrd."
    leaves_bystanders_alone = True
    verbs: Sequence[Verb[FeegleSheet, FeegleConflict]] = (
        declaring.ReadyToRoll(),
        declaring.Drink(),
        declaring.CallOnWyrd(),
        declaring.Support(),
        Pass(),
        declaring.LowerWyrd(),
        declaring.Agree(),
        declaring.Refuse(),
        declaring.CallOff(),
        *aftermath.DECISIONS,
        Extend(),
    )

    def set_field(self, sheet_set: FeegleSheets, sheet: FeegleSheet, name: str, value: str) -> None:
        sheets.set_field(sheet, name, value)

    def lacks(self, sheet: FeegleSheet, rates: SettingValues) -> list[str]:
        return sheets.lacks(sheet)

    def questions(self) -> Sequence[Question]:
        return sheets.QUESTIONS

    def answers(self, sheet: FeegleSheet) -> Answers:
        return sheets.answers(sheet)

    def show_sheet(self, sheet_set: FeegleSheets, sheet: FeegleSheet) -> list[Block]:
        away = sheets.absence(sheet_set, sheet)
        return [*sheets.show(sheet), Line(away)] if away else sheets.show(sheet)

    def sheet_state(self, sheet_set: FeegleSheets, sheet: FeegleSheet) -> dict[str, object]:
        return {
            **self.values(sheet_set, sheet),
            "drunk_talent": sheet.drunk_talent,
            "wyrd_talent": sheet.wyrd_talent,
        }

    def values(self, sheet_set: FeegleSheets, sheet: FeegleSheet) -> Mapping[str, int | str]:
        return {"descriptor": sheet.descriptor, **sheets.numbers(sheet)}

    def traits(self, sheet_set: FeegleSheets, sheet: FeegleSheet) -> list[str]:
        return [sheet.drunk_talent, sheet.wyrd_talent]

    def epithet(self, sheet: FeegleSheet) -> str:
        return sheet.descriptor

    def settle(self, sheet_set: FeegleSheets) -> list[News]:
        sheets.rest_opponents(sheet_set)
        return []

    def due(self, sheet: FeegleSheet, rates: SettingValues) -> float | None:
        return opponents.rested_at(sheet, rates)

    def awaited(self, table: FeegleTable) -> list[Person]:
        conflict = table.conflict
        return [rolling.invited(conflict) if conflict.phase == "consent" else aftermath.decider(conflict)]

    def bidders(self, table: FeegleTable) -> Sequence[Person]:
        return [table.conflict.principal(side) for side in table.conflict.feegles]

    def pool(self, table: FeegleTable, side: Side) -> list[Part]:
        return rolling.parts(table, side)

    def roll(self, table: FeegleTable) -> None:
        self.spend_invocations(table)
        rolling.roll(table)
        aftermath.proceed(table)

    def expire(self, table: FeegleTable) -> None:
        if table.conflict.phase == "consent":
            declaring.decline(table)
        elif table.conflict.phase == "aftermath":
            aftermath.expire(table)
        else:
            self.roll(table)

    def release(self, table: FeegleTable) -> None:
        for side in table.conflict.hands:
            rolling.undo(table, side, self.values(table, table.sheet(table.conflict.principal(side))))

    def partner_move(self, table: FeegleTable, partner: Person) -> Move:
        if table.conflict.phase == "aftermath":
            return aftermath.house_move(table, partner)
        thirsty = (
            not table.conflict.hands[table.side(partner)].drank
            and table.sheet(partner).drunkenness < DRUNK_BOXES
            and opponents.may_add(table.sheet(partner), 0, 1)
        )
        return Move("drink" if thirsty else "ready")

    def fight_move(self, table: FeegleTable, who: Person) -> Move:
        if table.conflict.phase == "aftermath" and table.conflict.claim:  # the fact is what it was for
            return aftermath.default_move(table)
        return Move("ready")

    def contest(self, table: FeegleTable, attribute: str, version: str, claim: str) -> None:
        rolling.contest(table, version, claim)

    def last_words(self, sheet: FeegleSheet) -> str:
        return f"The last words of {sheet.descriptor} {sheet.name} were: <his words>"

    def winners_narration(self, conflict: FeegleConflict) -> str:
        acting, resisting = conflict.principals
        if conflict.winner == "resisting":
            return "" if conflict.wailey else f"{resisting.name} sees {acting.name} off."
        if conflict.starter != acting.id:  # the goal is a DM's situation
            return f"{acting.name} comes through: {conflict.goal}"
        return (
            conflict.goal if speaks_of_self(conflict.goal) else f"{acting.name} pulls it off: {conflict.goal}"
        )

    def hazard(self, table: FeegleTable, goal: str, dice: int | None) -> None:
        rolling.attempt(table, goal, dice)

    def practice(self, partner: str, sheet: FeegleSheet | None) -> tuple[str, str]:
        return f"challenge {partner} = I get the last of the jug.", f"Fight {partner}, for practice."

    def ways_to_oppose(self, name: str) -> list[tuple[str, str]]:
        return [(f"challenge {name} = <goal>", f"Take on {name}.")]

    def stakes(self, conflict: FeegleConflict) -> dict[Side, str]:
        return conflict.versions or {"acting": conflict.goal}

    def show_rolls(self, conflict: FeegleConflict) -> list[Block]:
        return rolling.show_rolls(conflict)

    def chance(self, table: FeegleTable) -> Fraction:
        return odds.win(
            self.size(table, "acting"), self.size(table, "resisting"), ties_win=bool(table.conflict.wailey)
        )

    def odds(self, table: FeegleTable) -> Odds:
        conflict = table.conflict
        sizes = self.size(table, "acting"), self.size(table, "resisting")
        screen = odds.show_win(conflict.acting.name, *sizes, ties_win=bool(conflict.wailey))
        for side in conflict.feegles:
            screen += [
                heading(f"What dominates for {conflict.principal(side).name}"),
                *odds.show_dominance(self._pools(table, side)),
            ]
        screen.append(
            faint("A complete tie is counted in the house order: Willpower, Wyrd, Drunkenness, Wailey.")
        )
        dominance = {
            pool: float(chance) for pool, chance in odds.dominance(self._pools(table, "acting")).items()
        }
        return Odds(self.chance(table), screen, {"dominance": dominance})

    def _pools(self, table: FeegleTable, side: Side) -> dict[Pool, int]:
        theirs = rolling.with_extras(table, other(side), self.invoked(table, other(side)))
        return rolling.with_extras(table, side, self.invoked(table, side)) | {"wailey": sum(theirs.values())}

    def odds_between(self, first: int, second: int) -> Odds:
        return Odds(odds.win(first, second), odds.show_win("The Feegle", first, second))
