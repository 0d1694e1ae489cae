"""Mail, boards and requests, as screens."""

from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, heading, notice, title
from world.comms import boards, mail, requests
from world.comms.events import RequestAnswered
from world.core import clock
from world.models import Letter, Post, Request

_SHOWN = 40


def mailbox(who: Person) -> list[Block]:
    rows = [
        (
            str(number),
            "" if each.is_read else "new",
            each.sender_name,
            clock.stamp(each.sent)[:10],
            each.subject,
        )
        for number, each in enumerate(mail.mailbox(who), start=1)
    ]
    if not rows:
        return [notice("You have no mail."), Hint("mail <name> = <subject>/<text>", "Send some.")]
    return [
        title("Mail"),
        Grid(("Letter", "State", "From", "Date", "Subject"), rows),
        Hint("mail <number>", "Read one."),
    ]


def letter(shown: Letter, number: int) -> list[Block]:
    return [
        title(f"Mail: {shown.subject}"),
        Line(f"{shown.sender_name}, {clock.stamp(shown.sent)}", label="From"),
        Line(shown.addressed, label="To"),
        Line(shown.body, label="Message"),
        Hint(f"mail/reply {number} = <text>", "Answer it."),
    ]


def letter_sent(sent: Letter) -> Line:
    return notice(f"Your letter is sent to {sent.addressed}.")


def letter_deleted(deleted: Letter) -> Line:
    return notice(f"Deleted: {deleted.subject}. The letters after it have moved up one.")


def all_boards(who: Person) -> list[Block]:
    rows = [
        (
            f"{number} {name}",
            str(Post.objects.filter(board=name).count()),
            str(boards.unread(who).filter(board=name).count()),
            purpose,
        )
        for number, (name, purpose) in enumerate(boards.BOARDS.items(), start=1)
    ]
    return [
        title("Boards"),
        Grid(("Board", "Posts", "Unread", "For"), rows),
        Hint("bb <board>", "List its posts."),
        Hint("bb/next", "Read the next unread post."),
    ]


def board(who: Person, name: str) -> list[Block]:
    new = set(boards.unread(who).filter(board=name).values_list("pk", flat=True))
    rows = [
        (
            str(each.pk),
            "new" if each.pk in new else "",
            each.author_name,
            clock.stamp(each.posted)[:10],
            each.subject,
        )
        for each in reversed(Post.objects.filter(board=name).order_by("-id").defer("body")[:_SHOWN])
    ]
    if not rows:
        return [
            notice(f"Nothing is on {name} yet."),
            Hint(f"bb/post {name} = <subject>/<text>", "Post there."),
        ]
    return [
        title(name.title()),
        Grid(("Post", "State", "By", "Date", "Subject"), rows),
        Hint(f"bb {name}/<post>", "Read one."),
    ]


def post(shown: Post | None) -> list[Block]:
    """A post, or with None, that there is no unread one."""
    if shown is None:
        return [notice("You have read every post.")]
    return [
        title(f"{shown.board.title()} {shown.pk}: {shown.subject}"),
        Line(f"{shown.author_name}, {clock.stamp(shown.posted)}", label="By"),
        Line(shown.body, label="Message"),
    ]


def request_list(who: Person, *, closed: bool = False) -> list[Block]:
    found = requests.visible(who)
    if not closed:
        found = found.filter(is_open=True) | found.filter(account=who.account or 0, news_for_author=True)
    rows = [
        (str(each.pk), _state(each, who), each.author_name, each.subject)
        for each in found.order_by("-id").defer("attachment")[:_SHOWN]
    ]
    if not rows:
        return [
            notice("No requests are open."),
            Hint("request <subject> = <text>", "Ask staff for something."),
        ]
    return [
        title("Requests"),
        Grid(("Request", "State", "From", "Subject"), rows),
        Hint("request <number>", "Read one."),
    ]


def _state(shown: Request, who: Person) -> str:
    new = shown.news_for_author if shown.account == who.account else shown.news_for_staff
    return ("open" if shown.is_open else "closed") + (", new" if new else "")


def request(who: Person, shown: Request) -> list[Block]:
    blocks: list[Block] = [title(f"Request {shown.pk}, {_state(shown, who)}: {shown.subject}")]
    blocks += (
        Line(each.text, label=f"{each.author_name}, {clock.stamp(each.written)}")
        for each in shown.notes.order_by("id")
    )
    if shown.attachment:
        blocks += [heading("Attached"), *(Line(each, "item") for each in shown.attachment.split("\n"))]
    return [
        *blocks,
        Hint(f"request/reply {shown.pk} = <text>", "Answer."),
        Hint(f"request/close {shown.pk}", "Close it."),
    ]


def request_filed(filed: Request) -> Line:
    attached = " The recent scene is attached." if filed.attachment else ""
    return notice(f"Request {filed.pk} is with staff. You will be told when they answer.{attached}")


def request_answered(event: RequestAnswered) -> Line:
    return notice(f"{event.who.name} has {event.verb} request {event.request.pk}.")
