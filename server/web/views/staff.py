"""Settings, the audit log and a chart to tune by."""

from collections import Counter
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.conflict import Person
from game.refusal import Refusal
from server.web.forms import Form, Text, done
from server.web.reactor_bridge import writing
from server.web.views.desk.forms import Answer, for_staff, last_answer
from server.web.views.record import query
from world.core import audit, settings
from world.models import ConflictRow
from world.plots import figures
from world.staff import approval, screens, tuning

_CHARTED = 500
_MARGINS = ("basic", "critical", "total", "none")
_ENTRIES = 25


@dataclass(frozen=True)
class Segment:
    margin: str
    count: int
    start: float
    width: float


def _recent() -> list[ConflictRow]:
    real = ConflictRow.objects.filter(is_open=False, sparring=False)
    return list(real.order_by("-id").only("kind", "margin", "winner")[:_CHARTED])


def _chart(recent: list[ConflictRow]) -> dict[str, list[Segment]]:
    """By kind, as stacked bars measured in percent of the longest."""
    counts = Counter((each.kind, each.margin or "none") for each in recent)
    totals = Counter(kind for kind, _ in counts.elements())
    bars: dict[str, list[Segment]] = {}
    for kind, _ in totals.most_common():
        start, bars[kind] = 0.0, []
        for margin in _MARGINS:
            width = 100 * counts[kind, margin] / max(totals.values())
            bars[kind].append(Segment(margin, counts[kind, margin], start, width))
            start += width
    return bars


def _acting_wins(recent: list[ConflictRow]) -> dict[str, str]:
    """By kind, how often Acting won, which tells of the kinds that have no margins too."""
    counts = Counter((each.kind, each.winner) for each in recent)
    return {
        kind: f"{counts[kind, 'acting']} of {counts[kind, 'acting'] + counts[kind, 'resisting']}"
        for kind, _ in counts
    }


class SettingForm(Form):
    name = Text()
    value = Text()


def _tune(who: Person, form: SettingForm) -> str:
    setting = settings.find(form["name"].value())
    if "reset" in form.data:
        wanted = setting.default
    elif "value" in form.data:
        wanted = setting.parse(form["value"].value())
    else:
        raise Refusal(f"Give a value for {setting.name}. It takes {setting.allowed()}.")
    return screens.setting_changed(setting, tuning.set_value(who, setting, wanted)).text


def _before(request: HttpRequest) -> int | None:
    """The entry that the audit log is shown back from."""
    before = request.GET.get("before", "")[:12]
    return int(before) if before.isdecimal() else None


@for_staff
def desk(request: HttpRequest, who: Person) -> HttpResponse:
    form = SettingForm.of(request)
    answer, named = last_answer(request), form["name"].value()
    if request.method == "POST":
        at = named if named in settings.declared() else ""
        try:
            return done(request, request.path, writing(lambda: _tune(who, form)), at)
        except Refusal as refusal:
            answer = Answer(at, refusal.message, is_refusal=True)
    rates = settings.rates()
    rows = [
        {
            "setting": each,
            "value": form["value"].value()
            if name == named and "value" in request.POST
            else each.show(rates[each]).replace("\n", "%r"),
            "tuned": rates[each] != each.default,
        }
        for name, each in settings.declared().items()
    ]
    recent = _recent()
    entries, following = audit.look_back(query(request), _before(request), _ENTRIES)
    page = {
        "settings": rows,
        "answer": answer,
        "waiting": approval.awaiting_staff(),
        "figures": figures.of_this_game(),
        "figure_days": figures.DAYS,
        "figure_conflicts": figures.MOST_CONFLICTS,
        "chart": _chart(recent),
        "wins": _acting_wins(recent),
        "margins": _MARGINS,
        "charted": _CHARTED,
        "entries": entries,
        "following": following,
        "q": query(request),
    }
    return render(request, "staff.html", page)
