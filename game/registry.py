"""The rulesets that this server plays. The first is the default."""

from game.feegle.rules import Feegle
from game.office.rules import Office
from game.rocket.rules import Rocket
from game.ruleset import AnyRuleset

RULESETS: dict[str, AnyRuleset] = {rules.name: rules for rules in (Rocket(), Office(), Feegle())}


def default_ruleset() -> AnyRuleset:
    return next(iter(RULESETS.values()))
