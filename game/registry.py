"""The rulesets that this server plays. The first is the default, and `app.ruleset` adds a plugin's."""

from game.absent import AbsentRuleset
from game.feegle.rules import Feegle
from game.office.rules import Office
from game.rocket.rules import Rocket
from game.ruleset import AnyRuleset

RULESETS: dict[str, AnyRuleset] = {rules.name: rules for rules in (Rocket(), Office(), Feegle())}


def default_ruleset() -> AnyRuleset:
    return next(iter(RULESETS.values()))


def ruleset_named(name: str) -> AnyRuleset:
    """The ruleset that a stored row names, or a stand-in if it has since been removed."""
    return RULESETS.get(name) or AbsentRuleset(name)
