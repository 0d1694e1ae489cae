"""Recovery on the clock, and telling players of their sheets."""

from game.registry import RULESETS
from game.screen import notice
from world.characters import names, notes, portraits, profiles, screens, sheet_texts, sheets
from world.characters.events import SheetChanged, SheetRecovered
from world.characters.sheets import sheets_of
from world.core import clock, ticker
from world.core.app import App
from world.models import SheetRow
from world.stage import notify, sessions


def register(app: App) -> None:
    app.text(names.TEXT, profiles.TEXT, profiles.RELATIONSHIP, portraits.TEXT, notes.TEXT, sheet_texts.TEXT)
    app.listener(SheetRecovered, _tell_of_recovery, in_transaction=True)
    app.listener(SheetChanged, _send_sheet)
    app.job(_recover_sheets, every=0)


def _tell_of_recovery(event: SheetRecovered) -> None:
    notify.tell_or_keep(event.character, *map(notice, event.sentences))


def _send_sheet(event: SheetChanged) -> None:
    """Send a player their sheet, unless it has retired and has a successor."""
    view, character = event.view, event.character
    if sessions.is_online(character) and not (view.sheet.retired and sheets_of(character).has(view.rules)):
        notify.send([character], screens.sheet_message(view, own=True))


def _recover_sheets() -> None:
    due = SheetRow.objects.filter(due__lte=clock.now(), ruleset__in=RULESETS)
    ticker.handle_each(due.order_by("due"), sheets.recover)
