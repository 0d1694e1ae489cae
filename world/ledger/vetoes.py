"""A say over one's own character: being told of what names it, and vetoing that."""

from django.db.models import Q, QuerySet

from game import house
from game.conflict import Person, Player
from game.record import vetoes as rules
from game.record.denials import denial_of
from game.record.mentions import Mentions, is_part_of, names_any
from game.record.settings import VETO
from game.redaction import VETOED
from game.refusal import Refusal
from world.characters import blocking, lookup, mentioned
from world.core import audit, clock
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.ledger import facts, statements
from world.ledger.events import CharactersNamed, Vetoed, VetoUndone
from world.ledger.naming import names_in
from world.models import Fact, Name, Naming, Profile, Seat, Statement, Subject, SubjectName

_MOST_NAMED = 50


def _named_in(text: str, account: int | None) -> list[Player]:
    """The characters of other accounts whom a text names, other than inside the name of an older subject."""
    if not (named := [each for each in mentioned.in_text(text) if each.account != account]):
        return []
    used, reading = names_in(text), Mentions(text)
    return [who for who in named if _had_the_name_first(who, used, reading)]


def _had_the_name_first(who: Player, used: list[SubjectName], reading: Mentions) -> bool:
    longer = [each for each in used if is_part_of(who.name, each.text) and not _is_own(who, each)]
    if not longer:
        return True
    older = {each.text for each in longer if not is_newer_than(who, each)}
    return not older or reading.count(who.name) > sum(map(reading.count, older))


def _is_own(who: Player, name: SubjectName) -> bool:
    return (name.subject.kind, name.subject.source) == (Subject.Kind.CHARACTER, who.id)


def is_newer_than(who: Player, name: SubjectName) -> bool:
    """Whether a subject's name or alias was made after a character took their present name."""
    own = SubjectName.objects.filter(
        subject__kind=Subject.Kind.CHARACTER, subject__source=who.id, text=who.name
    )
    return own.filter(pk__lt=name.pk).exists()


def may_remove(who: Player, name: SubjectName) -> bool:
    """Whether a name that a player added has this character's in it, and is the newer."""
    has_theirs = bool(name.account) and names_any(name.text, [who.name])
    return has_theirs and rates()[VETO] and is_newer_than(who, name)


def check_names(text: str, account: int | None) -> None:
    """Refuse a narration that names too many of other accounts' characters, since each is told."""
    if (named := len(_named_in(text, account))) > _MOST_NAMED:
        raise Refusal(f"That names {named} characters, and the most is {_MOST_NAMED}. Send it in parts.")


def note_names(statement: Statement) -> None:
    """Store whom a statement names, as it now reads. A veto lasts through a rewording that still names its character.

    Someone who has blocked the author is not told, and vetoes it unasked. A secret names nobody until it is revealed,
    and a denial names nobody at all.
    """
    if statement.is_secret:
        return
    named = [] if _is_denial(statement) else _named_in(statement.reads, statement.account)
    statement.namings.exclude(veto="cast", character__in=[each.id for each in named]).delete()
    _add_namings(statement, named)


def note_names_in_answer(statement: Statement) -> None:
    """Store whom the claim that a public fact won against names, since every list quotes it beside the fact."""
    if (fact := statement.fact) and not fact.is_secret and not _is_denial(statement):
        _add_namings(statement, _named_in(fact.answers, fact.answers_account))


def _add_namings(statement: Statement, named: list[Player]) -> None:
    author, known = (
        statements.author_of(statement),
        set(statement.namings.values_list("character", flat=True)),
    )
    namings = []
    for who in (each for each in named if each.id not in known):
        naming = Naming(statement=statement, character=who.id, name=who.name, account=who.account)
        naming.saw_the_roll = bool(statement.won_in) and who.account in statement.watchers
        is_blocked = blocking.made_by(who, author)
        is_vetoed = is_blocked and not why_not(naming)
        naming.until = clock.uptime() if is_blocked else None
        naming.save()
        if is_vetoed:
            _apply(naming)
        namings.append(naming)
    if namings:
        publish(CharactersNamed(statement, namings))


def _is_denial(statement: Statement) -> bool:
    if statement.version_in is None:
        return False
    if statement.fact:
        return statement.fact.text == denial_of(statement.fact.answers)
    claim = statements.on_claim(statement.claim or 0).filter(version_in=None).first()
    return claim is not None and statement.text == denial_of(claim.reads)


def reword(statement: Statement, text: str) -> bool:
    """Give an open statement a new text, and tell those whom it names. Returns whether it is new."""
    if is_new := statements.reword(statement, text):
        note_names(statement)
    return is_new


@transaction()
def mark_told(namings: list[Naming]) -> None:
    """Start the time to veto, for those of these that had not been told."""
    for each in (each for each in namings if each.until is None):
        each.until = clock.uptime() + rates()[house.SLOW]
        each.save(update_fields=["until"])


def veto_untold(blocker: Person, other: Person) -> None:
    """Veto, unseen, what a newly blocked account has said of the blocker's characters and they have yet to be shown."""
    characters = [each.id for each in lookup.characters_of(blocker.account)]
    theirs = Naming.objects.filter(character__in=characters, until=None, statement__account=other.account)
    for naming in theirs.order_by("id"):
        if not naming.veto and not why_not(naming) and not _is_gone(naming.statement.fact):
            _cast(naming)
    theirs.update(until=clock.uptime())


