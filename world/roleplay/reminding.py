"""Showing an author and their witnesses the standing facts that a narration or a version touches."""

from game.screen import faint
from world.ledger import dispute_screens, facts, reminders
from world.ledger.reminders import RelatedState
from world.models import Fact, Statement, Utterance
from world.roleplay import line_kinds, privacy, transcript
from world.roleplay.events import StatementMade
from world.roleplay.scenes import StartedScene


def remind(event: StatementMade) -> None:
    scene, statement = event.scene, event.statement
    audience = {statement.author, *scene.audience(), *event.also_shown}
    is_from_before_opening = statement.is_secret and not privacy.is_private(scene)
    if is_from_before_opening:  # the scene now has members who may not read it
        audience = {statement.author}
    related = _related(statement)
    known = reminders.related_secrets(statement.text, audience)
    scene.send(audience - known.keys(), RelatedState([each.pk for each in related]))
    for reader, found in known.items():
        scene.send([reader], reminders.message([*related, *found]))
        scene.tell([reader], *(faint(f"Bear in mind: {dispute_screens.reminder(each)}") for each in found))
    if not (related := [each for each in related if each.pk != statement.changes_id]):
        return
    scene.tell(
        [statement.author], *(faint(f"Bear in mind: {dispute_screens.reminder(each)}") for each in related)
    )
    scene.tell(audience - {statement.author}, *(dispute_screens.citable(statement, each) for each in related))
    if isinstance(scene, StartedScene) and not is_from_before_opening:  # for the members who read it later
        for each in related:
            text = f"{dispute_screens.label(statement)} touches: {dispute_screens.reminder(each)}"
            transcript.store(
                scene,
                Utterance(kind=line_kinds.NOTE.name, text=text, source=facts.TEXT.key(each.pk)),
                audience,
            )


def _related(statement: Statement) -> list[Fact]:
    found = Fact.objects.in_bulk(statement.reminders)
    return [found[key] for key in statement.reminders if key in found]
