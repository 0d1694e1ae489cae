"""Turns the parts of a typed line into the values that services take."""

import re

from game.conflict import Person, Player
from game.names import choose
from game.refusal import Refusal
from game.text import TITLE_CAP, Prose, Sentence, bare, identifier, number, prose, sentence
from world.boards import boards
from world.characters import lookup
from world.conflicts import records
from world.ledger import facts
from world.ledger import statements as ledger_statements
from world.models import ConflictRow, Fact, Partner, Statement, Utterance
from world.roleplay import claims, scenes
from world.roleplay.scenes import Scene

_NUMBERED_CLAIM = re.compile(r"(?:.*#)?([0-9]+)")
_JOINED = re.compile(
    r"//|[0-9]/[0-9]|\b(and/or|either/or|yes/no|he/(she|him)|she/her|they/them|his/her|s/he|w/o|n/a|ic/ooc)\b|^w/",
    re.IGNORECASE,
)
"""A slash in a link, in a number, or between words that go together."""


def optional_number(typed: str, what: str) -> int | None:
    return identifier(typed, what) if typed else None


def fact_number(typed: str) -> int:
    return identifier(bare(typed).removeprefix("fact ").removeprefix("secret "), "fact")


def fact(typed: str, reader: Person | None = None) -> Fact:
    """A public fact, or a secret that the `reader` knows."""
    return facts.get(fact_number(typed), reader)


def public_fact(typed: str, reader: Person) -> Fact:
    return facts.get_public(fact_number(typed), reader)


def _is_fact(typed: str) -> bool:
    return re.fullmatch("fact #?[0-9]+", bare(typed)) is not None


def statements(typed: str) -> list[Statement]:
    """What `#12`, `fact 12` or `plot 12` stands for: a claim with its challengers' versions, a fact or an ending."""
    if _is_fact(typed):
        return ledger_statements.behind(fact(typed))
    if bare(typed).startswith("plot "):
        return list(
            Statement.objects.filter(
                plot=identifier(bare(typed).removeprefix("plot "), "plot"), claim=None, won_in=None
            )
        )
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


def board(who: Player, typed: str) -> str:
    """A board's name, from its number or the start of its name."""
    numbered = {str(each.pk): each.name for each in boards.readable(who)}
    return numbered.get(bare(typed)) or choose(typed, numbered.values(), "board")


def at_slash(typed: str) -> tuple[str, str | None]:
    r"""What is before the first slash, and what is after it if there is one. `\/` is a plain slash."""
    before, *after = (each.replace("\\/", "/") for each in re.split(r"(?<!\\)/", typed, maxsplit=1))
    return before, after[0] if after else None


def address_subject_and_body(left: str, right: str) -> tuple[str, str, str]:
    """The parts of `Bob = subject/body`, or of `Bob/subject = body`."""
    address, slash, subject = left.partition("/")
    if slash:
        return address, subject, right
    return address, *_subject_and_body(right)


def _subject_and_body(typed: str) -> tuple[str, str]:
    """Split a letter or a post. The first slash ends a subject, unless it comes late or seems part of the text."""
    before, after = at_slash(typed)
    if after is None:
        return "", before
    pair = f"{before.rpartition(' ')[2]}/{after.partition(' ')[0]}"
    is_in_mid_sentence = len(before.split()) > 2 and before[-1:].islower() and after[:1].islower()
    if (
        after.strip()
        and len(before.strip()) <= TITLE_CAP
        and not (is_in_mid_sentence or _JOINED.search(pair))
    ):
        return before, after.strip()
    return "", f"{before}/{after}"


def reason(typed: str) -> Sentence:
    return sentence(typed, "The reason")


def description(typed: str) -> Prose:
    """A room's or an exit's, which must not be empty."""
    if not (text := prose(typed, "The description")):
        raise Refusal("Give the description after the =, as in 'desc here = A bare cell.'")
    return text


def page_number(typed: str) -> int:
    return number(typed, 1, 999_999, "The page") if typed else 1


def words_and_page(typed: str) -> tuple[str, int]:
    """The parts of `words = 2`. An = that no number follows is part of the words."""
    words, equals, page = typed.rpartition("=")
    return (words.strip(), page_number(page.strip())) if equals and page.strip().isdecimal() else (typed, 1)
