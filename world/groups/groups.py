"""Making a group, describing it and disbanding it."""

import re
from itertools import chain, count

from django.db.models import Q

from game.conflict import Player
from game.names import choose
from game.record import subjects
from game.refusal import Refusal
from game.season_file import MOST_GROUPS, GroupSpec
from game.text import Sentence, excerpt, fold
from world.channels import managing
from world.characters import names, restrictions
from world.characters.texts import EVERYTHING, Owner, TextKind, blank
from world.core import audit
from world.core.transactions import transaction
from world.models import Board, Group, Post, Subject
from world.stage import accounts
from world.subjects import sources

_MOST_MADE = 3
"""By one player's account."""
_LONGEST_WORD = 17


def get(number: int) -> Group:
    if (group := Group.objects.filter(pk=number).first()) is None:
        raise Refusal("That group is gone. Type 'groups' to see them all.")
    return group


def named(typed: str) -> Group | None:
    """The group with this whole name, or this key."""
    return Group.objects.filter(Q(folded=subjects.forms(typed)["folded"]) | Q(key=fold(typed))).first()


def find(typed: str) -> Group:
    """The group that a name, a key or a part of a name means."""
    if group := named(excerpt(typed, 200)):
        return group
    known = dict(Group.objects.order_by("id").values_list("name", "pk"))
    if not known:
        raise Refusal("There is no group yet. Make one with 'group/create <name>'.")
    return get(known[choose(subjects.without_article(typed), known, "group")])


def subject_of(group: Group) -> Subject:
    subject = Subject.objects.get(kind=Subject.Kind.GROUP, source=group.pk)
    return subject.merged_into or subject


def is_builder(who: Player) -> bool:
    return accounts.role(who.account) != "player"


@transaction()
def create(who: Player, typed: str, description: Sentence) -> Group:
    """Make a group, which is by invitation. It takes over a subject of its name that no other account added."""
    name = subjects.checked(typed)
    restrictions.check_approved(who, "make a group")
    NAME.admit(who, name, description)
    if not is_builder(who) and Group.objects.filter(account=who.account).count() >= _MOST_MADE:
        raise Refusal(
            f"You have made {_MOST_MADE} groups, which is the most. One ends when its last member leaves."
        )
    group = _store(name, who.account if not is_builder(who) else None)
    group.account = group.described_by = who.account
    group.description = description
    if is_builder(who):
        group.key = f"group-{group.pk}" if Group.objects.filter(key=group.board).exists() else group.board
    group.save()
    return group


def _store(name: str, player: int | None) -> Group:
    """Store a group with its subject, channel and board. `player` is its maker's account, unless that is a builder's."""
    if Group.objects.count() >= MOST_GROUPS:
        raise Refusal(f"The game has {MOST_GROUPS} groups, which is the most. Ask staff to disband one.")
    subject = check_name(name, player)
    word = _free_word(name)
    Board.objects.create(name=fold(word), purpose="For the members of its group.", access=Board.Access.GROUP)
    group = Group.objects.create(
        name=name,
        folded=subjects.forms(name)["folded"],
        channel=managing.create_for_group(word),
        board=fold(word),
    )
    subject = subject or Subject()
    subject.kind, subject.source, subject.name = Subject.Kind.GROUP, group.pk, name
    subject.account, subject.added_by, subject.added = None, "", None
    subject.save()
    sources.give_name(subject, name)
    return group


def check_name(name: str, player: int | None = None) -> Subject | None:
    """Refuse a name that is taken. Returns the subject of that name, if a new group may take it over."""
    taken = {each.subject for each in names.subject_names_like(name, is_personal=False)}
    for subject in taken:
        is_free = subject.source is None and subject.kind in (Subject.Kind.ADDED, Subject.Kind.GROUP)
        if len(taken) > 1 or not is_free or player not in (None, subject.account):
            raise Refusal(
                f"The name {name} is taken, or is too like one that is. Choose another.", field="name"
            )
    return next(iter(taken), None)


