"""The stylesheet and images in the data folder's theme/, which restyle the site."""

import os
import re

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.cache import cache_control
from django.views.static import serve

from server.site import Site

_FOLDER = Site.from_environment().theme
_SERVED = re.compile(r"\w[\w.-]{0,99}\.(?:css|svg|png|jpg|jpeg|webp|gif)", re.ASCII)
_LOGOS = ("logo.svg", "logo.png", "logo.webp", "logo.jpg")


def in_use() -> dict[str, str]:
    """The file names of the stylesheet and the logo. Each is empty if there is none."""
    return {"stylesheet": _first_there("theme.css"), "logo": _first_there(*_LOGOS)}


def _first_there(*names: str) -> str:
    return next((each for each in names if os.access(_FOLDER / each, os.R_OK)), "")


def is_on_login_page(path: str) -> bool:
    """Whether a path is that of the stylesheet, the logo or a file that the stylesheet uses. Others may be private."""
    if not path.startswith("/theme/"):
        return False
    used = list(filter(None, in_use().values()))
    for name in used:  # which grows, since one stylesheet can import another
        if name.endswith(".css") and _first_there(name):
            text = (_FOLDER / name).read_text(errors="replace")
            used += set(_SERVED.findall(text)) - set(used)
    return path.removeprefix("/theme/") in used


@cache_control(no_cache=True)
def file(request: HttpRequest, name: str) -> HttpResponseBase:
    if not _SERVED.fullmatch(name) or not _first_there(name):
        raise Http404
    return serve(request, name, str(_FOLDER))
