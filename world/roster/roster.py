"""Putting a character on the roster, and claiming one. While they are on it, an account that nobody can use has them."""

from django.db.models import Q, QuerySet

from game.conflict import Person, Player
from game.refusal import Refusal
from game.screen import Hint, notice
from game.season_file import MOST_ON_ROSTER
from game.text import Prose
from world.characters import lookup, restrictions, seats
from world.characters.sheets import sheets_of
from world.characters.texts import Owner, TextKind
from world.core import audit, clock, id_lists
from world.core.transactions import on_commit, transaction
from world.models import Application, Ban, Profile, RosterEntry
from world.presence.accounts import MOST_CHARACTERS
from world.roster.handover import hand_over, maker_of
from world.staff import approval
from world.stage import accounts, notify, sessions


def offered() -> QuerySet[Profile]:
    return Profile.objects.filter(pk__in=RosterEntry.objects.values("profile")).order_by("name")


def entry_of(who: Person) -> RosterEntry:
    if (entry := RosterEntry.objects.filter(profile=who.id).first()) is None:
        raise Refusal(
            f"{who.name} is not on the roster; someone may just have claimed them. Type 'roster' to see who is."
        )
    return entry


def check_room_for(more: int) -> None:
    if offered().count() + more > MOST_ON_ROSTER:
        raise Refusal(
            f"The roster has room for {MOST_ON_ROSTER} characters. Staff can 'destroy' one that nobody wants."
        )


def add(giver: Player, who: Player) -> None:
    """Put a character on the roster: one's own, or as staff anyone's."""
    is_own = giver.account == who.account
    if not is_own and not accounts.is_staff(giver):
        raise Refusal("Only staff can put another player's character on the roster.")
    if who == giver:
        raise Refusal("You are playing that character. Switch to another first; see 'help alts'.")
    if RosterEntry.objects.filter(profile=who.id).exists():
        raise Refusal(f"{who.name} is on the roster already.")
    if accounts.role(who.account) != "player" and len(lookup.characters_of(who.account)) == 1:
        raise Refusal(
            f"{who.name} is the only character of a builder or of staff, who could then not log in."
        )
    if not sheets_of(who.id).rulesets():
        raise Refusal(f"{who.name} has no sheet in play, and the roster is for finished characters.")
    seats.check_free(who, f"{who.name} is")
    check_room_for(1)
    if not accounts.is_staff(giver):
        restrictions.check_approved(who, "give up a character")
        restrictions.check_unmuted(who.account)
    with accounts.creating():
        audit.record(giver, "roster", who.name, "put them on it")
        maker = maker_of(who)
        RosterEntry.objects.create(profile_id=hand_over(who, accounts.roster_account()).id, given_by=maker)


def is_claimed(who: Person) -> bool:
    """Whether a claim on a roster character waits for approval."""
    return who.id in restrictions.unapproved()


def _check_may_have_another(account: int) -> None:
    if len(lookup.characters_of(account)) >= MOST_CHARACTERS:
        raise Refusal(f"An account has at most {MOST_CHARACTERS} characters. Type 'alts' to see yours.")


def claim(claimant: Player, who: Player, why: Prose) -> Player | None:
    """Take a character, and return them. Where approval is on, ask for them instead."""
    entry = entry_of(who)
    restrictions.check_unmuted(claimant.account)
    _check_may_have_another(claimant.account)
    if is_claimed(who):
        raise Refusal(f"A claim on {who.name} is waiting for staff. Choose another, or try again later.")
    if not approval.is_on() or accounts.role(claimant.account) != "player":
        return _give(entry, who, claimant)
    own = [each.id for each in lookup.characters_of(claimant.account)]
    if RosterEntry.objects.filter(claimant__in=own, profile__application__isnull=False).exists():
        raise Refusal("You have a claim waiting for staff already.")
    with transaction():
        RosterEntry.objects.filter(pk=entry.pk).update(claimant=claimant.id)
        approval.ask_for(
            claimant, who, Prose(f"I would like to play {who.name}, from the roster. {why}".strip())
        )
    return None


def _give(entry: RosterEntry, who: Player, claimant: Player) -> Player:
    with accounts.creating():
        audit.record(claimant, "roster", who.name, "claimed them")
        if entry.key is None:
            entry.delete()
        else:
            RosterEntry.objects.filter(pk=entry.pk).update(profile=None, claimant=None)
        return hand_over(who, claimant.account)


def _claimant_of(who: Person) -> tuple[RosterEntry, Player | None] | None:
    """A roster character's entry, and whoever has asked for them, if they are still in the game."""
    if (entry := RosterEntry.objects.filter(profile=who.id).first()) is None:
        return None
    asker = (
        Profile.objects.filter(pk=entry.claimant or 0).exclude(account__in=Ban.objects.values("pk")).first()
    )
    return entry, lookup.person(asker) if asker else None


def follow_approval(who: Player) -> None:
    """Give a character whom staff have approved to whoever claimed them."""
    if (found := _claimant_of(who)) and (claimant := found[1]):
        _check_may_have_another(claimant.account)
        _give(found[0], who, claimant)
        said = notice(f"Staff have approved your claim, and {who.name} is yours.")
        notify.tell_or_keep(claimant.id, said, Hint(f"switch {who.name}", "Play them."))


def follow_answer(who: Player, text: str, *, is_returned: bool) -> None:
    """Pass staff's comment on to whoever claimed a character. Handing the application back ends the claim."""
    if (found := _claimant_of(who)) is None:
        return
    if claimant := found[1]:
        done = "turned down" if is_returned else "commented on"
        notify.tell_or_keep(claimant.id, notice(f"Staff have {done} your claim on {who.name}: {text}"))
    if is_returned:
        Application.objects.filter(pk=who.id).delete()
        restrictions.applicants.changed()


def away(seconds: float) -> QuerySet[Profile]:
    """The characters whose accounts have not been seen for some real time, longest away first."""
    since = clock.wall() - seconds
    lately = Profile.objects.filter(
        Q(last_seen__gte=since) | Q(pk__in=id_lists.as_sql(sessions.online_ids()))
    ).values("account")
    found = Profile.objects.filter(last_seen__lt=since, roster_entry=None).exclude(account__in=lately)
    return found.order_by("last_seen")


def _purge(entry: RosterEntry, owner: Owner) -> None:
    """Delete a character whom the account made, since their name, profile and sheets are its words."""
    if character := entry.profile_id:
        on_commit(lambda: accounts.delete(character))
    entry.delete()


GIVEN = TextKind(
    "roster character", RosterEntry, (), owner=lambda owner: Q(given_by=owner.account), purge=_purge
)
