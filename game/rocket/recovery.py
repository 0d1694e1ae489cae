"""Traits go away, and the game clock brings them back."""

from collections.abc import Iterator

from game.clock import when
from game.rocket.settings import BONUS_LASTS, TRAIT, WOUND
from game.rocket.state import Cause, Item, RocketSheet, RocketSheets, Schedule
from game.settings import SettingValues
from game.sheet import News

_RETURNS: dict[Cause, str] = {
    "lost": "is back",
    "wounded": "has healed",
    "disabled": "works again",
    "stolen": "is home",
}


def lose(sheet_set: RocketSheets, loser: RocketSheet, item: Item) -> None:
    _enqueue(sheet_set, loser, "lost", TRAIT.name, item)


def wound(sheet_set: RocketSheets, sheet: RocketSheet, name: str) -> None:
    _enqueue(sheet_set, sheet, "wounded", WOUND.name, Item(sheet.id, name))


def _enqueue(sheet_set: RocketSheets, sheet: RocketSheet, cause: Cause, rate: str, item: Item) -> None:
    """Join the sheet's last queue of this kind, without restarting the wait that is already running."""
    queues = (each for each in sheet.schedules if each.cause == cause)
    queue = max(queues, key=lambda each: each.since, default=None)
    if queue is None:
        sheet.schedules.append(Schedule(cause, rate, sheet_set.now, [item]))
    else:
        queue.items.append(item)


def absences(sheet: RocketSheet, item: Item, rates: SettingValues) -> Iterator[tuple[Schedule, float]]:
    """Each of this sheet's schedules that holds the item, with the time at which it lets go."""
    for schedule in sheet.schedules:
        if item in schedule.items:
            yield schedule, schedule.since + (schedule.items.index(item) + 1) * rates.seconds(schedule.rate)


def forget(sheet_set: RocketSheets, item: Item) -> None:
    """Take a Trait out of every schedule, its thief's included."""
    for sheet in sheet_set.sheets.values():
        _drop(sheet, item)


def _drop(sheet: RocketSheet, item: Item) -> None:
    for schedule in sheet.schedules:
        if item in schedule.items:
            schedule.items.remove(item)
    sheet.schedules = [schedule for schedule in sheet.schedules if schedule.items]


def due(sheet: RocketSheet, rates: SettingValues) -> float | None:
    times = [_next(schedule, rates) for schedule in sheet.schedules]
    times += [grudge.since + rates[BONUS_LASTS] for grudge in sheet.grudges]
    return min(times, default=None)


def settle(sheet_set: RocketSheets) -> list[News]:
    """Return what is due, in the order it fell due: a piece that goes home shortens its thief's queue."""
    news = [each for sheet in sheet_set.sheets.values() for each in _lapse(sheet_set, sheet)]
    while pending := [
        (sheet, schedule)
        for sheet in sheet_set.sheets.values()
        for schedule in sheet.schedules
        if _next(schedule, sheet_set.rates) <= sheet_set.now
    ]:
        news += _release(sheet_set, *min(pending, key=lambda each: _next(each[1], sheet_set.rates)))
    return news


def _next(schedule: Schedule, rates: SettingValues) -> float:
    return schedule.since + rates.seconds(schedule.rate)


def _lapse(sheet_set: RocketSheets, sheet: RocketSheet) -> Iterator[News]:
    """End old bonuses, and take stolen pieces from thieves who have left play."""
    for schedule in sheet.schedules:
        if schedule.thief is not None and sheet_set.sheets[schedule.thief].retired:
            for item in schedule.items:
                _drop(sheet_set.sheets[schedule.thief], item)
            schedule.cause, schedule.thief = "disabled", None
    for grudge in list(sheet.grudges):
        if grudge.since + sheet_set.rates[BONUS_LASTS] <= sheet_set.now:
            sheet.grudges.remove(grudge)
            yield News(sheet.id, f"Your bonus against {grudge.name} has lapsed.")


def _release(sheet_set: RocketSheets, sheet: RocketSheet, schedule: Schedule) -> Iterator[News]:
    schedule.since = _next(schedule, sheet_set.rates)
    item = schedule.items.pop(0)
    if not schedule.items:
        sheet.schedules = [each for each in sheet.schedules if each is not schedule]
    staked = any(trait.name == item.name and trait.use for trait in sheet.traits)
    later = max((time for _, time in absences(sheet, item, sheet_set.rates)), default=None)
    if schedule.thief is not None:
        _drop(sheet_set.sheets[schedule.thief], item)
        going = "goes home when this conflict ends" if staked else "has gone home"
        yield News(schedule.thief, f"{sheet.name}'s {item.name} {going}.")
        if staked:
            yield News(sheet.id, f"{item.name} comes home when its thief's conflict ends.")
            return
    if later is None:
        yield News(sheet.id, f"{item.name} {_RETURNS[schedule.cause]}.")
    elif later > sheet_set.now and schedule.cause != "lost":
        yield News(
            sheet.id, f"{item.name} {_RETURNS[schedule.cause]}, and is ready {when(later, sheet_set.now)}."
        )
