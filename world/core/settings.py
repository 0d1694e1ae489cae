"""Every setting that staff can tune, and its value now."""

from typing import Any

from game import house, theme
from game.clock import DAY, MINUTE
from game.names import choose
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.settings import Duration, Setting, SettingValues, Switch, Whole, Words
from world.core.app import app
from world.core.listing import FIELDS as LISTING_FIELDS
from world.core.transactions import Cached
from world.models import Tuned

SIGNUPS = Whole("limit.signups", 10, "New accounts per address per hour. 0: no limit.", 0, 100_000)
COMMANDS = Whole("limit.commands", 10, "Commands per connection per second. 0: no limit.", 0, 100_000)
DAILY = Whole(
    "limit.daily",
    3_000_000,
    "Characters of text that one account, other than staff's, can store in a day. 0: no limit.",
    0,
    1_000_000_000,
)
NAME = Words("game.name", "Sayso", "The name of the game.", cap=60)
WELCOME = Words(
    "game.welcome",
    "A roleplaying game with no game master. What you say is so, until someone objects.",
    "What a new connection reads first.",
    cap=2000,
    lines=True,
)
OPEN = Switch("game.signups", True, "Whether anyone may create an account.")
APPROVAL = Switch("game.approval", False, "Whether a new character waits for staff to approve them.")
PRIVATE = Switch(
    "web.private", False, "Whether reading the game needs a login, and signing up an invitation."
)
PRIVATE_WEBHOOK = Switch(
    "webhook.private",
    False,
    "Whether the Discord channel is private too, and so gets posts with web.private on.",
)
BONUS = Whole("trigger.bonus", 3, "The most dice that a room's triggers can add to one side.", 0, 12)
EMAIL_DELAY = Duration(
    "email.delay", 10 * MINUTE, "Real time for which news is gathered before it is emailed.", 0, DAY
)

_OWN: tuple[Setting[Any], ...] = (
    SIGNUPS,
    COMMANDS,
    DAILY,
    NAME,
    WELCOME,
    OPEN,
    APPROVAL,
    PRIVATE,
    PRIVATE_WEBHOOK,
    BONUS,
    EMAIL_DELAY,
)


def enabled(rules: AnyRuleset) -> Switch:
    return Switch(
        f"{rules.name}.enabled", True, f"Whether new {rules.name} conflicts and sheets may be started."
    )


def check_enabled(rules: AnyRuleset) -> None:
    if not rates()[enabled(rules)]:
        raise Refusal(f"Staff have switched {rules.name} off for now. You can still talk and pose here.")


def declared() -> dict[str, Setting[Any]]:
    settings: list[Setting[Any]] = [*house.SETTINGS, *_OWN, *LISTING_FIELDS.values(), *app.settings]
    settings += [theme.CALENDAR, theme.LABELS]
    for rules in RULESETS.values():
        settings += [*rules.settings, enabled(rules), theme.hidden(rules)]
    return {each.name: each for each in sorted(settings, key=lambda each: each.name)}


def find(typed: str) -> Setting[Any]:
    settings = declared()
    return settings[choose(typed, settings, "setting")]


rates = Cached(lambda: SettingValues(declared().values(), dict(Tuned.objects.values_list("name", "value"))))


def is_open_to_sign_ups() -> bool:
    """Whether someone with no invitation may make an account. In a private game, that would let anyone read it."""
    return rates()[OPEN] and not rates()[PRIVATE]


def check_is_public() -> None:
    """Refuse a reader who has not logged in, if the game is private."""
    if rates()[PRIVATE]:
        raise Refusal(
            "This game is private, so log in first. Type 'connect <name> <password>', "
            "or 'invitation <code>' if staff have invited you."
        )


def listing() -> dict[str, str]:
    """What staff have said of the game for listing sites, by MSSP's names."""
    return {name: str(rates()[setting]) for name, setting in {"NAME": NAME, **LISTING_FIELDS}.items()}
