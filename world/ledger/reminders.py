"""The standing facts that a text touches."""

from collections import Counter, defaultdict
from collections.abc import Collection
from heapq import nlargest
from itertools import product

from game.conflict import Person
from game.gmcp import Message
from game.record import relevance, searching, terms
from world.characters import blocking
from world.ledger import facts, index, key_lists, naming
from world.models import Fact, Knower, Mention, Profile, Subject, SubjectName

MOST = 3

_FACTS_A_KEY = 8
_MOST_COMPARED = 30
_MOST_LETTERS = 25_000
"""In all the facts that one text is compared with."""
_MOST_SUBJECTS = 5
_FACTS_A_SUBJECT = 30
_MOST_SECRETS = 300
"""Of those that a text's readers know, only so many of the latest can remind them."""
_FAR_BEHIND = 0.25
"""A fact that is less close than this, as a part of the closest, is left out."""


class RelatedState(Message, frozen=True):
    topic = "related"

    facts: list[int]


def message(found: list[Fact]) -> RelatedState:
    return RelatedState([each.pk for each in found])


def related(text: str) -> list[Fact]:
    """Up to three standing facts that a text touches: locked ones first, and otherwise the closest first."""
    return _related(*_read(text))


def _read(text: str) -> tuple[relevance.Text, list[Subject]]:
    """A text, ready to be compared, and the subjects that it names."""
    named = naming.subjects_in(text)
    return relevance.Text(text, people=[each.name for each in named if each.is_person]), named


def _related(ours: relevance.Text, named: list[Subject]) -> list[Fact]:
    lists = key_lists.heads(ours.keys(), searching.STANDING, _FACTS_A_KEY)
    if not lists:
        return []
    subjects = [each.pk for each in named[:_MOST_SUBJECTS]]
    likely = _likely(lists, subjects)
    counts, shared = {key: len(ranks) for key, ranks in lists.items()}, _shared_subjects(subjects, likely)
    closeness = {
        fact: ours.closeness(f"{fact.text}\n{fact.answers}", counts, shared[fact.pk]) for fact in likely
    }
    least = max(closeness.values(), default=0) * _FAR_BEHIND
    touched = sorted((each for each in likely if closeness[each] > least), key=lambda each: -closeness[each])
    chosen = touched[:1] + sorted(touched[1:], key=lambda each: not facts.is_locked(each))[: MOST - 1]
    return sorted(chosen, key=lambda each: not facts.is_locked(each))


def related_secrets(
    text: str, readers: Collection[int], ours: relevance.Text | None = None
) -> dict[int, list[Fact]]:
    """For each of some characters, up to three standing secrets that they know and that a text touches.

    `ours` is the text, if it has been read already.
    """
    known = Knower.objects.filter(character__in=readers).order_by("-fact_id")
    latest = list(known.values_list("fact", flat=True).distinct()[:_MOST_SECRETS])
    if not latest:
        return {}
    ours = ours or _read(text)[0]
    wanted = set(ours.keys())
    shared = {
        fact: wanted.intersection(each[1:] for each in spelt.partition("\t")[0].split() if each[0] == "=")
        for fact, (_, spelt) in key_lists.entries(latest).items()
    }
    counts = Counter(term for found in shared.values() for term in found)
    best = nlargest(
        _MOST_COMPARED, (each for each in shared if shared[each]), key=lambda each: len(shared[each])
    )
    closeness = {
        fact: ours.closeness(f"{fact.text}\n{fact.answers}", counts)
        for fact in _within_letters(best, Fact.with_secrets.defer("words").in_bulk(best))
    }
    touched = sorted(filter(closeness.get, closeness), key=lambda each: -closeness[each])
    pairs = set(known.filter(fact__in=touched).values_list("character", "fact"))
    accounts = dict(Profile.objects.filter(pk__in=readers).values_list("pk", "account")) if touched else {}
    return {
        who: [
            each
            for each in touched
            if (who, each.pk) in pairs
            and not blocking.between(Person(who, "", account), facts.author_of(each))
        ][:MOST]
        for who, account in accounts.items()
    }


def related_for(who: Person, text: str) -> list[Fact]:
    """The public facts that a text touches, and then the secrets that one character knows."""
    ours, named = _read(text)
    return [*_related(ours, named), *related_secrets(text, [who.id], ours).get(who.id, ())]


def _likely(lists: dict[str, list[int]], subjects: list[int]) -> list[Fact]:
    """The standing facts that are worth comparing: those under the most keys, and the rarest."""
    votes: dict[int, float] = defaultdict(float)
    for key, ranks in lists.items():
        vote = (2 if " " in key else 1) / len(ranks) ** 0.5
        for rank in ranks:
            votes[rank] += vote
    mentions = Counter(
        fact
        for subject in subjects
        for fact in Mention.objects.filter(subject=subject)
        .order_by("-fact_id")
        .values_list("fact", flat=True)[:_FACTS_A_SUBJECT]
    )
    for fact, shelf in product(mentions, searching.SHELVES):
        if (rank := searching.rank_of(shelf, fact)) in votes:
            votes[rank] += mentions[fact]
    best = nlargest(_MOST_COMPARED, zip(votes.values(), votes, strict=True))
    ids = [searching.shelf_and_id(rank)[1] for _, rank in best]
    return _within_letters(ids, index.by_id(ids))


def _within_letters(ids: list[int], found: dict[int, Fact]) -> list[Fact]:
    """The standing facts among some, in order, as far as there is time to compare them."""
    likely, letters = [], 0
    for fact in (found[each] for each in ids if each in found):
        size = min(relevance.effort(fact.text + fact.answers), _MOST_LETTERS)
        if fact.stands and letters + size <= _MOST_LETTERS:
            likely.append(fact)
            letters += size
    return likely


def _shared_subjects(subjects: list[int], likely: list[Fact]) -> dict[int, list[set[str]]]:
    """For each fact, the terms of the names of each of these subjects that it is about."""
    names: dict[int, set[str]] = defaultdict(set)
    shared: dict[int, list[set[str]]] = defaultdict(list)
    if subjects:
        for subject, name in SubjectName.objects.filter(subject__in=subjects).values_list("subject", "text"):
            names[subject].update(terms.of(terms.split(name)))
        mentions = Mention.objects.filter(subject__in=subjects, fact__in=likely)
        for fact, subject in mentions.values_list("fact", "subject"):
            shared[fact].append(names[subject])
    return shared
