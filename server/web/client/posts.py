"""The web client's pane for boards."""

from game.conflict import Person
from game.refusal import Refusal
from server.web.client.boxes import REPLY, SUBJECT, TEXT, checked_subject, checked_text, or_none
from server.web.client.dispatch import Asker, Id, PageNumber, action, query
from server.web.client.views import Form, Item, Link, Section, View, command, next_page, to_read
from world.boards import boards
from world.boards import screens as board_screens
from world.core import clock, paging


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
        blocks=or_none(items, "Nothing is here yet."),
        items=items,
        links=next_page(more, "Older", "board", page, name=name),
        forms=[Form("add_post", "Post", [SUBJECT, TEXT], {"name": name}, "Write a post")]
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
        forms=[Form("reply_to_post", "Reply", [REPLY], values)] * boards.may_post(who, name),
    )
    return View(found.subject, [section], Link(name.title(), "board", {"name": name}))


@action
def add_post(asker: Asker, name: str, subject: str, text: str) -> None:
    boards.add_post(asker.who, _board(asker.who, name), checked_subject(subject), checked_text(text))


@action
def reply_to_post(asker: Asker, name: str, number: Id, text: str) -> None:
    boards.add_reply(asker.who, boards.get(_board(asker.who, name), number), checked_text(text))
