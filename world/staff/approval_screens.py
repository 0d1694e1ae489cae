"""The approval queue, and one application."""

from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, notice, title
from world.core import clock, paging
from world.models import Application
from world.staff import approval

WAY_TO_APPLY = Hint("apply <a word about your character>", "Ask staff for approval, once you have a sheet.")


def state(application: Application) -> str:
    if application.submitted:
        return f"waiting for staff since {clock.stamp(application.submitted)}"
    return "handed back for changes" if application.comments.exists() else "has not applied yet"


def queue(number: int = 1) -> list[Block]:
    if not approval.is_on():
        return [notice("New characters need no approval."), Hint("tune game.approval = on", "Ask for it.")]
    found, more = paging.one_page(approval.queue(), number, "approve/list")
    if not found:
        return [notice("Nobody is waiting for approval.")]
    return [
        title("Waiting for approval"),
        Grid(("Character", "State"), [(each.profile.name, state(each)) for each in found]),
        *more,
        Hint("approve/read <name>", "Read an application."),
        Hint("approve <name>", "Let them play in full."),
    ]


def _in_full(application: Application) -> list[Block]:
    return [
        title(f"{application.profile.name}'s application"),
        Line(state(application), label="State"),
        *(
            Line(each.text, "prose", f"{each.author_name}, {clock.stamp(each.written)}")
            for each in approval.comments(application)
        ),
    ]


def for_staff(application: Application) -> list[Block]:
    name = application.profile.name
    return [
        *_in_full(application),
        Hint(f"sheet {name}", "Read their sheet."),
        Hint(f"finger {name}", "Read their profile."),
        Hint(f"approve {name}", "Let them play in full."),
        Hint(f"approve/return {name} = <what to change>", "Hand it back."),
    ]


def for_applicant(who: Person) -> list[Block]:
    if (application := approval.find(who)) is None:
        return [notice(f"{who.name} can play in full already. For a sheet, type 'chargen'.")]
    return [*_in_full(application), *greeting(application)]


def greeting(application: Application) -> list[Block]:
    said = f"Until staff approve {application.profile.name}, you can talk, make a sheet and spar."
    way = Hint("apply <text>", "Add to your application.") if application.submitted else WAY_TO_APPLY
    return [notice(said), way]
