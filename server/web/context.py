"""What every template knows."""

from django.http import HttpRequest

from server.web import logins
from server.web.reactor_bridge import on_reactor
from server.web.views import theme
from world.core import settings
from world.stage import accounts


def is_staff(request: HttpRequest) -> bool:
    who = logins.visitor(request)
    return who is not None and on_reactor(lambda: accounts.is_staff(who))


def site(request: HttpRequest) -> dict[str, object]:
    rates = settings.rates()
    return {
        "game": rates[settings.NAME],
        "visitor": logins.visitor(request),
        "is_staff": is_staff(request),
        "theme": theme.in_use(),
    }
