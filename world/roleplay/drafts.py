"""What a player has begun to write in a started scene. Only they are ever shown it."""

from django.db.models import Q

from game.conflict import Player
from game.refusal import Refusal
from game.text import PROSE_CAP, capped
from world.characters.texts import TextKind
from world.core import paging
from world.core.transactions import unsynced_transaction
from world.models import Draft
from world.roleplay.scenes import StartedScene

_MOST_KEPT = 20


def of(who: Player, scene: StartedScene) -> str:
    return Draft.objects.filter(profile=who.id, scene=scene.id).values_list("text", flat=True).first() or ""


@unsynced_transaction()
def keep(who: Player, scene: StartedScene, text: str, *, over: str) -> None:
    """Replace the draft that a device last had, which is `over`. Only what it has grown by counts towards the limit."""
    if (kept := of(who, scene)) not in ("", over, text):
        raise Refusal("Another of your devices has a newer draft for that scene.")
    TEXT.admit(who, capped(text, PROSE_CAP, "That")[len(kept) :])
    own = Draft.objects.filter(profile=who.id)
    own.filter(scene=scene.id).delete()
    if text:
        Draft.objects.create(profile_id=who.id, scene_id=scene.id, text=text)
        paging.keep_latest(own, _MOST_KEPT)


TEXT = TextKind(
    "draft",
    Draft,
    ("text",),
    owner=lambda owner: Q(profile__in=owner.characters),
    muted="allowed",
    is_counted=False,
)
