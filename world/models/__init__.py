"""Stored state. Characters, accounts and rooms appear as plain ids beside their names, so history outlives them."""

from world.models.boards import Board, Post, PostRead
from world.models.building import Detail, ImportedPart, ImportRequest, KeptRoom, Token, ZonedRoom
from world.models.calendar import AccountZone, CalendarEvent, SignUp
from world.models.channels import Channel, ChannelLine, ChannelMember
from world.models.disputes import Answer, Naming, Question, Statement
from world.models.email import EmailAccount, EmailConfirmation, EmailTally, EmailWant
from world.models.groups import Fallen, Group, GroupMember
from world.models.ledger import Fact, Knower, Secret
from world.models.mail import Letter, SentLetter
from world.models.moderation import (
    AddressBan,
    Application,
    ApplicationComment,
    DailyTotal,
    Invitation,
    Mute,
    Purge,
    Visit,
)
from world.models.outbox import Outgoing
from world.models.pages import PageCopy
from world.models.people import (
    Ban,
    Blocked,
    DeletedName,
    Name,
    Note,
    Notice,
    Portrait,
    Profile,
    Relationship,
    Watch,
)
from world.models.places import Delay, Firing, Flag, Partner, RoomReview, StoredTemplate, Trigger
from world.models.play import ConflictRow, Hold, Seat, SheetRow
from world.models.plots import Invoked, Plot, PlotStep, PlotWatch, Title
from world.models.requests import Request, RequestNote
from world.models.scenes import LogPlayer, Member, Npc, NpcShare, SceneLog, SceneRow, Utterance
from world.models.search import DocumentEntry, FactEntry, IndexVersion
from world.models.story import FormerCharacter, Revision, RosterEntry, StoryIssue, SubjectPicture, Thanks
from world.models.subjects import Appearance, Mention, Subject, SubjectName, SubjectSweep, SubjectWatch
from world.models.theme import HelpPage
from world.models.upkeep import (
    AuditEntry,
    BrowserLogin,
    ChatMark,
    ClockRow,
    Draft,
    PushDevice,
    PushKey,
    Receipt,
    Tuned,
)

__all__ = [
    "AccountZone",
    "AddressBan",
    "Answer",
    "Appearance",
    "Application",
    "ApplicationComment",
    "AuditEntry",
    "Ban",
    "Blocked",
    "Board",
    "BrowserLogin",
    "CalendarEvent",
    "Channel",
    "ChannelLine",
    "ChannelMember",
    "ChatMark",
    "ClockRow",
    "ConflictRow",
    "DailyTotal",
    "Delay",
    "DeletedName",
    "Detail",
    "DocumentEntry",
    "Draft",
    "EmailAccount",
    "EmailConfirmation",
    "EmailTally",
    "EmailWant",
    "Fact",
    "FactEntry",
    "Fallen",
    "Firing",
    "Flag",
    "FormerCharacter",
    "Group",
    "GroupMember",
    "HelpPage",
    "Hold",
    "ImportRequest",
    "ImportedPart",
    "IndexVersion",
    "Invitation",
    "Invoked",
    "KeptRoom",
    "Knower",
    "Letter",
    "LogPlayer",
    "Member",
    "Mention",
    "Mute",
    "Name",
    "Naming",
    "Note",
    "Notice",
    "Npc",
    "NpcShare",
    "Outgoing",
    "PageCopy",
    "Partner",
    "Plot",
    "PlotStep",
    "PlotWatch",
    "Portrait",
    "Post",
    "PostRead",
    "Profile",
    "Purge",
    "PushDevice",
    "PushKey",
    "Question",
    "Receipt",
    "Relationship",
    "Request",
    "RequestNote",
    "Revision",
    "RoomReview",
    "RosterEntry",
    "SceneLog",
    "SceneRow",
    "Seat",
    "Secret",
    "SentLetter",
    "SheetRow",
    "SignUp",
    "Statement",
    "StoredTemplate",
    "StoryIssue",
    "Subject",
    "SubjectName",
    "SubjectPicture",
    "SubjectSweep",
    "SubjectWatch",
    "Thanks",
    "Title",
    "Token",
    "Trigger",
    "Tuned",
    "Utterance",
    "Visit",
    "Watch",
    "ZonedRoom",
]
