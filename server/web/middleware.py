import time
from collections.abc import Callable
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect

from game.refusal import Refusal
from game.text import QUERY_CAP, REQUEST_CAP, check_input
from server.portal.web_turns import COST_HEADER
from server.site import Site
from server.web import context, logins
from server.web.roots import CLIENT_HEADER
from server.web.views import theme
from world.core import settings, time_zones
from world.presence import addresses

type View = Callable[[HttpRequest], HttpResponse]

SITE = Site.from_environment()
_ALWAYS_OPEN = (
    "/login/",
    "/logout/",
    "/signup/",
    "/forgot/",
    "/reset/",
    "/email/confirm/",
    "/email/stop/",
)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {}; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def websocket_url(request: HttpRequest) -> str:
    return SITE.websocket_url(split_domain_port(request.get_host())[0])


def costing(view: View) -> View:
    """Tell the Portal what each page cost, so that it can hold a visitor to their share."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.thread_time()
        response = view(request)
        response[COST_HEADER] = f"{time.thread_time() - began:.6f}"
        return response

    return middleware


def input_limits(view: View) -> View:
    """Refuse a form or a query with a field that is past any limit, before a view can work on it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            for fields, cap in ((request.GET, QUERY_CAP), (request.POST, REQUEST_CAP)):
                check_input(" ".join(each for name, given in fields.lists() for each in (name, *given)), cap)
        except Refusal as refusal:
            advice = f"{refusal.message} Nothing was saved. Go back, and your words should still be there."
            return HttpResponse(advice, status=413, content_type="text/plain; charset=utf-8")
        return view(request)

    return middleware


def content_policy(view: View) -> View:
    """Django's own middleware takes a fixed policy, and the websocket's address depends on the request's host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        socket = websocket_url(request)
        # A policy has no way to name an IPv6 address, so there it names only the scheme.
        policy = _POLICY.format(socket.partition("//")[0] if "[" in socket else socket)
        response = view(request)
        response["Content-Security-Policy"] = policy
        return response

    return middleware


def visitor(view: View) -> View:
    """With `web.private` on, every page but the ways in, and those that emails link to, needs a login.

    From a banned address, only staff count as logged in. Real times are shown in the visitor's zone.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/health":  # it needs no login, and must answer when the database does not
            return view(request)
        if addresses.ban_on(request.headers.get(CLIENT_HEADER, "")) and not context.is_staff(request):
            logins.turn_away(request)
        who = logins.visitor(request)
        is_open = request.path in _ALWAYS_OPEN or request.path.startswith("/manifest.webmanifest")
        if (
            settings.rates()[settings.PRIVATE]
            and not is_open
            and not who
            and not theme.is_on_login_page(request.path)
        ):
            return redirect(f"/login/?{urlencode({'next': request.get_full_path()})}")
        with time_zones.reading(who.account if who else None):
            return view(request)

    return middleware
