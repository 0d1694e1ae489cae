"""What these pages share: who may see them, reading a form, and answering beside it."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from server.web import context, logins
from server.web.forms import Form
from world.stage.accounts import Role

type View = Callable[..., HttpResponse]


class Answer(NamedTuple):
    """What came of a form. `at` is the id of the element in which it is shown."""

    at: str = ""
    text: str = ""
    is_refusal: bool = False


def _only(*roles: Role) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **parts: object) -> HttpResponse:
            if (who := logins.visitor(request)) is None:
                return redirect_to_login(request.get_full_path(), "/login/")
            if context.role(request) not in roles:  # PermissionDenied would log a traceback
                return render(request, "403.html", {"for_builders": "builder" in roles}, status=403)
            return view(request, who, **parts)

        return never_cache(guarded)

    return guard


for_staff = _only("staff")
"""Decorates a view that takes the visitor after the request."""
for_builders = _only("staff", "builder")


def last_answer(request: HttpRequest) -> Answer:
    """The message that `done` left for this page, if any."""
    for message in messages.get_messages(request):
        return Answer(message.extra_tags or "", message.message)
    return Answer()


def answer_to(request: HttpRequest, form: Form, at: str = "") -> Answer:
    """Why a form was refused, to be shown in the element `at`, or else the last message."""
    last = last_answer(request)
    return Answer(at, form.problem, is_refusal=True) if form.problem else last
