"""What a player can do to a subject's page."""

from game.conflict import Player
from game.refusal import blaming
from game.screen import Screen, notice
from world.core.actions import Action, Id
from world.subjects import editing, lookup
from world.wiki import pages


class AddSubject(Action, frozen=True):
    name: str = ""

    def run(self, who: Player) -> Screen:
        with blaming("name"):
            return [notice(f"{editing.add(who, self.name, []).name} now has a page.")]


class DescribeSubject(Action, frozen=True):
    subject: Id
    started_from: Id
    text: str = ""

    def run(self, who: Player) -> Screen:
        subject = lookup.find(f"#{self.subject}", who)
        pages.write(who, subject, self.text, self.started_from)
        return [notice(f"The page of {subject.name} is saved.")]


class RevertSubject(Action, frozen=True):
    subject: Id
    revision: Id

    def run(self, who: Player) -> Screen:
        pages.revert(who, subject := lookup.find(f"#{self.subject}", who), self.revision)
        return [notice(f"The page of {subject.name} is back at revision {self.revision}.")]
