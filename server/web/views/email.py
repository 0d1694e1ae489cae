"""The pages that emails link to, and asking for a reset. Only a POST changes anything, since scanners follow links."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from game.conflict import Player
from game.refusal import Refusal
from game.text import listed
from server.web import logins
from server.web.forms import Form, Trimmed
from server.web.reactor_bridge import hashing, on_reactor
from server.web.roots import CLIENT_HEADER
from world.characters import lookup
from world.core.app import App
from world.email import addresses, resets, screens
from world.presence import accounts


class _ForgotForm(Form):
    name = Trimmed()


class _ResetForm(Form):
    password = Trimmed()


def register(app: App) -> None:
    app.route("email/confirm/", _confirm, "email-confirm")
    app.route("email/stop/", _stop, "email-stop")
    app.route("forgot/", _forgot, "forgot")
    app.route("reset/", _reset, "reset")


@never_cache
def _confirm(request: HttpRequest) -> HttpResponse:
    return _follow_link(
        request,
        "email_confirm.html",
        lambda token: addresses.check_confirm_link(token).account,
        addresses.confirm_by_link,
    )


@csrf_exempt  # a mail app's one-click POST has no cookie, and the token is the proof
@never_cache
def _stop(request: HttpRequest) -> HttpResponse:
    return _follow_link(
        request,
        "email_stop.html",
        lambda token: addresses.check_stop_link(token).account,
        addresses.stop_by_link,
    )


def _follow_link(
    request: HttpRequest, template: str, account_of: Callable[[str], int], act: Callable[[str], object]
) -> HttpResponse:
    """Show whose link this is, and on a POST act on it. Both functions take the link's token, and may refuse it."""
    token = _token(request)
    try:
        names = _names(on_reactor(lambda: account_of(token)))
        if done := request.method == "POST":
            on_reactor(lambda: act(token))
    except Refusal as refusal:
        return _dead_link(request, template, refusal)
    return render(request, template, {"names": names, "done": done})


@never_cache
def _forgot(request: HttpRequest) -> HttpResponse:
    try:
        resets.check_on()
    except Refusal as refusal:
        return render(request, "forgot.html", {"dead_end": refusal.message})
    form = _ForgotForm.of(request)
    if form.is_valid():
        with form.catching_refusals():
            on_reactor(lambda: resets.ask(form.cleaned_data["name"], request.headers.get(CLIENT_HEADER, "")))
            return render(request, "forgot.html", {"done": screens.RESET_ASKED})
    return render(request, "forgot.html", {"form": form})


@never_cache
def _reset(request: HttpRequest) -> HttpResponse:
    token = _token(request)
    try:
        who = on_reactor(lambda: resets.check_link(token))
    except Refusal as refusal:
        return _dead_link(request, "reset.html", refusal)
    form = _ResetForm.of(request)
    if form.is_valid():
        with form.catching_refusals():
            logins.log_in(request, _set_password(who, token, form.cleaned_data["password"]))
            return render(request, "reset.html", {"name": who.name, "done": True})
    return render(request, "reset.html", {"name": who.name, "form": form})


def _set_password(who: Player, token: str, password: str) -> Player:
    accounts.check_password_strength(who.name, password)
    hashed = hashing(lambda: accounts.hash_password(password))
    return on_reactor(lambda: resets.finish(token, hashed))


def _token(request: HttpRequest) -> str:
    return request.GET.get("token", "")[:200]


def _names(account: int) -> str:
    return listed(each.name for each in lookup.characters_of(account))


def _dead_link(request: HttpRequest, template: str, refusal: Refusal) -> HttpResponse:
    return render(request, template, {"dead_end": refusal.message}, status=410)
