"""Sheets, drafts and profiles, as screens and as structured state."""

from collections.abc import Mapping, Sequence
from typing import Any

from game import creation, invoking, wording
from game.clock import MINUTE, roughly, when
from game.conflict import Person
from game.gmcp import Message
from game.house import INVOCATIONS
from game.ruleset import AnyRuleset
from game.screen import Block, Grid, Hint, Line, Screen, faint, heading, notice, title
from game.sheet import Sheet
from game.text import excerpt, listed
from world.characters import blocking, chargen, lookup, notes, profiles
from world.characters.sheet_view import SheetView
from world.characters.sheets import sheets_of
from world.core import clock, paging
from world.core.settings import rates
from world.models import Profile
from world.stage import sessions


class SheetState(Message, frozen=True):
    topic = "sheet"

    name: str
    ruleset: str
    retired: bool
    own: bool
    screen: Screen
    fields: Mapping[str, object]
    """The ruleset's own fields. `payload` puts them at the top level."""

    def payload(self) -> object:
        shared = {"name": self.name, "ruleset": self.ruleset, "retired": self.retired, "own": self.own}
        return {**shared, **self.fields, "screen": self.screen}


def sheet_message(view: SheetView[Any], *, own: bool) -> SheetState:
    rules, related, shown = view.rules, view.related, view.sheet
    return SheetState(
        shown.name,
        rules.name,
        bool(shown.retired),
        own,
        [*rules.show_sheet(related, shown), *_standing(view)],
        {
            **rules.sheet_state(related, shown),
            "invocations": invoking.ready(shown, related.rates),
            "titles": shown.titles,
        },
    )


def sheet(view: SheetView[Any]) -> list[Block]:
    rules, shown = view.rules, view.sheet
    blocks: list[Block] = [title(f"{rules.epithet(shown)} {shown.name}: {rules.name} sheet".strip())]
    if shown.retired:
        blocks.append(Line(shown.retired, label="Retired"))
    return blocks + rules.show_sheet(view.related, shown) + _standing(view)


def _standing(view: SheetView[Any]) -> list[Block]:
    """What the story has given a sheet, in any ruleset: its titles and its invocations."""
    shown, rates = view.sheet, view.related.rates
    blocks: list[Block] = [Line(", ".join(shown.titles), label="Titles")] if shown.titles else []
    if rates[INVOCATIONS] and not shown.retired and not shown.opponent:
        back = invoking.due(shown, rates)
        returning = f". The next returns {when(back, view.related.now)}" if back else ""
        blocks.append(
            Line(f"{invoking.ready(shown, rates)} of {rates[INVOCATIONS]}{returning}", label="Invocations")
        )
    return blocks


def sheet_in_history(who: Person, history: Sequence[SheetView[Any]], back: int, *, own: bool) -> list[Block]:
    """The sheet that is `back` places into someone's history, with a hint for reading the one before it."""
    view = history[back]
    blocks = sheet(view)
    if back + 1 < len(history):
        blocks.append(Hint(f"sheet {who.name} = {back + 1}", "Read the retired sheet before this one."))
    if own and view.sheet.retired and not back:
        blocks.append(Hint("chargen/quick", "Bring in a successor."))
    elif others := [each for each in sheets_of(who.id).rulesets() if each != view.rules.name]:
        blocks.append(faint(f"{who.name} also has a sheet in {listed(others)}."))
    return blocks


def creation_steps(rules: AnyRuleset, draft: Sheet | None) -> list[Block]:
    """The templates, or the draft and what it lacks, and then what to type next."""
    templates, fields = chargen.offered(rules), ", ".join(wording.words(rules.fields))
    field, value = next(iter(rules.fields.items()))
    value = next((each.fields.get(field, value) for each in templates.values()), value)
    example = Line(f"chargen/set {wording.word(field)} = {value}", label="For example")
    blocks: list[Block] = [title(f"Making a character for {rules.name}")]
    if draft is None:
        return [
            *blocks,
            Grid(("Template", "Who they are"), [(name, each.blurb) for name, each in templates.items()]),
            heading("You can type"),
            Hint("chargen/quick <template>", "Play one of these now."),
            Hint("chargen/template <name>", "Start a draft from one, and change it."),
            Hint("chargen/set <field> = <value>", f"Start from nothing. The fields: {fields}."),
            example,
        ]
    blocks += rules.show_sheet(creation.alone(draft, rates()), draft)
    if lacks := rules.lacks(draft, rates()):
        blocks += [heading("Still to do"), *map(Line, lacks)]
    return [
        *blocks,
        heading("You can type"),
        Hint("chargen/set <field> = <value>", f"Set one of: {fields}."),
        Hint("chargen/template <name>", f"Start again from one of: {', '.join(templates)}."),
        example if lacks else Hint("chargen/done", "Play this sheet."),
    ]


def idle_time(seconds: float) -> str:
    return "active" if seconds < MINUTE else roughly(seconds // MINUTE * MINUTE)


def whereabouts(viewer: Person, profile: Profile) -> str:
    """Whether someone is connected, or when they last were, unless they keep that from the viewer."""
    if presence := sessions.presence(profile.pk):
        return (
            "connected; active" if presence.idle < MINUTE else f"connected; {idle_time(presence.idle)} idle"
        )
    if not profile.last_seen or profile.is_unwatched or blocking.between(viewer, lookup.person(profile)):
        return "not connected"
    return f"last on {clock.stamp(profile.last_seen)}"


def finger(viewer: Person, subject: Person) -> list[Block]:
    profile = lookup.profile_of(subject)
    just_now = {
        "Afk": profile.away,
        "Doing": profile.doing,
        "Looking for": "a scene" if profile.looking == "" else profile.looking,
    }
    fields = {
        "Status": whereabouts(viewer, profile),
        "Alias": profile.alias,
        **profiles.standing(profile.pk),
        **({} if blocking.between(viewer, subject) else just_now),
        **profiles.details(profile),
        "Description": profile.description,
    }
    blocks: list[Block] = [title(profile.name)]
    blocks += (Line(text, label=label) for label, text in fields.items() if text)
    if related := profiles.relationships(profile):
        blocks += [heading("Relationships"), *(Line(each.text, "item", each.name) for each in related)]
    if viewer == subject:
        names = ", ".join(profiles.FIELDS)
        blocks.append(Hint("finger/set <field> = <text>", f"Fill in {names}, alias, or a field of your own."))
    return blocks


def note_list(who: Person, number: int) -> list[Block]:
    found, more = paging.one_page(notes.of(who), number, "notes/list")
    add = Hint("notes <title> = <text>", "Start one, or add to one. Only you can read them.")
    if not found:
        return [notice("You have no notes."), add]
    rows = [(each.title, excerpt(each.text, 50)) for each in found]
    return [
        title("Your notes"),
        Grid(("Note", "Starts"), rows),
        *more,
        Hint("notes <title>", "Read one."),
        add,
    ]
