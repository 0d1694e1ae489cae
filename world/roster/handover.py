"""Handing a character from one account to another.

The character gets a new id, and only what is listed here is moved to it. The old id is then deleted like any character, so
whatever else was kept under it, such as mail, notes and scenes, reaches nobody, even if a later feature forgets the roster.
"""

import hashlib

from game.conflict import Player
from world.channels import channels
from world.characters import lookup
from world.characters.sheets import sheets_of
from world.characters.texts import Owner, TextKind
from world.core.transactions import clear_caches, on_commit
from world.models import (
    FormerCharacter,
    GroupMember,
    Invoked,
    Knower,
    Name,
    Plot,
    PlotStep,
    Portrait,
    Profile,
    Relationship,
    SheetRow,
    Subject,
    Title,
    Token,
)
from world.presence import accounts
from world.stage import accounts as stage

_OF_THE_CHARACTER = ("fullname", "pronouns", "about", "hooks")
"""The fields of a profile that are not about its player."""


def hand_over(who: Player, account: int) -> Player:
    """Call it inside `stage.creating`, once nothing more can refuse. Returns the character as the new account's."""
    old = lookup.profile_of(who)
    new = Profile.objects.create(
        character=stage.new_character(account, who.name),
        account=account,
        name=who.name,
        last_ruleset=old.last_ruleset,
        description=old.description,
        details={name: text for name, text in old.details.items() if name in _OF_THE_CHARACTER},
    )
    heir = lookup.person(new)
    _move_the_person(who, heir)
    _move_their_place_in_the_story(who, heir)
    accounts.forget_character(who.id, who.name)
    clear_caches()
    on_commit(lambda: stage.delete(who.id))
    return heir


def _move_the_person(who: Player, heir: Player) -> None:
    for model in (Name, Relationship, Portrait):
        model.objects.filter(profile=who.id).update(profile=heir.id)
    Relationship.objects.filter(other=who.id).update(other=heir.id)
    SheetRow.objects.filter(character=who.id).exclude(state="draft").update(character=heir.id)
    for ruleset in sheets_of(heir.id).rulesets():
        with sheets_of(heir.id).edit(ruleset) as sheet:
            sheet.played = True  # a finished character's sheet is not dealt again
    Subject.objects.filter(kind=Subject.Kind.CHARACTER, source=who.id).update(
        source=heir.id, account=heir.account
    )
    FormerCharacter.objects.filter(successor=who.id).update(successor=heir.id)
    FormerCharacter.objects.create(
        character=who.id, successor=heir.id, account=who.account, left=_hashes(lookup.profile_of(heir))
    )


def _move_their_place_in_the_story(who: Player, heir: Player) -> None:
    for model in (Token, Invoked, PlotStep):
        model.objects.filter(character=who.id).update(character=heir.id)
    Title.objects.filter(holder=who.id).update(holder=heir.id)
    Plot.objects.filter(winner=who.id).update(winner=heir.id)
    Plot.objects.filter(author=who.id, status="open", is_builders=False).update(author=heir.id)
    outside_private_scenes = (
        Knower.objects.filter(character=who.id, fact__secret__scene=None)
        .exclude(fact__secret__is_private=True)
        .values("pk")
    )
    Knower.objects.filter(pk__in=outside_private_scenes).update(character=heir.id)
    for member in GroupMember.objects.filter(character=who.id, state="in").select_related("group"):
        member.character, member.account = heir.id, heir.account
        member.save()
        channels.set_member(heir, member.group.channel, state="on")


def maker_of(who: Player) -> int:
    """The account of a character's first player."""
    first = FormerCharacter.objects.filter(successor=who.id).order_by("character").first()
    return first.account if first else who.account


def _hashes(profile: Profile) -> dict[str, str]:
    parts = {"description": profile.description, **profile.details}
    return {name: hashlib.sha256(str(text).encode()).hexdigest()[:16] for name, text in parts.items() if text}


def _purge(former: FormerCharacter, owner: Owner) -> None:
    """Clear each part of a profile that an earlier player wrote, and that still reads as they left it."""
    if (profile := Profile.objects.filter(pk=former.successor).first()) is None:
        return
    earlier = FormerCharacter.objects.filter(successor=former.successor, character__lt=former.character)
    found = earlier.order_by("character").values_list("left", flat=True).last() or {}
    theirs = {
        name
        for name, digest in _hashes(profile).items()
        if digest == former.left.get(name) != found.get(name)
    }
    profile.details = {name: text for name, text in profile.details.items() if name not in theirs}
    if "description" in theirs:
        profile.description = ""
    profile.save(update_fields=["description", "details"])


HANDED_ON = TextKind("profile of a former character", FormerCharacter, (), purge=_purge, is_counted=False)
