"""Editing a subject's page, its history, and its picture."""

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import cache_control, never_cache

from game import markdown
from game.conflict import Player
from game.text import identifier
from server.web import logins, pictures
from server.web.forms import Form, Text, done
from server.web.reactor_bridge import on_reactor, writing
from server.web.views import visibility
from world.characters.portraits import Picture
from world.core.transactions import transaction
from world.models import Subject
from world.wiki import pages, views

_REVISIONS = 10


class _PageForm(Form):
    text = Text()
    version = Text()
    revert = Text()
    remove_picture = Text()


def _subject(key: int) -> Subject:
    return get_object_or_404(visibility.subjects(Subject.objects.filter(merged_into=None)), pk=key)


def description(subject: Subject) -> SafeString:
    """A subject's page as HTML. Its links lend nobody a search engine's trust, and its headings sit below the site's."""
    latest = pages.current(subject)
    html = markdown.as_html(latest.text if latest else "").replace("<a href=", '<a rel="nofollow ugc" href=')
    return mark_safe(html.replace("<h1", "<h2").replace("</h1>", "</h2>").replace(' id="', ' id="wiki-'))


@transaction()
def _save(who: Player, subject: Subject, given: dict[str, str], picture: Picture | None) -> None:
    if given["revert"]:
        pages.revert(who, subject, identifier(given["revert"], "revision"))
        return
    pages.write(
        who,
        subject,
        given["text"],
        identifier(given["version"], "revision") if given["version"].strip("0") else 0,
    )
    if picture or given["remove_picture"]:
        pages.set_picture(who, subject, picture)


@never_cache
def edit(request: HttpRequest, key: int) -> HttpResponse:
    if (who := logins.visitor(request)) is None:
        return redirect_to_login(request.get_full_path(), "/login/")
    subject = _subject(key)
    latest = pages.current(subject)
    form = _PageForm.of(request, text=latest.text if latest else "")
    if form.is_valid():
        with form.catching_refusals():
            picture = pictures.encode(upload) if (upload := request.FILES.get("picture")) else None
            writing(lambda: _save(who, subject, form.cleaned_data, picture))
            return done(request, reverse("subject", args=[key]), "The page is saved.")
    latest = pages.current(subject)
    has_moved_on = latest and request.method == "POST" and form["version"].value() != str(latest.pk)
    context = {
        "subject": subject,
        "form": form,
        "version": latest.pk if latest else 0,
        "theirs": latest if has_moved_on else None,
        "why_not": on_reactor(lambda: pages.why_not(who, subject)),
        "has_picture": pages.PICTURE.readable().filter(pk=key).exists(),
        "most_megabytes": pictures.MOST_MEGABYTES,
    }
    return render(request, "subject_edit.html", context)


def history(request: HttpRequest, key: int) -> HttpResponse:
    subject, who = _subject(key), logins.visitor(request)
    page = Paginator(subject.revisions.order_by("-id"), _REVISIONS).get_page(request.GET.get("page"))
    context = {
        "subject": subject,
        "page": page,
        "revisions": views.with_changes(subject, list(page)),
        "version": pages.version(subject),
        "may_edit": who is not None and not on_reactor(lambda: pages.why_not(who, subject)),
    }
    return render(request, "subject_history.html", context)


@cache_control(private=True, no_cache=True)
def picture(request: HttpRequest, key: int) -> HttpResponse:
    if (found := pages.PICTURE.readable().filter(pk=key).first()) is None:
        raise Http404
    tag = f'"{found.digest}"'
    whole = HttpResponse(bytes(found.image), content_type="image/webp", headers={"ETag": tag})
    return get_conditional_response(request, etag=tag, response=whole) or whole
