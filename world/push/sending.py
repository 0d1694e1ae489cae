"""The outbox's sender of pushes: what is queued, and which words it gets. A notice holds no words from play."""

from functools import partial

from django.conf import settings as django_settings

from game.clock import DAY, MINUTE
from world.characters import lookup
from world.characters.events import Wanted
from world.core import clock, settings
from world.core.outbox import Delivery, Sender
from world.core.outcome import Outcome
from world.models import Ban, Outgoing, Profile, PushDevice
from world.push import devices, keys, posting
from world.stage import sessions

_SENTENCES = {
    "move": "It is your move",
    "invited": "You are invited to play",
    "called": "Your group calls you",
}
_GRACE = MINUTE
"""How long someone who is connected has to act, before they are taken to have put their phone away."""


class _Push(Sender):
    """A row's `source` is its scene, or 0 for a room, and its `address` is its device's id with that."""

    name = "push"

    def is_on(self) -> bool:
        return bool(keys.private())

    def prepare(self, row: Outgoing) -> Delivery | None:
        device = PushDevice.objects.filter(
            pk=int(row.address.partition(" ")[0]), login__account=row.account
        ).first()
        is_stale = row.made < clock.wall() - DAY or _has_acted_since(row.account, row.made)
        if (
            device is None
            or is_stale
            or not devices.is_allowed(device.endpoint)
            or Ban.objects.filter(pk=row.account).exists()
        ):
            return None
        where = f", in scene {row.source}" if row.source else ""
        notice = {
            "title": settings.rates()[settings.NAME],
            "body": f"{_SENTENCES[row.kind]}{where}.",
            "scene": row.source,
        }
        return Delivery(
            partial(posting.post, device, notice, keys.private(), _contact()), partial(_finish, device.pk)
        )


sender = _Push()


def _has_acted_since(account: int, moment: float) -> bool:
    present = filter(None, (sessions.presence(each.id) for each in lookup.characters_of(account)))
    return any(clock.wall() - each.idle > moment + 1 for each in present)


def _contact() -> str:
    """How a push service can reach the game's operator, which it requires."""
    site: str = getattr(django_settings, "SAYSO_WEB_URL", "")
    return site if site.startswith("https://") and site.count(":") == 1 else "mailto:postmaster@localhost"


def _finish(device: int, outcome: Outcome) -> None:
    if outcome.result == "gone":
        PushDevice.objects.filter(pk=device).delete()


def add(event: Wanted) -> None:
    """Queue a push to each of a player's devices. One that is waiting already for the same reason keeps its place."""
    if event.why not in _SENTENCES:
        return
    if (present := sessions.presence(event.character)) and present.person.account not in devices.accounts():
        return  # with no query, since a conflict wants everyone in the room
    account = Profile.objects.filter(pk=event.character).values("account")
    for device, owner in PushDevice.objects.filter(login__account__in=account).values_list(
        "pk", "login__account"
    ):
        now, scene = clock.wall(), event.scene or 0
        fields = {
            "source": scene,
            "made": now,
            "due": now + (_GRACE if sessions.is_online(event.character) else 0),
        }
        Outgoing.objects.update_or_create(
            {"made": now},
            fields,
            sender=sender.name,
            account=owner,
            kind=event.why,
            address=f"{device} {scene}",
        )
