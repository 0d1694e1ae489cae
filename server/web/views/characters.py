"""Characters: the list, and each one's page, which outlives them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.registry import RULESETS
from game.screen import Screen
from game.text import bare, clean, fold
from server.web.subject_links import Links
from server.web.views import visibility
from world.characters import portraits, profiles, restrictions
from world.characters import screens as character_screens
from world.characters.sheets import sheets_of
from world.conflicts import records
from world.conflicts import screens as conflict_screens
from world.conflicts.conflict_store import decode
from world.core import paging, settings
from world.core.transactions import log_errors
from world.models import (
    Ban,
    ConflictRow,
    DeletedName,
    Fact,
    FormerCharacter,
    LogPlayer,
    Member,
    Name,
    Profile,
    SceneLog,
    SceneRow,
    Subject,
)

_LISTED = 50
_HISTORY = 20
_FORMER_NAMES = 10


@dataclass(frozen=True)
class _History[T]:
    """A page of a list that only grows, and so is never counted."""

    rows: list[T]
    number: int
    has_older: bool


def characters(request: HttpRequest) -> HttpResponse:
    typed = clean(request.GET.get("q", ""))[:200]
    found = visibility.profiles().filter(names__text=F("name")).order_by("names__folded").only("name")
    if words := fold(typed):
        found = found.filter(pk__in=Name.objects.filter(folded__contains=words).values("profile"))
    page = Paginator(found, _LISTED).get_page(request.GET.get("page"))
    keys = [each.pk for each in page]
    matching = Name.objects.filter(profile__in=keys if words else [], folded__contains=words)
    former = dict(matching.values_list("profile", "text"))
    pictured = set(visibility.portraits().filter(pk__in=keys).values_list("pk", flat=True))
    rows = [
        (each, each.pk in pictured, "" if words in fold(each.name) else former.get(each.pk, ""))
        for each in page
    ]
    return render(request, "characters.html", {"page": page, "rows": rows, "q": typed})


def character(request: HttpRequest, key: int) -> HttpResponse:
    profile = Profile.objects.filter(pk=key).first()
    if profile is None and (former := FormerCharacter.objects.filter(pk=key).first()):
        return redirect("character", former.successor)
    if key in restrictions.unapproved() or not (name := profile.name if profile else _name_of_deleted(key)):
        raise Http404
    reserved = DeletedName.objects.filter(folded=bare(name)).values_list("account", flat=True)
    if Ban.objects.filter(pk__in=[profile.account] if profile else list(reserved)).exists():
        return render(request, "character_withheld.html", {"name": name})
    conflicts = _history(request, "conflicts", _real_conflicts(key))
    summaries = [(row, conflict_screens.summary(decode(row))) for row in conflicts.rows]
    scenes = SceneRow.objects.filter(is_published=True, members__character=key, members__has_say=True)
    logs = SceneLog.objects.filter(is_published=True, players__character=key, players__agrees=True)
    subject = Subject.objects.filter(kind=Subject.Kind.CHARACTER)
    context = {
        "key": key,
        "name": name,
        "subject": (
            subject.filter(source=key) if profile else subject.filter(source=None, name=name)
        ).first(),
        "sheets": _sheets(key),
        "conflicts": summaries,
        "conflict_page": conflicts,
        "scenes": _history(request, "scenes", scenes.order_by("-id")),
        "logs": _history(request, "logs", logs.order_by("-id")),
    }
    texts = [summary for _, summary in summaries]
    return render(
        request,
        "character.html",
        context | (_about(profile, texts) if profile else {"links": Links(texts=texts)}),
    )


def _about(profile: Profile, other_texts: Iterable[str]) -> dict[str, Any]:
    """What only a character who still exists has."""
    details = profiles.details(profile) | profiles.standing(profile.pk)
    related = [
        each for each in profiles.relationships(profile) if each.other_id not in restrictions.unapproved()
    ]
    texts = [
        *other_texts,
        profile.description,
        *details.values(),
        *(f"{each.name}\n{each.text}" for each in related),
    ]
    former = profile.names.exclude(text=profile.name).order_by("-id")[:_FORMER_NAMES]
    return {
        "profile": profile,
        "details": details,
        "relationships": related,
        "former_names": [each.text for each in former],
        "has_portrait": portraits.exists(profile.pk),
        "links": Links(texts=texts),
    }


def _history[T](request: HttpRequest, section: str, rows: QuerySet[Any, T]) -> _History[T]:
    typed = request.GET.get("page", "")[:6] if request.GET.get("show") == section else ""
    number = max(1, int(typed)) if typed.isdecimal() else 1
    found, more = paging.one_page(rows, number, "", _HISTORY)
    return _History(found, number, bool(more))


def _real_conflicts(key: int) -> QuerySet[ConflictRow]:
    return records.known_to(None, records.of(key)).filter(is_open=False, sparring=False)


def _sheets(key: int) -> list[Screen]:
    screens: list[Screen] = []
    for rules in RULESETS.values():
        with log_errors(f"Showing a {rules.name} sheet"):
            screens += map(character_screens.sheet, sheets_of(key).history(rules))
    return screens


def _has_played_in_public(key: int) -> bool:
    """Whether a conflict, a log or a scene on the site has them. An unapproved character's sparring is withheld."""
    return (
        _real_conflicts(key).exists()
        or records.of(key).filter(is_open=False, is_withheld=False, is_private=False).exists()
        or LogPlayer.objects.filter(character=key, agrees=True, log__is_published=True).exists()
        or Member.objects.filter(character=key, has_say=True, scene__is_published=True).exists()
    )


def _name_of_deleted(key: int) -> str | None:
    """The last name that the record has for a character who is gone.

    While the game asks for approval, only one who is on a public page counts, since the rest may never have had it.
    """
    wrote = Fact.objects.filter(author=key).order_by("-id").values_list("author_name", flat=True).first()
    if key <= 0 or (settings.rates()[settings.APPROVAL] and not wrote and not _has_played_in_public(key)):
        return None
    return (
        sheets_of(key).last_name()
        or wrote
        or LogPlayer.objects.filter(character=key).values_list("name", flat=True).last()
        or Member.objects.filter(character=key).values_list("name", flat=True).last()
    )
