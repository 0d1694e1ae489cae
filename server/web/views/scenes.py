"""Started scenes as stories: for their players, and for everyone once they are published."""

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from game.conflict import Player
from game.refusal import Refusal
from game.screen import Block, Screen, faint
from server.portal.rendering import Display, Rendering
from server.web import logins
from server.web.subject_links import Links, texts_of
from world.characters import lookup
from world.models import Member, SceneRow, Utterance
from world.roleplay import archive, scene_screens, scenes, screens, texts, transcript
from world.roleplay.scenes import StartedScene

_LISTED = 50
_LINES_A_DOWNLOAD = 2000
_TEXT = Display(width=100)


def _open(request: HttpRequest, key: int) -> tuple[StartedScene, Member | None]:
    """A scene, and the place from which any of the visitor's characters reads it. To anyone else it does not exist."""
    scene, visitor = (
        scenes.load(get_object_or_404(SceneRow, pk=key, is_deleted=False)),
        logins.visitor(request),
    )
    characters: list[Player | None] = [*lookup.characters_of(visitor.account)] if visitor else [None]
    places = []
    for who in characters:
        try:
            places.append(archive.reader(who, scene))
        except Refusal:
            continue
    if not places:
        raise Http404
    return scene, max(
        places, key=lambda each: (bool(each and each.state == "in"), each.left_at if each else -1)
    )


@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    """The published scenes, or with ?mine, the visitor's own."""
    visitor = logins.visitor(request)
    rows = texts.SCENE.readable()
    is_mine = visitor is not None and "mine" in request.GET
    if visitor and is_mine:
        kept = Member.objects.filter(account=visitor.account, has_deleted=False)
        rows = SceneRow.objects.filter(pk__in=kept.exclude(state="invited").values("scene"), is_deleted=False)
    page = Paginator(rows.prefetch_related("members").order_by("-id"), _LISTED).get_page(
        request.GET.get("page")
    )
    return render(request, "scenes.html", {"page": page, "is_mine": is_mine, "links": _links(list(page))})


def _links(rows: list[SceneRow], lines: Screen = ()) -> Links:
    return Links(
        texts=[*texts_of(lines), *(f"{each.room_name}\n{each.summary}" for each in rows)],
        people=[member.character for each in rows for member in each.members.all()],
        rooms=[each.room for each in rows],
    )


@never_cache
def story(request: HttpRequest, key: int) -> HttpResponse:
    scene, reader = _open(request, key)
    page = screens.page_of(transcript.story(scene, reader), request.GET.get("page"))
    lines = screens.replay(page)
    context = {
        **_about(scene),
        "page": page,
        "lines": lines,
        "links": _links([scene.row], lines),
        "parts": Paginator(range(page.paginator.count), _LINES_A_DOWNLOAD).page_range,
    }
    return render(request, "scene.html", context)


def _about(scene: StartedScene) -> dict[str, object]:
    return {
        "scene": scene.row,
        "players": scene.row.members.filter(has_say=True).order_by("id"),
    }


def _part(request: HttpRequest, scene: StartedScene, reader: Member | None) -> "Page[Utterance]":
    """The lines of one download. Only a very long scene has a second `?part=`."""
    lines = transcript.story(scene, reader).defer("witnesses", "named")
    return Paginator(lines, _LINES_A_DOWNLOAD).get_page(request.GET.get("part"))


def _which_part(part: "Page[Utterance]") -> list[Block]:
    said = f"This is part {part.number} of {part.paginator.num_pages}."
    return [faint(said)] if part.has_other_pages() else []


@never_cache
def as_text(request: HttpRequest, key: int) -> HttpResponse:
    scene, reader = _open(request, key)
    part = _part(request, scene, reader)
    told: list[Screen] = [scene_screens.card(scene), *map(screens.line_blocks, part)]
    if ending := _which_part(part):
        told.append(ending)
    text = "".join(f"{Rendering(blocks).text(_TEXT)}\n\n" for blocks in told)
    return _download(key, part, "txt", "text/plain", text)


@never_cache
def as_html(request: HttpRequest, key: int) -> HttpResponse:
    scene, reader = _open(request, key)
    part = _part(request, scene, reader)
    lines = screens.replay(part) + _which_part(part)
    html = render_to_string("scene_download.html", {**_about(scene), "lines": lines})
    return _download(key, part, "html", "text/html", html)


def _download(key: int, part: "Page[Utterance]", suffix: str, kind: str, content: str) -> HttpResponse:
    name = f"scene-{key}-part-{part.number}" if part.has_other_pages() else f"scene-{key}"
    headers = {"Content-Disposition": f'attachment; filename="{name}.{suffix}"'}
    return HttpResponse(content, content_type=f"{kind}; charset=utf-8", headers=headers)
