"""A player's own profile as a form, and anyone's portrait."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST

from game.conflict import Player
from game.refusal import Refusal, blaming
from game.text import SENTENCE_CAP, clean, sentence, verbatim
from server.web import context, logins, pictures
from server.web.forms import Form, Text, done
from server.web.reactor_bridge import on_reactor, writing
from server.web.views import visibility
from world.characters import lookup, names, portraits, profiles
from world.core.transactions import transaction
from world.models import Portrait, Profile

_ON_ONE_LINE = ("fullname", "pronouns", "times")


class _Box(Text):
    """A box of the form. `store` is the service that takes what is typed in it, and no `rows` means one line."""

    def __init__(
        self, label: str, value: str, store: Callable[[str], object], rows: int = 0, hint: str = ""
    ) -> None:
        super().__init__(label=label, initial=value, help_text=hint)
        self.store, self.rows = store, rows
        if not rows and "\n" in value:
            self.rows = 2  # a box of one line would drop the breaks


def _fill_in(who: Player, field: str, text: str) -> None:
    profiles.fill_in(who, field, verbatim(text, "That field", SENTENCE_CAP))


def _fill_in_own(who: Player, label: str, text: str) -> None:
    profiles.fill_in_own(who, label, verbatim(text, "That field", SENTENCE_CAP))


def _relate(who: Player, name: str, text: str) -> None:
    if not name.strip():
        raise Refusal("Say who it is, in the box before this one.")
    profiles.relate(who, name, sentence(text, "That", profiles.RELATIONSHIP_CAP))


def _boxes(profile: Profile, new_label: str, new_name: str) -> dict[str, _Box]:
    """The form's boxes by name. Those that add a row come last, so a row cleared makes room for one added."""
    who = lookup.person(profile)
    boxes = {
        "description": _Box(
            "Description",
            profile.description,
            lambda text: profiles.set_description(who.id, verbatim(text, "The description")),
            rows=5,
            hint="What others see when they look at you.",
        ),
        "alias": _Box(
            "Alias",
            profile.alias,
            lambda text: names.set_alias(who, text.strip()),
            hint="A short name for pages and mail.",
        ),
    }
    for name, label in profiles.FIELDS.items():
        rows = 0 if name in _ON_ONE_LINE else 3
        boxes[name] = _Box(label, profile.details.get(name, ""), partial(_fill_in, who, name), rows)
    for label, text in profiles.own_fields(profile).items():
        boxes[f"own:{label}"] = _Box(label, text, partial(_fill_in_own, who, label), rows=2)
    for each in profiles.relationships(profile):
        boxes[f"relation:{each.name}"] = _Box(each.name, each.text, partial(_relate, who, each.name))
    boxes["new_own"] = _Box("What it says", "", partial(_fill_in_own, who, new_label), rows=2)
    boxes["new_relation"] = _Box("What they are to you", "", partial(_relate, who, new_name))
    return boxes


class _ProfileForm(Form):
    """Each box is sent with what it held when the form was opened, as `was:<name>`.

    Only those that differ are stored, so saving undoes nothing that has been typed in the game since.
    """

    new_own_name = Text()
    new_relation_name = Text()

    def __init__(self, request: HttpRequest, who: Player) -> None:
        super().__init__(request.POST.dict() if request.method == "POST" else None)
        self.who = who
        self.boxes = _boxes(
            lookup.profile_of(who), self["new_own_name"].value(), self["new_relation_name"].value()
        )
        self.fields.update(self.boxes)
        for name, box in self.boxes.items():
            box.initial = clean(request.POST.get(f"was:{name}", box.initial))
        self.data = {name: box.initial for name, box in self.boxes.items()} | dict(self.data)

    @transaction()
    def save(self, picture: portraits.Picture | None) -> None:
        """Store all the changes, or none."""
        for name in ("new_own", "new_relation"):
            if self.cleaned_data[f"{name}_name"].strip() and not self.cleaned_data[name].strip():
                raise Refusal("That has a name and no text. Add some, or clear the name.", field=name)
        for name, box in self.boxes.items():
            if name in self.changed_data:
                with blaming(name):
                    box.store(self.cleaned_data[name])
        if picture:
            portraits.put_up(self.who, picture)


@never_cache
def edit(request: HttpRequest) -> HttpResponse:
    if (visitor := logins.visitor(request)) is None:
        return redirect("/login/?next=/profile/")
    mine = {str(each.id): each for each in lookup.characters_of(visitor.account)}
    if (who := mine.get(request.GET.get("character", str(visitor.id)))) is None:
        raise Http404
    form = on_reactor(lambda: _ProfileForm(request, who))
    if form.is_valid():
        with form.catching_refusals():
            upload = request.FILES.get("portrait")
            picture = pictures.encode(upload) if upload else None
            writing(lambda: form.save(picture))
            return done(request, _address(who), f"{who.name}'s profile is saved.")
    page = {
        "form": form,
        "main": [form[name] for name in ("description", "alias", *profiles.FIELDS)],
        "own": [box for box in form if box.name.startswith("own:")],
        "related": [box for box in form if box.name.startswith("relation:")],
        "who": who,
        "characters": mine.values(),
        "is_public": visibility.profiles().filter(pk=who.id).exists(),
        "has_portrait": portraits.exists(who.id),
        "most_megabytes": pictures.MOST_MEGABYTES,
    }
    return render(request, "profile.html", page)


def _address(who: Player) -> str:
    return f"{reverse('profile')}?character={who.id}"


@cache_control(private=True, no_cache=True)
def portrait(request: HttpRequest, key: int) -> HttpResponse:
    """Serve a portrait to anyone who may see its profile, and always to its player and to staff."""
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
        said = writing(lambda: portraits.take_down(who, target))
    except Refusal as refusal:
        said = refusal.message
    if is_own:
        return done(request, _address(target), said)
    if visibility.profiles().filter(pk=key).exists():
        return done(request, reverse("character", args=[key]), said)
    return done(request, reverse("staff"), said)
