"""The web client's first pane, with whatever is waiting for a player, and the pane for running a scene."""

from game.conflict import Pace, Person
from game.refusal import Refusal, blaming
from game.screen import Hint, faint
from game.text import TITLE_CAP, excerpt, listed, sentence
from server.web.client.dispatch import Asker, Id, PageNumber, action, query
from server.web.client.views import (
    Button,
    Field,
    Form,
    Item,
    Link,
    Section,
    View,
    command,
    next_page,
    to_read,
)
from world.calendar import calendar
from world.calendar import screens as calendar_screens
from world.characters import lookup, seats
from world.characters.sheets import SheetHandler
from world.core import paging
from world.core.transactions import transaction
from world.ledger import dispute_screens, questions, secret_screens, secrets, vetoes
from world.models import ConflictRow, SceneRow, Utterance
from world.roleplay import claims, hosting, membership, privacy, scene_screens, scenes
from world.roleplay.scene_screens import SceneState
from world.stage import rooms

_SHOWN = 5
_HOME = Link("Home", "home")


def _turn_to(label: str, scene: int, *, joins: bool = False) -> Button:
    return Button(label, action="turn_to", values={"scene": scene, "joins": joins}, tab="scene")


@query
def home(asker: Asker) -> View:
    who = asker.who
    state = scene_screens.message(who.id)
    sections = [
        Section("Invitations", items=[_invitation(each) for each in state.invitations]),
        _scenes(who, list(state.scenes)),
        Section("Open to objection", items=_claims(who, [each.id for each in state.scenes])),
        Section("These name you", items=_namings(who)),
        Section("Questions for the players", items=_questions(who)),
        _secrets(who),
        _events(who),
        _character(who),
    ]
    return View("Home", [each for each in sections if each.items or each.buttons or each.forms])


def _invitation(scene: SceneState) -> Item:
    warning = scenes.started(scene.id).row.warning
    about = f"With {listed(scene.members)}." + (f" Content warning: {warning}" if warning else "")
    buttons = [_turn_to("Join", scene.id, joins=True), command("Turn down", f"scene/leave {scene.id}")]
    return Item(scene.title, about, "invited", buttons=buttons)


def _scenes(who: Person, mine: list[SceneState]) -> Section:
    room = rooms.room_of(who.id)
    items = [
        Item(
            each.title,
            f"{each.pace.title()}, with {listed(each.members)}.",
            "your move" if each.awaited else f"{each.unread} unread" if each.unread else "",
            Link("Details", "scene_details", {"scene": each.id}),
            [_turn_to("Open", each.id)],
        )
        for each in sorted(mine, key=lambda each: (not each.awaited, not each.unread))
    ]
    items.append(
        Item(
            room.name,
            "The room that you are in.",
            _standing_in(who, room.id),
            None,
            [_turn_to("Open", 0)],
        )
    )
    fields = [
        Field("title", "Title"),
        Field("pace", "Pace: a slow scene gives each step a day", choices=("slow", "live")),
        Field("guests", "Whom to invite, with commas between", is_optional=True),
    ]
    start = Form("start_scene", "Start it", fields, title=f"Start a scene, set in {room.name}", tab="scene")
    return Section(
        "Your scenes", items=items, links=[Link("Scenes that anyone may join", "open_scenes")], forms=[start]
    )


def _standing_in(who: Person, room: int) -> str:
    if (seat := seats.at(who.id, -room)) is None:
        return ""
    waiting = ConflictRow.objects.values_list("waiting", flat=True).get(pk=seat.conflict)
    return "your move" if who.id in waiting else "in a conflict"


def _claims(who: Person, mine: list[int]) -> list[Item]:
    """Other players' narrations, in someone's scenes, that will become facts unless they object."""
    narrations = Utterance.objects.filter(closes__isnull=False, scene__in=mine, kind="narrate", claim="open")
    others = narrations.exclude(account=who.account).order_by("closes")[:_SHOWN]
    return [
        Item(
            f"{each.author_name} narrates",
            excerpt(each.text, 200),
            buttons=[_turn_to("Open", each.scene_id or 0)],
        )
        for each in others
        if who.id in claims.witnesses_of(each)
    ]


def _namings(who: Person) -> list[Item]:
    items = []
    for naming in (each for each in vetoes.current(who.id)[:_SHOWN] if not vetoes.why_not(each)):
        statement = naming.statement
        veto = f"fact/veto {statement.fact_id}" if statement.fact_id else f"veto #{statement.claim}"
        items.append(
            Item(
                dispute_screens.label(statement),
                excerpt(statement.reads, 300),
                buttons=[command("Veto", veto)],
            )
        )
    return items


def _secrets(who: Person) -> Section:
    """The latest secrets that someone knows, with what they can do with each."""
    items = [
        Item(
            f"Secret {each.pk}",
            excerpt(each.text, 300),
            buttons=[_secret_button(hint) for hint in secret_screens.offers(who, each)],
        )
        for each in secrets.known_by(who).filter(voided="")[:_SHOWN]
    ]
    return Section("Your secrets", items=items)


