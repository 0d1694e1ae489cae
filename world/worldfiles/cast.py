"""A world file's roster characters: what importing them would change, doing that, and exporting them."""

from collections.abc import Iterator

from msgspec import json

from game import creation
from game.conflict import Player
from game.refusal import Refusal
from game.registry import RULESETS
from game.season_file import RosterSpec
from game.steps import Steps
from game.toml_reading import at
from game.world_merging import Verb
from game.worldfile import WorldSpec
from world.channels import channels
from world.characters import chargen, lookup, names
from world.characters.sheets import sheets_of
from world.core.settings import rates
from world.groups import groups
from world.ledger import canon, secrets
from world.models import Fact, GroupMember, Profile, RosterEntry, Subject
from world.plots import titles
from world.roster import roster
from world.stage import accounts
from world.subjects import sources


def export(world: WorldSpec) -> None:
    """Add each as its file had it. A character whom a player gave up is a part of play, and stays in the database."""
    keyed = RosterEntry.objects.exclude(key=None).order_by("id")
    world.roster = {each.key or "": json.decode(each.spec, type=RosterSpec) for each in keyed}


def plan(world: WorldSpec, changes: WorldSpec) -> Iterator[tuple[Verb, str]]:
    """Put in `changes` those who are new or differ. One who has been claimed is their player's, and is left alone."""
    present = {each.key: each for each in RosterEntry.objects.exclude(key=None)}
    for key, given in world.roster.items():
        entry = present.get(key)
        if entry and (entry.profile_id is None or entry.spec == json.encode(given).decode()):
            continue
        with at("roster"), at(key):
            if unknown := [
                each for each in given.groups if each not in world.groups and not groups.named(each)
            ]:
                raise Refusal(
                    f"groups: There is no group with the key '{unknown[0]}', in the file or in the game."
                )
            names.check_name(given.name, own=entry.profile_id if entry else None)
        changes.roster[key] = given
        yield "change" if entry else "add", f"roster character {given.name}"
    roster.check_room_for(len(changes.roster.keys() - present.keys()))


def apply(changes: WorldSpec) -> Steps[None]:
    for key, given in changes.roster.items():
        with at("roster"), at(key), accounts.creating():
            entry = RosterEntry.objects.filter(key=key).first() or RosterEntry(key=key, profile=_make(given))
            entry.spec = json.encode(given).decode()
            entry.save()
            if entry.profile:
                _furnish(entry.profile, given)
        yield


def _make(given: RosterSpec) -> Profile:
    account, rules = accounts.roster_account(), RULESETS[given.ruleset]
    name = names.check_name(given.name)
    names.claim_name(
        profile := Profile(character=accounts.new_character(account, name), account=account), name
    )
    sources.note(Subject.Kind.CHARACTER, profile.pk, name, account)
    sheets_of(profile.pk).start(
        rules, creation.from_template(rules, chargen.find_template(rules, given.template), rates())
    )
    profile.refresh_from_db()
    return profile


def _furnish(profile: Profile, given: RosterSpec) -> None:
    """Give a character the file's name and profile, and those of its groups, titles and secrets that they lack."""
    details = {"about": given.about, "hooks": given.hooks}
    Profile.objects.filter(pk=profile.pk).update(description=given.description, details=details)
    who = lookup.person(profile)
    if who.name != given.name:
        who = Player(who.id, names.rename(who, given.name), who.account)
    for group in filter(None, map(groups.named, given.groups)):
        GroupMember.objects.get_or_create(
            {"account": who.account, "state": "in"}, group=group, character=who.id
        )
        channels.set_member(who, group.channel, state="on")
    for prize in given.titles:
        titles.grant(who, prize, given.ruleset)
    known = set(Fact.with_secrets.filter(knowers__character=who.id).values_list("text", flat=True))
    for text in (each for each in given.secrets if each not in known):
        secrets.write_clue(canon.WORLD, text, None, who, ())
