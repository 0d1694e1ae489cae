"""Reading the whole web site, as a stranger or as a player."""

import re

from django.test import Client

from tests.pages import unlinked
from tests.stage import PASSWORD
from world.core.app import app
from world.models import ConflictRow, Fact, Group, Plot, Profile, SceneLog, SceneRow, SheetRow, Subject

_NOT_CRAWLED = ("/help", "/static", "/theme", "/logout", "/health")
_NUMBERED = {
    "facts": Fact,
    "conflicts": ConflictRow,
    "subjects": Subject,
    "characters": Profile,
    "logs": SceneLog,
    "scenes": SceneRow,
    "plots": Plot,
    "groups": Group,
}


def browser(address="127.0.0.1"):
    return Client(headers={"host": "localhost", "x-sayso-client": address})


def logged_in(name):
    web = browser()
    assert web.post("/login/", {"name": name, "password": PASSWORD}).status_code == 302
    return web


def _addresses():
    """Every route, with every number that it could take, whether or not anything links there."""
    yield "/facts/?old"
    for route in app.routes:
        if "<" not in route.pattern:
            yield f"/{route.pattern}"
        elif model := _NUMBERED.get(route.pattern.partition("/")[0]):
            keys = set(model._base_manager.values_list("pk", flat=True))
            if model is Profile:  # a deleted character's page outlives them
                keys.update(SheetRow.objects.filter(character__gt=0).values_list("character", flat=True))
            yield from ("/" + re.sub("<.+>", str(key), route.pattern) for key in keys)


def whole_site(web=None):
    """The text of every page that a browser can reach, by links or by guessing numbers."""
    web, seen, text = web or browser(), set(), ""
    waiting = list(_addresses())
    while waiting:
        if (path := waiting.pop()) not in seen and not path.startswith(_NOT_CRAWLED):
            seen.add(path)
            response = web.get(path)
            assert response.status_code < 500, path
            text += unlinked(page := response.getvalue().decode(errors="replace"))
            waiting += re.findall(r'href="(/[^"?#]*)"', page)
    return text
