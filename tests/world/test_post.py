"""Mail, boards and requests."""

from importlib import import_module

from django.apps import apps

from world.mail import mail
from world.models import Letter, Request
from world.requests import requests


def test_letters_are_answered_forwarded_and_kept_within_blocks_and_caps(game, ann, bob, cy, monkeypatch):
    ann.does("@mail/quick Bob Cy/Friday=At eight.")
    assert "Ann and Cy" in bob.does("mail/replyall 1 = Yes.")
    assert "Re: Friday" in cy.does("mail/new", "mail/new")
    cy.does("block Bob")
    assert "sent to Ann," in bob.does("mail/replyall 1 = And bring rope.")
    assert "block" in bob.cannot("mail/fwd 1 = Cy")
    cy.does("mail/forward 2 = Ann/Look.")
    assert "Bob wrote to Ann and Cy" in ann.does("mail 3")
    assert "Friday" in ann.does("@mail/review") and "no letter" in cy.cannot("mail/sent 1")
    assert "mail/delete" in ann.cannot("@mail/clear 1")
    monkeypatch.setattr(mail, "_MOST_FROM_ONE", 1)
    assert "Cy's mailbox is full" in ann.cannot("mail admin, Cy = Lost/Neither gets it.")
    assert "Lost" not in game.admin.does("mail") + ann.does("mail/sent")


def test_released_letters_keep_their_numbers_and_can_be_answered_to_all(game, ann, bob):
    both = game.player("Salt and Pepper")
    for reader, addressed in ((bob, "Bob"), (both, "Salt and Pepper"), (bob, "Gone, Ann and Bob")):
        Letter.objects.create(
            recipient=reader.id,
            sender=both.id,
            sender_name="Salt",
            addressed=addressed,
            subject="Old",
            sent=0,
        )
    import_module("world.migrations.0012_boards_and_letters").number_letters(apps, None)
    assert list(Letter.objects.order_by("id").values_list("number", "recipients")) == [
        (1, [bob.id]),
        (1, [both.id]),
        (2, [ann.id, bob.id]),
    ]
    assert "Salt and Pepper and Ann" in bob.does("mail/replyall 2 = Still here.")
    ann.does("mail Bob = New/One.")
    assert "'mail 3'" in bob.read()


def test_boards_have_replies_and_edits_and_staff_add_their_own(game, ann, bob, cy):
    ann.cannot("bb/create secrets = Ours.")
    game.admin.does("bb/create secrets = Ours.", "bb/access secrets = staff", "bbpost secrets/Plan=Psst.")
    assert "secrets" not in ann.read() + ann.does("bb") + ann.does("+bbscan") + ann.does("bb/next")
    ann.cannot("bb secrets/1")
    ann.does("+bbpost plots/Heist=At eight.", "+bbedit plots/2=eight/nine")
    assert "1 on plots" in bob.does("+bbscan") and "At nine." in bob.does("+bbread plots/u")
    assert "only your own" in bob.cannot("bb/edit plots/2 = Off.")
    bob.does("+bbreply plots/2=Count me in.")
    assert "Count me in." not in cy.does("block Bob", "block Ann", "bb plots/2")
    assert "block" in cy.cannot("bb/reply plots/2 = Boo.")
    shown = ann.does("bb/remove plots/2", "bb plots/2")
    assert "Count me in." in shown and "At nine" not in shown


def test_staff_assign_and_annotate_requests_in_private_and_closed_ones_are_capped(game, ann, monkeypatch):
    admin = game.admin
    ann.does("request Pier = Please?")
    assert "staff alone" in admin.cannot("+job/add 1=Never.")
    admin.does("+job/claim 1", "request/note 1 = Never.")
    assert "Never." in admin.does("request 1") and "Pier" in admin.does("request/mine")
    assert "Never." not in ann.read() + ann.does("request 1")
    ann.cannot("request/note 1 = Mine.")
    monkeypatch.setattr(requests, "_MOST_CLOSED", 1)
    ann.does("request Two = 2", "request/close 2", "request Three = 3", "request/close 3", "request Four = 4")
    assert sorted(Request.objects.values_list("pk", flat=True)) == [1, 3, 4]
