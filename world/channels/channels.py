"""Channels: who is on each, and what is said there."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from game.clock import DAY
from game.conflict import Person, Player
from game.names import pick
from game.refusal import Refusal
from game.screen import Line, in_pane
from game.text import Prose, bare
from world.characters import blocking
from world.characters.texts import TextKind
from world.core import audit, clock, paging
from world.core.chat import ChannelText
from world.core.transactions import Cached, transaction, unsynced_transaction
from world.models import Channel, ChannelLine, ChannelMember, Profile
from world.roleplay import speech
from world.stage import accounts, notify, sessions

KEPT = 30 * DAY
_MOST_LINES = 500
_MOST_JOINED = 30
_FORGOTTEN_AT_ONCE = 1000

_off_main = Cached(lambda: set(Profile.objects.filter(on_channel=False).values_list("pk", flat=True)))


@dataclass(frozen=True)
class Membership:
    """One character's standing on a channel. `state` is a `ChannelMember.State`, or empty for a non-member."""

    channel: Channel
    state: str
    alias: str

    @property
    def is_joined(self) -> bool:
        return self.state in ("on", "off")


def main() -> Channel:
    return Channel.objects.get(access="main")


def memberships(who: Player) -> list[Membership]:
    """Every channel that someone may know of, the built-in ones first."""
    rows = {each.channel_id: each for each in ChannelMember.objects.filter(character=who.id)}
    found = Channel.objects.order_by("id")
    if not accounts.is_staff(who):
        known = [key for key, row in rows.items() if row.state != "removed"]
        found = found.filter(Q(access__in=("main", "public")) | Q(pk__in=known)).exclude(access="staff")
    return [_membership(who, each, rows.get(each.pk)) for each in found]


def _membership(who: Person, channel: Channel, row: ChannelMember | None) -> Membership:
    if channel.access == "main":
        state = "off" if who.id in _off_main() else "on"
    elif row:
        state = row.state
    else:
        state = "on" if channel.access == "staff" else ""
    return Membership(channel, state, row.alias if row and row.alias else channel.alias)


def membership_of(who: Player, channel: Channel) -> Membership:
    return next(
        (each for each in memberships(who) if each.channel == channel), Membership(channel, "", channel.alias)
    )


def called(who: Player, word: str) -> Membership | None:
    """Find a channel that someone has joined, by its alias or whole name. Their own aliases win a tie."""
    joined = [each for each in memberships(who) if each.is_joined]
    by_word = {each.channel.folded: each for each in joined} | {each.channel.alias: each for each in joined}
    by_word |= {each.alias: each for each in joined if each.alias != each.channel.alias}
    return by_word.get(bare(word))


def words_for(who: Player) -> set[str]:
    """Every word with which someone can start a line for one of their channels."""
    joined = (each for each in memberships(who) if each.is_joined)
    return {word for each in joined for word in (each.alias, each.channel.alias, each.channel.folded) if word}


def find(who: Player, typed: str) -> Channel:
    """The channel that an alias, a name or the start of a name means."""
    found = called(who, typed) or pick(typed, memberships(who), lambda each: each.channel.name, "channel")
    return found.channel


def get(who: Player, number: int) -> Channel:
    """A channel that someone is on, or could join."""
    for each in memberships(who):
        if each.channel.pk == number:
            return each.channel
    raise Refusal("That channel is gone, or closed to you.")


def check_joined(who: Player, channel: Channel) -> Membership:
    if not (member := membership_of(who, channel)).is_joined:
        raise Refusal(f"You are not on {channel.name}. Type 'channel/join {channel.name}'.")
    return member


def listeners(channel: Channel) -> list[Person]:
    """Those who are connected and would hear a line."""
    online = [each.person for each in sessions.online()]
    if channel.access == "main":
        return [each for each in online if each.id not in _off_main()]
    states = dict(channel.members.values_list("character", "state"))
    if channel.access == "staff":
        return [each for each in online if states.get(each.id) != "off" and accounts.is_staff(each)]
    return [each for each in online if states.get(each.id) == "on"]


