"""Keeping groups in step with their members."""

from world.characters.events import BlockMade, Deleting, SheetChanged
from world.core import clock, paging
from world.core.app import App
from world.groups import groups, members, screens
from world.models import Fallen, GroupMember

_MOST_FALLEN = 200


def register(app: App) -> None:
    app.text(groups.NAME, groups.DESCRIPTION, members.TITLE)
    app.listener(Deleting, lambda event: members.forget(event.character), in_transaction=True)
    app.listener(
        BlockMade, lambda event: members.drop_invitations_between(event.who, event.other), in_transaction=True
    )
    app.listener(SheetChanged, _remember_the_fallen, in_transaction=True)
    app.home_sections.append(screens.home_section)


def _remember_the_fallen(event: SheetChanged) -> None:
    if event.has_just_retired:
        for group in GroupMember.objects.filter(character=event.character, state="in").values_list(
            "group", flat=True
        ):
            Fallen.objects.get_or_create({"at": clock.now()}, group_id=group, sheet_id=event.view.sheet.id)
            paging.keep_latest(Fallen.objects.filter(group=group), _MOST_FALLEN)
