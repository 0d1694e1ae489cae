"""What every template knows."""

from django.http import HttpRequest

from server.web import logins
from server.web.reactor_bridge import on_reactor
from server.web.views import theme
from world.core import settings
from world.stage import accounts
from world.theme import help_pages


def role(request: HttpRequest) -> accounts.Role:
    who = logins.visitor(request)
    return on_reactor(lambda: accounts.role(who.account)) if who else "player"


def is_staff(request: HttpRequest) -> bool:
    return role(request) == "staff"


def site(request: HttpRequest) -> dict[str, object]:
    rates = settings.rates()
    return {
        "game": rates[settings.NAME],
        "visitor": logins.visitor(request),
        "is_staff": (held := role(request)) == "staff",
        "is_builder": held == "builder",
        "theme": theme.in_use(),
        "own_pages": help_pages.own_titles(),
    }
