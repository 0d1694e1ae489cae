"""Names as links. A view gathers what its page shows in one `Links`, so a page costs the same few queries always."""

import html
from collections.abc import Iterable
from functools import lru_cache

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from game.record import subjects as rules
from game.screen import Block, Line
from server.web.views import visibility
from world.characters import restrictions
from world.ledger import naming
from world.models import Fact, Profile, Subject


class Links:
    """Where the names on one page lead."""

    def __init__(
        self, *, texts: Iterable[str] = (), people: Iterable[int] = (), rooms: Iterable[int | None] = ()
    ) -> None:
        found = naming.names_by_head({stem for text in texts for stem in rules.stems_in(text)})
        self._names = {
            head: [each for each in names if visibility.shows(each.subject)] for head, names in found.items()
        }
        self._present_names = dict(Profile.objects.filter(pk__in=set(people)).values_list("pk", "name"))
        places = visibility.subjects(
            Subject.objects.filter(kind=Subject.Kind.ROOM, source__in=set(rooms) - {None})
        )
        self._places = {each.source: each.merged_into_id or each.pk for each in places}

    @classmethod
    def of_facts(cls, facts: Iterable[Fact], texts: Iterable[str] = ()) -> "Links":
        facts = list(facts)
        return cls(
            texts=[*texts, *(f"{each.text}\n{each.room_name}\n{each.author_name}" for each in facts)],
            people=[each.author for each in facts],
            rooms=[each.room for each in facts],
        )

    def text(self, text: str) -> SafeString:
        """A text as HTML, with each subject that it names as a link. Nothing else in it is markup."""
        parts, done = [], 0
        for start, end, name in rules.locate(text, self._names):
            parts += [html.escape(text[done:start]), _link("subject", name.subject_id, text[start:end])]
            done = end
        return mark_safe("".join([*parts, escape(text[done:])]))

    def person(self, character: int, name: str) -> SafeString:
        """A character under the name that they had then, and the one that they have now if it differs."""
        if character <= 0:  # an opponent, a sparring partner or the house
            return self.text(name)
        if character in restrictions.unapproved():
            return escape(name)
        link, now = _link("character", character, name), self._present_names.get(character, name)
        return link if now == name else format_html("{} (now {})", link, now)

    def place(self, room: int | None, name: str) -> SafeString:
        """A room. One that is gone is found by its name, if its subject is left."""
        return _link("subject", self._places[room], name) if room in self._places else self.text(name)


def texts_of(blocks: Iterable[Block]) -> list[str]:
    return [f"{each.label}\n{each.text}" for each in blocks if isinstance(each, Line)]


@lru_cache(maxsize=1000)
def _link(route: str, key: int, text: str) -> SafeString:
    return format_html('<a class="name" href="{}">{}</a>', reverse(route, args=[key]), text)
