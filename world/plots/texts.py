"""The words of plots and titles."""

from django.db.models import Q

from game.redaction import REMOVED, without_text
from world.characters import copies
from world.characters.texts import Owner, TextKind
from world.models import Fact, Plot, Title
from world.plots import lookup


def withhold(plot: Plot) -> None:
    """Take a plot off every list and page, and its words out of the notices and lines that repeat them."""
    plot.is_withheld = True
    plot.save(update_fields=["is_withheld"])
    copies.redact(TEXT.key(plot.pk), lambda text: REMOVED)


def _purge(plot: Plot, owner: Owner) -> None:
    if plot.is_draft:
        plot.delete()
        return
    withhold(plot)
    plot.title = plot.ending = REMOVED
    plot.averted = plot.prize = plot.seal = ""
    plot.beats, plot.key, plot.due, plot.waits_for = [], None, None, None
    if plot.is_open:
        plot.status = Plot.Status.DROPPED
    plot.save()


def _erase(fact: Fact, words: str) -> None:
    """Take a void ending's words out of its plot."""
    if plot := Plot.objects.filter(pk=fact.plot or 0, fact=fact).first():
        plot.ending, plot.averted, plot.seal = REMOVED, without_text(plot.averted, words), ""
        plot.save()


def _purge_title(title: Title, owner: Owner) -> None:
    Title.objects.filter(pk=title.pk).update(
        prize=REMOVED, folded="", is_current=False, is_due=True, group=None
    )


TEXT = TextKind(
    "plot",
    Plot,
    ("title", "ending", "averted", "beats", "prize", "seal", "key", "follows"),
    bylines=("author_name",),
    public=lambda: lookup.PUBLIC,
    readers=lookup.drafts_of,
    blocked="shown",
    purge=_purge,
    erase=_erase,
)
TITLE = TextKind(
    "title",
    Title,
    ("prize", "folded"),
    owner=lambda owner: Q(plot__account=owner.account),
    public=lambda: Q(is_current=True),
    purge=_purge_title,
    is_counted=False,
)
