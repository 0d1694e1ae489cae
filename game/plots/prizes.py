"""A plot's prize: a title, which a ruleset may also make into a die."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from game import wording
from game.names import choose
from game.refusal import Refusal
from game.text import bare, capped, squeeze

NAME_CAP = 40
_KINDS = ("gear", "data", "connections")
_PARTS = re.compile(r"([^(/]*)(?:\(([^)]*)\))? ?(?:/(.*))?")


@dataclass(frozen=True)
class Prize:
    name: str
    kind: str = "connections"
    attribute: str = ""
    """Empty for the ruleset's usual one."""

    def __str__(self) -> str:
        """As it is typed and stored."""
        return f"{self.name} ({self.kind})/{self.attribute}" if self.attribute else self.name


def parse(typed: str, attributes: Sequence[str]) -> Prize:
    """Read `Harbourmaster (connections)/social`. All but the name may be left out."""
    found = _PARTS.fullmatch(capped(squeeze(typed), 3 * NAME_CAP, "That prize"))
    name = capped(found[1].strip(), NAME_CAP, "A title") if found else ""
    if found is None or len(bare(name)) < 2 or bare(name) in ("all", "and") or set(name) & set(",="):
        raise Refusal("Write a prize as a title with no comma, as in: Harbourmaster (connections)/social")
    if not attributes or not (found[2] or found[3]):
        return Prize(name)
    kind = choose(found[2], _KINDS, "kind of Equipment") if found[2] else "connections"
    usual = "social" if "social" in attributes else attributes[0]
    return Prize(name, kind, wording.choose(found[3], attributes, "Attribute") if found[3] else usual)


def stored(text: str) -> Prize:
    """A prize from the text that `str` made of it."""
    name, _, rest = text.partition(" (")
    kind, _, attribute = rest.partition(")/")
    return Prize(name, kind or "connections", attribute)
