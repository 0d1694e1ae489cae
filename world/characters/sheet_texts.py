"""The words that players put on their sheets, such as the names of Traits, and taking them off."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import Q
from msgspec import json, to_builtins

from game import creation, redaction
from game.refusal import Refusal
from game.registry import ruleset_named
from game.ruleset import AnyRuleset
from game.sheet import Template
from game.text import bare
from world.characters import restrictions
from world.characters.texts import Owner, TextKind
from world.core import settings
from world.models import Hold, Name, SheetRow, StoredTemplate

_GAMES_FIELDS = ("name", "retired")


def own_words(rules: AnyRuleset) -> set[str]:
    """The strings in a ruleset's sheets and conflicts that the game supplies, and that its rules may depend on."""
    schemas = json.schema_components([rules.sheet_type, rules.conflict_type])[1]
    return {"", *_choices(schemas), *rules.attributes, *rules.kinds, *settings.declared()}


def _choices(schema: object) -> Iterator[str]:
    """The strings that a JSON schema lists as the only values of a field."""
    if isinstance(schema, dict):
        yield from redaction.strings_in(schema.get("enum"))
    if isinstance(schema, dict | list):
        for each in schema.values() if isinstance(schema, dict) else schema:
            yield from _choices(each)


def _template_words(rules: AnyRuleset) -> set[str]:
    stored = [
        Template(each.blurb, dict(each.values)) for each in StoredTemplate.objects.filter(ruleset=rules.name)
    ]
    words: set[str] = set()
    for template in (*rules.templates.values(), *stored):
        with suppress(Refusal):  # tuning may have left a template unfit
            words.update(
                redaction.strings_in(to_builtins(creation.from_template(rules, template, settings.rates())))
            )
    return words


def _written(row: SheetRow) -> Iterator[str]:
    document = json.decode(row.document)
    return redaction.strings_in([value for name, value in document.items() if name not in _GAMES_FIELDS])


def replacements(rules: AnyRuleset, owner: Owner) -> dict[str, str]:
    """Map each string that an account wrote on its sheets in a ruleset to a replacement, such as "Removed 3".

    They are numbered because Traits are told apart by name. Templates' words, names and borrowed pieces are left out.
    """
    rows = list(TEXT.owned(owner).filter(ruleset=rules.name).order_by("id"))
    written = dict.fromkeys(word for row in rows for word in _written(row))
    not_theirs = own_words(rules) | _template_words(rules)
    lenders = SheetRow.objects.filter(pk__in=Hold.objects.filter(holder__in=rows).values("owner"))
    not_theirs.update(
        word for row in lenders.exclude(character__in=owner.characters) for word in _written(row)
    )
    not_theirs.update(
        Name.objects.filter(folded__in=[bare(each) for each in written]).values_list("text", flat=True)
    )
    taken = sum(word.startswith("Removed ") for word in written)
    theirs = (word for word in written if word not in not_theirs and not word.startswith("Removed "))
    return {word: f"Removed {number}" for number, word in enumerate(theirs, taken + 1)}


def _replace(row: SheetRow, words: dict[str, str], owner: Owner) -> None:
    """Replace the strings of a sheet that are among `words`, and the account's former names."""
    words = {**words, **owner.former_names}
    fixed = own_words(ruleset_named(row.ruleset))
    document = json.decode(row.document)
    document["retired"] = redaction.renamer(owner.former_names)(document.get("retired", ""))
    changed = redaction.rewritten(document, lambda text: words.get(text, text), fixed)
    SheetRow.objects.filter(pk=row.pk).update(document=json.encode(changed).decode())


def replace_former_names(sheets: list[int], owner: Owner) -> None:
    """Replace an account's former names on some sheets, which may say whom they have a bonus against or fell to."""
    if owner.former_names:
        for row in SheetRow.objects.filter(pk__in=sheets):
            _replace(row, {}, owner)


def _purge(row: SheetRow, owner: Owner) -> None:
    """Replace the account's words on all its sheets in a ruleset, and on any sheet that holds its Equipment."""
    words = replacements(ruleset_named(row.ruleset), owner)
    theirs = TEXT.owned(owner).filter(ruleset=row.ruleset)
    holders = Hold.objects.filter(owner__in=theirs).values("holder")
    for each in SheetRow.objects.filter(Q(pk__in=theirs.values("pk")) | Q(pk__in=holders)):
        _replace(each, words, owner)


TEXT = TextKind(
    "sheet",
    SheetRow,
    ("document",),
    owner=lambda owner: Q(character__in=owner.characters),
    public=lambda: ~Q(state="draft") & ~Q(character__in=restrictions.withheld().values("pk")),
    readers=lambda who: ~Q(state="draft") | Q(character=who.id),
    blocked="shown",
    purge=_purge,
)