def _secret_button(hint: Hint) -> Button:
    if hint.command.startswith("fact/tell"):
        return Button("Tell someone", hint)
    return command("Reveal", hint.command, confirm=hint.meaning)


def _questions(who: Person) -> list[Item]:
    found = questions.all_open().exclude(answers__account=who.account or 0).order_by("id")[:50]
    return [
        Item(
            f"Question {each.pk}",
            excerpt(each.statement.reads, 200),
            link=Link("Read", "question", {"number": each.pk}),
        )
        for each in found
        if who.account not in each.barred
    ][:_SHOWN]


@query
def question(asker: Asker, number: Id) -> View:
    blocks = to_read(dispute_screens.in_full(asker.who, questions.get(number)))
    buttons = [command(word.title(), f"answer {number} = {word}", tab="home") for word in ("yes", "no")]
    return View("A question about the record", [Section(blocks=blocks, buttons=buttons)], _HOME)


def _events(who: Person) -> Section:
    going = set(calendar.upcoming(who).filter(signups__character=who.id).values_list("pk", flat=True))
    items = [
        Item(
            each.title,
            f"{calendar_screens.when(each)}, hosted by {each.host_name}. {excerpt(each.description, 200)}",
            "going" if each.pk in going else "",
            buttons=[
                command("Take your name off", f"event/leave {each.pk}")
                if each.pk in going
                else command("Sign up", f"event/join {each.pk}")
            ],
        )
        for each in calendar.upcoming(who)[:_SHOWN]
    ]
    return Section("Events", items=items, buttons=[Button("All events", href="/events/")] if items else [])


def _character(who: Person) -> Section:
    return Section(
        who.name,
        buttons=[
            Button(
                "Your sheets" if SheetHandler(who.id).rulesets() else "Make your character", href="/chargen/"
            ),
            Button("Edit your profile", href="/profile/"),
            Button("Change your password", href="/password/"),
        ],
    )


@query
def open_scenes(asker: Asker, page: PageNumber = 1) -> View:
    found, more = paging.one_page(
        SceneRow.objects.filter(is_private=False, is_ended=False).order_by("-id"), page, ""
    )
    items = [
        Item(
            each.title,
            f"{each.pace.title()}, in {each.room_name}. {each.summary}"
            + (f" Content warning: {each.warning}" if each.warning else ""),
            buttons=[_turn_to("Join", each.pk, joins=True)],
        )
        for each in found
    ]
    empty = [] if items else [faint("No scene is open just now.")]
    section = Section(blocks=empty, items=items, links=next_page(more, "More", "open_scenes", page))
    return View("Open scenes", [section], _HOME)


@query
def scene_details(asker: Asker, scene: Id) -> View:
    who = asker.who
    membership.check_member(who, there := membership.find(who, scene))
    row, buttons, forms = there.row, [_turn_to("Open", scene)], []
    if row.is_ended:
        buttons.append(command("Agree to publish it", f"scene/publish {scene}"))
    else:
        forms.append(
            Form(
                "invite", "Invite", [Field("guests", "Whom to invite, with commas between")], {"scene": scene}
            )
        )
        buttons.append(command("Leave", f"scene/leave {scene}", tab="home", confirm="Leave this scene?"))
    if row.host == who.id and not row.is_ended:
        pace = "live" if there.pace == "slow" else "slow"
        buttons += [
            command(f"Make it {pace}", f"scene {scene} = scene/pace {pace}"),
            command(
                "Let anyone join",
                f"scene/open {scene}",
                confirm="Anyone could then join, and its new facts would be public.",
            )
            if row.is_private
            else command("Make it private", f"scene/private {scene}"),
            command("End it", f"scene/end {scene}", confirm="End this scene for everyone?"),
        ]
    if any(each.character == who.id for each in privacy.holdouts(there)):
        buttons.append(command("Let newcomers read what you wrote in private", f"scene/share {scene}"))
    buttons.append(Button("Read it as a story", href=f"/scenes/{scene}/"))
    blocks = [*to_read(scene_screens.card(there, with_description=True)), scene_screens.what_is_public(there)]
    return View(row.title, [Section(blocks=blocks, buttons=buttons, forms=forms)], _HOME)


@action
def start_scene(asker: Asker, title: str, pace: Pace, guests: str = "") -> None:
    who = asker.who
    with blaming("guests"):
        invited = lookup.find_all(guests, who) if guests.strip() else []
    with blaming("title"):
        if not (name := sentence(title, "The title", TITLE_CAP)):
            raise Refusal("Give the scene a title.")
    with transaction():
        scene = hosting.start(who, name)
        if pace != scene.pace:
            hosting.set_pace(who, scene, pace)
        membership.invite(who, scenes.started(scene.id), invited)


@action
def invite(asker: Asker, scene: Id, guests: str) -> str:
    with blaming("guests"):
        invited = lookup.find_all(guests, asker.who)
        membership.invite(asker.who, membership.find(asker.who, scene), invited)
    return f"You have invited {listed(each.name for each in invited)}."
