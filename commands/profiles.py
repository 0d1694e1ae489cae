"""A character's public profile, and their private notes."""

from commands import parsing
from commands.base import Command
from game.names import candidates, choose
from game.refusal import Refusal
from game.screen import Line, title
from game.text import SENTENCE_CAP, TITLE_CAP, bare, capped, fold, prose, sentence, words
from world.characters import lookup, names, notes, portraits, profiles, screens


class CmdFinger(Command):
    """Read a character's profile and roleplay preferences, or write your own.

    Usage:
      finger [name]    Yours, unless you name someone. It says when they were last on.
      finger/set <field> = <text>    fullname, pronouns, about, hooks, times, likes, limits, or one that you make up.
      finger/set alias = <alias>    A short name for pages and mail.
      finger/relation <name> = <text>    Say what someone is to you.
      finger/noportrait [name]    Remove your portrait. Staff can name anyone.

    No text clears one. Profiles also appear on the web site, where you can edit yours and add a portrait.

    Example:
      finger/set limits = No harm to animals.
      finger/relation Bob = My brother, worse luck.
    """

    key = "finger"
    aliases = ["profile"]
    help_category = "people"

    def run(self) -> None:
        self.show(*screens.finger(self.who, self.named_or_self()))

    def on_set(self) -> None:
        if not self.has_equals or not self.left:
            raise self.usage()
        text = prose(capped(self.right, SENTENCE_CAP, "That field"))
        fields = {label: name for name, label in profiles.FIELDS.items()} | {
            each: each for each in profiles.FIELDS
        }
        known = [each for each in fields if fold(each) == bare(self.left)] or candidates(
            self.left, profiles.FIELDS
        )
        if bare(self.left) == "alias":
            label = "Your alias"
            names.set_alias(self.who, self.right)
        elif known:
            field = fields[
                known[0] if len(known) == 1 else choose(self.left, profiles.FIELDS, "profile field")
            ]
            label = profiles.FIELDS[field]
            profiles.fill_in(self.who, field, text)
        else:
            label = f"Your own field, {profiles.fill_in_own(self.who, self.left, text)},"
        self.reply(f"{label} is {'set' if self.right else 'cleared'}. Type 'finger' to see your profile.")

    def on_alias(self) -> None:
        """Also MUSH's `@alias me=<alias>`."""
        if self.has_equals and bare(self.left) != "me":
            raise Refusal("You can give an alias only to yourself: 'finger/set alias = <alias>'.")
        typed = self.right if self.has_equals else self.needed()
        self.left, self.right, self.has_equals = "alias", typed, True
        self.on_set()

    def on_relation(self) -> None:
        if not self.has_equals or not self.left:
            raise self.usage()
        name = profiles.relate(self.who, self.left, sentence(self.right, "That", profiles.RELATIONSHIP_CAP))
        self.reply(
            f"Your profile {'now says what' if self.right else 'no longer says what'} {name} is to you."
        )

    def on_noportrait(self) -> None:
        target = self.who if bare(self.text) in ("", "me") else lookup.exactly(self.text)
        if target is None:
            raise Refusal("That cannot be undone, so give the character's whole name.")
        self.reply(portraits.take_down(self.who, target))


class CmdNotes(Command):
    """Keep notes that no other player, and no staff command, can read.

    Usage:
      notes    List them.
      notes <title>    Read one.
      notes <title> = <text>    Start one, or add a line to it.
      notes/delete <title>    Delete one.

    Example:
      notes Malone = Owes me a favour.
    """

    key = "notes"
    aliases = ["note"]
    help_category = "character"

    def run(self) -> None:
        if self.has_equals:
            self.on_add()
        elif self.text:
            note = notes.find(self.who, self.text)
            self.show(title(f"Note: {note.title}"), *map(Line, note.text.split("\n")))
        else:
            self.on_list()

    def on_list(self) -> None:
        self.show(*screens.note_list(self.who, parsing.page_number(self.text)))

    def on_add(self) -> None:
        name, text = self.both()
        note = notes.add(
            self.who, sentence(name, "The title", TITLE_CAP), words(text, "notes Malone = Owes me.")
        )
        self.reply(f"That is in your note {note.title}.")

    def on_delete(self) -> None:
        if fold((note := notes.find(self.who, self.needed())).title) != fold(self.text):
            raise Refusal(f"This cannot be undone, so give the whole title: 'notes/delete {note.title}'.")
        notes.delete(note)
        self.reply(f"Deleted: {note.title}")
