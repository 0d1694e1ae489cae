"""Character creation as a form: choosing where to start, filling in the sheet, and applying for approval."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from itertools import zip_longest
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from msgspec import to_builtins

from game import creation
from game.conflict import Player
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.screen import Block, notice
from game.sheet import Sheet
from game.sheet_form import AnswerItem, Answers, Question
from game.text import clean, prose, squeeze
from server.web import logins
from server.web.reactor_bridge import on_reactor
from world.characters import chargen, lookup
from world.characters.sheets import SheetHandler, sheets_of
from world.core import settings
from world.presence import arrivals
from world.roleplay import scenes
from world.staff import approval
from world.stage import notify, sessions

_ENTRY_CAP = 500
_MOST_ENTRIES = 20


@dataclass(frozen=True)
class _Making:
    """Whose sheet a request is about, and in which ruleset."""

    who: Player
    rules: AnyRuleset

    @property
    def sheets(self) -> SheetHandler:
        return sheets_of(self.who.id)

    @property
    def query(self) -> str:
        return urlencode({"character": self.who.name, "ruleset": self.rules.name})

    def why_closed(self) -> str:
        try:
            chargen.check_open(self.sheets, self.rules)
        except Refusal as refusal:
            return refusal.message
        return ""

    def should_apply(self) -> bool:
        application = approval.find(self.who)
        return application is not None and not application.submitted and bool(self.sheets.rulesets())

    def drawn(self, sheet: Sheet) -> list[Block]:
        return self.rules.show_sheet(creation.alone(sheet, settings.rates()), sheet)


def _rulesets() -> list[AnyRuleset]:
    return [each for each in RULESETS.values() if settings.rates()[settings.enabled(each)]]


def _making(visitor: Player, query: QueryDict) -> _Making:
    name = query.get("character") or visitor.name
    who = next((each for each in lookup.characters_of(visitor.account) if each.name == name), None)
    wanted = query.get("ruleset")
    if who is None or (wanted and wanted not in RULESETS):
        raise Http404
    if wanted:
        return _Making(who, RULESETS[wanted])
    usual, enabled = scenes.ruleset_in_play(who.id), _rulesets()
    return _Making(who, usual if usual in enabled or not enabled else enabled[0])


def _for_own_character(
    view: Callable[[HttpRequest, _Making], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if (visitor := logins.visitor(request)) is None:
            return redirect(f"{reverse('login')}?{urlencode({'next': request.get_full_path()})}")
        making = on_reactor(lambda: _making(visitor, request.GET))
        return view(request, making)

    return guarded


@_for_own_character
def page(request: HttpRequest, making: _Making) -> HttpResponse:
    """Offer the starting points for a sheet: a template, a blank, or what the character has already."""
    rules, sheets = making.rules, making.sheets

    def read() -> dict[str, object]:
        view, draft = sheets.view(rules), sheets.draft(rules)
        return {
            "making": making,
            "characters": lookup.characters_of(making.who.account),
            "rulesets": _rulesets(),
            "closed": making.why_closed(),
            "should_apply": making.should_apply(),
            "sheet": view and rules.show_sheet(view.related, view.sheet),
            "can_change_sheet": view and bool(rules.answers(view.sheet)),
            "has_draft": draft and bool(rules.answers(draft)),
            "templates": [
                (name, each.blurb, making.drawn(creation.from_template(rules, each, settings.rates())))
                for name, each in chargen.offered(rules).items()
            ],
        }

    return render(request, "chargen.html", on_reactor(read))


def _starting_answers(making: _Making, query: QueryDict) -> Answers:
    rules = making.rules
    if template := chargen.offered(rules).get(query.get("template", "")):
        return creation.template_answers(rules, template, settings.rates())
    kept = {"sheet": making.sheets.get(rules), "draft": making.sheets.draft(rules)}.get(query.get("from", ""))
    return rules.answers(kept) if kept else {}


def _posted_answers(rules: AnyRuleset, posted: QueryDict) -> Answers:
    def entries(field: str) -> list[AnswerItem]:
        texts, kinds = (
            [squeeze(clean(each[:_ENTRY_CAP])) for each in posted.getlist(f"{part}:{field}")[:_MOST_ENTRIES]]
            for part in ("text", "kind")
        )
        return [AnswerItem(text, kind) for text, kind in zip_longest(texts, kinds, fillvalue="") if text]

    return {each.field: entries(each.field) for each in rules.questions()}


def _wants_json(request: HttpRequest) -> bool:
    """Whether the page's script sent the form. It does, so as to keep the draft until the game has taken it."""
    return request.headers.get("Accept") == "application/json"


