"""A room's triggers, their warnings and their dry runs, as screens."""

from game.clock import when
from game.conflict import Person
from game.refusal import Refusal
from game.screen import Block, Grid, Hint, Line, notice, title
from game.triggers.cautions import cautions, reaches_zone
from game.triggers.parsing import parse
from game.triggers.situation import TriggerEvent
from game.triggers.syntax import Script
from world.core import clock, settings
from world.models import Delay, Trigger
from world.stage import places
from world.stage.rooms import RoomInfo
from world.triggers import clashes, editing, flags
from world.triggers.situation import InRoom

_FLAGS_SHOWN = 150


def warnings(room: RoomInfo, source: str) -> list[str]:
    """What a stored trigger will not do that its author meant it to."""
    try:
        script = parse(source)
    except Refusal as refusal:  # the plugin that gave it a word has been removed
        return [f"Warning: It no longer runs. {refusal.message}"]
    lost = [each for each in (editing.misfit(room, source), clashes.of_trigger(source)) if each]
    if reaches_zone(script) and room.id not in places.zones():
        lost.append("This room is in no zone, so it works here alone. See 'help zone'.")
    found = cautions(script, room.ruleset, settings.rates()[settings.BONUS])
    return [f"Warning: {each}" for each in dict.fromkeys([*lost, *found])]


def added(room: RoomInfo, row: Trigger) -> Line:
    return saved(room, row, f"Trigger {row.number} is added to {room.name}.")


def saved(room: RoomInfo, row: Trigger, change: str) -> Line:
    return notice(" ".join([change, *warnings(room, row.source)]))


def tracing(room: RoomInfo, *, on: bool) -> Line:
    if on:
        return notice(
            f"You will see each firing in {room.name}, until you type 'trigger/trace' again or the game restarts."
        )
    return notice(f"You no longer trace {room.name}.")


def listing(place: RoomInfo, who: Person | None = None) -> list[Block]:
    """A room's triggers, with the flags that they could ask of `who`, and their delays."""
    now = clock.now()
    blocks: list[Block] = [title(f"Triggers in {place.name}, #{place.id}")]
    for row in editing.of(place.id):
        blocks.append(
            Line(row.source, label=f"{row.number}, by {row.author_name}{'' if row.is_on else ', off'}")
        )
        blocks += (Line(each, "item") for each in warnings(place, row.source))
    if found := list(flags.in_view(place.id, who).items())[:_FLAGS_SHOWN]:
        rows = [
            (name, str(each.value), when(each.until, now) if each.until else "never") for name, each in found
        ]
        blocks.append(Grid(("Flag", "Value", "Ends"), rows))
    if delays := Delay.objects.filter(trigger__room=place.id).order_by("due"):
        blocks.append(Grid(("Waiting", "Runs"), [(each.effect, when(each.due, now)) for each in delays]))
    return [*blocks, Hint("trigger/add here = <text>", "Add one. See 'help triggers'.")]


def dry_run(row: Trigger, script: Script, supposed: TriggerEvent) -> list[Block]:
    """How each condition would answer to a supposed event, and what would be done. Nothing is."""
    answers: list[tuple[str, bool]] = []
    holds = script.holds(InRoom(row, supposed), answers)
    blocks: list[Block] = [title("Dry run"), Line(row.source, "code")]
    if answers:
        rows = [(source, "held" if held else "did not hold") for source, held in answers]
        blocks.append(Grid(("Condition", "Result"), rows))
    if not holds:
        return [*blocks, notice("It would not fire.")]
    return [
        *blocks,
        notice("It would fire, and do this. Nothing has been done."),
        *(Line(each.source, "item") for each in script.effects),
    ]
