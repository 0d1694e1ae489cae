"""The settings that say how MUD listing sites describe the game."""

from typing import Any

from game.settings import OneOf, Setting, Whole, Words

_GENRES = (
    "Adult",
    "Fantasy",
    "Historical",
    "Horror",
    "Modern",
    "Mystery",
    "None",
    "Romance",
    "Science Fiction",
)
_STATES = ("Alpha", "Closed Beta", "Open Beta", "Live")

FIELDS: dict[str, Setting[Any]] = {
    "GENRE": OneOf("listing.genre", "None", "For listing sites: the genre.", _GENRES),
    "SUBGENRE": Words("listing.subgenre", "None", "For listing sites: such as Crime or Gothic.", cap=60),
    "STATUS": OneOf("listing.status", "Alpha", "For listing sites: how far along the game is.", _STATES),
    "CONTACT": Words("listing.contact", "", "For listing sites: an email address for staff.", cap=100),
    "LANGUAGE": Words("listing.language", "English", "For listing sites: the language of play.", cap=60),
    "LOCATION": Words("listing.location", "", "For listing sites: the server's country.", cap=60),
    "MINIMUM AGE": Whole("listing.age", 0, "For listing sites: the least age of a player. 0: none.", 0, 99),
}
"""By their names in MSSP."""
