"""Catching up, pose order and logs."""

from commands import parsing
from commands.base import Command
from game.text import TITLE_CAP, number, sentence
from world.roleplay import logs, screens


class CmdRecap(Command):
    """Read your scene's last lines again.

    Usage:
      recap [n]    The last ten lines, or up to sixty. In a room, from the past three hours.

    In a room you read what you saw, what followed while you stayed, and the lines of those who are still there.
    """

    key = "recap"
    aliases = ["repose", "catchup"]
    help_category = "scenes"

    def run(self) -> None:
        amount = number(self.text, 1, 60, "The number of lines") if self.text else 10
        self.show(*screens.recent_lines(self.who, self.scene, amount))


class CmdOrder(Command):
    """See the pose order. It is advice, and nothing enforces it.

    Usage:
      order    Whoever has waited longest comes first.
    """

    key = "order"
    aliases = ["po", "pot", "poseorder"]
    help_category = "scenes"

    def run(self) -> None:
        self.show(*screens.pose_order(self.who, self.scene))


class CmdLog(Command):
    """Keep a log of the room's scene, and publish it if all its players agree.

    Usage:
      log    The logs that you are in.
      log <number> [= <page>]    Read one.
      log/start [title]    Everyone here is told, and so is anyone who arrives.
      log/stop    Any of its players may.
      log/publish [number]    Give your agreement.
      log/unpublish [number]    Take it back. The log leaves the web at once. Staff can do this to any.

    A log has speech, poses, narrations and conflicts. It never has asides, pages or sparring.

    Example:
      log/start The Night of the Storm
    """

    key = "log"
    aliases = ["logs"]
    help_category = "scenes"

    def run(self) -> None:
        if self.left:
            log = logs.readable(self.who, parsing.optional_number(self.left, "log"))
            self.show(*screens.log_page(self.who, log, parsing.page_number(self.right)))
        else:
            self.show(*screens.own_logs(self.who, parsing.page_number(self.right)))

    def on_start(self) -> None:
        logs.start(self.who, self.scene, sentence(self.text, "The title", TITLE_CAP))

    def on_stop(self) -> None:
        logs.stop(self.who, self.scene)

    def on_publish(self) -> None:
        self._decide(agrees=True)

    def on_unpublish(self) -> None:
        self._decide(agrees=False)

    def _decide(self, *, agrees: bool) -> None:
        log = logs.to_decide_on(self.who, parsing.optional_number(self.text, "log"), agrees=agrees)
        logs.set_consent(self.who, log, agrees=agrees)
