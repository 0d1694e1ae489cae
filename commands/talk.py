"""Speaking in a scene."""

import re

from commands.base import Command
from game.names import split_list
from game.refusal import Refusal
from game.text import prose, words
from world.characters import lookup
from world.roleplay import corrections, line_kinds, npcs, scenes, screens, speech

_ELISION = re.compile(
    r"(t(is|was|were|will|would|aint)|em|cause|cos|till?|bout|ello|ere|scuse|kay|[0-9]{2}s?)\b", re.I
)
"""Words that are written with an apostrophe in front."""
_MOST_LISTENERS = 20


class _Speech(Command):
    """A slash that is joined to the verb is a switch, and never speech. All else is the player's own."""

    help_category = "talk"
    is_often_capitalised = True


class CmdSay(_Speech):
    """Speak aloud.

    Usage:
      say <text>    %r starts a new line and %t is a tab.
      "<text>    The same.

    Example:
      "Is anybody there?
    """

    key = "say"
    aliases = ['"']

    def run(self) -> None:
        closes_the_shorthand = self.cmdname == '"' and sum(map(self.text.count, '"“”')) % 2
        typed = self.text.removesuffix('"').removesuffix("”") if closes_the_shorthand else self.text
        if self.raw_string[0] in "'‘’":
            typed = self.raw_string if _ELISION.match(self.args) else re.sub(r"(?<=[.!?])['’]$", "", typed)
        speech.say(self.who, self.scene_to_speak_in, words(typed, "say Hello."))


class CmdPose(_Speech):
    """Act, starting with your name.

    Usage:
      pose <text>    %r starts a new line and %t is a tab.
      :<text>    The same.
      ;<text>    With no space after your name.
      pose/edit <old> = <new>    Correct the latest line of yours that has those words. It shows as edited.
      pose/undo    Take back your latest line.
      pose/order    See whose turn it is.

    A line that has been contested, or has become a fact, stands as written.

    In a rocket room a pose can be challenged like a narration. Unchallenged, it is only a pose.

    Example:
      :shakes the rain off her hat.
      ;'s hat drips.
    """

    key = "pose"
    aliases = [":", ";", "emote", "semipose"]

    def on_order(self) -> None:
        self.show(*screens.pose_order(self.who, self.scene))

    def on_nospace(self) -> None:
        self._pose(space=False)

    def on_edit(self) -> None:
        if not self.left or not self.has_equals:
            raise self.usage("Give the words to change, an =, and what to put in their place.")
        corrections.correct(self.who, self.scene, prose(self.left), prose(self.right))

    def on_undo(self) -> None:
        corrections.take_back(self.who, self.scene)

    def run(self) -> None:
        self._pose(space=self.args.startswith(" ") if self.cmdname == ";" else self.cmdname != "semipose")

    def _pose(self, *, space: bool) -> None:
        speech.pose(self.who, self.scene_to_speak_in, words(self.text, "pose waves."), space=space)


class CmdEmit(_Speech):
    r"""Describe something without starting with your name.

    Usage:
      emit <text>    Readers see who wrote it, in brackets.
      \<text>    The same.

    Example:
      emit Rain hammers the roof.
    """

    key = "emit"
    aliases = ["\\"]

    def run(self) -> None:
        typed = self.text.removeprefix("\\") if self.cmdname == "\\" else self.text
        speech.write(
            self.who, self.scene_to_speak_in, line_kinds.EMIT, words(typed, "emit Rain hammers the roof.")
        )

    on_room = on_here = run


class CmdOoc(_Speech):
    """Make an aside to the scene, out of character.

    Usage:
      ooc <text>    Asides are never logged or challenged.
      ooc :<text>    As a pose.

    Example:
      ooc Back in five.
    """

    key = "ooc"

    def run(self) -> None:
        speech.aside(self.who, self.scene_to_speak_in, words(self.text, "ooc Back in five."))


class CmdWhisper(Command):
    """Speak to some of those in your scene, unheard by the rest.

    Usage:
      whisper <name>, ... = <text>    Start the text with : to pose.

    A whisper is never logged, published or challenged.

    Example:
      whisper Bob = The guard is watching us.
    """

    key = "whisper"
    help_category = "talk"

    def run(self) -> None:
        (names, text), scene = self.both(), self.scene_to_speak_in
        typed = split_list(names, [each.name for each in scene.people()])
        if not 0 < len(typed) <= _MOST_LISTENERS:
            raise Refusal(f"Name 1 to {_MOST_LISTENERS} characters, with commas between them.")
        listeners = dict.fromkeys(scenes.find_in(scene, each, self.who) for each in typed)
        speech.whisper(self.who, scene, list(listeners), words(text, "whisper Bob = Psst."))


class CmdRoll(Command):
    """Roll dice for your scene to see. They decide nothing in a conflict.

    Usage:
      roll <dice>    Such as 2d6, d20+3 or d%.
    """

    key = "roll"
    help_category = "talk"

    def run(self) -> None:
        speech.roll(self.who, self.scene_to_speak_in, self.text)


class CmdNpc(Command):
    """Make a character with no sheet, and speak for them. Readers always see that it is you.

    Usage:
      npc    Those that you can speak for.
      npc <name>    See one. So does 'look <name>'.
      npc <name> = <text>    Speak for one. Start the text with : to pose.
      npc/create <name>    You can have twenty.
      npc/desc <name> = <text>    Describe one of yours.
      npc/share <name> = <player>    Let another player speak for them too.
      npc/unshare <name> = <player>    Stop that.
      npc/delete <name>    Their lines stay.

    Example:
      npc/create Old Malone
      npc Malone = :polishes a glass.
    """

    key = "npc"
    aliases = ["npcs"]
    help_category = "talk"

    def run(self) -> None:
        if self.has_equals:
            text = words(self.right, "npc Malone = What will it be?")
            speech.voice(self.who, self.scene_to_speak_in, npcs.find(self.who, self.left), text)
        elif self.text:
            self.show(
                *screens.npc(npcs.known(self.who, self.scene, self.text) or npcs.find(self.who, self.text))
            )
        else:
            self.show(*screens.own_npcs(self.who))

    def on_create(self) -> None:
        name = npcs.create(self.who, self.needed()).name
        self.reply(
            f"{name} is ready. Type 'npc {name} = <text>' to speak for them, and see 'help npc' for more."
        )

    def on_desc(self) -> None:
        name, text = self.both()
        npcs.describe(self.who, npc := npcs.find(self.who, name), prose(text, "The description"))
        self.reply(f"{npc.name} has a new description.")

    def on_share(self) -> None:
        name, player = self.both()
        npcs.share(self.who, npc := npcs.find(self.who, name), other := lookup.find(player, self.who))
        self.reply(f"{other.name} can now speak for {npc.name}.")

    def on_unshare(self) -> None:
        name, player = self.both()
        npcs.unshare(self.who, npc := npcs.find(self.who, name), other := lookup.find(player, self.who))
        self.reply(f"{other.name} can no longer speak for {npc.name}.")

    def on_delete(self) -> None:
        """It takes the whole name, since it cannot be undone."""
        if (npc := npcs.known(self.who, self.scene, self.needed())) is None:
            raise Refusal("Give the NPC's whole name. Type 'npc' to see yours.")
        npcs.delete(self.who, npc)
        self.reply(f"{npc.name} is deleted.")
