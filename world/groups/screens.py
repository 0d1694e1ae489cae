"""Groups, as views."""

from dataclasses import dataclass

from django.db.models import QuerySet

from game.clock import day_of
from game.conflict import Player
from game.plots import prizes
from game.registry import RULESETS
from game.screen import Hint, Line, faint, heading, title
from game.text import count, excerpt
from world.characters import seats, sheet_store
from world.core import paging
from world.core.actions import Field, Id, Item, Layout, Listing, Offer, PageNumber, Part, View, next_page
from world.groups import actions, groups, members
from world.models import Group, GroupMember, Profile

_LATEST = 10
_NAME = Field("name", "Their name")
_DESCRIPTION = Field("description", "What it is, and what it wants", is_long=True, is_optional=True)


def listed() -> QuerySet[Group]:
    return members.with_sizes(Group.objects.order_by("id"))


def _item(group: Group, own: dict[int, str]) -> Item:
    size, joining = count(group.size, "member"), "open" if group.is_open else "by invitation"  # type: ignore[attr-defined]
    standing = {"in": "yours", "invited": "invited"}.get(own.get(group.pk, ""), "")
    cells = (group.name, size, standing or joining, excerpt(group.description, 100))
    return Item(group.name, f"{size}, {joining}. {cells[-1]}", standing, cells, ShowGroup(group.pk))


def _states(who: Player) -> dict[int, str]:
    return dict(
        GroupMember.objects.filter(character=who.id).exclude(state="removed").values_list("group", "state")
    )


class GroupList(View, frozen=True):
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        found, more = paging.one_page(listed(), self.page, "groups")
        own = _states(who)
        start = Hint("group/create <name> = <description>", "Found one.")
        parts: list[Part] = [
            title("Groups"),
            Listing([_item(each, own) for each in found], ("Group", "Has", "Joining", "About")),
            Hint("group <name>", "See one.") if found else faint("There are none yet."),
            *next_page(more, "More", GroupList(self.page + 1)),
            Offer(
                "Found it",
                actions.CreateGroup(),
                [Field("name", "Its name"), _DESCRIPTION],
                start,
                folded_as="Found a group",
            ),
        ]
        return Layout("Groups", parts)


def home_section(who: Player) -> list[Part]:
    own = _states(who)
    items = (
        [_item(each, own) for each in listed().filter(pk__in=own)[: 2 * members.MOST_GROUPS]] if own else []
    )
    return [heading("Groups"), Listing(items), Offer("All groups", GroupList())]


@dataclass(frozen=True)
class Roll:
    """A group's people and its past, for its screen and its web page."""

    members: list[tuple[GroupMember, str]]
    """Each with their name."""
    prizes: list[str]
    fallen: list[str]


def roll_of(group: Group) -> Roll:
    rows = list(members.of(group))
    titles = list(group.titles.order_by("-id")[:_LATEST])
    ids = [*(each.character for each in rows), *(each.holder or 0 for each in titles)]
    names = dict(Profile.objects.filter(pk__in=ids).values_list("pk", "name"))
    won = []
    for each in titles:
        holder = names.get(each.holder or 0)
        state = (f"held by {holder}" if holder else "vacant") if each.is_current else "lost since"
        won.append(f"{prizes.stored(each.prize).name}, {state if each.is_given else 'yet to be given'}")
    fallen = []
    for fall in (
        group.fallen.filter(sheet__ruleset__in=RULESETS).select_related("sheet").order_by("-id")[:_LATEST]
    ):
        rules = RULESETS[fall.sheet.ruleset]
        sheet = sheet_store.decode(rules, fall.sheet)
        fallen.append(f"{rules.epithet(sheet)} {sheet.name}, {day_of(fall.at)}. {sheet.retired}".strip())
    return Roll([(each, names[each.character]) for each in rows], won, fallen)


def _described(member: GroupMember, name: str) -> str:
    marks = ", ".join(filter(None, ("leader" if member.is_leader else "", member.title)))
    return f"{name} ({marks})" if marks else name


class ShowGroup(View, frozen=True):
    number: Id

    def build(self, who: Player) -> Layout:
        group = groups.get(self.number)
        roll = roll_of(group)
        plots = group.plots.filter(status="open", is_withheld=False).order_by("-id")[:_LATEST]
        parts: list[Part] = [
            title(group.name),
            *([Line(group.description, "prose")] if group.description else []),
        ]
        facts = {
            "Joining": "open to anyone" if group.is_open else "by invitation",
            "Members": ", ".join(_described(*each) for each in roll.members) or "none yet",
            "Plots": "; ".join(f"{each.title} (plot {each.pk}, {each.at} of {each.steps})" for each in plots),
            "Prizes": "; ".join(roll.prizes),
            "The fallen": " ".join(roll.fallen),
        }
        parts += (Line(text, label=label) for label, text in facts.items() if text)
        about = Hint(f"about #{groups.subject_of(group).pk}", "Read what the record has on it.")
        parts += [*_offers(who, group), Offer("Its page", f"/groups/{group.pk}/", hint=about)]
        return Layout(group.name, parts, Offer("Groups", GroupList()))


def _offers(who: Player, group: Group) -> list[Part]:
    key, name = group.pk, group.name
    if (member := members.find(who, group)) is None:
        is_invited = members.is_invited(who, group)
        join = Offer("Join", actions.JoinGroup(key), hint=Hint(f"group/join {name}", "Join it."))
        return (
            [join, Offer("Turn down", actions.LeaveGroup(key))]
            if is_invited
            else [join]
            if group.is_open
            else []
        )
    offers: list[Part] = [
        Hint(f"{group.channel.alias} <text>", "Talk on its channel."),
        Hint(f"bb {group.board}", "Read its board."),
        Hint(f"mail {name} = <text>", "Write to every member."),
        Offer("Leave", actions.LeaveGroup(key), confirm=f"Leave {name}?"),
    ]
    if seats.of(who.id):
        offers.append(
            Offer(
                "Call it to your conflict",
                actions.CallGroup(key),
                hint=Hint(f"group/call {name}", "Ask for help."),
            )
        )
    if not member.is_leader:
        lead = Hint(f"group/lead {name}", "Take the lead, since its leaders have been away.")
        return (
            [*offers, Offer("Take the lead", actions.MakeLeader(key), hint=lead)]
            if members.is_leaderless(group)
            else offers
        )
    if group.key is None or groups.is_builder(who):
        offers.append(
            Offer("Close it" if group.is_open else "Open it", actions.OpenGroup(key, not group.is_open))
        )
        offers.append(Offer("Save", actions.DescribeGroup(key), [_DESCRIPTION], folded_as="Describe it"))
        offers.append(Offer("Remove", actions.RemoveFromGroup(key), [_NAME], folded_as="Remove a member"))
    invite = Hint(f"group/invite {name} = <name>", "Invite someone. 'help group' has the rest for leaders.")
    return [
        *offers,
        Offer("Invite", actions.InviteToGroup(key), [_NAME], invite, folded_as="Invite someone"),
        Offer(
            "Give it",
            actions.TitleMember(key),
            [_NAME, Field("title", "Title", is_optional=True)],
            folded_as="Give a member a title",
        ),
        Offer("Make them a leader", actions.MakeLeader(key), [_NAME], folded_as="Add a leader"),
    ]
