"""Catching up, and finding something to do."""

from commands.base import Command
from game.refusal import Refusal
from game.screen import notice
from game.text import identifier
from world.core import paging
from world.groups import groups
from world.plots import lookup as plots
from world.plots.views import ShowPlot
from world.stage import notify
from world.story import chronicle, hooks, search, thanks, views
from world.subjects import lookup as subjects


class CmdStory(Command):
    """Read the game's chronicle: what ended, what was fought over, and what is under way.

    Usage:
      story    Since you last read it or, the first time, the story so far.
      story/all    The story so far: who holds power, and what is coming.
      story/week [number]    One game week. With no number, this one.
      story <subject, plot or group>    The story of one thing.

    'email/on story' sends you each week's.

    Example:
      story the dockers
      story plot 3
    """

    key = "story"
    help_category = "story"

    def run(self) -> None:
        if not self.text:
            self.do(views.ReadStory(views.read_to(self.who)))
            return
        word, _, rest = self.text.partition(" ")
        if word.lower() == "plot" and rest:
            self.do(ShowPlot(plots.find(rest, self.who)))
        elif self.text.isdecimal():
            self.do(ShowPlot(plots.find(self.text, self.who)))
        elif group := groups.named(self.text[:200]):
            self.do(views.StoryOfSubject(groups.subject_of(group).pk))
        else:
            self._show_subject_or_plot()

    def _show_subject_or_plot(self) -> None:
        try:
            subject = subjects.find(self.text, self.who)
        except Refusal:
            if (
                plot := plots.public().filter(title__icontains=self.text[:200]).order_by("id").last()
            ) is None:
                raise
            self.do(ShowPlot(plot.pk))
        else:
            self.do(views.StoryOfSubject(subject.pk))

    def on_all(self) -> None:
        self.do(views.ReadStory())

    def on_week(self) -> None:
        self.do(views.WeekOfStory(identifier(self.text, "week") if self.text else chronicle.this_week()))


class CmdHooks(Command):
    """See what you can do now, alone or with others.

    Usage:
      hooks    Up to five things, each with the command that starts it.
    """

    key = "hooks"
    help_category = "story"

    def run(self) -> None:
        best = hooks.best(self.who, hooks.MOST)
        self.show(*hooks.screen(best))
        self.send(hooks.message(best))


class CmdLookup(Command):
    """Search everything at once: subjects, plots, groups, facts, published scenes and help.

    Usage:
      lookup <words>    The first few of each. 'search' does the same, unless the room has that verb.

    Example:
      lookup harbour
    """

    key = "lookup"
    help_category = "story"

    def run(self) -> None:
        self.do(search.Search(self.needed()))


class CmdThank(Command):
    """Thank another player for a scene. Their profile shows how often they have been thanked, but not by whom.

    Usage:
      thank <name>    Once a day, for someone with whom you have lately played.
    """

    key = "thank"
    aliases = ["cookie"]
    help_category = "people"

    def run(self) -> None:
        self.do(thanks.Thank(self.needed()))


class CmdMissed(Command):
    """Read the rest of what you were told while you were away.

    Usage:
      missed    The next twenty notices.
    """

    key = "missed"
    help_category = "story"

    def run(self) -> None:
        self.show(*notify.take_kept(self.who.id, paging.PAGE) or [notice("You have missed nothing more.")])
