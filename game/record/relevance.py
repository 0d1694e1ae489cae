"""How closely a text touches a fact, by the words and subjects that one sentence of each has in common."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import Struct

from game.record import terms

_SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bMrs)(?<!\b[MS][st])[.!?]{1,9}+[\"'”’)]{0,9}+\s|[\n。！？]")
_CAPITALISED = re.compile(r"\b([Tt]he )?([^\W\d_a-z]\w*(?: [^\W\d_a-z]\w*)*)")
_PRONOUNS = frozenset(("he", "she", "they", "his", "her", "their"))
_LONGEST_SENTENCE = 30
_MOST_SENTENCES = 200
"""Different ones that are read in a text. The longest narration has about half as many, if it is ordinary prose."""
_LEAST_EFFORT = 80
"""Comparing a sentence, however short, takes about as long as this many characters of prose."""
_MOST_PLACES = 10
"""Sentences of a text that are considered for each term."""
_MOST_KEYS = 2000
_FURTHEST_PAIR = 4
_VAGUE_WORDS = (
    "across against along another anyone anything around away back behind big come day else end enough everyone "
    "everything find first five four get give go good half hand inside keep know last late leave left like little "
    "long look lot make man many morning near new next night old open outside past people place put right run say "
    "see six small someone somebody something stand street take tell ten thing think three time today tonight town "
    "city turn twice two use want way week well whole woman year"
)
_VAGUE = frozenset(terms.of(_VAGUE_WORDS.split()))
"""Terms that many sentences share by chance."""

_VAGUE_WEIGHT, _NAME_WEIGHT = 0.4, 0.7
_ENOUGH_WEIGHT, _ENOUGH_SHARE = 1.35, 0.3
_PLENTY = 3.0
_SHARE_BY_NAMES = 0.55
_SHARE_BY_TOPIC, _SHARE_BY_MENTION = 0.25, 0.35
_RARE = 2


class Sentence(Struct, frozen=True):
    terms: list[str]
    names: frozenset[str]
    """The terms of its capitalised words. Those after "the" are left out, since they name things, not people."""
    joined: frozenset[str]
    """Those that carry on a name, as "Otto" does in "Big Otto"."""


def _different_sentences(text: str) -> list[str]:
    return list(dict.fromkeys(_SENTENCE_END.split(text)))[:_MOST_SENTENCES]


def effort(fact: str) -> int:
    """What it costs to compare a fact with a text, in characters of prose."""
    letters = len(fact) if fact.isascii() else len(unicodedata.normalize("NFKD", fact))
    return max(letters, _LEAST_EFFORT * len(_different_sentences(fact)))


def sentences(text: str) -> list[Sentence]:
    """A text's sentences. One that says "he" or "she" also has the names of the one before."""
    found: list[Sentence] = []
    for part in _different_sentences(text.lower() if text.isupper() else text):
        words = terms.split(part)
        its = terms.of(words)
        runs = [
            (article, terms.of(terms.split(" ".join(word for word in run.split() if word[0].isupper()))))
            for article, run in _CAPITALISED.findall(part)
        ]
        names = frozenset(term for article, run in runs if not article for term in run)
        joined = frozenset(term for _, run in runs for term in run[1:])
        if found and not _PRONOUNS.isdisjoint(words):
            earlier = [each for each in found[-1].terms if each in found[-1].names and each not in its][:2]
            its, names = earlier + its, names.union(earlier)
        found += (
            Sentence(its[start : start + _LONGEST_SENTENCE], names, joined)
            for start in range(0, len(its), _LONGEST_SENTENCE)
        )
    return found[:_MOST_SENTENCES]


