"""Logging in, the web client's page, and the health check."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from commands.manual import index
from game.conflict import Player
from game.refusal import Refusal
from server.health import faults
from server.web import logins
from server.web.forms import Form, Trimmed
from server.web.middleware import websocket_url
from server.web.reactor_bridge import hashing, on_reactor, writing
from server.web.roots import CLIENT_HEADER
from world.characters import lookup
from world.core import settings
from world.email import setup
from world.presence import accounts
from world.push import keys
from world.stage import accounts as stage

_JUST_NOW = 60
"""Seconds within which the same sign-up, sent again, is taken for a second click."""


class _EntryForm(Form):
    name = Trimmed()
    password = Trimmed()
    invitation = Trimmed()


@never_cache
def play(request: HttpRequest) -> HttpResponse:
    if logins.visitor(request) is None:
        return _entrance(request)
    verbs = sorted({each.key for each in on_reactor(index.commands) if index.is_for_everyone(each)})
    context = {
        "socket": websocket_url(request),
        "verbs": " ".join(verbs),
        "modules": _client_modules(),
        "push_key": on_reactor(keys.public),
    }
    return render(request, "play.html", context)


@cache
def _client_modules() -> list[str]:
    """Every script that the client imports, so that a slow network fetches them together, and not in turn."""
    folder, found = Path(__file__).parents[1] / "static", ["play.js"]
    for name in found:
        imported = re.findall(
            r'^import .* from "\./(.+)";', (folder / name).read_text(encoding="utf-8"), re.MULTILINE
        )
        found += (each for each in imported if each not in found)
    return found[1:]


def login(request: HttpRequest) -> HttpResponse:
    return _enter(request, "login", _check_password)


def _check_password(name: str, password: str, address: str) -> Player:
    attempt = writing(lambda: accounts.begin_login(name, address))
    matched = hashing(lambda: attempt.matches(password))
    return writing(lambda: accounts.finish_login(attempt, matched))


def _is_just_made(name: str) -> bool:
    who = lookup.exactly(name)
    return who is not None and timezone.now().timestamp() - stage.created(who.account) < _JUST_NOW


def _invitation(request: HttpRequest) -> str:
    return Trimmed().to_python(request.POST.get("invitation") or request.GET.get("invitation"))[:100]


def signup(request: HttpRequest) -> HttpResponse:
    code = _invitation(request)

    def admit(name: str, password: str, address: str) -> Player:
        if not settings.is_open_to_sign_ups() and not code:
            raise Refusal("Sign-ups are closed for now, except by invitation.", field="invitation")
        try:
            writing(lambda: accounts.check_signup(name, password, address, code))
            hashed = hashing(lambda: accounts.hash_password(password))
            return writing(lambda: accounts.sign_up(name, password, hashed, address, code))
        except Refusal:
            # A browser throws away the answer to the first of two clicks, and that one made the account.
            with suppress(Refusal):
                if writing(lambda: _is_just_made(name)):
                    return _check_password(name, password, address)
            raise

    return _enter(request, "signup", admit)


def _enter(request: HttpRequest, which: str, admit: Callable[[str, str, str], Player]) -> HttpResponse:
    """Handle one of the page's two forms. `admit` takes a name, a password and the client's address."""
    form = _EntryForm.of(request)
    if not form.is_valid():
        return _entrance(request)
    with form.catching_refusals():
        address = request.headers.get(CLIENT_HEADER, "")
        logins.log_in(request, admit(form.cleaned_data["name"], form.cleaned_data["password"], address))
        target = request.GET.get("next", "")
        is_on_this_site = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
        return redirect(target if is_on_this_site else "play")
    return _entrance(request, **{which: form})


def _entrance(request: HttpRequest, **forms: Form) -> HttpResponse:
    context = {
        "sends_email": setup.is_on(),
        "needs_invitation": not settings.is_open_to_sign_ups(),
        "ended": "" if forms else logins.why_ended(request),
    }
    return render(request, "entrance.html", {**context, "invitation": _invitation(request), **forms})


@never_cache
def logout(request: HttpRequest) -> HttpResponse:
    """Log out on a POST. Any other request gets a page that asks first."""
    if request.method == "POST":
        logins.log_out(request)
    elif logins.visitor(request):
        return render(request, "logout.html")
    return redirect("front")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's CSRF_FAILURE_VIEW. Each login changes the token, so a page from before it has the wrong one."""
    which = request.resolver_match.url_name if request.resolver_match else ""
    if which == "logout":
        return redirect("logout")
    if which not in ("login", "signup"):
        return render(request, "stale_form.html", status=403)
    form, who = _EntryForm(request.POST), logins.visitor(request)
    if who and lookup.exactly(form["name"].value()) == who:
        return redirect("play")
    form.add_error(None, "That page was out of date, or cookies are off. Enter the password again.")
    response = _entrance(request, **{which: form})
    response.status_code = 403
    return response


@require_POST
def ticket(request: HttpRequest) -> HttpResponse:
    """Issue a websocket ticket: for the named character if it is the visitor's, or else for the login's own."""
    if (who := logins.visitor(request)) is None:
        return JsonResponse({"ticket": None})
    wanted = (each for each in lookup.characters_of(who.account) if each.name == request.POST.get("name"))
    return JsonResponse({"ticket": logins.ticket(next(wanted, who), logins.key_of(request))})


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Answer "ok" if a command is answered, the ticker is turning and a write succeeds. If not, list the faults."""
    found = on_reactor(faults)
    return HttpResponse(
        "\n".join(found or ["ok"]) + "\n", content_type="text/plain", status=503 if found else 200
    )
