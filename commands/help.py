"""In-game help."""

from typing import Any

from commands.base import Command
from commands.manual import index, pages
from game.refusal import Refusal
from game.screen import Hint, Line, faint, notice
from game.text import fold, prose
from game.theme import as_typed, topic_key
from world.core import settings
from world.roleplay import scenes
from world.theme import help_pages


class CmdHelp(Command):
    """Read about a command or a topic.

    Usage:
      help    The few commands that a first evening needs.
      help all    Every command and topic.
      help <command>    How to type it.
      help <topic> [section]    Part of the manual.
      help/set <topic> = <text>    Staff: write a page in Markdown, or replace one. See 'help theme'.
      help/add <topic> = <text>    Staff: add a paragraph to its end.
      help/source <topic>    Staff: see its Markdown.
      help/remove <topic>    Staff: remove one of yours. A built-in page that it replaced comes back.
      help/list    Staff: the pages that staff have written.

    Example:
      help start
      help record
    """

    key = "help"
    aliases = ["?"]
    cmdset: Any

    def run(self) -> None:
        character = self.session.puppet
        if not character:
            settings.check_is_public()
        known = set(map(type, index.commands()))
        nearby = [each for each in self.cmdset.commands if each.auto_help and type(each) not in known]
        if character and not self.text:
            self.show(*index.first_evening())
        elif self.text and fold(self.text) != "all":
            ruleset = scenes.ruleset_in_play(character.id).name if character else ""
            self.show(*index.look_up(self.text, ruleset, nearby))
        else:
            allowed = [
                each
                for each in (*index.listed_commands(), *nearby)
                if index.is_for_everyone(each) or (character and each.access(character))
            ]
            self.show(*index.overview(allowed))

    def on_set(self) -> None:
        self._check_staff()
        topic, text = self.both()
        before = help_pages.texts().get(topic_key(topic))
        self._store(topic, prose(text), before)

    def on_add(self) -> None:
        self._check_staff()
        topic, text = self.both()
        if (before := help_pages.texts().get(topic_key(topic))) is None:
            raise Refusal("Staff have written no such page. Start one with 'help/set <topic> = <text>'.")
        self._store(topic, f"{before}\n\n{prose(text)}", None)

    def on_source(self) -> None:
        self._check_staff()
        if (page := pages.find(topic_key(self.needed()))) is None:
            raise Refusal("There is no such page. Type 'help' for the topics.")
        self.show(_command_for(page.name, help_pages.texts().get(page.name, page.source)))

    def on_remove(self) -> None:
        self._check_staff()
        before = help_pages.texts().get(topic := topic_key(self.needed()), "")
        help_pages.remove(self.who, topic)
        self.show(
            notice(f"Your page '{topic}' is removed. This would put it back:"), _command_for(topic, before)
        )

    def on_list(self) -> None:
        self._check_staff()
        names = ", ".join(help_pages.texts()) or "none yet"
        self.show(Line(names, label="Staff's pages"), Hint("help/set <topic> = <text>", "Write one."))

    def _check_staff(self) -> None:
        if not self.session.puppet:
            raise Refusal("That is for staff. Log in first.")
        self.staff_only()

    def _store(self, topic: str, text: str, replaced: str | None) -> None:
        topic = help_pages.store(self.who, topic, text)
        self.show(
            *index.look_up(topic, ""), notice(f"Saved. That is 'help {topic}', in the game and on the web.")
        )
        if replaced:
            self.show(faint("This would put back what it replaced:"), _command_for(topic, replaced))


def _command_for(topic: str, markdown: str) -> Line:
    """The one line that would write a page as it stands."""
    return Line(f"help/set {topic} = {as_typed(markdown)}", "code")
