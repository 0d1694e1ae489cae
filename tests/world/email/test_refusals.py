"""What real mail servers answer, and who is told."""

import pytest

from tests.stage import PASSWORD
from world.email import sending
from world.models import Member, Outgoing

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def nothing_said_yet(monkeypatch):
    monkeypatch.setattr(sending.sender, "advice", "")
    monkeypatch.setattr(sending.sender, "_given", frozenset())


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("answer", "553 5.7.1 <game@example.org>: Sender address rejected: not owned by user game"),
        ("answer", "550 5.1.0 <game@example.org>: Sender address rejected: User unknown"),
        ("answer", "450 4.1.8 <game@example.org>: Domain not found"),
        ("answer", "550 relay not permitted"),
        ("answer_to_data", "554 5.7.1 Message rejected"),
        ("answer_to_data", "554 Message rejected: Email address is not verified."),
        ("answer_to_data", "550 5.4.5 Daily user sending limit exceeded."),
    ],
)
def test_the_operators_mistake_is_told_to_staff_once_and_the_email_waits(game, post, ann, stage, reply):
    admin = game.admin
    setattr(post, stage, reply)
    ann.does(f"email new@example.org = {PASSWORD}")
    for _ in range(3):
        assert not post.after("1h")
    assert admin.read().count("SAYSO_EMAIL_FROM") == 1 and "SAYSO_EMAIL_FROM" in game.login("admin").greeting
    assert "could not be delivered" not in ann.read()
    setattr(post, stage, None)
    assert len(post.after("1h")) == 1 and "SAYSO_EMAIL_FROM" not in game.login("admin").greeting


@pytest.mark.parametrize("reply", ["550 5.1.1 User unknown", "552 5.2.2 Mailbox full"])
def test_a_bad_address_is_its_players_to_mend(game, post, ann, reply):
    admin, post.answer = game.admin, reply
    ann.does(f"email sender@example.org = {PASSWORD}")
    post.after()
    assert "could not be delivered" in ann.read() and "mail server" not in admin.read()
    assert not Outgoing.objects.exists()


def test_a_domain_is_encoded_as_it_is_registered(post, ann):
    assert post.offer(ann, "ann@Straße.example").recipients == ["ann@xn--strae-oqa.example"]


def test_news_of_being_named_follows_a_line_as_it_is(game, post, away):
    ann, bob = game.login("Ann"), game.player("Bob", "scene/start Tea", "scene/invite Ann")
    ann.does("scene/join 1")
    ann.leave()
    bob.does("emit Anne is late.", "emit 彼はAnnに手を振った。", "pose/undo")
    assert not post.after("1h")
    assert Member.objects.get(character=away).unread == 1
    bob.does("pose/edit Anne = Ann")
    (message,) = post.after("1h")
    assert "Ann was named in scene 1" in message.text
