"""Reading, adding and watching the subjects of the record."""

from commands import parsing
from commands.base import Command
from game.text import count
from world.characters import lookup as characters
from world.models import Subject
from world.subjects import editing, lookup, reading, screens, watching


class CmdAbout(Command):
    """Read what the record says of a person, a place or anything else.

    Usage:
      about <subject>    What is locked, disputed and standing, and a timeline.
      about/timeline <subject>    Its facts and conflicts, latest first.
      about/locked <subject>    Only its locked facts.
      about/disputed <subject>    Only its disputed facts.
      about/unlocked <subject>    Only its other standing facts.

    A subject is given by name, alias or number, or as 'me' or 'here'. Type 'subjects' to see them all.

    Example:
      about the vault
    """

    key = "about"
    help_category = "facts"

    def run(self) -> None:
        self.show(*screens.about(self.who, lookup.find(self.needed(), self.who)))

    def on_timeline(self) -> None:
        self._show(reading.TIMELINE)

    def on_locked(self) -> None:
        self._show("locked")

    def on_disputed(self) -> None:
        self._show("disputed")

    def on_unlocked(self) -> None:
        self._show("unlocked")

    def _show(self, section: str) -> None:
        self.show(*screens.section(lookup.find(self.left, self.who), section, self.right))


class CmdSubject(Command):
    """List, add and watch the things that facts are about.

    Usage:
      subjects [letters] [= <page>]    Every character, NPC, room and added subject.
      subject/add <name> [= <alias>, ...]    Add one. It picks up older facts.
      subject/alias <subject> = <alias>, ...    Give one more names.
      subject/unalias <alias>    Take one away.
      subject/watch [subject]    Be told of its new facts, or list what you watch.
      subject/unwatch <subject>    Stop being told.
      subject/delete <subject>    Within a day of adding it; staff, at any time.
      subject/rename <subject> = <name>    Staff: the old name stays as an alias.
      subject/merge <subject> = <other>    Staff: make it part of the other.
      subject/purge <player>    Staff: remove every subject and alias that they added.

    Example:
      subject/add the dockers' union = the dockers, Local 12
    """

    key = "subject"
    aliases = ["subjects"]
    help_category = "facts"

    def run(self) -> None:
        if self.cmdname == self.key and self.text and not self.has_equals:
            self.show(*screens.about(self.who, self._find(self.text)))
        else:
            self.show(*screens.listing(self.left, parsing.page_number(self.right)))

    def on_add(self) -> None:
        self.needed()
        self.show(*screens.saved(editing.add(self.who, self.left, self._aliases())))

    def on_alias(self) -> None:
        self.show(*screens.saved(editing.add_aliases(self.who, self._find(self.both()[0]), self._aliases())))

    def on_unalias(self) -> None:
        subject = self._find(self.left)
        alias = editing.remove_alias(self.who, subject, self.right or self.left)
        self.reply(f"'{alias}' no longer means {subject.name}.")

    def on_watch(self) -> None:
        if not self.text:
            self.show(*screens.watched(self.who))
            return
        watching.watch(self.who, subject := self._find(self.text))
        self.reply(f"You watch {subject.name}, and will be told of new facts about it.")

    def on_unwatch(self) -> None:
        watching.unwatch(self.who, subject := self._find(self.text))
        self.reply(f"You no longer watch {subject.name}.")

    def on_delete(self) -> None:
        editing.delete(self.who, subject := self._find(self.text, whole=True))
        self.reply(f"The subject {subject.name} is deleted. Its facts stay in the ledger.")

    def on_rename(self) -> None:
        self.staff_only()
        old, name = self.both()
        editing.rename(self.who, subject := self._find(old), name)
        self.reply(f"Subject #{subject.pk} is now {subject.name}.")

    def on_merge(self) -> None:
        self.staff_only()
        other, kept = (self._find(each, whole=True) for each in self.both())
        editing.merge(self.who, other, kept)
        self.reply(f"The subject {other.name} is now part of {kept.name}.")

    def on_purge(self) -> None:
        self.staff_only()
        removed = editing.purge(self.who, player := characters.find(self.needed(), self.who))
        self.reply(f"Removed {count(removed, 'name')} that {player.name}'s account had added.")

    def _find(self, typed: str, *, whole: bool = False) -> Subject:
        return lookup.find(typed, self.who, whole=whole)

    def _aliases(self) -> list[str]:
        return [each for each in self.right.split(",") if each.strip()]
