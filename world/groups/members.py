"""Who is in a group, and who leads it. Its channel follows every change."""

from django.db.models import Func, OuterRef, Q, QuerySet, Subquery

from game.clock import WEEK
from game.conflict import Person, Player
from game.refusal import Refusal
from game.screen import Hint, notice
from game.text import Sentence
from world.channels import channels
from world.characters import blocking, lookup, restrictions
from world.characters.texts import EVERYTHING, TextKind, blank
from world.core import clock, paging
from world.core.transactions import transaction
from world.groups import groups
from world.models import Group, GroupMember, Profile, RosterEntry
from world.stage import notify, sessions

MOST_GROUPS = 5
"""That one character is in."""
MOST_MEMBERS = 50
"""With invitations. Each is sent every letter to the group."""
TITLE_CAP = 40
_ABSENT = 2 * WEEK
"""Real time after which a leader who has not connected no longer keeps a member from taking the lead."""


def of(group: Group) -> QuerySet[GroupMember]:
    return group.members.filter(state="in").order_by("-is_leader", "id")


def with_sizes(found: QuerySet[Group]) -> QuerySet[Group]:
    """Groups with their number of members, as `size`. It is counted only for the groups that are read."""
    inside = GroupMember.objects.filter(group=OuterRef("pk"), state="in")
    return found.annotate(size=Subquery(inside.values(size=Func("pk", function="COUNT"))))


def _played(group: Group) -> QuerySet[GroupMember]:
    """The members who are not waiting on the roster."""
    return of(group).exclude(character__in=RosterEntry.objects.exclude(profile=None).values("profile"))


def people(group: Group) -> list[Player]:
    return [lookup.person(each) for each in Profile.objects.filter(pk__in=of(group).values("character"))]


def find(who: Person, group: Group) -> GroupMember | None:
    return group.members.filter(character=who.id, state="in").first()


def require(who: Person, group: Group, whose: str = "You are") -> GroupMember:
    if (member := find(who, group)) is None:
        raise Refusal(f"{whose} not in {group.name}. See 'group {group.name}'.")
    return member


def is_invited(who: Person, group: Group) -> bool:
    return group.members.filter(character=who.id, state="invited").exists()


def _check_space(group: Group) -> None:
    if group.members.exclude(state="removed").count() >= MOST_MEMBERS:
        raise Refusal(f"{group.name} has {MOST_MEMBERS} members and invitations, which is the most.")


@transaction()
def join(who: Player, group: Group, *, is_founder: bool = False) -> GroupMember:
    """Join a group that is open or has invited one. Its first member leads it."""
    restrictions.check_approved(who, "join a group")
    if find(who, group):
        raise Refusal(f"You are in {group.name} already.")
    if not is_founder and not is_invited(who, group):
        if not group.is_open or group.members.filter(account=who.account, state="removed").exists():
            ask = "one of its leaders" if of(group).exists() else "staff, with 'request'"
            raise Refusal(f"Joining {group.name} needs an invitation. Ask {ask}.")
        _check_space(group)
    if GroupMember.objects.filter(character=who.id, state="in").count() >= MOST_GROUPS:
        raise Refusal(f"You are in {MOST_GROUPS} groups, which is the most. Leave one first.")
    tell(group, f"{who.name} joins {group.name}.", who)
    fields = {"account": who.account, "state": "in", "is_leader": not _played(group).exists()}
    channels.set_member(who, group.channel, state="on")
    return GroupMember.objects.update_or_create(fields, group=group, character=who.id)[0]


def tell(group: Group, text: str, cause: Person) -> None:
    """Tell the members who are connected what someone has done, but for any across a block from them."""
    reached = of(group).exclude(account__in=blocking.accounts_across(cause)).exclude(character=cause.id)
    notify.tell(list(reached.values_list("character", flat=True)), notice(text))


@transaction()
def leave(who: Player, group: Group) -> None:
    """Leave a group, or turn down its invitation."""
    if not is_invited(who, group):
        require(who, group)
        tell(group, f"{who.name} leaves {group.name}.", who)
    group.members.filter(character=who.id).delete()
    _follow_departure(who.id, group)


