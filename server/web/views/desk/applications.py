"""The approval queue, and answering one application."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from game.conflict import Player
from game.refusal import Refusal
from game.registry import RULESETS
from game.screen import Screen
from game.text import prose
from server.web.forms import Form, Text, done
from server.web.reactor_bridge import on_reactor, writing
from server.web.views.desk.forms import answer_to, for_staff, last_answer
from world.characters import lookup, profiles, screens
from world.characters.sheets import sheets_of
from world.core import paging
from world.models import Profile
from world.staff import approval, approval_screens


class _ReplyForm(Form):
    action = Text()
    text = Text()


@for_staff
def queue(request: HttpRequest, who: Player) -> HttpResponse:
    page = Paginator(approval.queue(), paging.PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [(each.profile, approval_screens.state(each)) for each in page],
        "is_on": approval.is_on(),
        "answer": last_answer(request),
    }
    return render(request, "desk/approval.html", context)


def _act(request: HttpRequest, staff: Player, applicant: Player, action: str, text: str) -> HttpResponse:
    words = prose(text.strip())
    if action == "approve":
        writing(lambda: approval.approve(staff, applicant, words))
        return done(request, reverse("approval"), f"{applicant.name} is approved.")
    if not words:
        raise Refusal(f"Write what you want to say to {applicant.name} first.")
    writing(lambda: approval.comment(staff, applicant, words, hand_back=action == "return"))
    again = ", and can apply again" if action == "return" else ""
    return done(request, request.path, f"{applicant.name} has your comment{again}.", "reply")


def _sheets(character: int) -> list[Screen]:
    views = (sheets_of(character).view(rules) for rules in RULESETS.values())
    return [screens.sheet(each) for each in views if each]


@for_staff
def answer(request: HttpRequest, who: Player, key: int) -> HttpResponse:
    profile = get_object_or_404(Profile, pk=key)
    applicant, form = lookup.person(profile), _ReplyForm.of(request)
    if form.is_valid():
        with form.catching_refusals():
            return _act(request, who, applicant, **form.cleaned_data)
    application = approval.find(applicant)
    context = {
        "profile": profile,
        "details": profiles.details(profile),
        "sheets": on_reactor(lambda: _sheets(key)),
        "state": approval_screens.state(application) if application else "",
        "comments": approval.comments(application) if application else [],
        "answer": answer_to(request, form, "reply"),
        "text": form["text"].value(),
    }
    return render(request, "desk/application.html", context)
