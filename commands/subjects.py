"""Reading, adding and watching the subjects of the record."""

from commands import parsing
from commands.base import Command
from game import theme
from game.clock import HOUR
from game.screen import Hint, Line
from game.text import count, identifier, listed, prose
from world.characters import lookup as characters
from world.core import clock
from world.models import Subject
from world.subjects import editing, lookup, reading, screens, watching
from world.wiki import actions, pages, views, wanted

_RECENT = HOUR
"""Another's edit that is younger than this must have been read before it is replaced."""


def _show_page(command: Command, subject: Subject) -> None:
    command.do(views.ShowSubject(subject.pk))
    command.session.remember("revision", pages.version(subject))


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
        _show_page(self, lookup.find(self.needed(), self.who))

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
      subject/desc <subject> = <text>    Write its page, in Markdown. Pictures are added on the web.
      subject/source <subject>    The command that would write the page as it is, for you to change.
      subject/history <subject> [= <page>]    Who changed its page, and how.
      subject/revert <subject> = <revision>    Go back to an earlier version.
      subject/alias <subject> = <alias>, ...    Give one more names.
      subject/unalias <alias>    Take one away.
      subject/watch [subject]    Be told of its new facts, or list what you watch.
      subject/unwatch <subject>    Stop being told.
      subject/delete <subject>    Within a day of adding it; staff, at any time.
      subject/protect <subject>    Staff: only staff can change its page, until 'subject/unprotect'.
      subject/erase <subject> = <revision>    Staff: delete one from its history.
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
            _show_page(self, self._find(self.text))
        else:
            self.show(*screens.listing(self.left, parsing.page_number(self.right)))
            if not self.text and (names := wanted.found()):
                self.show(
                    Hint(
                        "subject/add <name>",
                        f"These keep appearing in facts, and have no page: {listed(names)}.",
                    )
                )

    def on_desc(self) -> None:
        if not self.has_equals:
            raise self.usage()
        subject, text = self._find(self.left), prose(self.right)
        settled = subject.revisions.filter(made__lt=clock.wall() - _RECENT).order_by("id").last()
        read = subject.revisions.filter(pk=self.session.remembered.get("revision", 0)).first()
        try:
            self.do(
                actions.DescribeSubject(
                    subject.pk, max((each.pk for each in (settled, read) if each), default=0), text
                )
            )
        except pages.EditConflict as conflict:
            self.session.remember("revision", pages.version(subject))
            conflict.more += views.theirs_and_yours(subject, self.raw_string)
            raise

    def on_source(self) -> None:
        subject = self._find(self.needed())
        latest = pages.TEXT.readable().filter(subject=subject).order_by("id").last()
        self.session.remember("revision", pages.version(subject))
        self.show(
            Line(f"subject/desc #{subject.pk} = {theme.as_typed(latest.text if latest else '')}", "code")
        )

    def on_history(self) -> None:
        self.do(views.SubjectHistory(self._find(self.left).pk, parsing.page_number(self.right)))

    def on_revert(self) -> None:
        name, revision = self.both()
        self.do(actions.RevertSubject(self._find(name).pk, identifier(revision, "revision")))

    def on_protect(self) -> None:
        pages.protect(self.who, subject := self._find(self.needed()), is_on=True)
        self.reply(f"Only staff can now change the page of {subject.name}.")

    def on_unprotect(self) -> None:
        pages.protect(self.who, subject := self._find(self.needed()), is_on=False)
        self.reply(f"The page of {subject.name} is no longer protected.")

    def on_erase(self) -> None:
        name, revision = self.both()
        pages.erase(self.who, subject := self._find(name), identifier(revision, "revision"))
        self.reply(f"That revision of {subject.name} is erased.")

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
