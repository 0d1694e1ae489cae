"""Stored state. Characters, accounts and rooms appear as plain ids beside their names, so history outlives them."""

from world.models.ledger import Fact, FactKey
from world.models.people import Blocked, Name, Notice, Profile
from world.models.places import Partner, StoredTemplate
from world.models.play import ConflictRow, Hold, Seat, SheetRow
from world.models.scenes import Utterance
from world.models.upkeep import AuditEntry, ClockRow, Tuned

__all__ = [
    "AuditEntry",
    "Blocked",
    "ClockRow",
    "ConflictRow",
    "Fact",
    "FactKey",
    "Hold",
    "Name",
    "Notice",
    "Partner",
    "Profile",
    "Seat",
    "SheetRow",
    "StoredTemplate",
    "Tuned",
    "Utterance",
]
