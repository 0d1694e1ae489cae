"""The web client's first pane, with whatever is waiting for a player."""

from game.conflict import Person, Player
from game.screen import heading
from game.text import excerpt, listed
from world.calendar import actions as calendar
from world.characters import seats
from world.characters.sheets import sheets_of
from world.core.actions import (
    Field,
    Id,
    Item,
    Layout,
    Listing,
    Offer,
    Part,
    View,
)
from world.core.app import app
from world.ledger import dispute_screens, questions, secret_screens, secrets, vetoes
from world.ledger.actions import AnswerQuestion, Veto
from world.models import ConflictRow, Utterance
from world.presence.scene_views import EndedScenes, OpenScenes, SceneDetails, as_items, ended_scenes, turn_to
from world.roleplay import claims, hosting, line_kinds, scene_screens, scenes
from world.roleplay.actions import LeaveScene, StartScene
from world.roleplay.scene_screens import SceneState
from world.stage import rooms

_SHOWN = 5
_NEW_SCENE = (
    Field("title", "Title"),
    Field("pace", "Pace: a slow scene gives each step a day", choices=("slow", "live")),
    Field("guests", "Whom to invite, with commas between", is_optional=True),
)


class Home(View, frozen=True):
    def build(self, who: Player) -> Layout:
        state = scene_screens.message(who.id)
        sheets = "Your sheets" if sheets_of(who.id).rulesets() else "Make your character"
        own_scenes = _scenes(who, list(state.scenes))
        is_wanted = any(each.awaited or each.unread for each in state.scenes) or bool(seats.all_of(who.id))
        parts = [
            *_section("Invitations", [_invitation(each) for each in state.invitations]),
            *(own_scenes if is_wanted else []),
            *_section("These name you", _namings(who)),
            *_section("Open to objection", _claims(who, [each.id for each in state.scenes])),
            *_section("Questions for the players", _questions(who)),
            *(part for section in app.home_leads for part in section(who)),
            *([] if is_wanted else own_scenes),
            *(part for section in app.home_sections for part in section(who)),
            *_section(
                "Ended scenes", as_items(ended_scenes(who)[:_SHOWN]), Offer("All ended scenes", EndedScenes())
            ),
            *_section("Your secrets", _secrets(who)),
            *_section("Events", calendar.upcoming(who, _SHOWN), Offer("All events", "/events/")),
            heading(who.name),
            Offer(sheets, "/chargen/"),
            Offer("Edit your profile", "/profile/"),
            Offer("Password, email and blocks", "/settings/"),
        ]
        return Layout("Home", parts)


def _section(name: str, items: list[Item], *offers: Offer) -> list[Part]:
    return [heading(name), Listing(items), *offers] if items else []


def _invitation(scene: SceneState) -> Item:
    about = f"With {listed(scene.members)}."
    if warning := scenes.started(scene.id).row.warning:
        about += f" Content warning: {warning}"
    offers = [turn_to("Join", scene.id, joins=True), Offer("Turn down", LeaveScene(scene.id))]
    return Item(scene.title, about, "invited", offers=offers)


def _scenes(who: Player, mine: list[SceneState]) -> list[Part]:
    room, items = rooms.room_of(who.id), []
    for each in sorted(mine, key=lambda each: (not each.awaited, not each.unread)):
        unread = f"{each.unread} unread" if each.unread else ""
        about = f"{each.pace.title()}, with {listed(each.members)}."
        news = "your move" if each.awaited else unread
        items.append(
            Item(each.title, about, news, view=SceneDetails(each.id), offers=[turn_to("Open", each.id)])
        )
    items.append(
        Item(room.name, "The room that you are in.", _news_in(who, room.id), offers=[turn_to("Open", 0)])
    )
    setting = Field("setting", "Where it is set", choices=list(hosting.settings_for(who)))
    start = Offer("Start it", StartScene(), [*_NEW_SCENE, setting], folded_as="Start a scene", tab="scene")
    return _section("Your scenes", items, Offer("Scenes that anyone may join", OpenScenes()), start)


def _news_in(who: Person, room: int) -> str:
    if (seat := seats.at(who.id, -room)) is None:
        return ""
    waiting = ConflictRow.objects.values_list("waiting", flat=True).get(pk=seat.conflict)
    return "your move" if who.id in waiting else "in a conflict"


def _claims(who: Person, mine: list[int]) -> list[Item]:
    """Other players' narrations, in someone's scenes, that will become facts unless they object."""
    narrations = Utterance.objects.filter(
        closes__isnull=False, scene__in=mine, kind=line_kinds.NARRATE.name, claim="open"
    )
    return [
        Item(
            f"{each.author_name} narrates",
            excerpt(each.text, 200),
            offers=[turn_to("Open", each.scene_id or 0)],
        )
        for each in narrations.exclude(account=who.account).order_by("closes")[:_SHOWN]
        if who.id in claims.witnesses_of(each)
    ]


def _namings(who: Person) -> list[Item]:
    statements = [each.statement for each in vetoes.current(who.id)[:_SHOWN] if not vetoes.why_not(each)]
    return [
        Item(dispute_screens.label(each), excerpt(each.reads, 300), offers=[Offer("Veto", Veto(each.pk))])
        for each in statements
    ]


def _secrets(who: Person) -> list[Item]:
    return [
        Item(f"Secret {each.pk}", excerpt(each.text, 300), offers=secret_screens.offers(who, each))
        for each in secrets.known_by(who).standing()[:_SHOWN]
    ]


def _questions(who: Player) -> list[Item]:
    return [
        Item(f"Question {each.pk}", excerpt(each.statement.reads, 200), view=ReadQuestion(each.pk))
        for each in questions.open_to(who)[:_SHOWN]
    ]


class ReadQuestion(View, frozen=True):
    number: Id

    def build(self, who: Player) -> Layout:
        question = questions.get(self.number)
        answers = [
            Offer("Yes: it contradicts the fact", AnswerQuestion(self.number, "yes")),
            Offer("No: both can stand", AnswerQuestion(self.number, "no")),
        ]
        return Layout(
            "A question about the record",
            [
                *dispute_screens.in_full(who, question),
                *(answers if question in questions.open_to(who) else []),
            ],
        )
