"""Putting a scene or a log on the web, and taking it off."""

from django.db.models import QuerySet

from game.conflict import Player
from game.refusal import Refusal
from world.core import audit
from world.ledger import documents
from world.models import LogPlayer, Member, Profile, SceneLog, SceneRow
from world.stage import accounts

type Consents = QuerySet[Member] | QuerySet[LogPlayer]


def consents(row: SceneRow | SceneLog) -> Consents:
    return row.members.order_by("id") if isinstance(row, SceneRow) else row.players.order_by("id")


def awaited(row: SceneRow | SceneLog) -> list[str]:
    """The names of those who have yet to agree."""
    return [each.name for each in consents(row).filter(has_say=True, agrees=False)]


def spoken_for[C: (Member, LogPlayer)](who: Player, found: QuerySet[C]) -> QuerySet[C]:
    """The parts that a character speaks for: their own, and those of their account's deleted characters."""
    others = Profile.objects.filter(account=who.account).exclude(pk=who.id).values("pk")
    return found.filter(account=who.account).exclude(character__in=others)


def set_consent(who: Player, row: SceneRow | SceneLog, own: Consents, *, agrees: bool) -> None:
    """Give or take back the agreement of one's `own` parts. Staff who have none can take it down, and allow it again."""
    name = f"{'scene' if isinstance(row, SceneRow) else 'log'} {row.pk}"
    if own.exists():
        if agrees and row.is_taken_down:
            raise Refusal(f"Staff took {name} down. Ask them about it with 'request'.")
        own.update(agrees=agrees)
        is_published, is_taken_down = (
            not awaited(row) and consents(row).filter(agrees=True).exists(),
            row.is_taken_down,
        )
    elif accounts.is_staff(who) and (row.is_taken_down if agrees else row.is_published):
        consents(row).update(agrees=False)
        is_published, is_taken_down = False, not agrees
        audit.record(who, "allow" if agrees else "unpublish", name, row.title)
    else:
        raise Refusal(f"Only the players of {name} have a say in it. To have it taken down, 'report' it.")
    type(row).objects.filter(pk=row.pk).update(is_published=is_published, is_taken_down=is_taken_down)
    documents.refresh(row)
