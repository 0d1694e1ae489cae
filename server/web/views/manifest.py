"""The web app manifest, by which the client can go on a home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse

from world.core import settings

_PAPER = "#f7f2e8"


def manifest(request: HttpRequest) -> HttpResponse:
    name, play = settings.rates()[settings.NAME], reverse("play")
    icons = [
        {
            "src": static(f"icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for side in (192, 512)
    ]
    described = {
        "id": play,
        "name": name,
        "short_name": name,
        "start_url": play,
        "scope": "/",
        "display": "standalone",
        "background_color": _PAPER,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
