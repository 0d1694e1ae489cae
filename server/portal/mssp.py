"""What MUD listing sites are told of any Sayso game. Evennia's MSSP_META_MODULE setting points here."""

from server import __version__

MSSPTable = {
    "NAME": "Sayso",
    "CODEBASE": f"Sayso {__version__}",
    "FAMILY": "Evennia",
    "GAMEPLAY": "Roleplaying",
    "GAMESYSTEM": "Custom",
    "GENRE": "None",
    "CRAWL DELAY": "-1",
    "ANSI": "1",
    "GMCP": "1",
    "MCCP": "1",
    "MSDP": "0",
    "MXP": "0",
    "UTF-8": "1",
}
