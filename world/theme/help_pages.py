"""The help and policy pages that staff write."""

from game import markdown, theme
from game.conflict import Person
from game.refusal import Refusal
from game.text import excerpt
from game.theme import topic_key
from world.core import audit
from world.core.app import app
from world.core.transactions import Cached, transaction
from world.models import HelpPage

_IN_THE_MENU = 3
_FIRST = ("theme", "setting", "world", "about")
"""Topics that tell a newcomer what the game is about."""
_stored = Cached(lambda: dict(sorted(HelpPage.objects.values_list("topic", "text"))))


def texts() -> dict[str, str]:
    """The Markdown of each page, by topic."""
    return dict(_stored())


def own_titles() -> dict[str, str]:
    """The titles of the first few pages that are the game's own, and replace none of the manual's, by topic."""
    own = [topic for topic in _stored() if topic not in app.help_pages or topic == "theme"]
    own.sort(key=lambda topic: topic not in _FIRST)
    return {
        topic: excerpt(markdown.title_of(_stored()[topic]) or topic.title(), 30)
        for topic in own[:_IN_THE_MENU]
    }


@transaction()
def store(who: Person | str, topic: str, source: str) -> str:
    """Add a page, or replace one. Returns its topic."""
    topic, text = theme.help_page(topic, source)
    if topic not in _stored() and len(_stored()) >= theme.MOST_PAGES:
        raise Refusal(f"Staff have written {theme.MOST_PAGES} pages, which is the most. Remove one first.")
    HelpPage(topic, text).save()
    _stored.changed()
    audit.record(who, "help", topic, f"wrote: {excerpt(text, 200)}")
    return topic


@transaction()
def remove(who: Person | str, topic: str) -> None:
    """Remove a page. If it replaced a built-in one, that is read again."""
    if not HelpPage.objects.filter(topic=topic_key(topic)).delete()[0]:
        raise Refusal(f"Staff have written no page called '{excerpt(topic, 40)}'. 'help/list' shows theirs.")
    _stored.changed()
    audit.record(who, "help", topic_key(topic), "removed it")
