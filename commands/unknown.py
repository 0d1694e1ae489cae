"""A line that starts with none of the game's verbs: an exit, or a mistake to explain."""

import difflib
from collections.abc import Iterator
from typing import Any

from evennia.commands.cmdhandler import CMD_NOMATCH

from commands import doubts, habits, room_lines, room_verbs
from commands.base import Command
from commands.channels import CmdChannel
from commands.parser import by_name, verb_of
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.text import bare, excerpt, listed
from typeclasses import verbs
from world.channels import channels
from world.characters import seats
from world.models import Channel
from world.roleplay import focus
from world.stage import rooms
from world.theme import help_pages


class CmdUnknown(Command):
    key = CMD_NOMATCH
    auto_help = False
    cmdset: Any

    def run(self) -> None:
        verb, rest = verb_of(self.text)
        if room_lines.take_exit(self.who, self.text):
            return
        if not self._is_the_games(verb, rest) and room_lines.fire_verb(self.who, self.text, with_blanks=True):
            return
        if doubts.is_prose(self.text):
            raise self._explain(verb)
        if verb == "challenge" and bare(rest).startswith("fact "):  # a second look needs no particular room
            self.session.execute_cmd(f"object{rest}" if "=" in rest else f"object{rest} =")
        elif verb == "search":  # many rooms have this verb, so it is no command's name
            self.session.execute_cmd(f"lookup{rest}")
        elif verb in ("examine", "ex"):  # from a player, since a builder has a command of that name
            self.session.execute_cmd(f"look{rest}")
        elif verb in habits.SAME_AS:
            ours = habits.SAME_AS[verb]
            with room_lines.typed_as(self.text):
                self.session.execute_cmd(ours + (rest.removeprefix("/add") if "/" in ours else rest))
        elif place := channels.called(self.who, verb):
            # A channel's name may be any word, and so may start a pose that has lost its colon.
            if verb not in (place.alias, place.channel.alias) and self.text[0] != "+" and rest[:1] != "/":
                raise Refusal(
                    f"To talk on {place.channel.name}, type '{place.alias} <text>'. To pose, start with :"
                )
            self._on_channel(place.channel, verb, rest)
        elif verb in help_pages.texts() and verb not in by_name(self.cmdset):
            self.session.execute_cmd(f"help {verb}{rest}")
        else:
            raise self._explain(verb)

    def _is_the_games(self, verb: str, rest: str) -> bool:
        """Whether a line stands for a command: by another server's word for it, a channel's alias or a page's topic."""
        if doubts.is_prose(self.text):
            return False
        if room_verbs.is_habit(verb):
            return True
        if place := channels.called(self.who, verb):
            return verb in (place.alias, place.channel.alias) or self.text[0] == "+" or rest[:1] == "/"
        return not rest and verb in help_pages.texts()

    def leave_to_room(self) -> bool:
        """The room has had its turn by the time that this refuses."""
        return False

    def _on_channel(self, channel: Channel, alias: str, rest: str) -> None:
        """Run a line that starts with a channel's alias, as `pub` would for its own channel."""
        command = CmdChannel()  # type: ignore[no-untyped-call]
        command.caller, command.session, command.raw_string = self.caller, self.session, self.raw_string
        command.cmdname, command.args, command.addressed = alias, rest, channel
        command.parse()
        command.func()

    def _explain(self, verb: str) -> Refusal:
        mine = by_name(self.cmdset)
        if verb in mine:
            role = "builders" if "Builder" in mine[verb].locks else "staff"
            return Refusal(
                f"'{verb}' is for {role}. Ask them with 'request <subject> = <text>', or see 'help'."
            )
        if elsewhere := [rules for rules in RULESETS.values() if verb in by_name(verbs.of_ruleset(rules))]:
            if seated := next(
                (each for each in seats.all_of(self.who.id) if each.ruleset in elsewhere), None
            ):
                turn = f"scene {seated.place if seated.place > 0 else 'room'}"
                return Refusal(
                    f"'{verb}' has no use here. For your conflict {seated.conflict}, type '{turn}' first."
                )
            names = listed((rules.name for rules in elsewhere), "or")
            ways = listed(_ways_from_lobby(elsewhere), "or")
            directions = f" From the lobby ('home'), go {ways}." if ways else ""
            return Refusal(f"'{verb}' works in rooms that play {names}.{directions}")
        if verb.startswith("&"):
            return Refusal("Characters have no attributes to set. For your profile, see 'help finger'.")
        if self.text.startswith("-"):
            return Refusal("A letter is one line, with %r for a break: 'mail <name> = <subject>/<text>'.")
        if self.text.startswith(("=", "<")):
            return Refusal("To talk on Public, type 'pub <text>'. For the others, see 'channels'.")
        if verb in habits.NEAREST:
            return Refusal(f"There is no '{verb}' here. {habits.NEAREST[verb]}")
        here = rooms.find_room_of(self.who.id)
        known = [name for name, each in mine.items() if each.access(self.caller)]
        known += [way.name for way in rooms.exits(here.id, self.who.id)] if here else []
        near = difflib.get_close_matches(verb[:40], known, n=3, cutoff=0.65)
        if "scene" in near:
            focus.doubt(self.session)
        guess = f" Did you mean {listed((f"'{each}'" for each in near), 'or')}?" if near else ""
        return Refusal(
            f"There is no command '{excerpt(verb or self.text, 30)}'.{guess} Type 'help' for a list."
        )


def _ways_from_lobby(rulesets: list[AnyRuleset]) -> Iterator[str]:
    for way in rooms.exits(rooms.lobby()):
        if (there := rooms.info(way.destination)) and there.ruleset in rulesets and not way.is_hidden:
            yield f"'{way.name}'"
