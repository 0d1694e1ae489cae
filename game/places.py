"""What rooms and exits may be called, whether they come from a builder or from a world file."""

import re
from collections.abc import Callable, Iterable

from game.refusal import Refusal
from game.text import bare, capped, clean, fold, squeeze
from game.triggers.slots import Surroundings

MOST_DIFFICULTY = 12
MOST_TRIGGERS = 30
MOST_EXITS = 40
MOST_PARTNERS = 5
MOST_DETAILS = 30
MOST_IN_ZONE = 100
_COMPASS = {
    "north": "south",
    "east": "west",
    "northeast": "southwest",
    "northwest": "southeast",
    "up": "down",
    "in": "out",
}
OPPOSITE = _COMPASS | {back: there for there, back in _COMPASS.items()}
SHORT = {name: name[0] + (name[5] if len(name) > 6 else "") for name in OPPOSITE}
"""Each direction's abbreviation."""
_NAME_CAP = 60
_MOST_ALIASES = 8


def place_name(typed: str, what: str = "A room's name") -> str:
    name = capped(squeeze(clean(typed)), _NAME_CAP, what)
    if not bare(name) or bare(name) in ("here", "me") or name.startswith("#") or set(name) & set("=;"):
        raise Refusal(f"{what} cannot be empty, 'here' or 'me', start with #, or hold = or a semicolon.")
    return name


def exit_names(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """An exit's name and then its aliases, none of them in use by another exit of the room."""
    first, *aliases = names
    tidy = [place_name(each, "An exit's name") for each in (first, *filter(str.strip, aliases))]
    if len(tidy) > _MOST_ALIASES + 1:
        raise Refusal(f"An exit has at most {_MOST_ALIASES} aliases.")
    if clash := set(map(fold, tidy)) & set(map(fold, taken)):
        raise Refusal(f"There is already an exit called '{min(clash)}' there. Choose another name.")
    return [tidy[0], *sorted({each.lower() for each in tidy[1:]})]


def zone_name(typed: str) -> str:
    if not re.fullmatch(r"[^\W\d][\w-]{0,19}", name := bare(typed)):
        raise Refusal("A zone's name is one word of up to 20 letters, digits or hyphens, such as boat-deck.")
    return name


def detail_names(typed: str) -> list[str]:
    """A detail's name and then its aliases, from `portrait;painting`."""
    names = [place_name(each, "A detail's name") for each in typed.strip("; ").split(";")]
    if len(names) > _MOST_ALIASES + 1:
        raise Refusal(f"A detail has at most {_MOST_ALIASES} aliases.")
    return names


def surroundings(exits: Iterable[Iterable[str]], is_game_verb: Callable[[str], bool]) -> Surroundings:
    """For checking a room's triggers. Each exit is given as its name and then its aliases."""
    named = [list(each) for each in exits]
    return Surroundings({fold(name): names[0] for names in named for name in names}, is_game_verb)
