"""The exact chances of an office roll."""

from fractions import Fraction

from game.chances import contest, percent
from game.conflict import Side
from game.dice import dice
from game.office import sheets
from game.office.contest import tie_winner
from game.office.state import OfficeSheet
from game.ruleset import Odds
from game.screen import Block, Grid, Line, faint, title


def outcomes(mine: int, theirs: int, ties_go_to: Side | None) -> tuple[Fraction, Fraction, Fraction]:
    """The chances of a win, a tie-break and a loss."""
    higher, equal, lower = contest(mine, theirs)
    if ties_go_to is None:
        return higher, equal, lower
    return (
        (higher + equal, Fraction(0), lower)
        if ties_go_to == "acting"
        else (higher, Fraction(0), lower + equal)
    )


def odds(first: str, mine: int, second: str, theirs: int, ties_go_to: Side | None, cap: int) -> Odds:
    win, tie, loss = outcomes(mine, theirs, ties_go_to)
    rows = [
        (first, str(mine), percent(win), percent(outcomes(mine + 1, theirs, ties_go_to)[0])),
        (second, str(theirs), percent(loss), percent(outcomes(mine, theirs + 1, ties_go_to)[2])),
    ]
    ties = f"A tie, at {percent(tie)}, goes to the higher rank, or between equals to a tie-break."
    if ties_go_to:
        ties = f"Ties count for {first if ties_go_to == 'acting' else second}."
    screen: list[Block] = [
        title(f"Odds: {dice(mine)} against {theirs}"),
        Grid(("Side", "Dice", "Wins", "With one more die"), rows),
        Line(ties),
        Line(f"The damage cap is {cap} soul, whoever wins."),
    ]
    return Odds(win, screen, {"tie": float(tie), "cap": cap})


def prospects(mine: OfficeSheet, theirs: OfficeSheet) -> list[Block]:
    """Each aptitude that is open to one character against another, best first."""
    pools = {
        each: (sheets.dice_against(mine, each, theirs), sheets.dice_against(theirs, each, mine))
        for each in sheets.usable(mine)
    }
    chance = {each: outcomes(*sizes, tie_winner(mine, theirs))[0] for each, sizes in pools.items()}
    rows = [
        (
            each.title(),
            str(pools[each][0]),
            str(pools[each][1]),
            percent(chance[each]),
            str(abs(pools[each][0] - pools[each][1])),
        )
        for each in sorted(pools, key=lambda each: -chance[each])
    ]
    return [
        title(f"{mine.name} against {theirs.name}"),
        Grid(("Aptitude", "Yours", "Theirs", "You win", "Cap"), rows),
        faint("These are the dice before anyone burns soul or lends support."),
    ]