def _follow_departure(character: int, group: Group) -> None:
    """Take someone off the channel. The earliest member leads if nobody does, and a player's empty group ends."""
    group.channel.members.filter(character=character).delete()
    if (first := _played(group).first()) is None:
        if group.key is None and not of(group).exists():
            groups.disband(group)
    elif not first.is_leader:
        of(group).filter(pk=first.pk).update(is_leader=True)
        _tell_member(first.character, group, f"You now lead {group.name}.")


def _tell_member(character: int, group: Group, text: str, *hints: Hint, sender: Person | None = None) -> None:
    notify.tell_or_keep(character, notice(text), *hints, sender=sender, source=groups.NAME.key(group.pk))


@transaction()
def invite(who: Player, group: Group, guest: Player) -> None:
    groups.check_leads(who, group, f"invited {guest.name}")
    groups.NAME.admit(who, group.name, to=[guest])
    if group.members.filter(character=guest.id).exclude(state="removed").exists():
        raise Refusal(f"{guest.name} is in {group.name}, or has been invited, already.")
    _check_space(group)
    fields = {"account": guest.account, "state": "invited", "invited_by": who.account}
    GroupMember.objects.update_or_create(fields, group=group, character=guest.id)
    hint = Hint(f"group/join {group.name}", "Join it.", (f"group/join {group.name}",))
    _tell_member(guest.id, group, f"{who.name} invites you to join {group.name}.", hint, sender=who)


@transaction()
def remove(who: Player, group: Group, other: Player) -> None:
    """Put someone out, or take back their invitation. Their account then needs an invitation to join."""
    groups.check_leads(who, group, f"removed {other.name}", is_for_builders=True)
    member = group.members.filter(character=other.id).exclude(state="removed").first()
    if member is None or other.id == who.id:
        raise Refusal(
            f"Name another member of {group.name}. To go yourself, type 'group/leave {group.name}'."
        )
    own = find(who, group)
    if member.is_leader and own and own.pk > member.pk:
        raise Refusal(f"{other.name} is a leader, and was in {group.name} before you.")
    group.members.filter(pk=member.pk).update(state="removed", is_leader=False, title="", titled_by=None)
    paging.keep_latest(group.members.filter(state="removed"), MOST_MEMBERS)
    _tell_member(other.id, group, f"{who.name} has put you out of {group.name}.", sender=who)
    _follow_departure(other.id, group)


def is_leaderless(group: Group) -> bool:
    """Whether none of a group's leaders has been connected for two weeks."""
    leaders = list(of(group).filter(is_leader=True).values_list("character", flat=True))
    lately = Profile.objects.filter(pk__in=leaders, last_seen__gt=clock.wall() - _ABSENT)
    return not any(map(sessions.is_online, leaders)) and not lately.exists()


@transaction()
def make_leader(who: Player, group: Group, other: Player) -> None:
    """As a leader, make another. A member may take the lead of a group whose leaders have all been away."""
    if other.id != who.id or not is_leaderless(group):
        groups.check_leads(who, group, f"made {other.name} a leader")
    member = require(other, group, f"{other.name} is")
    if member.is_leader:
        raise Refusal(f"{other.name} leads {group.name} already.")
    of(group).filter(pk=member.pk).update(is_leader=True)
    tell(group, f"{other.name} now leads {group.name}.", who)


@transaction()
def set_title(who: Player, group: Group, other: Player, title: Sentence) -> None:
    groups.check_leads(who, group, f"gave {other.name} a title")
    TITLE.admit(who, title, to=[other])
    member = require(other, group, f"{other.name} is")
    of(group).filter(pk=member.pk).update(title=title, titled_by=who.account)


def drop_invitations_between(one: Player, other: Player) -> None:
    for guest, host in ((one, other), (other, one)):
        GroupMember.objects.filter(state="invited", account=guest.account, invited_by=host.account).delete()


def forget(character: int) -> None:
    for member in (
        GroupMember.objects.filter(character=character).exclude(state="removed").select_related("group")
    ):
        member.delete()
        _follow_departure(character, member.group)


TITLE = TextKind(
    "title in a group",
    GroupMember,
    ("title",),
    owner=lambda owner: Q(titled_by=owner.account),
    public=lambda: EVERYTHING,
    purge=blank(title="", titled_by=None),
    is_counted=False,
)
