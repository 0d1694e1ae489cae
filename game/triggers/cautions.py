"""What is well formed in a trigger, and yet will not do what its author meant."""

from collections.abc import Iterator

from game.ruleset import AnyRuleset, Ruleset
from game.triggers.effects import PLACEHOLDER
from game.triggers.parsing import parse_effect
from game.triggers.syntax import Logic, Phrase, Script


def _phrases(node: Phrase | Logic | None) -> Iterator[Phrase]:
    if isinstance(node, Logic):
        for part in node.parts:
            yield from _phrases(part)
    elif node:
        yield node
        if "{effect}" in node.word.pattern:
            yield parse_effect(str(node.values[-1]))


def reaches_zone(script: Script) -> bool:
    """Whether a trigger listens or speaks in the other rooms of its zone."""
    effects = (each for node in script.effects for each in _phrases(node))
    return script.is_zoned or any(each.word.pattern[:2] == ("emit", "zone") for each in effects)


def exits_named(script: Script) -> list[str]:
    """The exits that a trigger asks about or acts on, folded."""
    found = []
    for phrase in (each for node in (script.condition, *script.effects) for each in _phrases(node)):
        slots = [each for each in phrase.word.pattern if each.startswith("{")]
        found += [str(value) for slot, value in zip(slots, phrase.values, strict=True) if slot == "{exit}"]
    return list(dict.fromkeys(found))


def trait_as_key(script: Script) -> Iterator[str]:
    """For a lock, or a trigger that opens a way or gives a token."""
    opens = {each.word.pattern[0] for node in script.effects for each in _phrases(node)}
    is_key = not script.effects or opens & {"unlock", "reveal", "move", "give"}
    for each in _phrases(script.condition) if is_key else ():
        if each.word.pattern in (("has", "{phrase}"), ("actor", "has", "{phrase}")):
            yield f"Any player can name a Trait \"{each.values[0]}\". For a key, give a token and ask with 'holds'."


def cautions(script: Script, rules: AnyRuleset | None, most_bonus: int) -> Iterator[str]:
    """For a trigger in a room that plays `rules`."""
    event = script.event_name
    yield from trait_as_key(script)
    if event == "leave" and any(each.word.pattern[0] in ("move", "hazard") for each in script.effects):
        yield "The actor has gone by the time that 'on leave' acts, so cannot be moved or made to roll."
    lacking = ([] if script.event.word.actor else ["actor"]) + (
        [] if event in ("challenge", "resolve") else ["target"]
    )
    known = {"{kind}": rules.kinds, "{attribute}": rules.attributes} if rules else {}
    for phrase in (each for node in (script.condition, *script.effects) for each in _phrases(node)):
        verb, slots = phrase.word.pattern[0], [each for each in phrase.word.pattern if each.startswith("{")]
        if verb == "hazard" and (rules is None or type(rules).hazard is Ruleset.hazard):
            yield "This room's ruleset has no hazards."
        for slot, value in zip(slots, phrase.values, strict=True):
            if slot in ("{kind}", "{attribute}") and value not in known.get(slot, ()):
                yield f"This room's ruleset has no {slot[1:-1]} '{value}'."
            elif slot == "{dice}" and verb == "bonus" and int(str(value)) > most_bonus:
                yield f"A room adds at most {most_bonus} to a side, so the bonus will be cut to that."
            elif slot == "{text}":
                used = set(map(str.casefold, PLACEHOLDER.findall(str(value))))
                yield from (
                    f"'on {event}' has no {each}, so {{{each}}} will read 'someone'."
                    for each in lacking
                    if each in used
                )
