"""The web client's panes for pages, channels, mail, boards and requests."""

from collections.abc import Sequence

from msgspec import Struct

from game.conflict import Person
from game.refusal import Refusal, blaming
from game.screen import Block, faint
from game.text import TITLE_CAP, Prose, Sentence, excerpt, listed, prose, sentence
from server._client.requests import Asker, Id, PageNumber, action, query
from server._client.views import (
    Chat,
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
from world.characters import lookup
from world.comms import (
    board_screens,
    boards,
    channels,
    chat_screens,
    mail,
    mail_screens,
    pages,
    request_screens,
    requests,
)
from world.core import clock, paging
from world.models import Channel, PageCopy, Profile

_TO = Field("to", "To, with commas between names")
_SUBJECT = Field("subject", "Subject")
_TEXT = Field("text", "Message", is_long=True)
_REPLY = Field("text", "Your reply", is_long=True)


class _Unread(Struct):
    counts: dict[str, int]
    chats: dict[str, list[Chat]]


def _text(typed: str) -> Prose:
    with blaming("text"):
        if not (text := prose(typed.strip())):
            raise Refusal("Write something first.")
    return text


def _subject(typed: str) -> Sentence:
    with blaming("subject"):
        return sentence(typed, "The subject", TITLE_CAP)


def _people(who: Person, typed: str) -> list[Person]:
    with blaming("to"):
        return lookup.find_all(typed, who, is_private=True)


def _or_none(items: Sequence[object], text: str) -> list[Block]:
    return [] if items else [faint(text)]


@query
def unread(asker: Asker) -> _Unread:
    who = asker.who
    heard = [each.channel for each in channels.places(who) if each.state == "on"]
    return _Unread(
        {"mail": mail.unread(who), "boards": boards.unread(who).count(), "requests": requests.unread(who)},
        {
            "pages": [_page_chat(who, others, copies) for others, copies in _conversations(who).items()],
            "channels": [_channel_chat(who, each) for each in heard],
        },
    )


def _conversations(who: Person) -> dict[tuple[int, ...], list[PageCopy]]:
    """Someone's pages, newest first, by who else was on them."""
    found: dict[tuple[int, ...], list[PageCopy]] = {}
    for each in pages.kept(who):
        found.setdefault(tuple(sorted({each.sender, *each.recipients} - {who.id} or {who.id})), []).append(
            each
        )
    return found


def _page_chat(who: Person, others: Sequence[int], copies: list[PageCopy]) -> Chat:
    return f"page {','.join(map(str, others))}", next(
        (each.pk for each in copies if each.sender != who.id), 0
    )


@query
def page_list(asker: Asker) -> View:
    who, found = asker.who, _conversations(asker.who)
    names = dict(
        Profile.objects.filter(pk__in={key for each in found for key in each}).values_list("pk", "name")
    )
    items = [
        Item(
            listed(names.get(each, "someone who has left") for each in others),
            excerpt(copies[0].text, 100),
            link=Link("Read", "conversation", {"others": others}),
            chat=_page_chat(who, others, copies),
        )
        for others, copies in found.items()
    ]
    form = Form("page_by_name", "Send", [_TO, _TEXT], title="Page someone")
    return View(
        "Pages",
        [
            Section(
                blocks=_or_none(items, "Pages are private messages. You have none."),
                items=items,
                forms=[form],
            )
        ],
    )


@query
def conversation(asker: Asker, others: list[Id], page: PageNumber = 1) -> View:
    who, key = asker.who, tuple(sorted(others[:25]))
    copies = _conversations(who).get(key, [])
    shown, more = paging.one_page(copies, page, "", 40)
    lines = chat_screens.by_day((each.sent, chat_screens.page_line(each)) for each in reversed(shown))
    sections = [
        Section(links=next_page(more, "Earlier", "conversation", page, others=key)),
        Section(blocks=lines, forms=[Form("page_again", "Send", [_REPLY], {"others": key})]),
    ]
    names = Profile.objects.filter(pk__in=key if copies else ()).values_list("name", flat=True)
    return View(listed(names) or "Pages", sections, Link("Pages", "page_list"), _page_chat(who, key, copies))


@action
def page_by_name(asker: Asker, to: str, text: str) -> None:
    pages.send(asker.who, _people(asker.who, to), _text(text))


@action
def page_again(asker: Asker, others: list[Id], text: str) -> None:
    pages.send(asker.who, list(map(lookup.person, Profile.objects.filter(pk__in=others[:20]))), _text(text))


def _channel_chat(who: Person, channel: Channel) -> Chat:
    others = channels.lines_for(who, channel).exclude(author=who.id)
    return f"channel {channel.pk}", others.values_list("pk", flat=True).first() or 0


def _channel(who: Person, number: int) -> Channel:
    if (
        found := next((each.channel for each in channels.places(who) if each.channel.pk == number), None)
    ) is None:
        raise Refusal("That channel is gone, or closed to you.")
    return found


@query
def channel_list(asker: Asker) -> View:
    who, items = asker.who, []
    for place in sorted(channels.places(who), key=lambda each: not each.is_joined):
        found, item = place.channel, Item(place.channel.name, place.channel.purpose)
        if place.state == "on":
            item.link, item.chat = Link("Read", "channel", {"number": found.pk}), _channel_chat(who, found)
        else:
            item.buttons = [command("Listen" if place.is_joined else "Join", f"channel/join {found.name}")]
        items.append(item)
    return View("Channels", [Section(items=items)])


@query
def channel(asker: Asker, number: Id, page: PageNumber = 1) -> View:
    who, found = asker.who, _channel(asker.who, number)
    shown, more = paging.one_page(channels.recent(who, found).select_related("channel"), page, "", 40)
    lines = chat_screens.by_day((each.said, chat_screens.channel_line(each)) for each in reversed(shown))
    sections = [
        Section(
            links=next_page(more, "Earlier", "channel", page, number=number),
            buttons=[command("Leave", f"channel/leave {found.name}", tab="channels")],
        ),
        Section(
            blocks=lines or [faint("It has been quiet.")],
            forms=[Form("chat", "Send", [_TEXT], {"number": number})],
        ),
    ]
    return View(found.name, sections, Link("Channels", "channel_list"), _channel_chat(who, found))


@action
def chat(asker: Asker, number: Id, text: str) -> None:
    channels.speak(asker.who, _channel(asker.who, number), _text(text))


@query
def mailbox(asker: Asker, page: PageNumber = 1) -> View:
    letters, more = paging.one_page(mail.mailbox(asker.who).defer("body"), page, "")
    items = [
        Item(
            each.subject,
            f"From {each.sender_name}, {clock.stamp(each.sent)}",
            "" if each.is_read else "new",
            Link("Read", "letter", {"number": each.number}),
        )
        for each in letters
    ]
    section = Section(
        blocks=_or_none(items, "You have no mail."),
        items=items,
        links=[*next_page(more, "Older", "mailbox", page), Link("Sent letters", "sent_letters")],
        forms=[Form("send_letter", "Send", [_TO, _SUBJECT, _TEXT], title="Write a letter")],
    )
    return View("Mail", [section])


@query
def letter(asker: Asker, number: Id) -> View:
    mail.mark_read(found := mail.get(asker.who, number))
    values = {"number": number}
    forms = [Form("answer_letter", f"Answer {found.sender_name}", [_REPLY], values, tab="mail")]
    if len(found.recipients) > 1:
        forms.append(
            Form(
                "answer_letter",
                "Send to all",
                [_REPLY],
                {**values, "to_all": True},
                "Answer everyone",
                "mail",
            )
        )
    comment = Field("text", "A word of your own", is_long=True, is_optional=True)
    forms.append(Form("forward_letter", "Forward", [_TO, comment], values, "Forward it", "mail"))
    delete = command("Delete", f"mail/delete {number}", tab="mail", confirm="Delete this letter for good?")
    section = Section(blocks=to_read(mail_screens.letter(found)), buttons=[delete], forms=forms)
    return View(found.subject, [section], Link("Mail", "mailbox"))


@query
def sent_letters(asker: Asker, page: PageNumber = 1) -> View:
    letters, more = paging.one_page(mail.sent_by(asker.who), page, "", 10)
    sections = [Section(each.subject, to_read(mail_screens.sent_letter(each))) for each in letters]
    sections.append(
        Section(
            blocks=_or_none(letters, "You have sent none."),
            links=next_page(more, "Older", "sent_letters", page),
        )
    )
    return View("Sent letters", sections, Link("Mail", "mailbox"))


@action
def send_letter(asker: Asker, to: str, subject: str, text: str) -> str:
    return mail_screens.letter_sent(
        mail.deliver(asker.who, _people(asker.who, to), _subject(subject), _text(text))
    ).text


@action
def answer_letter(asker: Asker, number: Id, text: str, to_all: bool = False) -> str:
    return mail_screens.letter_sent(
        mail.answer(asker.who, mail.get(asker.who, number), _text(text), to_all=to_all)
    ).text


@action
def forward_letter(asker: Asker, number: Id, to: str, text: str = "") -> str:
    who = asker.who
    return mail_screens.letter_sent(
        mail.forward(who, mail.get(who, number), _people(who, to), prose(text))
    ).text


def _board(who: Person, name: str) -> str:
    if not boards.readable(who).filter(name=name).exists():
        raise Refusal("That board is gone, or closed to you.")
    return name


@query
def board_list(asker: Asker) -> View:
    new = list(boards.unread(asker.who).values_list("board", flat=True))
    items = [
        Item(
            each.name.title(),
            each.purpose,
            f"{new.count(each.name)} unread" if each.name in new else "",
            Link("Read", "board", {"name": each.name}),
        )
        for each in boards.readable(asker.who)
    ]
    return View(
        "Boards", [Section(items=items, buttons=[command("Mark all as read", "bb/catchup")] if new else [])]
    )


@query
def board(asker: Asker, name: str, page: PageNumber = 1) -> View:
    who = asker.who
    new = {
        parent or key
        for key, parent in boards.unread(who).filter(board=_board(who, name)).values_list("pk", "parent")
    }
    posts, more = paging.one_page(boards.posts_on(name), page, "")
    items = [
        Item(
            each.subject,
            f"By {each.author_name}, {clock.stamp(each.posted)}",
            "new" if each.pk in new else "",
            Link("Read", "post", {"name": name, "number": each.pk}),
        )
        for each in posts
    ]
    section = Section(
        blocks=_or_none(items, "Nothing is here yet."),
        items=items,
        links=next_page(more, "Older", "board", page, name=name),
        forms=[Form("add_post", "Post", [_SUBJECT, _TEXT], {"name": name}, "Write a post")]
        * boards.may_post(who, name),
    )
    return View(name.title(), [section], Link("Boards", "board_list"))


@query
def post(asker: Asker, name: str, number: Id, page: PageNumber = 1) -> View:
    who, values = asker.who, {"name": name, "number": number}
    found = boards.get(_board(who, name), number)
    replies, more = paging.one_page(boards.replies(who, found), page, "")
    boards.mark_read(who, [each.pk for each in (found, *replies)])
    remove = command(
        "Remove", f"bb/remove {name}/{number}", tab="boards", confirm="Remove this post for good?"
    )
    section = Section(
        blocks=to_read(board_screens.post(found, replies)),
        links=next_page(more, "More replies", "post", page, **values),
        buttons=[remove] * (found.account == who.account),
        forms=[Form("reply_to_post", "Reply", [_REPLY], values)] * boards.may_post(who, name),
    )
    return View(found.subject, [section], Link(name.title(), "board", {"name": name}))


@action
def add_post(asker: Asker, name: str, subject: str, text: str) -> None:
    boards.add_post(asker.who, _board(asker.who, name), _subject(subject), _text(text))


@action
def reply_to_post(asker: Asker, name: str, number: Id, text: str) -> None:
    boards.add_reply(asker.who, boards.get(_board(asker.who, name), number), _text(text))


@query
def request_list(asker: Asker, page: PageNumber = 1) -> View:
    who = asker.who
    found, more = paging.one_page(requests.visible(who).order_by("-id").defer("attachment"), page, "")
    items = [
        Item(
            each.subject,
            f"From {each.author_name}; {'open' if each.is_open else 'closed'}",
            "new" if (each.news_for_author if each.account == who.account else each.news_for_staff) else "",
            Link("Read", "request", {"number": each.pk}),
        )
        for each in found
    ]
    section = Section(
        blocks=_or_none(items, "A request reaches staff. You have sent none."),
        items=items,
        links=next_page(more, "Older", "request_list", page),
        forms=[Form("file_request", "Send", [_SUBJECT, _TEXT], title="Ask staff for something")],
    )
    return View("Requests", [section])


@query
def request(asker: Asker, number: Id, page: PageNumber = 1) -> View:
    who, values = asker.who, {"number": number}
    requests.mark_read(who, found := requests.get(who, number))
    forms = [Form("answer_request", "Reply", [_REPLY], values)]
    buttons = [command("Close it", f"request/close {number}")] * found.is_open
    if requests.is_handler(who, found):
        note = Field("text", f"A note that {found.author_name} cannot read", is_long=True)
        forms.append(
            Form("answer_request", "Add it", [note], {**values, "is_private": True}, "Add a private note")
        )
        buttons += [command("Take it in hand", f"request/assign {number}")] * (found.assignee != who.id)
    more = paging.one_page(requests.notes_for(who, found), page, "")[1]
    blocks = to_read(request_screens.request(who, found, page))
    section = Section(
        blocks=blocks, links=next_page(more, "More", "request", page, **values), buttons=buttons, forms=forms
    )
    return View(found.subject, [section], Link("Requests", "request_list"))


@action
def file_request(asker: Asker, subject: str, text: str) -> str:
    return request_screens.request_filed(requests.submit(asker.who, _subject(subject), _text(text))).text


@action
def answer_request(asker: Asker, number: Id, text: str, is_private: bool = False) -> None:
    add = requests.add_private_note if is_private else requests.add_reply
    add(asker.who, requests.get(asker.who, number), _text(text))
