"""office, as the engine sees it."""

from collections.abc import Mapping
from fractions import Fraction

from game import opponents
from game.conflict import Part, Person, Side
from game.moves import Extend, Move, Pass, Ready
from game.office import bargaining, contest, odds, sheets
from game.office.settings import SETTINGS
from game.office.state import APTITUDES, OfficeConflict, OfficeSheet, OfficeSheets, OfficeTable
from game.record import contests
from game.refusal import Refusal
from game.ruleset import Odds, Ruleset
from game.screen import Block, Hint, Line, Screen
from game.settings import SettingValues
from game.sheet import News
from game.sheet_form import Answers, Question, Tally


class Office(Ruleset[OfficeSheet, OfficeConflict]):
    name = "office"
    summary = "Managers and employees wear down each other's souls."
    first_move = (
        "challenge <name>/<aptitude> = <issue>",
        "Take someone on. 'odds <name>' shows your best aptitude.",
    )
    other_moves = (("odds <name>", "Compare your aptitudes against someone."), ("sick", "Call in sick."))
    kinds = ("office",)
    attributes = APTITUDES
    attribute_word = "aptitude"
    settings = SETTINGS
    sheet_type = OfficeSheet
    conflict_type = OfficeConflict
    fields = sheets.TEMPLATES["employee"].fields
    form_guide = (
        "Each aptitude is a number of dice. Personal ones are doubled against a manager, "
        "and corporate ones against an employee."
    )
    staff_fields = ("rank", "soul")
    templates = sheets.TEMPLATES
    has_opponents = True
    has_contests = True
    leaves_bystanders_alone = True
    verbs = (
        contest.PickTiebreak(),
        Ready(),
        contest.Burn(),
        contest.RefuseChallenge(),
        contest.Support(),
        Pass(),
        bargaining.Agree(),
        bargaining.Refuse(),
        bargaining.Inflict(),
        bargaining.MakeOffer(),
        contest.Concede(),
        Extend(),
    )

    def set_field(self, sheet_set: OfficeSheets, sheet: OfficeSheet, name: str, value: str) -> None:
        sheets.set_field(sheet_set, sheet, name, value)

    def lacks(self, sheet: OfficeSheet, rates: SettingValues) -> list[str]:
        return sheets.lacks(sheet)

    def questions(self) -> list[Question]:
        return sheets.questions()

    def answers(self, sheet: OfficeSheet) -> Answers:
        return sheets.answers(sheet)

    def budget(self, sheet: OfficeSheet, rates: SettingValues) -> list[Tally]:
        return sheets.budget(sheet)

    def start(self, sheet: OfficeSheet, rates: SettingValues) -> None:
        sheets.start(sheet, rates)

    def show_sheet(self, sheet_set: OfficeSheets, sheet: OfficeSheet) -> list[Block]:
        return sheets.show(sheet_set, sheet)

    def sheet_state(self, sheet_set: OfficeSheets, sheet: OfficeSheet) -> dict[str, object]:
        return sheets.state(sheet_set, sheet)

    def values(self, sheet_set: OfficeSheets, sheet: OfficeSheet) -> Mapping[str, int | str]:
        return {"role": sheet.role, "rank": sheet.rank, "soul": sheet.soul, **sheet.aptitudes}

    def settle(self, sheet_set: OfficeSheets) -> list[News]:
        return sheets.settle(sheet_set)

    def due(self, sheet: OfficeSheet, rates: SettingValues) -> float | None:
        return sheets.due(sheet, rates)

    def restore(self, sheet_set: OfficeSheets, sheet: OfficeSheet, what: str) -> str:
        if sheet.leave is None:
            raise Refusal(
                f"{sheet.name} is at work already. To give soul, use 'sheet/set {sheet.name}/soul = <n>'."
            )
        return f"them: {sheets.come_back(sheet_set, sheet)}"

    def awaited(self, table: OfficeTable) -> list[Person]:
        conflict = table.conflict
        if conflict.phase == "tiebreak":
            return [conflict.resisting]
        return [bargaining.loser(conflict) if conflict.offer_open else bargaining.winner(conflict)]

    def pool(self, table: OfficeTable, side: Side) -> list[Part]:
        return contest.pool(table, side)

    def roll(self, table: OfficeTable) -> None:
        self.spend_invocations(table)
        contest.roll(table)

    def expire(self, table: OfficeTable) -> None:
        if table.conflict.phase == "tiebreak":
            contest.break_tie(table, contest.best_tiebreak(table))
        elif table.conflict.phase == "aftermath":
            bargaining.expire(table)
        elif contest.can_refuse(table.conflict):
            contest.release(table)
            contests.withdraw(table, "is silent, and so refuses")
        else:
            self.roll(table)

    def release(self, table: OfficeTable) -> None:
        contest.release(table)

    def sheet_controls(self, sheet: OfficeSheet) -> list[tuple[str, Hint]]:
        return [("Call in sick", Hint("sick", "Recover soul."))] if sheet.role == "employee" else []

    def take_on_plot(self, table: OfficeTable, attribute: str, goal: str) -> None:
        contest.take_on_plot(table, attribute, goal)

    def fight_move(self, table: OfficeTable, who: Person) -> Move:
        if table.conflict.phase == "tiebreak":
            return Move("counter", contest.best_tiebreak(table))
        if table.conflict.phase == "aftermath" and table.conflict.claim:  # the fact is what it was for
            return Move("inflict", "0")
        return Move("ready")

    def contest(self, table: OfficeTable, attribute: str, version: str, claim: str) -> None:
        contest.contest(table, attribute, version, claim)

    def winners_narration(self, conflict: OfficeConflict) -> str:
        acting, resisting = conflict.principals
        if conflict.winner == "resisting":
            return f"{resisting.name} stands up to {acting.name}."
        return conflict.issue or f"{acting.name} gets the better of {resisting.name}."

    def partner_move(self, table: OfficeTable, partner: Person) -> Move:
        conflict = table.conflict
        if conflict.phase == "tiebreak":
            return Move("counter", contest.best_tiebreak(table))
        if conflict.phase == "aftermath":
            answer = Move("refuse" if conflict.is_against_opponent else "agree")  # it could keep no promise
            return Move("inflict", str(conflict.cap)) if conflict.has_won(partner) else answer
        burned = conflict.burned.get(table.side(partner), 0)
        more = opponents.may_add(table.sheet(partner), burned, contest.burnable(table, partner))
        return Move("burn", str(more)) if more and not burned else Move("ready")

    def practice(self, partner: str, sheet: OfficeSheet | None) -> tuple[str, str]:
        best = max(sheets.usable(sheet), key=sheet.aptitudes.__getitem__) if sheet else "charm"
        return f"challenge {partner}/{best} = I deserve a raise.", f"Take on {partner}, for practice."

    def stakes(self, conflict: OfficeConflict) -> dict[Side, str]:
        return conflict.versions or {"acting": conflict.issue}

    def question(self, table: OfficeTable) -> list[Block]:
        conflict = table.conflict
        if conflict.phase == "bidding":
            cap = bargaining.cap(contest.pool_sizes(table))
            return [Line(f"As the pools stand, the loser can lose up to {cap} soul.")]
        if conflict.offer_open:
            return [Line(conflict.offers[-1].terms, label=f"Offered, for {conflict.offers[-1].soul} soul")]
        return [Line(f"The damage cap is {conflict.cap} soul.")] if conflict.winner else []

    def show_rolls(self, conflict: OfficeConflict) -> list[Block]:
        return contest.show_rolls(conflict)

    def chance(self, table: OfficeTable) -> Fraction:
        ties = contest.takes_ties(table)
        return odds.outcomes(self.size(table, "acting"), self.size(table, "resisting"), ties)[0]

    def odds(self, table: OfficeTable) -> Odds:
        acting, resisting = table.conflict.principals
        ties = contest.takes_ties(table)
        return odds.odds(
            acting.name,
            self.size(table, "acting"),
            resisting.name,
            self.size(table, "resisting"),
            ties,
            bargaining.cap(contest.pool_sizes(table)),
        )

    def odds_between(self, first: int, second: int) -> Odds:
        return odds.odds("First", first, "Second", second, None, abs(first - second))

    def prospects(self, mine: OfficeSheet, theirs: OfficeSheet) -> Screen:
        return odds.prospects(mine, theirs)
