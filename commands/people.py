"""Finding people, and getting together with them."""

from commands import parsing
from commands.base import Command
from game.conflict import Person
from game.names import candidates, pick
from game.refusal import Refusal
from game.text import Sentence, bare, sentence
from world.characters import lookup, status
from world.core import settings
from world.presence import meeting, screens, watching
from world.presence.actions import AskToMeet


class CmdWho(Command):
    """See who is connected.

    Usage:
      who [page]    It works before login too.
      who <start of a name>    Only those.
    """

    key = "who"
    help_category = "people"

    def run(self) -> None:
        if not self.session.puppet:
            settings.check_is_public()
        starting, page = ("", self.left) if bare(self.left).isdigit() else (bare(self.left), self.right)
        viewer = self.who if self.session.puppet else None
        self.show(
            *screens.who(
                logged_in=bool(viewer), viewer=viewer, starting=starting, number=parsing.page_number(page)
            )
        )


class CmdWhere(Command):
    """See which rooms people are in, and who is looking for a scene.

    Usage:
      where [page]    With the ruleset that each room plays.
    """

    key = "where"
    help_category = "people"

    def run(self) -> None:
        self.show(*screens.where(self.who, parsing.page_number(self.text)))


class _Everyday(Command):
    help_category = "people"

    def status(self) -> Sentence:
        """The text after the verb, without the `me=` that PennMUSH wants."""
        return sentence(
            self.right if bare(self.left) == "me" and self.has_equals else self.text, cap=status.CAP
        )


class CmdDoing(_Everyday):
    """Set the line that 'who' shows beside your name.

    Usage:
      doing <text>    Up to 60 characters.
      doing    Clear it.
    """

    key = "doing"

    def run(self) -> None:
        status.set_doing(self.who, text := self.status())
        self.reply(f"'who' now shows you as doing: {text}" if text else "You are shown as doing nothing.")


class CmdAfk(_Everyday):
    """Show that you are away from the keyboard. Whoever pages you is told.

    Usage:
      afk [message]    It ends when you pose or disconnect.
      afk/off    Come back. So does 'afk' alone.
    """

    key = "afk"
    aliases = ["away"]

    def run(self) -> None:
        if bare(self.text) == "off" or (not self.text and status.away_text(self.who.id) is not None):
            self.on_off()
            return
        status.set_away(self.who, Sentence("") if bare(self.text) == "on" else self.status())
        self.reply("You are afk, until you pose or type 'afk'. Deadlines run on.")

    def on_off(self) -> None:
        status.set_away(self.who, None)
        self.reply("You are no longer afk.")


class CmdLooking(_Everyday):
    """Show in 'where' that you are looking for a scene.

    Usage:
      looking [what kind]    It lasts until you disconnect.
      looking/off    Stop.

    Example:
      looking a quiet heist
    """

    key = "looking"

    def run(self) -> None:
        if bare(self.text) == "off":
            self.on_off()
            return
        status.set_looking(self.who, Sentence("") if bare(self.text) == "on" else self.status())
        self.reply("'where' now shows that you are looking for a scene. Type 'looking/off' to stop.")

    def on_off(self) -> None:
        status.set_looking(self.who, None)
        self.reply("You are no longer looking for a scene.")


class CmdWatch(_Everyday):
    """Be told when a friend connects and disconnects.

    Usage:
      watch    Your friends, and when each was last on.
      watch <name>    Add one. They are not told.
      watch/remove <name>    Drop one.
      watch/off    Stop the notices, and keep your list.
      watch/on    Start them again.
      watch/hide    Nobody is told when you come and go, or when you were last on.
      watch/unhide    Undo that.

    For the ledger, see 'subject/watch'.
    """

    key = "watch"

    def run(self) -> None:
        if (word := bare(self.text)) in ("on", "off", "hide", "unhide"):
            getattr(self, f"on_{word}")()
        elif self.text:
            self.on_add()
        else:
            self.on_list()

    def on_list(self) -> None:
        self.show(*screens.friends(self.who, parsing.page_number(self.text)))

    on_who = on_list

    def on_add(self) -> None:
        watching.watch(self.who, other := lookup.find(self.text, self.who))
        self.reply(f"You will be told when {other.name} comes and goes, unless they hide that.")

    def on_remove(self) -> None:
        watching.stop(self.who, other := lookup.find(self.text, self.who))
        self.reply(f"You no longer watch {other.name}.")

    on_delete = on_remove

    def on_on(self) -> None:
        watching.set_hearing(self.who, on=True)
        self.reply("You are told when your friends come and go.")

    def on_off(self) -> None:
        if self.text and bare(self.text) != "off":
            self.on_remove()
            return
        watching.set_hearing(self.who, on=False)
        self.reply("You are not told when friends come and go. To keep that from others, type 'watch/hide'.")

    def on_hide(self) -> None:
        watching.set_hidden(self.who, on=True)
        self.reply("Nobody who watches you is told when you come and go. You still show in 'who'.")

    def on_unhide(self) -> None:
        watching.set_hidden(self.who, on=False)
        self.reply("Those who watch you are told when you come and go.")


class CmdMeetme(_Everyday):
    """Get together with someone in another room. Nobody is moved without agreeing.

    Usage:
      meetme <name>, ...    Ask. They choose whether to come to you or bring you to them.
      meetme/join [name]    Go to someone who has asked.
      meetme/bring [name]    Bring them to you.

    It takes nobody past a lock. To play together from where you are, see 'help scenes'.
    """

    key = "meetme"

    def run(self) -> None:
        self._ask_or_accept(is_going=True)

    def on_summon(self) -> None:
        self._ask_or_accept(is_going=False)

    def _ask_or_accept(self, *, is_going: bool) -> None:
        if candidates(self.needed(), (each.name for each in meeting.askers_of(self.who))):
            meeting.accept(self.who, self._asker(), is_going=is_going)
            return
        for other in lookup.find_all(self.text, self.who):
            self.do(AskToMeet(other.name))

    def on_join(self) -> None:
        meeting.accept(self.who, self._asker(), is_going=True)

    on_accept = on_join

    def on_bring(self) -> None:
        meeting.accept(self.who, self._asker(), is_going=False)

    def _asker(self) -> Person:
        if not (askers := meeting.askers_of(self.who)):
            raise Refusal("Nobody is waiting to meet you. Ask with 'meetme <name>'.")
        if len(askers) == 1 and not self.text:
            return askers[0]
        return pick(self.text, askers, lambda each: each.name, "one who has asked you")
