"""News and templates, as screens."""

from collections.abc import Sequence

from game import creation, wording
from game.ruleset import AnyRuleset
from game.screen import Block, Grid, Hint, Line, faint, notice, title
from game.text import count
from world.characters import chargen
from world.core import clock, paging
from world.core.settings import rates
from world.models import Post
from world.theme import news

_NEWS_PAGE = 3


def news_items(posts: Sequence[Post]) -> list[Block]:
    blocks: list[Block] = []
    for each in posts:
        byline = f"{each.author_name}, {clock.stamp(each.posted)}. It is post {each.pk} on {each.board}."
        blocks += [title(f"News: {each.subject}"), Line(each.body), faint(byline)]
    return blocks


def news_at_login(latest: Sequence[Post], more: int) -> list[Block]:
    older = [Hint("news", f"Read it again, with {count(more, 'older item')}.")] if more else []
    return [*news_items(latest), *older]


def news_page(number: int) -> list[Block]:
    found, more = paging.one_page(news.items(), number, "news", _NEWS_PAGE)
    if not found:
        return [notice("There is no news." if number == 1 else "There is no older news.")]
    return [*news_items(found), *more]


def template_list(rules: AnyRuleset) -> list[Block]:
    stored, offered = chargen.stored(rules), chargen.offered(rules)
    states = dict.fromkeys(offered, "built in") | dict.fromkeys(stored, "stored")
    rows = [(name, states.get(name, "hidden"), each.blurb) for name, each in chargen.templates(rules).items()]
    return [title(f"Templates for {rules.name}"), Grid(("Template", "State", "Who they are"), rows)]


def template(rules: AnyRuleset, name: str) -> list[Block]:
    """A template's fields, with a warning if they are over or under the creation budget."""
    shown = chargen.templates(rules)[name]
    blocks: list[Block] = [title(f"The {rules.name} template {name}"), Line(shown.blurb, label="Blurb")]
    blocks += (Line(value, label=wording.label(field)) for field, value in shown.fields.items())
    if creation.is_fitted(rules, shown, rates()):
        blocks.append(
            notice("That is over or under the budget, so a sheet from it is trimmed or padded to fit.")
        )
    return [*blocks, Hint(f"template/set {rules.name}/{name} = <field>: <value>", "Change it.")]