@unsynced_transaction()
def speak(who: Player, channel: Channel, words: Prose) -> ChannelLine:
    if (member := check_joined(who, channel)).state == "off":
        raise Refusal(f"You have turned {channel.name} off. Type '{member.alias}/on' to come back.")
    LINE.admit(who, words)
    line = channel.lines.create(
        author=who.id,
        author_name=who.name,
        account=who.account,
        text=speech.spoken(who.name, words),
        said=clock.wall(),
    )
    paging.keep_latest(channel.lines.filter(account=who.account), _MOST_LINES)
    audience = [each.id for each in listeners(channel) if not blocking.between(who, each)]
    notify.tell(audience, in_pane("channels", shown(line)))
    notify.send(audience, ChannelText.of(channel.name, who.name, shown(line)))
    return line


def shown(line: ChannelLine) -> Line:
    return Line(line.text, "aside", line.channel.name)


def recent(who: Player, channel: Channel) -> QuerySet[ChannelLine]:
    """A channel's lines, newest first, without those from across a block."""
    check_joined(who, channel)
    return lines_for(who, channel)


def lines_for(who: Person, channel: Channel) -> QuerySet[ChannelLine]:
    """As `recent`, for someone who is known to be on the channel."""
    return channel.lines.exclude(account__in=blocking.accounts_across(who)).order_by("-id")


def set_member(who: Player, channel: Channel, **fields: str) -> None:
    channel.members.update_or_create(character=who.id, defaults={"account": who.account, **fields})


@transaction()
def listen(who: Player, channel: Channel, *, on: bool) -> None:
    """Start or stop hearing a channel that one is on."""
    check_joined(who, channel)
    if channel.access == "main":
        Profile.objects.filter(pk=who.id).update(on_channel=on)
        _off_main.changed()
    else:
        set_member(who, channel, state="on" if on else "off")


@transaction()
def join(who: Player, channel: Channel) -> Membership:
    """Join a channel. Staff can join any, which goes in the audit log if they had no invitation."""
    member = membership_of(who, channel)
    if member.is_joined:
        listen(who, channel, on=True)
        return member
    is_removed = channel.members.filter(account=who.account, state="removed").exists()
    if member.state != "invited" and (is_removed or channel.access != "public"):
        if not accounts.is_staff(who):
            raise Refusal(f"You need an invitation to join {channel.name}.")
        audit.record(who, "join", f"channel {channel.name}", "with no invitation")
    if sum(each.is_joined for each in memberships(who)) >= _MOST_JOINED:
        raise Refusal(f"You are on {_MOST_JOINED} channels, which is the most. Leave one first.")
    set_member(who, channel, state="on")
    return membership_of(who, channel)


@transaction()
def leave(who: Player, channel: Channel) -> None:
    """Leave a channel, or turn down its invitation. A built-in one or a group's is only turned off."""
    if channel.access in ("main", "staff", "group"):
        listen(who, channel, on=False)
        return
    if membership_of(who, channel).state != "invited":
        check_joined(who, channel)
    channel.members.filter(character=who.id).delete()
    close_if_empty([channel.pk])


def close_if_empty(keys: Iterable[int]) -> None:
    """Delete any of these channels that a player made and that has no members left."""
    players = Channel.objects.filter(pk__in=list(keys)).exclude(account=None)
    players.exclude(
        Exists(ChannelMember.objects.filter(channel=OuterRef("pk"), state__in=("on", "off")))
    ).delete()


def forget(character: int) -> None:
    """Take a character who is being deleted off their channels. Staff run any that they owned."""
    rows = ChannelMember.objects.filter(character=character).exclude(state="removed")
    keys = list(rows.values_list("channel", flat=True))
    rows.delete()
    Channel.objects.filter(owner=character).update(owner=None)
    close_if_empty(keys)


@transaction()
def forget_old_lines() -> None:
    old = ChannelLine.objects.filter(said__lt=clock.wall() - KEPT).values("pk")[:_FORGOTTEN_AT_ONCE]
    ChannelLine.objects.filter(pk__in=old).delete()


LINE = TextKind(
    "channel line",
    ChannelLine,
    ("text",),
    bylines=("author_name",),
    readers=lambda who: Q(channel__in=[each.channel.pk for each in memberships(who)]),
    blocked="hidden",
)
