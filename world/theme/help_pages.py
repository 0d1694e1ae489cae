"""The help and policy pages that staff write."""

from game import theme
from game.conflict import Person
from game.refusal import Refusal
from game.text import excerpt, fold
from world.core import audit
from world.core.transactions import Cached, transaction
from world.models import HelpPage

_stored = Cached(lambda: dict(sorted(HelpPage.objects.values_list("topic", "text"))))


def texts() -> dict[str, str]:
    """The Markdown of each page, by topic."""
    return dict(_stored())


@transaction()
def store(who: Person | str, topic: str, markdown: str) -> str:
    """Add a page, or replace one. Returns its topic."""
    topic, text = theme.help_page(topic, markdown)
    if topic not in _stored() and len(_stored()) >= theme.MOST_PAGES:
        raise Refusal(f"Staff have written {theme.MOST_PAGES} pages, which is the most. Remove one first.")
    HelpPage(topic, text).save()
    _stored.changed()
    audit.record(who, "help", topic, f"wrote: {excerpt(text, 200)}")
    return topic


@transaction()
def remove(who: Person | str, topic: str) -> None:
    """Remove a page. If it replaced a built-in one, that is read again."""
    if not HelpPage.objects.filter(topic=fold(topic)).delete()[0]:
        raise Refusal(f"Staff have written no page called '{excerpt(topic, 40)}'. 'help/list' shows theirs.")
    _stored.changed()
    audit.record(who, "help", fold(topic), "removed it")
