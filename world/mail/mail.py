"""Letters between characters."""

from django.db.models import F, Q, QuerySet

from game.conflict import Player
from game.record import subjects
from game.refusal import Refusal
from game.screen import in_pane, notice
from game.text import LINE_CAP, SENTENCE_CAP, TITLE_CAP, Prose, Sentence, bare, capped, listed
from world.characters import blocking, lookup
from world.characters.texts import TextKind
from world.core import clock
from world.core.storage import unless_unable_to_save
from world.core.transactions import transaction
from world.models import Group, GroupMember, Letter, Profile, SentLetter
from world.stage import notify

_MOST_FROM_ONE = 200
"""Letters in one mailbox from one account."""
_MOST_SENT = 1000


def mailbox(who: Player) -> QuerySet[Letter]:
    """Someone's letters, newest first."""
    return LETTER.readable(who).order_by("-id")


def sent_by(who: Player) -> QuerySet[SentLetter]:
    return SENT.readable(who).order_by("-id")


def get(who: Player, number: int) -> Letter:
    if (letter := mailbox(who).filter(number=number).first()) is None:
        raise Refusal(f"You have no letter {number}. Type 'mail' to see yours.")
    return letter


def addressees(who: Player, typed: str) -> list[Player]:
    """The characters in a list of names. A group stands for its members, but for the sender and any across a block."""
    parts = typed.split(",") if len(typed) <= SENTENCE_CAP else []  # a longer list is refused below
    groups = Group.objects.in_bulk({subjects.forms(each)["folded"] for each in parts}, field_name="folded")
    names = ",".join(each for each in parts if subjects.forms(each)["folded"] not in groups)
    if not groups:
        return lookup.find_readers(typed, who)
    if len(groups) > 1:
        raise Refusal("A letter goes to one group at a time.")
    members = GroupMember.objects.filter(group__in=groups.values(), state="in").exclude(character=who.id)
    reached = members.exclude(account__in=blocking.accounts_across(who)).values("character")
    found = [*map(lookup.person, Profile.objects.filter(pk__in=reached).order_by("name"))]
    if not (found := list(dict.fromkeys(found + (lookup.find_readers(names, who) if names.strip() else [])))):
        raise Refusal("That group has nobody else in it to write to, so nothing was sent.")
    return found


def from_sender(who: Player, name: str) -> QuerySet[Letter]:
    """Someone's letters from the character with this whole name, who may since have been deleted.

    It goes by character and not by account, which would give away who plays whom.
    """
    if sender := lookup.exactly(name):
        return mailbox(who).filter(sender=sender.id)
    names = mailbox(who).order_by().values_list("sender_name", flat=True).distinct()
    return mailbox(who).filter(sender_name__in=[each for each in names if bare(each) == bare(name)])


def unread(who: Player) -> int:
    return mailbox(who).filter(is_read=False).count()


@unless_unable_to_save()
@transaction()
def mark_read(letter: Letter) -> None:
    Letter.objects.filter(pk=letter.pk).update(is_read=True)


@transaction()
def deliver(who: Player, recipients: list[Player], subject: Sentence, body: Prose) -> SentLetter:
    """Put a copy in each recipient's mailbox, or in none. Returns the sender's copy."""
    if sent_by(who).count() >= _MOST_SENT:
        raise Refusal(
            f"You keep {_MOST_SENT:,} sent letters, which is the most, so nothing was sent. "
            "Delete some, as in 'mail/delete sent 1-500', or all with 'mail/delete sent all'."
        )
    LETTER.admit(who, subject, *(body for _ in (who, *recipients)), to=recipients)
    sent = SentLetter.objects.create(
        sender=who.id,
        addressed=listed(each.name for each in recipients),
        subject=subject or "No subject",
        body=body,
        sent=clock.wall(),
    )
    for each in recipients:
        if mailbox(each).filter(account=who.account).count() >= _MOST_FROM_ONE:
            raise Refusal(
                f"{each.name}'s mailbox is full for you: it holds {_MOST_FROM_ONE} of your letters, so nothing "
                "was sent. Try a page instead."
            )
        Profile.objects.filter(pk=each.id).update(last_letter=F("last_letter") + 1)
        letter = Letter.objects.create(
            recipient=each.id,
            number=lookup.profile_of(each).last_letter,
            sender=who.id,
            sender_name=who.name,
            account=who.account,
            recipients=[other.id for other in recipients],
            addressed=sent.addressed,
            subject=sent.subject,
            body=body,
            sent=sent.sent,
        )
        said = f"You have new mail from {who.name}. Type 'mail {letter.number}' to read it."
        notify.tell([each.id], in_pane("mail", notice(said)))
    return sent


def answer(who: Player, letter: Letter, body: Prose, *, to_all: bool = False) -> SentLetter:
    """Answer a letter's sender or, with `to_all`, also those of its other recipients who can be reached."""
    if (sender := Profile.objects.filter(pk=letter.sender).first()) is None:
        raise Refusal(f"{letter.sender_name} has left the game, so there is nobody to answer.")
    others = Profile.objects.filter(pk__in=letter.recipients if to_all else ()).exclude(
        pk__in=(who.id, sender.pk)
    )
    reached = others.exclude(account__in=blocking.accounts_across(who)).order_by("name")
    return deliver(who, [lookup.person(each) for each in (sender, *reached)], _marked("Re", letter), body)


def forward(who: Player, letter: Letter, recipients: list[Player], comment: Prose) -> SentLetter:
    quoted = f"{letter.sender_name} wrote to {letter.addressed}:\n{letter.body}"
    body = capped(
        f"{comment}\n\n{quoted}" if comment else quoted, LINE_CAP, "The letter, with what it forwards,"
    )
    return deliver(who, recipients, _marked("Fwd", letter), Prose(body))


def _marked(mark: str, letter: Letter) -> Sentence:
    return Sentence(f"{mark}: {letter.subject.removeprefix(f'{mark}: ')}"[:TITLE_CAP])


@transaction()
def discard(letters: QuerySet[Letter] | QuerySet[SentLetter]) -> int:
    """Delete some of a mailbox's letters, or some sent ones. Returns how many."""
    deleted, _ = letters.delete()
    if not deleted:
        raise Refusal("You have no such letters, so nothing was deleted. See 'mail' and 'mail/sent'.")
    return deleted


def empty_mailbox(character: int) -> None:
    Letter.objects.filter(recipient=character).delete()
    SentLetter.objects.filter(sender=character).delete()


# A purge keeps letters, which are private and may be evidence.
LETTER = TextKind(
    "letter",
    Letter,
    ("subject", "body"),
    readers=lambda who: Q(recipient=who.id),
    muted="only to staff",
    blocked="refused but from staff",
    purge="keep",
)
SENT = TextKind(
    "sent letter",
    SentLetter,
    ("subject", "body"),
    owner=lambda owner: Q(sender__in=owner.characters),
    readers=lambda who: Q(sender=who.id),
    muted="only to staff",
    purge="keep",
)
