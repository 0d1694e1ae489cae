"""The columns that can hold text: which kind declares each, or why none needs to."""

from django.apps import apps
from django.db import models

from world.core.app import app

MARK = "Grobnak"
"""A word that only the tests write."""

COPIES = {
    "Notice.screen",
    "FactEntry.terms",
    "DocumentEntry.words",
    "SubjectSweep.text",
    "SceneRow.description",
}
"""These repeat a declared text, and lose its words when it does."""

FOR_STAFF = {
    "AuditEntry.subject",
    "AuditEntry.detail",
    "AuditEntry.words",
    "Fact.withheld",
    "DeletedName.text",
    "DeletedName.folded",
    "DeletedName.skeleton",
}
"""These repeat a declared text, which a purge leaves in them. No player is shown them."""

EXCUSED = {
    "The game chooses the value": """
        AccountZone.name AuditEntry.action Board.access BrowserLogin.key Channel.access ChannelMember.state
        ConflictRow.ruleset ConflictRow.kind ConflictRow.outcome ConflictRow.winner ConflictRow.margin
        EmailAccount.muted EmailConfirmation.nonce EmailTally.limit EmailTally.key EmailWant.why Fact.status
        ImportedPart.key ImportedPart.value Invitation.code Member.state Naming.veto Notice.source
        Outgoing.kind Portrait.digest Post.board Profile.last_ruleset Purge.kind Question.outcome Receipt.key
        Receipt.answer SceneRow.ruleset SceneRow.pace SheetRow.ruleset SheetRow.state Statement.state Subject.kind
        Utterance.kind Utterance.claim Utterance.source Visit.address Outgoing.sender Fact.ruleset Statement.ruleset
        GroupMember.state Plot.ruleset Plot.status Plot.used PlotStep.kind Title.ruleset SubjectPicture.digest
        FormerCharacter.left IndexVersion.version
        PushKey.private PushDevice.endpoint PushDevice.public_key PushDevice.secret
    """,
    "It holds only ids": """
        PageCopy.conversation ChatMark.chat
        ConflictRow.waiting Firing.triggers KeptRoom.guests Letter.recipients PageCopy.recipients
        SceneLog.present SceneRow.writers Statement.reminders Statement.parties Statement.watchers SubjectWatch.latest
        Utterance.witnesses Utterance.named
    """,
    "Only staff and builders write it": """
        AddressBan.network AddressBan.reason Ban.reason Board.name Board.purpose ConflictRow.room_name Delay.effect
        Fact.room_name Fact.void_reason Firing.steps Flag.name HelpPage.topic HelpPage.text ImportRequest.data
        ImportRequest.answer Invitation.note Mute.reason Partner.name Partner.template Partner.description
        Partner.claim Partner.orders Partner.patrol Purge.reason SceneLog.room_name SceneRow.room_name
        Statement.room_name StoredTemplate.ruleset StoredTemplate.name StoredTemplate.blurb StoredTemplate.values
        Token.name Token.folded Token.description Trigger.source Tuned.name Tuned.value Utterance.room_name
        Outgoing.text ZonedRoom.zone RosterEntry.key RosterEntry.spec
    """,
    "It is a character's name, where only staff, that player or those whom they wrote to see it": """
        AddressBan.name ApplicationComment.author_name AuditEntry.who Ban.name Blocked.name Invitation.made_by
        Letter.sender_name Letter.addressed Mute.name Naming.name PageCopy.sender_name PageCopy.addressed
        Purge.staff_name Request.author_name Request.assignee_name RequestNote.author_name SentLetter.addressed
        Trigger.author_name
    """,
    "It is a character's present name, which staff change with `rename`": "Profile.name",
    "Only its own player is ever shown it": """
        ChannelMember.alias EmailAccount.address EmailConfirmation.address Outgoing.address
    """,
    "It waits for a trigger, and is shown only through a line": "Delay.occasion Firing.occasion",
}

_TEXT_FIELDS = (models.CharField, models.TextField, models.JSONField, models.BinaryField)


def text_columns():
    """Every column that can hold text, by its name, as in "Post.body"."""
    return {
        f"{model.__name__}.{field.name}": (model, field.name)
        for model in apps.get_app_config("world").get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, _TEXT_FIELDS)
    }


def declared():
    """The kind that declares each column."""
    return {
        f"{kind.model.__name__}.{field}": kind
        for kind in app.texts.values()
        for field in (*kind.fields, *kind.bylines)
    }


def excused():
    return {name for names in EXCUSED.values() for name in names.split()}


def unaccounted_for():
    return text_columns().keys() - declared().keys() - COPIES - FOR_STAFF - excused()


def has_mark(value):
    return MARK.lower() in str(value).lower()


def holding_the_mark(tables=None):
    """The columns in which the mark is stored: in every table, or in those named."""
    by_model = {}
    for name, (model, field) in text_columns().items():
        if tables is None or model._meta.db_table in tables:
            by_model.setdefault(model, {})[name] = field
    return {
        name
        for model, fields in by_model.items()
        for row in model._base_manager.values_list(*fields.values())
        for name, value in zip(fields, row, strict=True)
        if has_mark(value)
    }
