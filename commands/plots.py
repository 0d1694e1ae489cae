"""Plots and titles."""

from commands import parsing
from commands.base import Command
from game.text import excerpt
from world.plots import actions, lookup, screens, views


class CmdPlots(Command):
    """See what is afoot: what players are after, what threatens, and what there is to win.

    Usage:
      plots [page]    Those that are open.
      plots/mine [page]    Those that you own or watch, and your drafts.
      plots/past [page]    Those that are over.
    """

    key = "plots"
    help_category = "story"

    def run(self) -> None:
        if self.text and not self.text.isdecimal() and self.raw_string.startswith("+"):
            self.session.execute_cmd(f"chat Plots = {self.text}")  # many games have a channel of that name
            return
        self.do(views.PlotList("open", parsing.page_number(self.text)))

    def on_mine(self) -> None:
        self.do(views.PlotList("mine", parsing.page_number(self.text)))

    def on_past(self) -> None:
        self.do(views.PlotList("past", parsing.page_number(self.text)))


class CmdPlot(Command):
    """Take part in a plot, or start your own. When its track fills, its ending becomes a fact.

    Usage:
      plot <number>    Its track, its story, and what you can do.
      plot/join <number>    Go where it is played, with a ready-made sheet if you have none.
      plot/push <number>[/<attribute>] = <text>    Make a step. If the plot has dice, you roll against them.
      plot/resist <number>[/<attribute>] = <text>    Likewise, push a threat back.
      plot/start <title> = <ending>    Start a plot of six steps. You can own three.
      plot/claim <prize> = <ending>    Start one for a title, whether it is new or another's.
      plot/watch <number>    Be told of each step. 'plot/unwatch' stops that.
      plot/drop <number>    Give up your own.
      plot/draft <title> = <ending>    Prepare one with more to it.
      plot/set <number>/<field> = <value>    Set a field of a draft, or with no value clear it.
      plot/beat <number> = <text>    Add its next omen or clue, or with no text remove the last.
      plot/start <number>    Start a draft.
      plot/give <number> = <name>    Leader: give the prize that your group won.
      plot/end <number> = <reason>    Staff: end it with no fact. 'plot/hide' also takes its words out of sight.

    The fields are steps (2 to 12), prize, changes (a fact), group, dice, pace, every, averted, next, and for builders
    sealed. A threat has dice, every and averted. A raid has dice and a pace of 0. See 'help plots'.

    Example:
      plot/start The Lifeboat = Ann's lifeboat is launched, and it floats.
      plot/push 7 = I lay the keel, out of an old tram rail.
      plot/set 8/prize = Harbourmaster (connections)/social
    """

    key = "plot"
    help_category = "story"
    favoured = ("start", "push", "draft")

    def _number(self) -> int:
        self.needed()
        return lookup.find(self.left.partition("/")[0], self.who)

    def _send(self, number: int) -> None:
        self.send(screens.message(lookup.get(number, self.who)))

    def run(self) -> None:
        if not self.text:
            self.do(views.PlotList())
            return
        self.do(views.ShowPlot(number := self._number(), parsing.page_number(self.right)))
        self._send(number)

    def _step(self, verb: str) -> None:
        _, text = self.both()
        self.do(actions.MakeStep(self._number(), verb, text, self.left.partition("/")[2].strip()))

    def on_join(self) -> None:
        self.do(actions.JoinPlot(self._number()))

    def on_push(self) -> None:
        self._step("push")

    def on_resist(self) -> None:
        self._step("resist")

    def on_start(self) -> None:
        if not self.has_equals and len(self.needed().split()) == 1:
            self.do(actions.StartDraft(self._number()))
        else:
            self.do(actions.StartPlot(*self.both()))

    def on_claim(self) -> None:
        prize, ending = self.both()
        name = excerpt(prize.partition("(")[0].partition("/")[0].strip(), 40)
        self.do(actions.StartPlot(excerpt(f"{self.who.name} for {name}", 80), ending, prize))

    def on_draft(self) -> None:
        self.do(actions.DraftPlot(*self.both()))

    def on_set(self) -> None:
        if "/" not in self.left or not self.has_equals:
            raise self.usage()
        self.do(
            actions.SetPlotField(number := self._number(), self.left.partition("/")[2].strip(), self.right)
        )
        self._send(number)

    def on_beat(self) -> None:
        if not self.has_equals:
            raise self.usage()
        self.do(actions.AddBeat(self._number(), self.right))

    def on_watch(self) -> None:
        self.do(actions.WatchPlot(self._number()))

    def on_unwatch(self) -> None:
        self.do(actions.WatchPlot(self._number(), is_on=False))

    def on_drop(self) -> None:
        self.do(actions.DropPlot(self._number()))

    def on_give(self) -> None:
        self.do(actions.GivePrize(self._number(), self.both()[1]))

    def on_end(self) -> None:
        self.staff_only()
        self.do(actions.EndPlot(self._number(), self.both()[1]))

    def on_hide(self) -> None:
        self.staff_only()
        self.do(actions.EndPlot(self._number(), self.both()[1], hides=True))


class CmdTitles(Command):
    """See who holds each title. Only a plot can take one.

    Usage:
      titles [words] [page]    All of them, or those with the words.
    """

    key = "titles"
    help_category = "story"

    def run(self) -> None:
        self.do(views.TitleList(*parsing.words_and_page(self.text)))
