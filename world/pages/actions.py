"""Sending a page."""

from collections.abc import Sequence

from game.conflict import Player
from game.screen import Block, Line, Screen, faint, in_pane
from game.text import listed
from world.characters import fields, status
from world.core.actions import Action, Id
from world.core.chat import ChannelText
from world.models import PageCopy
from world.pages import pages
from world.stage import notify, sessions

_MOST_RECIPIENTS = 20


def page_line(page: PageCopy) -> Line:
    return Line(page.text, "aside", f"Page to {page.addressed}")


class SendPage(Action, frozen=True):
    """Page the characters whom `to` names, or else those with the ids in `others`."""

    to: str = ""
    text: str = ""
    others: Sequence[Id] = ()

    def run(self, who: Player) -> Screen:
        if self.to:
            recipients = fields.people(who, self.to)
        else:
            recipients = pages.people(self.others[:_MOST_RECIPIENTS])
        line = page_line(pages.send(who, recipients, fields.text(self.text)))
        everyone = {each.id for each in (who, *recipients)}
        notify.tell(everyone, in_pane("pages", line))
        notify.send(everyone, ChannelText.of("page", who.name, line))
        return _absences(recipients)


def _absences(recipients: Sequence[Player]) -> list[Block]:
    """Lines that tell a page's sender which recipients are offline or afk."""
    away = [each.name for each in recipients if not sessions.is_online(each.id)]
    blocks: list[Block] = [faint(f"It will wait for {listed(away)} to connect.")] if away else []
    for each in recipients:
        if (text := status.away_text(each.id)) is not None:
            blocks.append(Line(text or "No message.", label=f"{each.name} is afk"))
    return blocks
