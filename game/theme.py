"""What staff may make their own: the calendar, the Attributes' names, hidden templates and help pages."""

import calendar
import re
import unicodedata
from dataclasses import dataclass

import regex

from game import markdown
from game.names import candidates, choose
from game.refusal import Refusal
from game.rocket.state import ATTRIBUTES
from game.ruleset import AnyRuleset
from game.settings import Setting, SettingValues
from game.text import SUBSTITUTION, bare, clean, excerpt, fold, squeeze
from game.wording import Wording

MOST_PAGES = 200
PAGE_CAP = 30_000
"""Characters in a help page."""

_TOPIC = regex.compile(r"\p{L}[\p{L}\p{M}\p{N}_-]{0,29}")
_DATE_FORMS = (
    r"(?P<year>[0-9]{4})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})",
    r"(?P<day>[0-9]{1,2}) (?P<month>[a-z]+) (?P<year>[0-9]{1,4})",
    r"(?P<month>[a-z]+) (?P<day>[0-9]{1,2}) (?P<year>[0-9]{1,4})",
)
_WEEKDAY = re.compile(r"^([a-z]{3,6}day) ")
_LABEL = re.compile(r"[^\W\d_](?:[^\W\d_]|-){1,15}")


class _FirstDay(Setting[str]):
    """A date, kept in ISO form. It is empty in a game with no calendar."""

    def parse(self, typed: str) -> str:
        text = squeeze(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|,", " ", bare(typed)))
        if text in ("none", "off"):
            return ""
        year, month, day = self._read(_WEEKDAY.sub("", text))
        value, weekday = (
            f"{year:04}-{month:02}-{day:02}",
            calendar.day_name[calendar.weekday(year, month, day)],
        )
        if (given := _WEEKDAY.match(text)) and given[1] != weekday.lower():
            raise Refusal(f"{self.show(value)} is a {weekday}. Mend the weekday, or leave it out.")
        return value

    def _read(self, text: str) -> tuple[int, int, int]:
        if not (found := next(filter(None, (re.fullmatch(form, text) for form in _DATE_FORMS)), None)):
            raise self._refuse()
        months = {name: number for number, name in enumerate(calendar.month_name) if name}
        if len(named := candidates(found["month"], months)) != 1 and not found["month"].isdigit():
            raise self._refuse()
        year, month, day = (
            int(found["year"]),
            months[named[0]] if named else int(found["month"]),
            int(found["day"]),
        )
        if not (1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]):
            raise self._refuse()
        return year, month, day

    def allowed(self) -> str:
        return "a date such as 13 April 1926, or none"

    def show(self, value: str) -> str:
        if not value:
            return "none"
        year, month, day = _parts(value)
        return f"{day} {calendar.month_name[month]} {year}"


def _parts(iso: str) -> tuple[int, int, int]:
    year, month, day = map(int, iso.split("-"))
    return year, month, day


class _Labels(Setting[str]):
    """A name for each Attribute, in order. They are one setting, so that no two can ever be alike."""

    def parse(self, typed: str) -> str:
        labels = [each[0].upper() + each[1:] for each in clean(typed).replace(",", " ").split()]
        if len(labels) != len(ATTRIBUTES) or not all(map(_LABEL.fullmatch, labels)):
            raise self._refuse()
        for key, label in zip(ATTRIBUTES, labels, strict=True):
            taken = {"name", "blurb", *ATTRIBUTES} - {key}
            if fold(label) in taken or [*map(fold, labels)].count(fold(label)) > 1:
                raise Refusal(f"'{label}' already means something else. Give {key.title()} another name.")
        return ", ".join(labels)

    def allowed(self) -> str:
        return "six different words of 2 to 16 letters, in the default's order"


@dataclass(frozen=True)
class _Hidden(Setting[str]):
    """Some of a ruleset's own templates, with commas between."""

    templates: tuple[str, ...]

    def parse(self, typed: str) -> str:
        if bare(typed) in ("all", "none"):
            return ", ".join(self.templates) if bare(typed) == "all" else ""
        chosen = {choose(each, self.templates, "built-in template") for each in typed.split(",")}
        return ", ".join(each for each in self.templates if each in chosen)

    def allowed(self) -> str:
        return "their names with commas between, all or none"

    def show(self, value: str) -> str:
        return value or "none"


CALENDAR: Setting[str] = _FirstDay(
    "clock.calendar", "", "The date of the game's first day. With none, it is day 1."
)
LABELS: Setting[str] = _Labels(
    "rocket.attributes", ", ".join(map(str.title, ATTRIBUTES)), "What the Attributes are called."
)


def hidden(rules: AnyRuleset) -> Setting[str]:
    return _Hidden(
        f"{rules.name}.hidden",
        "",
        "Built-in templates that are not offered or dealt.",
        tuple(rules.templates),
    )


def hidden_names(rules: AnyRuleset, rates: SettingValues) -> set[str]:
    return set(filter(None, rates[hidden(rules)].split(", ")))


def wording_of(rates: SettingValues) -> Wording:
    labels = zip(ATTRIBUTES, rates[LABELS].split(", "), strict=True)
    return Wording(
        _parts(rates[CALENDAR]) if rates[CALENDAR] else None,
        {key: label for key, label in labels if label != key.title()},
    )


def topic_key(typed: str) -> str:
    """The form in which a help topic is stored."""
    return unicodedata.normalize("NFC", typed.strip().casefold())


def help_page(topic: str, source: str) -> tuple[str, str]:
    """A page's topic and text, tidied, if they may be stored."""
    if not _TOPIC.fullmatch(name := topic_key(topic)):
        raise Refusal(
            f"'{excerpt(topic, 40)}' cannot be a help topic. Use one word of up to 30 letters, digits or hyphens."
        )
    if not (text := clean(source).strip("\n").rstrip()):
        raise Refusal(f"The page '{name}' has no text. Write some, or remove the page.")
    markdown.check_size(text, PAGE_CAP, f"The page '{name}'")
    return name, text


def as_typed(text: str) -> str:
    """The one line that `game.text.prose` turns into this text."""
    plain = SUBSTITUTION.sub(lambda found: "%" + found[0] if found[2] else found[0], text)
    return plain.replace("\n", "%r").replace("\t", "%t")
