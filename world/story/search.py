"""One search over everything that is public: facts, subjects, plots, groups, published scenes and help."""

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from urllib.parse import urlencode

from django.db.models import Q

from game import markdown
from game.conflict import Player
from game.screen import Hint, faint, heading, title
from game.text import SENTENCE_CAP, capped, excerpt, squeeze
from world.conflicts.objections import Objections
from world.core.actions import Field, Item, Layout, Listing, Offer, Part, View
from world.core.app import app
from world.groups.screens import ShowGroup
from world.ledger import documents, ranking
from world.ledger import screens as fact_screens
from world.models import Group, Plot, SceneLog, SceneRow, Subject
from world.plots import lookup as plots
from world.plots import screens as plot_screens
from world.plots.views import ShowPlot
from world.subjects import editing
from world.subjects import lookup as subjects
from world.subjects import screens as subject_screens
from world.theme import help_pages
from world.wiki.views import ShowSubject

_MOST_WORDS = 6


@dataclass(frozen=True)
class Found:
    name: str
    about: str
    command: str
    address: str
    view: View | None = None


def _in_any(words: list[str], *fields: str) -> Q:
    """Selects the rows that have every word, each in any of some fields."""
    return reduce(
        and_, (reduce(or_, (Q(**{f"{field}__icontains": word}) for field in fields)) for word in words)
    )


def everything(typed: str, most: int) -> dict[str, list[Found]]:
    """The first few of each kind, by heading. Sealed words are not searched."""
    if not (words := capped(squeeze(typed), SENTENCE_CAP, "That search").split()[:_MOST_WORDS]):
        return {}
    found = {
        "Subjects": _subjects(typed, most),
        "Plots": [
            Found(
                each.title,
                plot_screens.standing(each),
                f"plot {each.pk}",
                f"/plots/{each.pk}/",
                ShowPlot(each.pk),
            )
            for each in plots.public().filter(documents.matching(Plot, typed)).order_by("-id")[:most]
        ],
        "Groups": [
            Found(
                each.name,
                excerpt(each.description),
                f"group {each.name}",
                f"/groups/{each.pk}/",
                ShowGroup(each.pk),
            )
            for each in Group.objects.filter(_in_any(words, "name", "description")).order_by("id")[:most]
        ],
        "Facts": [
            Found(
                f"Fact {each.pk}",
                fact_screens.in_brief(each),
                f"fact {each.pk}",
                f"/facts/{each.pk}/",
                Objections(fact=each.pk),
            )
            for each in ranking.page(typed).facts[:most]
        ],
        "Scenes": _scenes(typed, most),
        "Help": _help([each.casefold() for each in words])[:most],
    }
    return {name: each for name, each in found.items() if each}


def _subjects(typed: str, most: int) -> list[Found]:
    """By name, and then by what their pages now say."""
    found = list(
        subjects.listing(typed).filter(editing.SUBJECT.public()).exclude(kind="group", source__gt=0)[:most]
    )
    others = (
        editing.SUBJECT.readable()
        .filter(documents.matching(Subject, typed))
        .exclude(pk__in=[each.pk for each in found])
    )
    found += others.order_by("-id")[:most]
    return [
        Found(
            each.name,
            subject_screens.kind(each),
            f"about #{each.pk}",
            f"/subjects/{each.pk}/",
            ShowSubject(each.pk),
        )
        for each in found[:most]
    ]


def _scenes(typed: str, most: int) -> list[Found]:
    scenes = SceneRow.objects.filter(documents.matching(SceneRow, typed))
    logs = SceneLog.objects.filter(documents.matching(SceneLog, typed))
    found = [
        Found(each.title, excerpt(each.summary), f"scene/read {each.pk}", f"/scenes/{each.pk}/")
        for each in scenes.filter(is_published=True).order_by("-id")[:most]
    ]
    return [
        *found,
        *(
            Found(each.title, "a log", f"log {each.pk}", f"/logs/{each.pk}/")
            for each in logs.filter(is_published=True).order_by("-id")[:most]
        ),
    ][:most]


def _help(words: list[str]) -> list[Found]:
    """The pages that have every word, with those that have them most often first."""
    scored = []
    for topic, source in (app.help_pages | help_pages.texts()).items():
        text = f"{topic} {source}".casefold()
        if all(word in text for word in words):
            scored.append((-sum(map(text.count, words)) - 100 * (topic in words), topic, source))
    return [
        Found(markdown.title_of(source) or topic, "", f"help {topic}", f"/help/{topic}/")
        for _, topic, source in sorted(scored)
    ]


class Search(View, frozen=True):
    words: str = ""

    def build(self, who: Player) -> Layout:
        found = everything(self.words, 3)
        parts: list[Part] = [title("Search")]
        for kind, results in found.items():
            items = [
                Item(
                    each.name,
                    each.about,
                    cells=(each.command, f"{each.name}: {each.about}" if each.about else each.name),
                    view=each.view,
                    offers=[] if each.view else [Offer("Read it", each.address)],
                )
                for each in results
            ]
            parts += [heading(kind), Listing(items, ("Type", "To read"))]
        if not found:
            parts.append(faint("Nothing has those words."))
        elif "Facts" in found:
            command = f"facts {excerpt(self.words, 60)}"
            hint = Hint(command, "See every fact that has them.", (command,))
            parts.append(
                Offer("Every fact that has them", f"/facts/?{urlencode({'q': self.words[:200]})}", hint=hint)
            )
        return Layout("Search", [*parts, form()])


def form() -> Offer:
    return Offer("Search", Search(), [Field("words", "Find a fact, a person, a plot or help")])
