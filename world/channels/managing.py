"""Making a channel, naming it, and deciding who may be on it."""

import re
from collections.abc import Callable

from django.db.models import Q

from game.conflict import Player
from game.names import skeleton
from game.refusal import Refusal
from game.screen import Hint, notice
from game.text import Sentence, bare, fold
from world.channels import channels
from world.characters import lookup
from world.characters.texts import TextKind
from world.core import audit
from world.core.app import app
from world.core.transactions import transaction
from world.models import Channel, ChannelMember
from world.stage import accounts, notify

type IsVerb = Callable[[str], bool]

_MOST_OWNED = 5
_MOST_CHANNELS = 200
_MOST_INVITED = 200
_NAME = re.compile(r"[^\W\d_][\w-]{1,19}")
_ALIAS = re.compile(r"[^\W\d_]\w{0,19}")
_SHORT = 3
_GAMES_LABELS = ("ooc", "whisper", "room", "page", "scene", "by", "game", "system", "pub", "public", "staff")
"""No name starts with one of these words, since the channel's lines would pass for something else."""
_SPEAKING_VERBS = ("chat", "channel", "say", "pose", "emit", "npc", "narrate", "tell", "pm", "reply", "wall")
"""No name is one of these, since a line meant for the channel would go to other readers."""


@transaction()
def create(
    who: Player, name: str, purpose: Sentence, is_verb: IsVerb, *, is_private: bool = False
) -> Channel:
    """Make a channel and join it. Its alias is the shortest free prefix of its name."""
    TEXT.admit(who, name, purpose)
    if not _NAME.fullmatch(name):
        raise Refusal("A channel's name is one word of 2 to 20 letters, digits or hyphens.", field="name")
    if is_taken(name):
        raise Refusal(f"The name {name} is taken, or is too like one that is. Choose another.", field="name")
    is_staff = accounts.is_staff(who)
    if not is_staff and Channel.objects.filter(account=who.account).count() >= _MOST_OWNED:
        raise Refusal(f"You have made {_MOST_OWNED} channels, which is the most. Delete one first.")
    if Channel.objects.exclude(access="group").count() >= _MOST_CHANNELS:
        raise Refusal(f"The game has {_MOST_CHANNELS} channels, which is the most. Ask staff to delete one.")
    channel = Channel.objects.create(
        name=name,
        folded=fold(name),
        alias=_free_alias(name, is_verb),
        purpose=purpose,
        access="invitation" if is_private else "public",
        owner=who.id,
        account=None if is_staff else who.account,
    )
    channels.set_member(who, channel, state="invited")
    channels.join(who, channel)
    return channel


def is_taken(name: str) -> bool:
    """Whether a channel's name is, or looks like, another's or a word of the game's."""
    return (
        skeleton(name) in map(skeleton, (*Channel.objects.values_list("name", flat=True), *_SPEAKING_VERBS))
        or skeleton(re.split("[-_]", name)[0]) in map(skeleton, _GAMES_LABELS)
        or Channel.objects.filter(Q(folded=fold(name)) | Q(alias=fold(name))).exists()
    )


def create_for_group(name: str) -> Channel:
    """Make a group's channel, under a name that has been checked."""
    alias = _free_alias(name, lambda word: bool(app.verb_caution(word)))
    return Channel.objects.create(name=name, folded=fold(name), alias=alias, access=Channel.Access.GROUP)


def _free_alias(name: str, is_verb: IsVerb) -> str:
    """The shortest start of a name that means nothing else."""
    letters = fold(name).replace("-", "")
    starts = [letters[:size] for size in range(min(_SHORT, len(letters)), len(letters) + 1)]
    numbered = [f"{starts[0]}{n}" for n in range(2, 1000)]
    return next(each for each in starts + numbered if _is_free(each, is_verb))


def _is_free(alias: str, is_verb: IsVerb) -> bool:
    is_taken = Channel.objects.filter(Q(alias=alias) | Q(folded=alias)).exists()
    return not (is_taken or is_verb(alias) or lookup.exactly(alias))


@transaction()
def set_alias(who: Player, channel: Channel, typed: str, is_verb: IsVerb) -> str:
    """Choose the word with which one talks on a channel, and return it."""
    member, alias = channels.check_joined(who, channel), bare(typed)
    if not _ALIAS.fullmatch(alias):
        raise Refusal("An alias is one word of up to 20 letters and digits, such as pl.")
    other = channels.called(who, alias)
    if (other and other.channel != channel) or (is_verb(alias) and alias != channel.alias):
        raise Refusal(f"'{alias}' means something else already. Choose another alias.")
    channels.set_member(who, channel, alias=alias, state=member.state)
    return alias


