"""Staff add, change and remove sheet templates in play."""

from collections.abc import Mapping

from game import creation, wording
from game.conflict import Person
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.sheet import Template
from game.text import capped, fold, listed, sentence
from world.characters import chargen
from world.core import audit, settings
from world.core.transactions import transaction
from world.models import Partner, StoredTemplate
from world.stage import rooms

_MOST_STORED = 100
_NAME_CAP = 40
_BLURB_CAP = 200


def check_some_are_offered() -> None:
    """Refuse if an enabled ruleset has no template to offer. Call it after a change, in the same transaction."""
    for rules in RULESETS.values():
        if settings.rates()[settings.enabled(rules)] and not chargen.offered(rules):
            raise Refusal(
                f"That would leave {rules.name} with no template to offer. First add one with 'template/copy', "
                f"show one with 'template/show', or type 'tune {rules.name}.enabled = off'."
            )


@transaction()
def copy(who: Person, rules: AnyRuleset, typed: str, original: Template) -> str:
    """Add a copy of a template. Returns its name."""
    name = capped(fold(typed), _NAME_CAP, "A template's name")
    if not name[:1].isalpha() or not all(each.isalnum() or each in " -'" for each in name) or name == "all":
        raise Refusal("A template's name starts with a letter, and may hold digits, spaces and hyphens.")
    if name in chargen.templates(rules):
        raise Refusal(f"There is a {rules.name} template '{name}' already. Change it with 'template/set'.")
    _store(who, rules, name, original)
    return name


@transaction()
def change(who: Person, rules: AnyRuleset, name: str, values: Mapping[str, str]) -> None:
    """Set some fields, or the blurb, by their names as typed. A built-in template is replaced by a stored one."""
    old = chargen.templates(rules)[name]
    meant = {wording.choose(typed, [*rules.fields, "blurb"], "field"): each for typed, each in values.items()}
    blurb = sentence(meant.pop("blurb", old.blurb), "The blurb", _BLURB_CAP)
    for field, value in meant.items():
        rules.check_typed(field, value)
    _store(who, rules, name, Template(blurb, {**old.fields, **meant}))


def _store(who: Person, rules: AnyRuleset, name: str, template: Template) -> None:
    if lacks := rules.lacks(creation.from_template(rules, template, settings.rates()), settings.rates()):
        raise Refusal(
            f"{' '.join(lacks)} Nothing was changed. To set several fields at once, put | between them."
        )
    if StoredTemplate.objects.filter(ruleset=rules.name).exclude(name=name).count() >= _MOST_STORED:
        raise Refusal(
            f"{rules.name} has {_MOST_STORED} stored templates, which is the most. Remove one first."
        )
    StoredTemplate.objects.update_or_create(
        ruleset=rules.name,
        name=name,
        defaults={"blurb": template.blurb, "values": list(template.fields.items())},
    )
    audit.record(
        who, "template", f"{rules.name}/{name}", " | ".join((template.blurb, *template.fields.values()))
    )


@transaction()
def remove(who: Person, rules: AnyRuleset, name: str) -> None:
    """Remove a stored template. Sheets that were made from it stay as they are."""
    if not StoredTemplate.objects.filter(ruleset=rules.name, name=name).delete()[0]:
        raise Refusal(
            f"'{name}' is built in, and cannot be removed. Type 'template/hide {rules.name}/{name}'."
        )
    users = [
        each.name
        for each in Partner.objects.filter(template=name)
        if (room := rooms.info(each.room)) and room.ruleset is rules
    ]
    if users and name not in rules.templates:
        raise Refusal(
            f"'{name}' is the template of {listed(users[:10])}. Remove them, or give them another, first."
        )
    check_some_are_offered()
    audit.record(who, "template", f"{rules.name}/{name}", "removed it")