def _free_word(name: str) -> str:
    """One word for a group's channel and board, such as Lamplighters or Dockers-Union."""
    words = re.findall(r"[a-z][a-z0-9]*", fold(subjects.without_article(name)).replace("'", ""))
    word = "-".join(each.title() for each in words)[:_LONGEST_WORD].strip("-")
    own = [word, f"{word}2", f"{word}3"] if len(word) > 1 else []
    tries = chain(own, (f"Group{number}" for number in count(1)))
    return next(
        each
        for each in tries
        if not managing.is_taken(each) and not Board.objects.filter(name=fold(each)).exists()
    )


def as_spec(group: Group) -> GroupSpec:
    return GroupSpec(group.name, group.description, group.is_open)


@transaction()
def store_from_file(key: str, spec: GroupSpec) -> None:
    """Add a world file's group, or bring it up to date. Its members are left alone."""
    group = Group.objects.filter(key=key).first() or _store(spec.name, None)
    if group.name != spec.name:
        _rename(group, spec.name)
    group.key, group.description, group.is_open, group.described_by = key, spec.description, spec.open, None
    group.save()


def _rename(group: Group, name: str) -> None:
    group.name, group.folded = name, subjects.forms(name)["folded"]
    subject = subject_of(group)
    subject.name = name
    subject.save()
    sources.give_name(subject, name)


def check_leads(who: Player, group: Group, action: str, *, is_for_builders: bool = False) -> None:
    """Refuse anyone but a group's leaders and staff. With `is_for_builders`, a world's own group needs a builder."""
    if is_for_builders and group.key:
        if not is_builder(who):
            raise Refusal(f"{group.name} is a part of the setting, so only builders can do that.")
    elif not group.members.filter(character=who.id, is_leader=True).exists():
        if not accounts.is_staff(who) and not (group.key and is_builder(who)):
            raise Refusal(f"Only the leaders of {group.name} can do that. See 'group {group.name}'.")
        audit.record(who, "group", group.name, action)


@transaction()
def describe(who: Player, group: Group, description: Sentence) -> None:
    DESCRIPTION.admit(who, description)
    check_leads(who, group, "described it", is_for_builders=True)
    Group.objects.filter(pk=group.pk).update(description=description, described_by=who.account)


@transaction()
def set_open(who: Player, group: Group, *, is_open: bool) -> None:
    check_leads(who, group, "opened it" if is_open else "closed it", is_for_builders=True)
    Group.objects.filter(pk=group.pk).update(is_open=is_open)


@transaction()
def disband(group: Group) -> None:
    """Delete a group with its channel and its board. Its subject stays if the record has anything on it."""
    sources.forget(Subject.Kind.GROUP, group.pk)
    Post.objects.filter(board=group.board).delete()
    Board.objects.filter(name=group.board).delete()
    channel = group.channel
    group.delete()
    channel.delete()


def _purge_name(group: Group, owner: Owner) -> None:
    """Give a group a plain name. Its other members keep it, with its channel and its board."""
    subject, board = subject_of(group), f"group_{group.pk}"  # no other board can have such a name
    subject.names.filter(text=group.name).delete()
    _rename(group, f"Group {group.pk}")
    Post.objects.filter(board=group.board).update(board=board)
    Board.objects.filter(name=group.board).update(name=board)
    group.board, group.account, group.key = board, None, group.key and board
    group.save()
    managing.make_plain(group.channel)


NAME = TextKind(
    "group",
    Group,
    ("name", "folded", "board", "key"),
    public=lambda: EVERYTHING,
    blocked="refused",
    purge=_purge_name,
)
DESCRIPTION = TextKind(
    "group's description",
    Group,
    ("description",),
    owner=lambda owner: Q(described_by=owner.account),
    public=lambda: EVERYTHING,
    blocked="shown",
    purge=blank(description="", described_by=None),
    is_counted=False,
)