def _check_runs(who: Player, channel: Channel, action: str, *, is_for_built_in: bool = False) -> None:
    """Refuse anyone but a channel's owner and staff, and put what staff do to another's in the audit log."""
    if channel.access in ("main", "staff") and not is_for_built_in:
        raise Refusal(f"{channel.name} is built in, so that cannot be done to it.")
    if channel.access == "group":
        raise Refusal(f"{channel.name} is a group's channel, and follows its membership. See 'help group'.")
    if channel.owner != who.id:
        if not accounts.is_staff(who):
            raise Refusal(f"Only the maker of {channel.name}, and staff, can do that.")
        audit.record(who, "channel", channel.name, action)


@transaction()
def describe(who: Player, channel: Channel, purpose: Sentence) -> None:
    TEXT.admit(who, purpose)
    _check_runs(who, channel, "described it", is_for_built_in=True)
    Channel.objects.filter(pk=channel.pk).update(purpose=purpose)


@transaction()
def set_private(who: Player, channel: Channel, *, is_private: bool) -> None:
    """Close a channel or open it. Opening deletes its lines, which were written for its members only."""
    _check_runs(who, channel, "made it private" if is_private else "made it public")
    if channel.access == "invitation" and not is_private:
        channel.lines.all().delete()
    Channel.objects.filter(pk=channel.pk).update(access="invitation" if is_private else "public")


@transaction()
def invite(who: Player, channel: Channel, guest: Player) -> None:
    _check_runs(who, channel, f"invited {guest.name}")
    TEXT.admit(who, channel.name, to=[guest])
    if channel.members.filter(character=guest.id).exclude(state="removed").exists():
        raise Refusal(f"{guest.name} is on {channel.name}, or has been invited, already.")
    if channel.members.filter(state="invited").count() >= _MOST_INVITED:
        raise Refusal(f"{channel.name} has {_MOST_INVITED} invitations waiting. Remove some first.")
    channels.set_member(guest, channel, state="invited")
    notify.tell_or_keep(
        guest.id,
        notice(f"{who.name} invites you to the channel {channel.name}."),
        Hint(f"channel/join {channel.name}", "Join it."),
        sender=who,
        source=TEXT.key(channel.pk),
    )


def drop_invitations_between(one: Player, other: Player) -> None:
    """Delete each account's invitations to the other's channels."""
    for guest, owner in ((one, other), (other, one)):
        owners = [each.id for each in lookup.characters_of(owner.account)]
        ChannelMember.objects.filter(
            state="invited", account=guest.account, channel__owner__in=owners
        ).delete()


@transaction()
def remove(who: Player, channel: Channel, other: Player) -> None:
    """Put someone off a channel, and keep their account from joining again without an invitation."""
    _check_runs(who, channel, f"removed {other.name}")
    if other.id == who.id:
        raise Refusal(f"To leave it yourself, type 'channel/leave {channel.name}'.")
    if not ChannelMember.objects.filter(channel=channel, character=other.id).update(state="removed"):
        raise Refusal(f"{other.name} is not on {channel.name}.")
    Channel.objects.filter(pk=channel.pk, owner=other.id).update(owner=None)
    said = f"{who.name} has taken you off the channel {channel.name}."
    notify.tell_or_keep(other.id, notice(said), sender=who, source=TEXT.key(channel.pk))


@transaction()
def delete(who: Player, channel: Channel) -> None:
    _check_runs(who, channel, "deleted it")
    told = {who.id, *(each.id for each in channels.listeners(channel))}
    notify.tell(told, notice(f"{who.name} has deleted the channel {channel.name}."))
    channel.delete()


def make_plain(channel: Channel) -> None:
    """Give a channel a plain name, and leave it to staff. Its other members keep it, and their lines."""
    name = f"Channel #{channel.pk}"  # no player can choose one like it
    channel.members.filter(alias=channel.alias).update(alias="")
    Channel.objects.filter(pk=channel.pk).update(
        name=name, folded=fold(name), alias=f"ch_{channel.pk}", purpose="", owner=None
    )


TEXT = TextKind(
    "channel",
    Channel,
    ("name", "folded", "alias", "purpose"),
    readers=lambda who: Q(pk__in=[each.channel.pk for each in channels.memberships(who)]),
    purge=lambda channel, owner: make_plain(channel),
)
