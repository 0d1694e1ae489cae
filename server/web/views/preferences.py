"""An account's settings: its email, its blocks, its time zone, and pushes to this browser."""

from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from commands import places
from game.conflict import Player
from game.refusal import Refusal
from server.web import logins
from server.web.forms import Form, Trimmed, done
from server.web.reactor_bridge import hashing, on_reactor, writing
from server.web.roots import CLIENT_HEADER
from server.web.views.desk.forms import answer_to
from world.characters import blocking, lookup
from world.core import time_zones
from world.email import addresses, screens, setup
from world.email.wants import REASONS
from world.presence import accounts
from world.push import devices


class _SettingsForm(Form):
    """The page has several forms. `do` is the button that was pressed."""

    do = Trimmed()
    name = Trimmed()
    zone = Trimmed()
    address = Trimmed()
    password = Trimmed()


def _give_address(who: Player, given: dict[str, str], request: HttpRequest) -> str:
    address = addresses.parse(given["address"])
    on_reactor(lambda: addresses.check_offer(who, address))
    attempt = writing(lambda: accounts.begin_login(who.name, request.headers.get(CLIENT_HEADER, "")))
    if not hashing(lambda: attempt.matches(given["password"])):
        raise Refusal("That is not your password, so nothing has changed.")
    writing(lambda: addresses.offer(accounts.finish_login(attempt, matched=True), address))
    return f"An email is on its way to {address}. Follow its link to confirm the address."


def _change(who: Player, given: dict[str, str], wanted: list[str]) -> str:
    match given["do"]:
        case "block":
            blocking.block(who, other := lookup.find(given["name"], who))
            return f"You have blocked {other.name}."
        case "unblock":
            blocking.lift(who, given["name"])
            return "That block is lifted."
        case "zone":
            return f"Your time zone is {places.choose(who.account, given['zone'])}."
        case "remove address":
            addresses.remove(who)
            return "Your address is removed."
        case "reasons":
            for is_on in (True, False):
                addresses.choose(who, [each for each in REASONS if (each in wanted) == is_on], on=is_on)
            addresses.choose_story(who, on="story" in wanted)
            return "Saved."
    raise Refusal("This page is out of date. Reload it.")


@sensitive_post_parameters()
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if (who := logins.visitor(request)) is None:
        return redirect_to_login(request.path, "/login/")
    form = _SettingsForm.of(request)
    if form.is_valid():
        with form.catching_refusals():
            given = form.cleaned_data
            if given["do"] == "address":
                return done(request, request.path, _give_address(who, given, request))
            return done(
                request, request.path, writing(lambda: _change(who, given, request.POST.getlist("reason")))
            )
    email = addresses.confirmed(who)
    context = {
        "form": form,
        "answer": answer_to(request, form),
        "sends_email": setup.is_on(),
        "email": email,
        "unconfirmed": addresses.unconfirmed(who),
        "reasons": screens.reasons(email) if email else [],
        "blocks": blocking.names(who),
        "zone": on_reactor(lambda: time_zones.of(who.account).key),
    }
    return render(request, "preferences.html", context)


@require_POST
def push(request: HttpRequest) -> HttpResponse:
    """Start pushes to this browser or, with no endpoint, stop them."""
    if logins.visitor(request) is None:
        return HttpResponse("Log in again.", status=HTTPStatus.FORBIDDEN, content_type="text/plain")
    login, given = (
        logins.key_of(request),
        [request.POST.get(each, "") for each in ("endpoint", "p256dh", "auth")],
    )
    try:
        writing(lambda: devices.subscribe(login, *given) if given[0] else devices.unsubscribe(login))
    except Refusal as refusal:
        return HttpResponse(refusal.message, status=HTTPStatus.BAD_REQUEST, content_type="text/plain")
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
