"""The figures by which staff can judge their own season, over its last 90 game days."""

from game.clock import DAY
from game.plots import figures
from game.plots.figures import Figure
from game.registry import RULESETS
from world.conflicts.conflict_store import decode
from world.core import clock
from world.models import ConflictRow, Plot, PlotStep, Title

DAYS = 90
MOST_CONFLICTS = 200
_MOST_STEPS = 5000


def of_this_game() -> list[Figure]:
    now = clock.now()
    first = (
        Plot.objects.exclude(status=Plot.Status.DRAFT)
        .order_by("id")
        .values_list("started", flat=True)
        .first()
    )
    since = max(now - DAYS * DAY, now if first is None else first)
    closed = ConflictRow.objects.filter(is_open=False, sparring=False, ruleset__in=RULESETS).order_by("-id")
    latest = PlotStep.objects.order_by("-id").values_list("kind", "shift", "made")[:_MOST_STEPS]
    threats = Plot.objects.filter(status__in=("ended", "averted"), every__isnull=False, finished__gte=since)
    titles = Title.objects.filter(fact__made__gte=since)
    return [
        *figures.of_conflicts(map(decode, closed[:MOST_CONFLICTS])),
        *figures.of_plots(
            [made for kind, shift, made in latest if kind == PlotStep.Kind.STEP and shift],
            since,
            now,
            list(threats.values_list("status", flat=True)),
            list(titles.values_list("was_taken", flat=True)),
        ),
    ]
