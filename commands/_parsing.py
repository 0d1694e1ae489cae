"""Turns the parts of a typed line into the values that services take."""

import re

from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.text import TITLE_CAP, Prose, Sentence, bare, identifier, number, prose, sentence
from world.characters import lookup
from world.comms import boards, mail
from world.conflicts import records
from world.ledger import facts
from world.ledger import statements as ledger_statements
from world.models import ConflictRow, Fact, Letter, Partner, Statement, Utterance
from world.roleplay import claims, scenes
from world.roleplay.scenes import Scene

_NUMBERED_CLAIM = re.compile(r"(?:.*#)?([0-9]+)")


def optional_number(typed: str, what: str) -> int | None:
    return identifier(typed, what) if typed else None


def fact(typed: str) -> Fact:
    return facts.get(identifier(bare(typed).removeprefix("fact "), "fact"))


def _is_fact(typed: str) -> bool:
    return re.fullmatch("fact #?[0-9]+", bare(typed)) is not None


def statements(typed: str) -> list[Statement]:
    """What `#12` or `fact 12` stands for: a claim with its challengers' versions, or one fact."""
    if _is_fact(typed):
        return ledger_statements.behind(fact(typed))
    return list(ledger_statements.on_claim(identifier(typed, "narration")))


def written_claim(typed: str) -> Fact | None:
    """The fact that `fact 12` names, or that the claim `#12` has become."""
    if _is_fact(typed):
        return fact(typed)
    return Fact.objects.filter(statement__claim=claim_number(typed) or 0, statement__version_in=None).first()


def conflict(typed: str) -> ConflictRow:
    return records.get(identifier(typed, "conflict"))


def claim_number(typed: str) -> int | None:
    """The number in `#12`, `12` or `Ann #12`."""
    found = _NUMBERED_CLAIM.fullmatch(bare(typed))
    return identifier(found[1], "narration") if found else None


def claim(who: Person, scene: Scene, typed: str, prefer: str = "") -> Utterance:
    """A claim that someone may object to, by its number or by its author's name."""
    if (key := claim_number(typed)) is not None:
        return claims.seen_by_number(who, key)
    return claims.latest_seen(who, scene, lookup.find(typed, who), prefer)


def claim_or_partner(who: Person, scene: Scene, typed: str) -> Utterance | Partner:
    partner = scenes.find_partner_in(scene, typed, who) if claim_number(typed) is None else None
    return partner or claim(who, scene, typed, "narrate")


def letter(who: Person, typed: str) -> tuple[Letter, int]:
    """One of someone's letters, with its number."""
    if not (box := mail.mailbox(who)):
        raise Refusal("You have no mail. Send some with 'mail <name> = <subject>/<text>'.")
    place = number(typed, 1, len(box), "The letter's number")
    return box[place - 1], place


def board(typed: str) -> str:
    """A board's name, from its number or the start of its name."""
    numbered = {str(place): name for place, name in enumerate(boards.BOARDS, start=1)}
    return numbered.get(bare(typed)) or choose(typed, boards.BOARDS, "board")


def subject(typed: str) -> Sentence:
    return sentence(typed, "The subject", TITLE_CAP)


def reason(typed: str) -> Sentence:
    return sentence(typed, "The reason")


def description(typed: str) -> Prose:
    """A room's or an exit's, which must not be empty."""
    if not (text := prose(typed, "The description")):
        raise Refusal("Give the description after the =, as in 'desc here = A bare cell.'")
    return text


def page_number(typed: str) -> int:
    return number(typed, 1, 999_999, "The page") if typed else 1
