"""Adding subjects and aliases, and staff's merging, renaming and deleting. All of it is audited."""

from collections.abc import Sequence

from django.db.models import Q

from game.clock import DAY
from game.conflict import Person, Player
from game.record import subjects as rules
from game.refusal import Refusal
from game.text import excerpt, listed
from world.characters import names, restrictions
from world.characters.texts import Owner, TextKind
from world.core import audit, clock
from world.core.transactions import transaction
from world.ledger import naming, vetoes
from world.models import Subject, SubjectName
from world.stage import accounts
from world.subjects import linking, lookup, sources

_MOST_ALIASES = 10
_MOST_NAMES = 100
"""Names and aliases that one account has added. Each is closed to new characters, so nobody may hoard them."""


def _record(who: Person, action: str, subject: Subject, detail: str = "") -> None:
    audit.record(who, action, f"subject {subject.name}", detail)


def _check_free(name: str, own: Subject | None) -> bool:
    """Refuse a name that another subject answers to. Returns whether it is new to this one."""
    alike = names.subject_names_like(name, is_personal=False)
    if any(each.subject == own and not each.is_personal for each in alike):
        return False
    if other := next((each.subject for each in alike if each.subject != own), None):
        if not naming.is_shown(other):
            raise Refusal(f"The name {name} is taken. Choose another.")
        problem = "exists already" if other.name == name else f"has a name that is too like '{name}'"
        raise Refusal(f"The subject {other.name} {problem}. See 'about #{other.pk}', or choose another name.")
    return all(each.folded != rules.forms(name)["folded"] for each in alike)


def _check_allowance(who: Player, name: str) -> None:
    restrictions.check_approved(who, "add subjects")
    NAME.admit(who, name)
    if SubjectName.objects.filter(account=who.account).count() >= _MOST_NAMES and not accounts.is_staff(who):
        raise Refusal(
            f"You have added {_MOST_NAMES} names and aliases, which is the most. Remove one with "
            "'subject/unalias <alias>', or ask staff with 'request <subject> = <text>'."
        )


@transaction()
def add(who: Player, name: str, aliases: Sequence[str]) -> Subject:
    """Add a subject. If one has that name already, it gains the aliases."""
    name = rules.checked(name)
    if aliases and len(known := lookup.named(name)) == 1 and naming.is_shown(known[0]):
        return add_aliases(who, known[0], aliases)
    _check_free(name, None)
    _check_allowance(who, name)
    subject = Subject.objects.create(name=name, account=who.account, added_by=who.name, added=clock.wall())
    sources.give_name(subject, name, account=who.account)
    _record(who, "add", subject, ", ".join(_give_aliases(who, subject, aliases)))
    return subject


@transaction()
def add_aliases(who: Player, subject: Subject, aliases: Sequence[str]) -> Subject:
    if subject.is_person and subject.account != who.account and not accounts.is_staff(who):
        raise Refusal(f"Only {subject.name}'s player, or staff, can give them an alias.")
    if not (added := _give_aliases(who, subject, aliases)):
        raise Refusal(f"{subject.name} answers to that already. Plurals and possessives need no alias.")
    _record(who, "alias", subject, ", ".join(added))
    return subject


def _give_aliases(who: Player, subject: Subject, aliases: Sequence[str]) -> list[str]:
    too_many = Refusal(
        f"A subject has at most {_MOST_ALIASES} aliases. Remove one with 'subject/unalias <alias>'."
    )
    if len(aliases) > _MOST_ALIASES:
        raise too_many
    added = []
    for alias in map(rules.checked, aliases):
        if _check_free(alias, subject):
            if subject.names.exclude(account=None).exclude(text=subject.name).count() >= _MOST_ALIASES:
                raise too_many
            _check_allowance(who, alias)
            sources.give_name(subject, alias, account=who.account)
            added.append(alias)
    return added


def _unclaimed(wanted: Sequence[str]) -> list[str]:
    return [each for each in wanted if not lookup.named(each)]


def is_lacking(name: str, aliases: Sequence[str]) -> bool:
    """Whether a world file's subject has a name or an alias that nothing answers to yet."""
    return bool(_unclaimed([name, *aliases]))


@transaction()
def add_from_file(author: str, name: str, aliases: Sequence[str]) -> None:
    """Add a world file's subject, or its new aliases. A name that something answers to already stays with that."""
    if not (found := lookup.named(name)):
        found = [Subject.objects.create(name=name, account=0, added_by=author, added=clock.wall())]
        sources.give_name(found[0], name, account=0)
    for alias in _unclaimed(aliases):
        sources.give_name(found[0], alias, account=0)


