import socket

import pytest
from django.test import Client

from game.refusal import Refusal
from tests.e2e.harness import PATIENCE
from tests.smtp import code_in, link_in
from tests.stage import PASSWORD
from tests.world.email.conftest import ADDRESS
from world.characters.events import Wanted
from world.core import outbox
from world.core.events import publish
from world.core.transactions import transaction
from world.email import limits, sending
from world.models import EmailAccount, EmailConfirmation, EmailTally, EmailWant, Outgoing

pytestmark = pytest.mark.slow

NEW = "quiet-harbour-77"


def test_without_a_mail_server_nothing_is_offered_or_stored(game, web):
    bob = game.player("Bob")
    assert "does not send email" in bob.does("email")
    assert "does not send email" in bob.cannot(f"email {ADDRESS} = {PASSWORD}")
    assert "does not send email" in game.connect().cannot("forgot Bob")
    assert "does not send email" in web.get("/forgot/").text
    assert "forgot" not in (game.connect().does("look") + web.get("/login/").text).lower()
    assert not Outgoing.objects.exists()


def test_a_busy_scene_sends_one_email_and_then_none_for_a_day(post, away):
    for _ in range(30):
        post.want(away)
    post.want(away, "named", None)
    assert not post.after("9m")
    post.want(away, "invited", 8)
    (message,) = post.after("1m")
    assert (message.recipients, message["From"]) == ([ADDRESS], "Sayso <game@example.org>")
    assert message["Subject"] == "[Sayso] Ann is wanted"
    assert message.text.startswith(
        "It is Ann's move in scene 7.\nAnn was named in a room.\nAnn is invited to play in scene 8.\n\n"
        "Come and play:\nhttp://localhost/play/\n"
    )
    post.want(away, scene=9)
    assert not post.after("23h")
    assert [each["Subject"] for each in post.after("1h")] == ["[Sayso] It is Ann's move in scene 9"]
    assert not post.after("3d")


def test_coming_back_cancels_the_email_and_ends_the_quiet(game, post, away):
    post.want(away)
    game.login("Ann").leave()
    assert not post.after("1h")
    game.admin.does("tune email.delay = 1m")
    for _ in range(2):
        post.want(away)
        assert len(post.after("1m")) == 1
        game.login("Ann").leave()


def test_a_player_who_is_on_as_anyone_is_not_away(post, ann):
    first = ann.id
    post.want(first)
    ann.does("alts/new Zoë", "switch Zoë")
    second = ann.id
    post.want(first)
    ann.leave()
    assert not post.after("1h")
    post.want(first)
    post.want(second)
    (message,) = post.after("10m")
    assert message["Subject"] == "[Sayso] Ann and Zoë are wanted" and "Zoë's move" in message.text


def test_an_action_that_is_refused_sends_nothing(post, away):
    with pytest.raises(Refusal), transaction():
        publish(Wanted(away, "move", 7))
        raise Refusal("No.")
    assert not post.after("1h")


def test_only_the_chosen_reasons_are_sent(post, ann):
    assert "move, invited, named, event, story or all" in ann.cannot("email/on weather")
    ann.does("email off", "email/on inv, named", "email/off named")
    character = ann.id
    ann.leave()
    for why in ("move", "invited", "named"):
        post.want(character, why)
    assert [each["Subject"] for each in post.after("10m")] == ["[Sayso] Ann is invited to play in scene 7"]


def test_what_is_stored_is_capped_and_forgotten(game, post, away, monkeypatch):
    for scene in range(1, 40):
        post.want(away, scene=scene)
    assert (EmailWant.objects.count(), Outgoing.objects.count()) == (20, 1)
    monkeypatch.setattr(limits, "_MOST_KEPT", 3)
    for number in range(5):
        game.connect(f"10.1.0.{number}").does("forgot Nobody")
    assert EmailTally.objects.filter(limit="reset.client").count() == 3
    post.offer(game.player("Bob"), "bob@example.org")
    post.after("25h")
    assert not any(each.objects.exists() for each in (EmailTally, EmailConfirmation, EmailWant, Outgoing))


def test_an_unconfirmed_address_gets_only_its_confirmation(game, post):
    bob = game.player("Bob")
    code, character = code_in(post.offer(bob)), bob.id
    assert "email/confirm" in bob.cannot("email/on")
    bob.leave()
    post.want(character)
    game.connect().does("forgot Bob")
    assert not post.after("1d")
    assert "No address is waiting" in game.login("Bob").cannot(f"email/confirm {code}")