def note_roll(statement: Statement, witnesses: list[int]) -> None:
    """End the veto of those who had been told, and let the dice be rolled."""
    statement.namings.filter(character__in=witnesses, until__isnull=False).update(saw_the_roll=True)


def why_not(naming: Naming) -> str:
    """Why someone who is named cannot veto; empty if they can."""
    statement = naming.statement
    named = rules.Named(
        took_part=naming.account in statement.parties or _is_in_second_look(naming),
        saw_the_roll=naming.saw_the_roll,
        is_canon=bool(statement.fact and statement.fact.is_canon),
        seconds_left=1 if naming.until is None else naming.until - clock.uptime(),
    )
    return rules.why_not(named, rates())


def _is_in_second_look(naming: Naming) -> bool:
    if (fact := naming.statement.fact) is None or fact.contested_in is None:
        return False
    characters = [each.id for each in lookup.characters_of(naming.account)]
    return Seat.objects.filter(conflict=fact.contested_in, character__in=characters).exists()


def untold(character: int) -> QuerySet[Naming]:
    return Naming.objects.filter(character=character, until=None).order_by("id")


def current(character: int) -> QuerySet[Naming]:
    """What names a character, and is still within their time to veto."""
    in_time = Q(until=None) | Q(until__gt=clock.uptime())
    return Naming.objects.filter(in_time, character=character, veto="").order_by("id")


@transaction()
def veto(who: Player, candidates: list[Statement]) -> list[Naming]:
    """Veto those of some statements that name one of an account's characters: a fact, or a claim and its versions."""
    namings = list(Naming.objects.filter(statement__in=candidates, account=who.account))
    if not namings:
        raise Refusal(_why_not_named(who, [each for each in candidates if not each.is_secret]))
    if not (allowed := [each for each in namings if not each.veto and not why_not(each)]):
        said = {
            "cast": "You have vetoed it already.",
            "answer": "You have vetoed it already.",
            "overruled": "Staff have undone your veto of it.",
        }
        raise Refusal(said.get(namings[0].veto) or why_not(namings[0]))
    for naming in allowed:
        if _is_gone(naming.statement.fact):
            raise Refusal(f"Fact {naming.statement.fact_id} no longer stands, so there is nothing to veto.")
        _cast(naming)
    return allowed


def _is_gone(fact: Fact | None) -> bool:
    return bool(fact and not fact.was_ever_true and fact.status != Fact.Status.HEARSAY)


def _cast(naming: Naming) -> None:
    _apply(naming)
    publish(Vetoed(naming))


def _apply(naming: Naming) -> None:
    """Take the words out of the record. If only the claim that a fact answered has the name, the fact itself stands."""
    fact, names = (
        naming.statement.fact,
        [*Name.objects.filter(profile=naming.character).values_list("text", flat=True)],
    )
    is_of_answer = (
        fact and names_any(fact.answers, names) and not names_any(fact.withheld or fact.text, names)
    )
    naming.veto = Naming.Veto.OF_ANSWER if is_of_answer else Naming.Veto.CAST
    naming.save(update_fields=["veto"])
    if fact and is_of_answer:
        facts.rewrite(fact, fact.text, VETOED)
    elif fact and fact.status != Fact.Status.HEARSAY:
        facts.rewrite(fact, VETOED, fact.answers, withheld=fact.text)
        facts.set_status(fact, Fact.Status.HEARSAY)


def _why_not_named(who: Person, candidates: list[Statement]) -> str:
    public = [each.fact for each in candidates if each.fact]
    if any(each.account == who.account for each in candidates if each.version_in is None):
        return "That is your own. While it is open, you can 'withdraw' it."
    if any(map(_is_denial, candidates)):
        return "A denial cannot be vetoed."
    if any(names_any(each.text, [who.name]) for each in public):
        return "It was written before you could have had a say in it, so it cannot be vetoed."
    return "That does not name your character, or is too old to veto. Type 'veto' to see what you can."


@transaction()
def undo(staff: Person, candidates: list[Statement]) -> list[Naming]:
    """Lift the vetoes on some statements. What they kept out of the ledger goes in, and hearsay stands again."""
    cast = list(Naming.objects.filter(statement__in=candidates, veto="cast").order_by("id"))
    if not cast or any(_is_gone(each.statement.fact) for each in cast):
        raise Refusal("Nothing with that number is vetoed.")
    Naming.objects.filter(pk__in=[each.pk for each in cast]).update(veto="overruled")
    for statement in candidates:
        if (fact := statement.fact) and fact.status == Fact.Status.HEARSAY:
            facts.rewrite(fact, fact.withheld or fact.text, fact.answers, withheld=None)
            facts.set_status(fact, Fact.Status.STANDS)
        statements.release(statement)
    for naming in Naming.objects.filter(pk__in=[each.pk for each in cast]).order_by("id"):
        audit.record(staff, "unveto", f"{naming.name}'s veto", statements.number(naming.statement))
        publish(VetoUndone(naming, staff))
    return cast


def vetoers(fact: Fact) -> list[str]:
    """The present names of the characters who have vetoed a fact."""
    cast = Naming.objects.filter(statement__fact=fact, veto="cast").values("character")
    return list(Profile.objects.filter(pk__in=cast).order_by("name").values_list("name", flat=True))


def forget(character: int) -> None:
    """Clear up after a character who is being deleted. Their vetoes stand."""
    Naming.objects.filter(character=character, veto="").delete()