@transaction()
def remove_alias(who: Player, subject: Subject, typed: str) -> str:
    """Remove an alias, and the links that rested on it alone. Returns the alias as it was written."""
    forms, others = rules.forms(typed), subject.names.exclude(text=subject.name)
    alias = others.filter(folded=forms["folded"]).first() or others.filter(key=forms["key"]).first()
    if alias is None:
        known = listed(lookup.aliases(subject)) or "none"
        raise Refusal(f"'{excerpt(typed)}' is not an alias of {subject.name}. Its aliases: {known}.")
    is_theirs = alias.account is not None and who.account in (alias.account, subject.account)
    if not is_theirs and not vetoes.may_remove(who, alias) and not accounts.is_staff(who):
        raise Refusal(
            "An alias is removed by whoever added it or its subject, or by an older character whose name is in it. "
            "Only staff remove a former name."
        )
    _drop(alias)
    _record(who, "unalias", subject, alias.text)
    return alias.text


def _drop(alias: SubjectName) -> None:
    alias.delete()
    linking.start_sweep(alias.subject, alias.text, with_conflicts=True)


@transaction()
def rename(staff: Person, subject: Subject, name: str) -> None:
    """Rename a subject. The old name stays as an alias."""
    if subject.kind == Subject.Kind.CHARACTER and subject.source:
        raise Refusal(
            f"{subject.name} is a character. Type 'rename {subject.name} = <name>', and the subject follows."
        )
    _check_free(name := rules.checked(name), subject)
    _record(staff, "rename", subject, f"It is now {name}.")
    subject.name = name
    subject.save()
    sources.give_name(subject, name, is_personal=subject.is_person)


@transaction()
def merge(staff: Person, other: Subject, kept: Subject) -> None:
    """Make one subject part of another, with its names, its facts, its timeline and its watchers."""
    if other == kept:
        raise Refusal(f"Both of those are {kept.name} already.")
    if other.kind == Subject.Kind.CHARACTER and other.source:
        raise Refusal(
            f"{other.name} is a character, and keeps their own subject. Others can be merged into it."
        )
    sources.absorb(kept, other)
    _record(staff, "merge", other, f"It is now part of {kept.name}.")


@transaction()
def delete(who: Player, subject: Subject) -> None:
    """Delete a subject, as staff, within a day of adding it, or if it has one's name and is newer. Its facts stay."""
    if living := next((each for each in (subject, *subject.merged.all()) if each.source), None):
        raise Refusal(
            f"That is the subject of the {living.get_kind_display()} {living.name}, which still exists."
        )
    is_theirs = subject.account == who.account and (subject.added or 0) > clock.wall() - DAY
    own_name = subject.names.filter(text=subject.name).first()
    is_theirs |= own_name is not None and vetoes.may_remove(who, own_name)
    if subject.revisions.exclude(account=who.account).exists() and subject.account == who.account:
        is_theirs = False  # others have written on its page
    if not (is_theirs and not subject.merged.exists()) and not accounts.is_staff(who):
        raise Refusal(
            "You can delete a subject for a day after you add it. Otherwise, ask staff: see 'help request'."
        )
    _record(who, "delete", subject, ", ".join(lookup.aliases(subject)))
    linking.unlink_all(subject)
    subject.delete()


@transaction()
def purge(staff: Person, player: Person) -> int:
    """Remove the subjects and aliases that a player added. Returns how many."""
    if not (removed := remove_added_by(player.account or 0)):
        raise Refusal(f"{player.name} has added no subject or alias.")
    audit.record(staff, "purge", f"subjects of {player.name}", ", ".join(removed))
    return len(removed)


def remove_added_by(account: int) -> list[str]:
    """Remove every subject and alias that an account added, but for those merged with others. Returns their names."""
    added = Subject.objects.filter(kind=Subject.Kind.ADDED, account=account, merged_into=None, merged=None)
    removed = list(SubjectName.objects.filter(subject__in=added).values_list("text", flat=True))
    for each in added:
        linking.unlink_all(each)
        each.delete()
    for alias in SubjectName.objects.filter(account=account).select_related("subject"):
        if alias.text != alias.subject.name:
            removed.append(alias.text)
            _drop(alias)
    return removed


def _purge_subject(subject: Subject, owner: Owner) -> None:
    """Delete a subject that the account added, or that stands for one of its NPCs or deleted characters.

    That of a living character only loses their former names. One that others were merged with stays, unnamed.
    """
    if subject.kind == Subject.Kind.CHARACTER and subject.source:
        for name in subject.names.filter(text__in=list(owner.former_names)):
            _drop(name)
    elif subject.merged_into_id or subject.merged.exists():
        kept = subject.merged_into or subject
        kept.names.filter(text=subject.name).delete()
        subject.name, subject.account, subject.added_by = f"Subject {subject.pk}", None, ""
        subject.save(update_fields=["name", "filed", "account", "added_by"])
    else:
        linking.unlink_all(subject)
        subject.delete()


NAME = TextKind(
    "subject name",
    SubjectName,
    ("text", "key", "head", "folded", "skeleton"),
    purge=lambda name, owner: _drop(name),
)
SUBJECT = TextKind(
    "subject",
    Subject,
    ("name", "filed"),
    bylines=("added_by",),
    public=lambda: naming.shown() & ~Q(kind=Subject.Kind.CHARACTER, source__in=restrictions.unapproved()),
    purge=_purge_subject,
    is_counted=False,
)