@pytest.mark.parametrize(
    "typed",
    [
        "ann",
        "ann@",
        "ann@localhost",
        "a@b.org, c@d.org",
        "ånn@b.org",
        "a@[127.0.0.1]",
        "a@b..org",
        "a" * 250 + "@b.org",
    ],
)
def test_a_bad_address_is_explained_and_not_repeated(game, post, typed):
    bob = game.player("Bob")
    for line in (f"email {typed} = {PASSWORD}", f"email {typed} {PASSWORD}"):
        screen = bob.cannot(line)
        assert "ann@example.org = <password>" in screen and PASSWORD not in screen


def test_an_address_is_tidied(game, post):
    assert post.offer(game.player("Bob"), "<B=b+mu@Bücher.Example>").recipients == [
        "B=b+mu@xn--bcher-kva.example"
    ]


def test_a_code_cannot_be_guessed(game, post):
    bob = game.player("Bob")
    code = code_in(post.offer(bob))
    assert "8 digits" in bob.cannot("email/confirm soon")
    for step in range(1, 6):
        assert "not the code" in bob.cannot(f"email/confirm {(int(code) + step) % 10**8:08}")
    assert "Too many" in bob.cannot(f"email/confirm {code}")
    assert "is confirmed" in bob.does(f"email {code_in(post.offer(bob))}")


def test_a_change_needs_the_password_and_the_old_address_is_told(post, ann, web):
    assert "= <password>" in ann.cannot("email new@example.org")
    assert "not your password" in ann.cannot("email new@example.org = a-wrong-guess")
    assert not post.after()
    reset = post.reset_link()
    code = code_in(post.offer(ann, "new@example.org"))
    assert ADDRESS in ann.does("email/off named")
    ann.does(f"email/confirm {code}")
    (told,) = post.after()
    assert told.recipients == [ADDRESS] and "replaced" in told.text and "new@" not in told.text
    assert EmailAccount.objects.get().muted == ["named"]
    assert web.get(reset).status_code == 410
    ann.does("email/remove")
    (told,) = post.after()
    assert told.recipients == ["new@example.org"] and "removed" in told.text
    assert "example.org" not in ann.does("email")


def test_a_new_password_cancels_a_confirmation(game, post, web):
    bob = game.player("Bob")
    link = link_in(post.offer(bob))
    bob.does(f"password {PASSWORD} = {NEW}")
    assert web.post(link).status_code == 410


def test_nobody_can_flood_an_inbox(game, post):
    bob, cy = game.player("Bob"), game.player("Cy")
    for player, address in ((bob, "vic@example.org"), (cy, "V.ic@example.org"), (bob, "vic+1@example.org")):
        post.offer(player, address)
    assert "try again in 1 day" in cy.cannot(f"email vic+2@example.org = {PASSWORD}")
    for number in range(3):
        post.offer(bob, f"bob{number}@example.org")
    assert "Too many" in bob.cannot(f"email bob@example.org = {PASSWORD}")
    post.after("1d")
    post.offer(bob, "vic@example.org")


def test_the_confirm_link_acts_only_on_a_post_and_only_once(game, post, web):
    bob = game.player("Bob")
    link = link_in(post.offer(bob))
    assert "If you play Bob" in web.get(link).text and not EmailAccount.objects.exists()
    assert web.post(link[:-1]).status_code == 410
    with game.committing():
        assert "is confirmed" in web.post(link).text
    assert "is confirmed" in bob.read() and EmailAccount.objects.get().address == ADDRESS
    assert web.post(link).status_code == 410


def test_the_stop_link_works_in_one_click_and_leaves_resets(post, away, web):
    post.want(away)
    (message,) = post.after("10m")
    link = link_in(message)
    assert f"\r\nList-Unsubscribe: <{link}>\r\n".encode() in message.raw
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert web.get(link).status_code == 200
    assert web.post(link[:-1]).status_code == 410
    post.want(away)
    assert len(post.after("30d")) == 1
    post.want(away)
    mail_app = Client(enforce_csrf_checks=True, headers={"host": "localhost"})
    assert "have stopped" in mail_app.post(link, {"List-Unsubscribe": "One-Click"}).text
    post.want(away, "named")
    assert not post.after("2d")
    assert web.get(post.reset_link()).status_code == 200


