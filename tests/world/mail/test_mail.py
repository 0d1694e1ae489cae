"""Mail."""

from importlib import import_module

from django.apps import apps

from world.mail import mail
from world.models import Letter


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


def test_letters_are_capped_by_account_and_deleted_in_bulk(ann, bob, cy, monkeypatch):
    monkeypatch.setattr(mail, "_MOST_FROM_ONE", 4)
    bob.does(*["mail Ann = Spam/Spam."] * 4)
    bob.does("alts/new Rob", "switch Rob")
    assert "4 of your letters" in bob.cannot("mail Ann = Spam/Spam.")
    cy.does("mail Ann = Tea/Later?")
    assert "Deleted 2 letters" in ann.does("mail/delete 1 - 2, 9")
    assert "number of the letter" in ann.cannot("mail/delete 3, x")
    assert "no such letters" in ann.cannot("mail/delete from Bo")
    assert "no such letters" in ann.cannot("mail/delete from")
    assert "no such letters" in cy.cannot("mail/delete all")
    assert "Deleted 2 letters" in ann.does("mail/delete from bob")
    assert Letter.objects.get().subject == "Tea"


def test_a_sent_letter_goes_only_when_its_sender_deletes_it(ann, bob, monkeypatch):
    monkeypatch.setattr(mail, "_MOST_SENT", 2)
    ann.does("mail Bob = First/1", "mail Bob = Second/2")
    assert "mail/delete sent" in ann.cannot("mail Bob = Third/3")
    assert "no such letters" in bob.cannot("mail/delete sent all")
    ann.does("mail/delete sent 2", "mail Bob = Third/3")
    assert "First" in ann.does("mail/sent") and "Second" in bob.does("mail")
