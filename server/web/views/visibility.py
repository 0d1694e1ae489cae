"""What a visitor to the site may read. Each kind of text decides that for itself, so this only says who is asking."""

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from server.web import logins
from world.characters import lookup, restrictions
from world.characters import portraits as portrait_texts
from world.characters.texts import TextKind
from world.ledger import naming
from world.models import Portrait, Profile, Subject
from world.subjects import editing


def readable[M: Model](request: HttpRequest, kind: TextKind[M]) -> QuerySet[M]:
    """The rows of a kind that are public, or that any of the visitor's characters may read."""
    visitor = logins.visitor(request)
    return kind.readable(*(lookup.characters_of(visitor.account) if visitor else ()))


def profiles() -> QuerySet[Profile]:
    """The characters who are listed. A banned one is, though their profile is not shown."""
    return Profile.objects.exclude(pk__in=restrictions.unapproved())


def portraits() -> QuerySet[Portrait]:
    return portrait_texts.TEXT.readable()


def subjects(found: QuerySet[Subject]) -> QuerySet[Subject]:
    return found.filter(editing.SUBJECT.public())


def shows(subject: Subject) -> bool:
    is_unapproved = subject.kind == Subject.Kind.CHARACTER and subject.source in restrictions.unapproved()
    return naming.is_shown(subject) and not is_unapproved
