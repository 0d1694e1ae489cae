"""Who is on, where they are, and what they say of themselves."""

from itertools import groupby

from game.clock import MINUTE, roughly
from game.conflict import Person
from game.names import choose
from game.screen import Block, Grid, Hint, Line, faint, title
from game.text import SENTENCE_CAP, capped, count, prose
from world.characters import lookup, sheets
from world.core import clock
from world.core.transactions import saving
from world.models import Profile
from world.stage import accounts, rooms, sessions

FIELDS = {
    "pronouns": "Pronouns",
    "about": "About",
    "hooks": "Hooks",
    "times": "Usually on",
    "likes": "Roleplay likes",
    "limits": "Roleplay limits",
}


def _idle(seconds: float) -> str:
    return "active" if seconds < MINUTE else roughly(seconds // MINUTE * MINUTE)


def who(*, logged_in: bool) -> list[Block]:
    """A stranger is not told where anyone is."""
    online = sorted(sessions.online(), key=lambda each: each.person.name.casefold())
    rows = []
    for each in online:
        here, role = rooms.info(each.room or 0), accounts.role(each.person.account or 0)
        name = each.person.name if role == "player" else f"{each.person.name} ({role})"
        rows.append((name, _idle(each.idle), *([here.name if here else ""] if logged_in else [])))
    grid = [Grid(("Name", "Idle", *(["Where"] if logged_in else [])), rows)] if rows else []
    return [title("Who is on"), *grid, faint(f"{count(len(rows), 'character')} connected.")]


def where() -> list[Block]:
    rows = []
    for room, group in groupby(
        sorted(sessions.online(), key=lambda each: each.room or 0), lambda each: each.room
    ):
        if here := rooms.info(room or 0):
            names = sheets.display_names(here.ruleset, (each.person for each in group)).values()
            rows.append((here.name, here.ruleset.name if here.ruleset else "nothing", ", ".join(names)))
    return [title("Where everyone is"), Grid(("Room", "Plays", "Who"), rows)]


def details(profile: Profile) -> dict[str, str]:
    return {label: profile.details[name] for name, label in FIELDS.items() if profile.details.get(name)}


def finger(viewer: Person, subject: Person) -> list[Block]:
    profile, presence = lookup.profile_of(subject), sessions.presence(subject.id)
    if presence:
        seen = f"connected; {_idle(presence.idle)}{'' if presence.idle < MINUTE else ' idle'}"
    else:
        seen = f"last on {clock.stamp(profile.last_seen)}" if profile.last_seen else "not connected"
    blocks: list[Block] = [title(profile.name), Line(seen, label="Status")]
    blocks += (Line(text, label=label) for label, text in details(profile).items())
    if profile.description:
        blocks.append(Line(profile.description, label="Description"))
    if viewer == subject:
        blocks.append(Hint("finger/set <field> = <text>", f"Fill in one of: {', '.join(FIELDS)}."))
    return blocks


@saving()
def set_detail(who: Person, field: str, typed: str) -> str:
    name, profile = choose(field, FIELDS, "profile field"), lookup.profile_of(who)
    profile.details[name] = prose(capped(typed, SENTENCE_CAP, FIELDS[name]))
    profile.save(update_fields=["details"])
    return f"{FIELDS[name]} is {'set' if typed else 'cleared'}. Type 'finger' to see your profile."


@saving()
def describe(who: Person, typed: str) -> None:
    Profile.objects.filter(pk=who.id).update(description=prose(typed, "The description"))
