"""Characters' portraits. Only a picture that the game has itself encoded is kept."""

import hashlib
from typing import NewType

from django.db.models import Q

from game.conflict import Person, Player
from game.refusal import Refusal
from game.screen import notice
from world.characters import restrictions
from world.characters.texts import TextKind
from world.core import audit
from world.core.transactions import transaction
from world.models import Portrait
from world.stage import accounts, notify

Picture = NewType("Picture", bytes)
"""A small WebP image that holds nothing but pixels."""


def exists(character: int) -> bool:
    return Portrait.objects.filter(pk=character).exists()


@transaction()
def put_up(who: Player, picture: Picture) -> None:
    TEXT.admit(who, picture.decode("latin-1"))
    digest = hashlib.sha256(picture).hexdigest()[:16]
    Portrait.objects.update_or_create({"image": picture, "digest": digest}, profile_id=who.id)


@transaction()
def take_down(who: Player, target: Person) -> str:
    """Remove the portrait of one's own character. Staff may remove anyone's, which is audited and told to them."""
    is_own = who.account == target.account
    if not is_own and not accounts.is_staff(who):
        raise Refusal(f"Only {target.name}'s player and staff can remove it. 'report' tells staff of one.")
    if not exists(target.id):
        raise Refusal(f"{target.name} has no portrait. Players add theirs on the web site, under Profile.")
    Portrait.objects.filter(pk=target.id).delete()
    if not is_own:
        audit.record(who, "remove portrait", target.name)
        notify.tell_or_keep(target.id, notice(f"Staff have removed {target.name}'s portrait."))
    return f"{target.name}'s portrait is removed."


TEXT = TextKind(
    "portrait",
    Portrait,
    ("image",),
    owner=lambda owner: Q(profile__in=owner.characters),
    public=lambda: ~Q(profile__in=restrictions.withheld()),
    blocked="shown",
)