def _go_on(request: HttpRequest, address: str) -> HttpResponse:
    return JsonResponse({"next": address}) if _wants_json(request) else redirect(address)


def _show_form(request: HttpRequest, problem: str, template: str, context: dict[str, object]) -> HttpResponse:
    """Render a form, with the reason if it was refused. The page's script gets only the reason."""
    if _wants_json(request):
        return JsonResponse({"problem": problem})
    return render(request, template, {**context, "problem": problem})


def _play(making: _Making, answers: Answers) -> None:
    who, rules = making.who, making.rules
    chargen.play_answers(making.sheets, rules, answers)
    if sessions.is_online(who.id):
        notify.tell([who.id], notice(f"Your {rules.name} sheet is ready."))
        arrivals.join_bystanders(who)


def _row(question: Question, answers: Answers, review: creation.Review[Any]) -> dict[str, object]:
    entries = list(answers.get(question.field, ()))
    return {
        "question": question,
        "entries": entries + [AnswerItem("")] * (question.most - len(entries)),
        "problem": review.problems.get(question.field, ""),
        "tally": next((each for each in review.budget if each.field == question.field), None),
    }


@_for_own_character
def sheet(request: HttpRequest, making: _Making) -> HttpResponse:
    """Show the sheet's form, or put what was posted in play. Posting it twice does no harm."""
    rules, problem = making.rules, ""
    if request.method == "POST":
        answers = _posted_answers(rules, request.POST)
        try:
            on_reactor(lambda: _play(making, answers))
        except Refusal as refusal:
            problem = refusal.message
        else:
            is_applying = on_reactor(making.should_apply)
            return _go_on(
                request, f"{reverse('chargen_apply')}?{making.query}" if is_applying else reverse("play")
            )
    elif on_reactor(making.why_closed):
        return redirect(f"{reverse('chargen')}?{making.query}")
    else:
        answers = on_reactor(lambda: _starting_answers(making, request.GET))

    def read() -> dict[str, object]:
        found = creation.review(rules, answers, settings.rates())
        return {
            "making": making,
            "review": found,
            "rows": [_row(each, answers, found) for each in rules.questions()],
            "has_sheet": making.sheets.has(rules),
            "has_draft": making.sheets.draft(rules) is not None,
        }

    return _show_form(request, problem, "chargen_sheet.html", on_reactor(read))


@require_POST
@_for_own_character
def review(request: HttpRequest, making: _Making) -> HttpResponse:
    """Report the problems and the budget of a sheet that is being typed. Nothing is stored."""
    answers = _posted_answers(making.rules, request.POST)
    found = on_reactor(lambda: creation.review(making.rules, answers, settings.rates()))
    return JsonResponse(
        {"problems": found.problems, "lacks": found.lacks, "budget": to_builtins(found.budget)}
    )


@_for_own_character
def apply(request: HttpRequest, making: _Making) -> HttpResponse:
    """Ask staff for approval. Once it is asked for there is nothing to do here, so a second click adds nothing."""
    text, problem = clean(request.POST.get("text", "").replace("\r\n", "\n")).strip(), ""

    def submit() -> None:
        if not text:
            raise Refusal("Say a word about your character.")
        if making.should_apply():
            approval.submit(making.who, prose(text))

    if request.method == "POST":
        try:
            on_reactor(submit)
        except Refusal as refusal:
            problem = refusal.message
    if not on_reactor(making.should_apply):
        return _go_on(request, reverse("play"))
    return _show_form(request, problem, "chargen_apply.html", {"making": making, "text": text})