def test_a_reset_works_once_and_ends_other_logins(game, post, ann, web):
    assert "/forgot/" in web.get("/login/").text and "forgot <name>" in game.connect().does("look")
    web.post("/forgot/", {"name": "ann"})
    link = link_in(*post.after())
    assert web.get(link).status_code == 200
    assert "too short" in web.post(link, {"password": "abc"}).text
    assert web.get(link.replace("/reset/", "/email/stop/")).status_code == 410
    with game.committing():
        assert "is changed" in web.post(link, {"password": NEW}).text
    assert "Ann" not in game.connect().does("who")
    assert web.get("/facts/").status_code == 200
    assert web.post(link, {"password": PASSWORD}).status_code == 410
    game.connect().cannot(f"connect Ann {PASSWORD}")
    game.connect().does(f"connect Ann {NEW}")


def test_a_reset_expires(post, ann, web):
    link = post.reset_link()
    post.after("23h")
    assert web.get(link).status_code == 200
    post.after("2h")
    assert web.post(link, {"password": NEW}).status_code == 410


def test_asking_for_a_reset_reveals_nothing_and_is_limited(game, post, ann):
    game.player("Bob")
    guest, answers, sent = game.connect(), set(), []
    assert "character's name" in guest.cannot(f"forgot {ADDRESS}")
    for name in ("Bob", "Nobody", *["Ann"] * 8):
        answers.add(guest.does(f"forgot {name}"))
        sent += post.after()
    assert (len(answers), len(sent)) == (1, 3)
    assert guest.cannot("forgot Ann") == guest.cannot("forgot Nobody")


def test_a_banned_account_gets_nothing(game, post, away, web):
    link = post.reset_link()
    post.want(away)
    game.admin.does("ban Ann = Spam.")
    post.want(away, "named")
    game.connect().does("forgot Ann")
    assert not post.after("1h") and not Outgoing.objects.exists()
    assert web.post(link, {"password": NEW}).status_code == 410


def test_the_address_goes_with_the_last_character(game, post, away):
    post.want(away)
    game.admin.does("destroy/force Ann")
    assert not post.after("1h") and not EmailAccount.objects.exists()


def test_a_temporary_refusal_is_retried_with_back_off(post, away, caplog):
    post.want(away)
    post.answer, post.tries = "451 Later", 0
    for duration, tries in (("10m", 1), ("4s", 1), ("1s", 2), ("9s", 2), ("1s", 3)):
        assert not post.after(duration) and post.tries == tries
    post.answer = None
    assert len(post.after("20s")) == 1
    assert "SMTP 451" in caplog.text and ADDRESS not in caplog.text


def test_endless_deferrals_are_given_up(post, away, monkeypatch):
    monkeypatch.setattr(outbox, "_MOST_DEFERRALS", 2)
    post.want(away)
    post.answer = "452 Full"
    for _ in range(3):
        post.after("1h")
    assert not Outgoing.objects.exists()


def test_a_permanent_refusal_is_dropped_and_the_player_told(game, post, caplog):
    bob = game.player("Bob", f"email {ADDRESS} = {PASSWORD}")
    post.answer = "550 No such user"
    post.after()
    post.after("1h")
    assert post.tries == 1 and "could not be delivered" in bob.read()
    assert ADDRESS not in bob.does("email") + caplog.text and "SMTP 550" in caplog.text


def test_a_long_outage_loses_nothing_and_spoils_no_link(game, post, away, web):
    post.stop()
    post.want(away)
    game.connect().does("forgot Ann")
    game.player("Bob", f"email bob@example.org = {PASSWORD}")
    for _ in range(3):
        assert not post.after("10d")
    post.start()
    assert [web.get(link_in(each)).status_code for each in post.after("30m")] == [200] * 3


def test_a_silent_server_holds_up_nobody(game, post, ann, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE)
        settings.EMAIL_PORT = silent.getsockname()[1]
        ann.does("forgot Ann")
        game.tick()
        with silent.accept()[0]:
            game.wait("1m")
            assert "Hello" in ann.does("say Hello") and not sending.sender.attempt.outcome.done()
    settings.EMAIL_PORT = post.port
    assert not post.after() and len(post.after("5s")) == 1


def test_the_links_in_emails_work_in_a_private_game(game, post, away, web):
    link = post.reset_link()
    game.admin.does("tune web.private = on")
    assert web.get(link).status_code == 200 and web.get("/forgot/").status_code == 200
    assert web.get("/facts/").status_code == 302
