"""Following characters, NPCs, facts and conflicts into their subjects, and telling watchers."""

from collections.abc import Iterable

from world.characters.events import Created, Deleting, Renamed
from world.conflicts.events import ConflictClosed, ConflictPublished
from world.core import ticker
from world.core.app import App
from world.ledger.events import FactChanged, FactWritten, SecretRevealed
from world.models import ConflictRow, Fact, Subject, SubjectSweep
from world.presence.events import Connected
from world.roleplay.events import NarrationSettled, NpcCreated, NpcDeleting, NpcShown
from world.stage import notify
from world.subjects import editing, linking, screens, sources, watching

_CHARACTER, _NPC = Subject.Kind.CHARACTER, Subject.Kind.NPC
_SWEEPS_A_TICK = 3

_shown: dict[int, set[int]] = {}
"""For each fact that is being written, those who are shown it anyway. It is emptied after the commit."""


def register(app: App) -> None:
    app.text(editing.SUBJECT, editing.NAME)
    app.listener(Created, _character_created, in_transaction=True)
    app.listener(Renamed, _character_renamed, in_transaction=True)
    app.listener(Deleting, _character_deleted, in_transaction=True)
    app.listener(NpcCreated, _npc_created, in_transaction=True)
    app.listener(NpcDeleting, lambda event: sources.forget(_NPC, event.npc.pk), in_transaction=True)
    app.listener(NpcShown, _npc_shown, in_transaction=True)
    app.listener(ConflictPublished, lambda event: linking.link_conflict(event.row), in_transaction=True)
    app.listener(SecretRevealed, lambda event: _note_shown(event.fact, event.knowers), in_transaction=True)
    app.listener(FactWritten, _fact_written, in_transaction=True)
    app.listener(FactChanged, lambda event: linking.follow_fact(event.fact), in_transaction=True)
    app.listener(
        NarrationSettled, lambda event: _note_shown(event.fact, event.scene.witnesses()), in_transaction=True
    )
    app.listener(ConflictClosed, _conflict_closed, in_transaction=True)
    app.listener(FactWritten, _tell_watchers)
    app.listener(Connected, _tell_of_missed)
    app.job(_sweep, every=0)


def _character_created(event: Created) -> None:
    sources.note(_CHARACTER, event.who.id, event.who.name, event.who.account)


def _character_renamed(event: Renamed) -> None:
    if event.is_successor:
        sources.forget(_CHARACTER, event.who.id)
    sources.note(_CHARACTER, event.who.id, event.name, event.who.account)


def _character_deleted(event: Deleting) -> None:
    sources.forget(_CHARACTER, event.character)
    watching.forget(event.character)


def _npc_created(event: NpcCreated) -> None:
    sources.note(_NPC, event.npc.pk, event.npc.name, event.who.account)


def _npc_shown(event: NpcShown) -> None:
    Subject.objects.filter(kind=_NPC, source=event.npc.pk).update(is_hidden=False)


def _fact_written(event: FactWritten) -> None:
    linking.link_fact(event.fact)
    _shown[event.fact.pk] = {event.author.id}


def _conflict_closed(event: ConflictClosed) -> None:
    linking.link_conflict(ConflictRow.objects.get(pk=event.conflict.id))
    _note_shown(event.fact, [*event.scene.witnesses(), *(who.id for who in event.conflict.people)])


def _note_shown(fact: Fact | None, characters: Iterable[int]) -> None:
    if fact and fact.pk in _shown:
        _shown[fact.pk].update(characters)


def _tell_watchers(event: FactWritten) -> None:
    for character, subjects in watching.pass_on(event.fact, _shown.pop(event.fact.pk, set())).items():
        notify.tell([character], screens.news(event.fact, subjects))


def _tell_of_missed(event: Connected) -> None:
    notify.tell(
        [event.who.id],
        *(block for each in watching.take_missed(event.who) for block in screens.missed(*each)),
    )


def _sweep() -> None:
    """Do a few batches a tick, which is too little for a player to feel."""
    if first := list(SubjectSweep.objects.order_by("id").values_list("pk", flat=True)[:_SWEEPS_A_TICK]):
        ticker.handle_each(SubjectSweep.objects.filter(pk__in=first), linking.continue_sweep)
