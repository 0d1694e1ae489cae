"""A player's own profile as a form, and anyone's portrait."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST

from game.conflict import Player
from game.refusal import Refusal
from game.text import SENTENCE_CAP, clean, sentence, verbatim
from server.web import context, logins, pictures
from server.web.reactor_bridge import on_reactor, writing
from server.web.views import visibility
from world.characters import lookup, names, portraits, profiles
from world.core.transactions import transaction
from world.models import Portrait, Profile

_ON_ONE_LINE = ("fullname", "pronouns", "times")
_NEW_OWN, _NEW_RELATION = "new_own", "new_relation"


@dataclass
class _Box:
    """A box of the form, and the service that stores what is typed in it."""

    name: str
    label: str
    value: str
    store: Callable[[str], object]
    rows: int = 0
    """0 for a box of one line."""
    hint: str = ""
    was: str = ""
    """What it held when the player opened the form."""
    problem: str = ""


def _typed(request: HttpRequest, name: str, default: str = "") -> str:
    return clean(request.POST.get(name, default))


def _fill_in(who: Player, field: str, text: str) -> None:
    profiles.fill_in(who, field, verbatim(text, "That field", SENTENCE_CAP))


def _fill_in_own(who: Player, label: str, text: str) -> None:
    profiles.fill_in_own(who, label, verbatim(text, "That field", SENTENCE_CAP))


def _relate(who: Player, name: str, text: str) -> None:
    if not name.strip():
        raise Refusal("Say who it is, in the box before this one.")
    profiles.relate(who, name, sentence(text, "That", profiles.RELATIONSHIP_CAP))


def _boxes(request: HttpRequest, profile: Profile) -> dict[str, list[_Box]]:
    """The form's boxes by section. Those that add a row come last, so a row cleared makes room for one added."""
    who = lookup.person(profile)
    main = [
        _Box(
            "description",
            "Description",
            profile.description,
            lambda text: profiles.set_description(who.id, verbatim(text, "The description")),
            rows=5,
            hint="What others see when they look at you.",
        ),
        _Box(
            "alias",
            "Alias",
            profile.alias,
            lambda text: names.set_alias(who, text.strip()),
            hint="A short name for pages and mail.",
        ),
    ]
    main += (
        _Box(
            name,
            label,
            profile.details.get(name, ""),
            partial(_fill_in, who, name),
            rows=0 if name in _ON_ONE_LINE else 3,
        )
        for name, label in profiles.FIELDS.items()
    )
    own = [
        _Box(f"own:{label}", label, text, partial(_fill_in_own, who, label), rows=2)
        for label, text in profiles.own_fields(profile).items()
    ]
    related = [
        _Box(f"relation:{each.name}", each.name, each.text, partial(_relate, who, each.name))
        for each in profiles.relationships(profile)
    ]
    label, name = _typed(request, f"{_NEW_OWN}_name"), _typed(request, f"{_NEW_RELATION}_name")
    return {
        "main": main,
        "own": own,
        "related": related,
        _NEW_OWN: [_Box(_NEW_OWN, "What it says", "", partial(_fill_in_own, who, label), rows=2)],
        _NEW_RELATION: [_Box(_NEW_RELATION, "What they are to you", "", partial(_relate, who, name))],
    }


@transaction()
def _save(who: Player, boxes: list[_Box], picture: portraits.Picture | None) -> None:
    """Store all or nothing. A box that was left alone is skipped, so it undoes nothing typed in the game since."""
    for box in boxes:
        try:
            if box.value != box.was:
                box.store(box.value)
        except Refusal as refusal:
            box.problem = refusal.message
            raise Refusal(f"{box.label}: {refusal.message}") from None
    if picture:
        portraits.put_up(who, picture)


@never_cache
def edit(request: HttpRequest) -> HttpResponse:
    if (visitor := logins.visitor(request)) is None:
        return redirect("/login/?next=/profile/")
    mine = {str(each.id): each for each in lookup.characters_of(visitor.account)}
    if (who := mine.get(request.GET.get("character", str(visitor.id)))) is None:
        raise Http404
    sections = on_reactor(lambda: _boxes(request, lookup.profile_of(who)))
    boxes, problem = [box for section in sections.values() for box in section], ""
    for box in boxes:
        box.rows = box.rows or 2 * ("\n" in box.value)  # a box of one line would drop the breaks
        box.was = _typed(request, f"was:{box.name}", box.value)
        box.value = _typed(request, box.name, box.was)
    if request.method == "POST":
        try:
            upload = request.FILES.get("portrait")
            picture = pictures.encode(upload) if upload else None
            writing(lambda: _save(who, boxes, picture))
        except Refusal as refusal:
            problem = refusal.message
        else:
            request.session["said"] = f"{who.name}'s profile is saved."
            return redirect(f"{reverse('profile')}?character={who.id}")
    page = {
        **sections,
        "who": who,
        "characters": mine.values(),
        "is_public": visibility.profiles().filter(pk=who.id).exists(),
        "has_portrait": portraits.exists(who.id),
        "most_megabytes": pictures.MOST_MEGABYTES,
        "said": request.session.pop("said", ""),
        "problem": problem,
    }
    return render(request, "profile.html", page)


@cache_control(private=True, no_cache=True)
def portrait(request: HttpRequest, key: int) -> HttpResponse:
    """Shown wherever the profile is, and to its player and staff, who may have to approve or remove it."""
    found = get_object_or_404(Portrait.objects.select_related("profile"), pk=key)
    visitor = logins.visitor(request)
    is_own = visitor is not None and visitor.account == found.profile.account
    if not (is_own or visibility.portraits().filter(pk=key).exists() or context.is_staff(request)):
        raise Http404
    tag = f'"{found.digest}"'
    whole = HttpResponse(bytes(found.image), content_type="image/webp", headers={"ETag": tag})
    return get_conditional_response(request, etag=tag, response=whole) or whole


@require_POST
def remove_portrait(request: HttpRequest, key: int) -> HttpResponse:
    target, who = lookup.person(get_object_or_404(Profile, pk=key)), logins.visitor(request)
    is_own = who is not None and who.account == target.account
    if who is None or not (is_own or context.is_staff(request)):
        return render(request, "403.html", status=403)
    try:
        request.session["said"] = writing(lambda: portraits.take_down(who, target))
    except Refusal as refusal:
        request.session["said"] = refusal.message
    if is_own:
        return redirect(f"{reverse('profile')}?character={key}")
    return redirect("character", key) if visibility.profiles().filter(pk=key).exists() else redirect("staff")
