"""What MUD listing sites are told. Evennia's MSSP_META_MODULE setting points here."""

MSSPTable = {
    "CODEBASE": "Sayso",
    "FAMILY": "Evennia",
    "GENRE": "Roleplay",
    "GMCP": "1",
    "MXP": "0",
    "UTF-8": "1",
}
