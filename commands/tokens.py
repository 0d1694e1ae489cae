"""Holding, giving and making tokens."""

import re

from commands.base import STAFF, Command
from game.conflict import Person
from game.names import candidates
from game.refusal import Refusal
from game.screen import Block, Hint, Line, notice, title
from game.text import bare, sentence
from game.triggers.slots import TOKEN_CAP
from world.characters import lookup, tokens
from world.core import audit
from world.core.transactions import transaction
from world.roleplay import scenes


def _held(who: Person) -> list[Block]:
    lines = [
        Line(each.description or "Nothing more to see.", label=each.name) for each in tokens.held_by(who)
    ]
    return [title(f"What {who.name} holds"), *lines] if lines else [notice(f"{who.name} holds no tokens.")]


class _Holding(Command):
    help_category = "character"


class CmdInventory(_Holding):
    """See the tokens that you hold. They are keys and clues, and never dice.

    Usage:
      inventory    Your Equipment is on your 'sheet'.
    """

    key = "inventory"
    aliases = ["inv", "i"]

    def run(self) -> None:
        is_holding = tokens.held_by(self.who)
        hint = (
            Hint("give <name> = <token>", "Hand one over.")
            if is_holding
            else Hint("sheet", "See your Equipment.")
        )
        self.show(*_held(self.who), hint)


class CmdGive(_Holding):
    """Hand a token to someone in your scene. Only they can give it back.

    Usage:
      give <name> = <token>    Or 'give <token> to <name>'.
    """

    key = "give"

    def run(self) -> None:
        found = re.fullmatch("(.+) to (.+)", self.needed(), re.IGNORECASE)
        name, token = (found[2], found[1]) if found and not self.has_equals else self.both()
        held = [each.name for each in tokens.held_by(self.who)]
        if not held:
            raise Refusal("You hold no tokens. Equipment is lent in a conflict, with 'lend'.")
        if candidates(name, held) and not candidates(token, held):  # Evennia's order
            name, token = token, name
        tokens.hand_over(self.who, tokens.find(self.who, token), scenes.find_in(self.scene, name, self.who))


class CmdDrop(_Holding):
    """Throw a token away for good.

    Usage:
      drop <token>    Give its whole name.
    """

    key = "drop"

    def run(self) -> None:
        if (token := tokens.find(self.who, self.needed())).folded != bare(self.text):
            raise Refusal(f"Nobody could pick it up again. To go ahead, type 'drop {token.name}'.")
        tokens.remove(self.who, token.name)


class CmdToken(Command):
    """See, make or take away someone's tokens.

    Usage:
      token <name>    See what they hold.
      token/give <name> = <token>[/<description>]    Make one.
      token/take <name> = <token>    Take one away.

    Example:
      token/give Ann = Brass Key/It is stamped 13.
    """

    key = "token"
    aliases = ["tokens"]
    locks = STAFF
    help_category = "staff"

    def run(self) -> None:
        self.show(*_held(self.named_or_self()))

    def on_give(self) -> None:
        name, typed = self.both()
        token, _, description = typed.partition("/")
        if not bare(token := " ".join(sentence(token, "A token's name", TOKEN_CAP).split())):
            raise self.usage()
        with transaction():
            tokens.make(
                holder := lookup.find(name, self.who), token, sentence(description, "The description")
            )
            audit.record(self.who, "token", holder.name, f"gave {token}")
        self.reply(f"{holder.name} holds {token}.")

    def on_take(self) -> None:
        name, typed = self.both()
        token = tokens.find(holder := lookup.find(name, self.who), typed).name
        with transaction():
            tokens.remove(holder, token)
            audit.record(self.who, "token", holder.name, f"took {token}")
        self.reply(f"{holder.name} no longer holds {token}.")