class Text:
    """A narration or a version, ready to be compared with facts. `people` are the names that it is known to use."""

    def __init__(self, text: str, people: Sequence[str] = ()) -> None:
        self._people = frozenset(term for name in people for term in terms.of(terms.split(name)))
        self._sentences = sentences(text)
        self._where: dict[str, set[int]] = defaultdict(set)
        for number, sentence in enumerate(self._sentences):
            for term in sentence.terms:
                if len(self._where[term]) < _MOST_PLACES:
                    self._where[term].add(number)

    def keys(self) -> list[str]:
        """The keys under which to look for facts: its terms, and then pairs of them, nearest first."""
        pairs = (
            pair
            for apart in range(1, _FURTHEST_PAIR + 1)
            for sentence in self._sentences
            for pair in terms.pairs(sentence.terms, apart)
        )
        keys = dict.fromkeys(self._where)
        while len(keys) < _MOST_KEYS and (pair := next(pairs, None)):
            keys[pair] = None
        return list(keys)[:_MOST_KEYS]

    def closeness(
        self, fact: str, counts: Mapping[str, int], subjects: Sequence[Collection[str]] = ()
    ) -> float:
        """How closely it touches a fact; 0 if too little for a reminder.

        `counts` says how many facts have each term. `subjects` has, for each subject that the text names and the
        fact is about, the terms of all its names.
        """
        return max(
            (
                _closeness(theirs, ours, counts, subjects, self._people)
                for theirs in sentences(fact)
                for ours in self._sharing(theirs)
            ),
            default=0,
        )

    def _sharing(self, theirs: Sentence) -> Iterator[Sentence]:
        """The few sentences that have most in common with one of a fact's."""
        shared: dict[int, float] = defaultdict(float)
        for term in dict.fromkeys(theirs.terms):
            for number in self._where.get(term, ()):
                shared[number] += _VAGUE_WEIGHT if term in _VAGUE else 1
        return (self._sentences[each] for each in sorted(shared, key=lambda each: -shared[each])[:3])


def _closeness(
    fact: Sentence,
    text: Sentence,
    counts: Mapping[str, int],
    subjects: Sequence[Collection[str]],
    people: frozenset[str],
) -> float:
    ours = set(text.terms)
    aliased = {
        term
        for names in subjects
        if not ours.isdisjoint(names) and not any(each in ours and each in names for each in fact.terms)
        for term in names
    }
    parts = _parts(fact, text, aliased, people)
    shared = [each for each in parts if not (ours.isdisjoint(each.terms) and aliased.isdisjoint(each.terms))]
    weight = sum(each.weight for each in shared)
    share = weight / sum(each.weight for each in parts)
    if all(each.is_name for each in shared):
        touches = len(shared) > 1 and share >= _SHARE_BY_NAMES
    elif len(shared) > 1:
        touches = weight >= _PLENTY or share > 0.99 or (weight >= _ENOUGH_WEIGHT and share >= _ENOUGH_SHARE)
    else:  # one rare word is enough if a short fact begins with it
        only = shared[0]
        least = _SHARE_BY_TOPIC if _topic(text) in only.terms else _SHARE_BY_MENTION
        is_whole = ours.issuperset(only.terms) and counts.get(only.terms[-1], 0) <= _RARE
        touches = is_whole and _topic(fact) in only.terms and share >= least
    rarity = sum(each.weight / max(counts.get(each.terms[0], 1), 1) ** 0.25 for each in shared)
    return rarity * share if touches else 0


def _topic(sentence: Sentence) -> str:
    return next((each for each in sentence.terms if each not in _VAGUE), "")


class _Part(Struct):
    """A word of a fact, or a whole name."""

    terms: list[str]
    is_name: bool

    @property
    def weight(self) -> float:
        return _NAME_WEIGHT if self.is_name else _VAGUE_WEIGHT if _VAGUE.issuperset(self.terms) else 1


def _parts(fact: Sentence, text: Sentence, aliased: set[str], people: frozenset[str]) -> list[_Part]:
    """A fact's words, with each name as one. A capitalised word is no name if the text has it in small letters."""
    parts: list[_Part] = []
    for term in dict.fromkeys(fact.terms):
        is_name = (
            term in aliased
            or term in people
            or (term in fact.names and (term in text.names or term not in text.terms))
        )
        if parts and (term in fact.joined or (term in aliased and parts[-1].terms[-1] in aliased)):
            parts[-1].terms.append(term)
        else:
            parts.append(_Part([term], is_name))
    return parts
