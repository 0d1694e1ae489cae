"""What other servers' commands are called here, or what comes nearest."""

SAME_AS = {
    **dict.fromkeys(("th", "thi", "thin"), "think"),
    **dict.fromkeys(("lo", "loo", "read", "x", "inspect"), "look"),
    **dict.fromkeys(("goto", "move", "walk"), "go"),
    **dict.fromkeys(("w", "wh", "whi", "whis", "whisp"), "whisper"),
    **dict.fromkeys(("pa", "pag"), "page"),
    **dict.fromkeys(("exa", "exam"), "examine"),
    **dict.fromkeys(("comlist", "clist", "chanlist"), "channels"),
    **dict.fromkeys(("last", "laston", "seen", "info"), "finger"),
    **dict.fromkeys(("friend", "friends", "wf"), "watch"),
    **dict.fromkeys(("lfrp", "wantrp", "rpseek"), "looking"),
    "join": "meetme",
    "summon": "meetme/summon",
    "3who": "who",
    "glance": "look",
    **dict.fromkeys(("myjobs", "myjob", "myrequests"), "request"),
    "dice": "roll",
    **dict.fromkeys(("bbscan", "bbnew"), "bb/scan"),
    "bblist": "bb",
    "bbreply": "bb/reply",
    "bbedit": "bb/edit",
    "addcom": "channel/addcom",
    "delcom": "channel/leave",
    "cwho": "channel/who",
    "ccreate": "channel/create",
    "tz": "timezone",
    "alias": "finger/alias",
    **dict.fromkeys(("relation", "relationship"), "finger/relation"),
    **dict.fromkeys(("spoof", "nemit"), "emit"),
    "act": "pose",
    **dict.fromkeys(("h", "hel", "commands", "index", "topics"), "help"),
    **dict.fromkeys(("score", "stats", "abilities"), "sheet"),
    **dict.fromkeys(("date", "ictime"), "time"),
    **dict.fromkeys(("ignore", "gag"), "block"),
    "sa": "say",
    "unignore": "unblock",
    "alt": "alts",
    "passwd": "password",
}
"""Verbs that do what one of ours does, and are given their words in the same way."""

_NEAREST = {
    "remit oemit femit fpose fsay npemit lemit zemit": "To describe something to your scene, type 'emit <text>'.",
    "comtitle allcom cemit": "Channels have no titles or emits. See 'help pub'.",
    "hide unhide dark": "Everyone who is connected shows in 'who'. To come and go unannounced, type 'watch/hide'.",
    "poll": "Type 'doing <text>' for your line in 'who'.",
    "mutter": "For private words, type 'whisper <name> = <text>'.",
    "pemit npage": "For private words, type 'page <name> = <text>'.",
    "staff admin admins wizards wizlist": "Staff are marked in 'who'. To reach them, type 'request <subject> = <text>'.",
    "bbwrite bbproof bbtoss": "A post is one line, with %r for a break: 'bb/post <board> = <subject>/<text>'.",
    "bbleave bbjoin bbnotify bbsearch": "Everyone has every board. See 'bb/scan' and 'bb/catchup'.",
    "shout yell": "To reach everyone, type 'pub <text>'.",
    "connect create cd ch pcreate": "You are logged in. For another character, see 'help alts'.",
    "get take put throw use wear money pay": (
        "What you carry is in your 'inventory', on your 'sheet', or in your poses."
    ),
    "kill slay combat damage heal": "Fights are conflicts. See 'help start'.",
    "enter leave exits knock": "Type 'look' to see the ways out, and an exit's name to take it.",
    "follow unfollow lead dismiss rjoin return": "To get together with someone, type 'meetme <name>'.",
    "map areas area directory dir hangouts": "Type 'where' to see where people are.",
    "place places sit depart tt table": "For talk at a side table, type 'whisper <name>, ... = <text>'.",
    "temproom tproom rproom offstage onstage": "For somewhere to play apart, type 'scene/start <title>'.",
    "motd theme policy tos wiki rules": "See 'news', 'help rules', and the topics that 'help' lists.",
    "sex gender age demographics background bg shortdesc moniker icon actor": (
        "That goes in your profile. See 'help finger'."
    ),
    "outfit outfits multidesc view views": "Type 'desc me = <text>' to describe yourself.",
    "census": "For who is on, type 'who'. For characters to claim, type 'roster'.",
    "xp raise learn luck cookies vote nom achievements": "There are no points. To grow, see 'help retrain'.",
    "bug typo idea gripe": "Tell staff with 'request <subject> = <text>'.",
    "ansi set options config saystring speechmod nospoof": (
        "Speakers are always named. For how screens look, see 'help playing screen'."
    ),
    "version uptime session mudinfo": "See 'help playing' for the game, and 'who' for who is on.",
    "weather": "The weather is whatever someone narrates. See 'facts weather'.",
    "success succ osuccess osucc odrop failure fail ofail ofailure asuccess aconnect ahear listen adesc odesc "
    "adescribe odescribe startup daily wait dolist force halt ps eval function parent decompile clone "
    "chown edit wipe cpattr mvattr sweep search entrances list quota": (
        "There is no softcode. Builders script rooms in plain words: see 'help triggers'."
    ),
}
NEAREST = {verb: answer for verbs, answer in _NEAREST.items() for verb in verbs.split()}
"""Verbs that mean nothing here, where the closest spelling would mislead."""

WORDS = frozenset(
    [
        "all",
        "and",
        "any",
        "are",
        "but",
        "can",
        "did",
        "for",
        "get",
        "got",
        "had",
        "has",
        "her",
        "him",
        "his",
        "how",
        "its",
        "let",
        "may",
        "not",
        "now",
        "off",
        "one",
        "our",
        "out",
        "she",
        "the",
        "two",
        "was",
        "way",
        "who",
        "why",
        "yes",
        "yet",
        "you",
    ]
)
"""Short words that start sentences, so that a channel with one for its alias would catch stray lines."""
