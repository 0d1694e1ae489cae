"""The roster, and what a player can do about it."""

from game.conflict import Player
from game.refusal import Refusal
from game.screen import Hint, Line, Screen, faint, heading, notice, title
from game.text import excerpt, listed, prose
from world.characters import lookup, profiles
from world.characters.sheets import sheets_of
from world.core import paging
from world.core.actions import Action, Id, Item, Layout, Listing, Offer, PageNumber, Part, View, next_page
from world.core.transactions import on_commit
from world.models import Knower, Profile
from world.roster import roster
from world.stage import connections, sessions


def _person(key: int) -> Player:
    if (profile := roster.offered().filter(pk=key).first()) is None:
        raise Refusal("That character is no longer on the roster. Type 'roster' to see who is.")
    return lookup.person(profile)


def about(profile: Profile) -> str:
    return str(profile.details.get("about") or profile.description)


class ClaimCharacter(Action, frozen=True):
    character: Id
    why: str = ""

    def run(self, who: Player) -> Screen:
        wanted = _person(self.character)
        if (heir := roster.claim(who, wanted, prose(self.why))) is None:
            return [notice(f"You ask staff for {wanted.name}, and will be told their answer.")]
        if connection := connections.acting_for(who.id):
            on_commit(lambda: sessions.switch(connection, heir))
        return [
            notice(
                f"{heir.name} is yours, and logs in with your password. 'switch' moves between your characters."
            ),
            Hint("facts/secret", "Read what only they know."),
        ]


class RosterList(View, frozen=True):
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        found, more = paging.one_page(roster.offered(), self.page, "roster")
        items = []
        for each in found:
            state = "claimed" if roster.is_claimed(lookup.person(each)) else ""
            cells = (each.name, state or each.last_ruleset, excerpt(about(each), 150))
            items.append(Item(each.name, cells[2], state, cells, ShowRosterCharacter(each.pk)))
        parts: list[Part] = [
            title("The roster"),
            Listing(items, ("Name", "Plays", "Who they are")),
            Hint("roster <name>", "See one.") if items else faint("Nobody is on it just now."),
            *next_page(more, "More", RosterList(self.page + 1)),
        ]
        return Layout("The roster", parts)


def card(profile: Profile) -> dict[str, str]:
    """What anyone may read of a roster character, by label. Their secrets are only counted."""
    secrets = Knower.objects.filter(character=profile.pk).count()
    found = {"Plays": listed(sheets_of(profile.pk).rulesets()), "Description": profile.description}
    found |= profiles.details(profile) | profiles.standing(profile.pk)
    found["Secrets"] = f"{secrets}, for whoever claims them" if secrets else ""
    return {label: text for label, text in found.items() if text}


class ShowRosterCharacter(View, frozen=True):
    number: Id

    def build(self, who: Player) -> Layout:
        wanted = _person(self.number)
        claim = Offer(
            "Claim them",
            ClaimCharacter(wanted.id),
            hint=Hint(f"roster/claim {wanted.name}", "Play them, as one of your characters."),
            confirm=f"Take {wanted.name} as one of your characters?",
        )
        parts: list[Part] = [
            title(wanted.name),
            *(Line(text, label=label) for label, text in card(lookup.profile_of(wanted)).items()),
            Offer(
                "Their sheet",
                f"/characters/{wanted.id}/",
                hint=Hint(f"sheet {wanted.name}", "Read their sheet."),
            ),
            faint("A claim on them is waiting for staff.") if roster.is_claimed(wanted) else claim,
        ]
        return Layout(wanted.name, parts, Offer("The roster", RosterList()))


def home_section(who: Player) -> list[Part]:
    return (
        [heading("The roster"), Offer("Characters to claim", RosterList())]
        if roster.offered().exists()
        else []
    )
