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


@cache_control(no_cache=True)
def file(request: HttpRequest, name: str) -> HttpResponseBase:
    if not _SERVED.fullmatch(name) or not _first_there(name):
        raise Http404
    return serve(request, name, str(_FOLDER))
