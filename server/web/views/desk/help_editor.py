"""Writing help pages, with a preview."""

from hashlib import sha256
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from commands.manual import pages
from game import markdown, theme
from game.conflict import Person
from game.refusal import Refusal
from game.text import clean
from game.theme import topic_key
from server.web.forms import Form, Text, done
from server.web.reactor_bridge import on_reactor, writing
from server.web.views.desk.forms import Answer, answer_to, for_staff
from world.core import paging
from world.core.app import app
from world.theme import help_pages


class _PageForm(Form):
    topic = Text()
    text = Text()
    version = Text()
    action = Text()


@for_staff
def listing(request: HttpRequest, who: Person) -> HttpResponse:
    written, found = help_pages.texts(), on_reactor(pages.pages).values()
    rows = [(each, each.name in written, each.name in app.help_pages) for each in found]
    rows.sort(key=lambda row: (not row[1], row[0].name))
    page = Paginator(rows, paging.PAGE).get_page(request.GET.get("page"))
    return render(request, "desk/help_pages.html", {"page": page})


def _text(topic: str) -> str:
    """The Markdown that the editor starts from."""
    page = pages.find(topic)
    return help_pages.texts().get(topic, page.source if page else "")


def _version(topic: str) -> str:
    """A hash of staff's page. The form sends it back, so that nobody replaces a text that they have not seen."""
    return sha256(help_pages.texts().get(topic, "").encode()).hexdigest()


def _change(who: Person, topic: str, given: dict[str, str]) -> None:
    if given["version"] != _version(topic):
        raise Refusal(
            f"Nothing is done: 'help {topic}' has been written or changed since you opened this page. "
            "Read it, and save again if yours should replace it."
        )
    if given["action"] == "remove":
        help_pages.remove(who, topic)
    else:
        help_pages.store(who, topic, given["text"])


@for_staff
def edit(request: HttpRequest, who: Person) -> HttpResponse:
    opened = topic_key(clean(request.GET.get("topic", "")))[:100]
    form = _PageForm.of(request, text=on_reactor(lambda: _text(opened)))
    topic, text = opened or topic_key(form["topic"].value()), form["text"].value()
    removal = None
    if form.is_valid():
        with form.catching_refusals():
            writing(lambda: _change(who, topic, form.cleaned_data))
            if form.cleaned_data["action"] != "remove":
                said = f"Saved. That is 'help {topic}', in the game and on the web."
                return done(request, f"{request.path}?{urlencode({'topic': topic})}", said)
            removal = Answer(
                text="The page is removed. Its text is still here, and saving would put it back."
            )
    context = {
        "opened": opened,
        "topic": topic,
        "text": text,
        "version": _version(topic),
        "is_written": topic in help_pages.texts(),
        "is_built_in": topic in app.help_pages,
        "answer": removal or answer_to(request, form),
        **_previewed(text),
    }
    return render(request, "desk/edit_help.html", context)


def _previewed(text: str) -> dict[str, str]:
    try:
        return {"html": mark_safe(markdown.as_html(theme.help_page("page", text)[1]))} if text.strip() else {}
    except Refusal as refusal:
        if len(text) <= theme.PAGE_CAP:
            return {"problem": refusal.message}
        return {"problem": f"A page has at most {theme.PAGE_CAP:,} characters, and this has {len(text):,}."}


@for_staff
def preview(request: HttpRequest, who: Person) -> HttpResponse:
    return render(request, "desk/_preview.html", _previewed(_PageForm.of(request)["text"].value()))
