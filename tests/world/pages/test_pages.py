"""Pages."""

from world.models import PageCopy
from world.pages import pages


def test_pages_wait_for_a_login_and_are_recalled_for_thirty_days(game, ann, bob, cy):
    bob.does("timezone Tokyo")
    bob.leave()
    assert "whole name" in ann.cannot("page Bo = Psst.")
    assert "wait for Bob" in ann.does("page Bob = Psst.")
    game.wait("29d")
    bob = game.login("Bob")
    assert "Psst." in bob.greeting and "JST" in bob.greeting
    assert "Psst." in bob.does("page/last Ann") and "Psst." not in cy.does("page/last Ann")
    assert "Psst." not in game.login("Bob").greeting
    game.wait("2d")
    assert not PageCopy.objects.exists()


def test_a_page_whose_reader_is_in_doubt_is_not_sent(game, ann, bob, cy):
    bob.does("page Ann = Well?")
    ann.does("reply Yes.")
    for line in ("reply Cy=Psst", "+p Psst", "page Cy Psst"):
        ann.cannot(line)
    game.wait("1m")
    cy.does("page Ann = Hello.")
    assert "only just" in ann.cannot("reply Psst")
    game.wait("13h")
    ann.cannot("page Psst")
    assert "Psst" not in bob.read() + cy.read()


def test_a_repage_with_an_equals_sign_is_told_how_to_send_it(ann, bob):
    ann.does("page Bob = Hello.")
    assert "page = <text>" in ann.cannot("page so 2+2=4")
    ann.does("page = so 2+2=4")
    assert "so 2+2=4" in bob.read()


def test_pages_are_capped_and_none_passes_a_block(game, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_KEPT", 2)
    monkeypatch.setattr(pages, "_MOST_WAITING_FROM_ONE", 3)
    bob.does("block Cy")
    bob.leave()
    assert "block" in cy.cannot("page Ann, Bob = Psst.") and "Psst" not in ann.read()
    ann.does("page Bob = First.", "page Second.", "page Third.")
    assert "too many" in ann.cannot("page Fourth.")
    assert "First" not in ann.does("page/last") and "First" in game.login("Bob").greeting


def test_a_flood_of_pages_hides_neither_a_threat_nor_a_friends_page(game, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_KEPT", 30)
    monkeypatch.setattr(pages, "_MOST_UNANSWERED", 25)
    cy.does("page Ann = Tea later?")
    bob.does("page Ann = A threat.", *(f"page Ann = Harmless {n}." for n in range(24)))
    assert "has not answered" in bob.cannot("page Ann = More.")
    ann.does("report Bob = Look.")
    assert "A threat." in game.admin.does("request 1")
    ann.does("page Bob = Stop.")
    bob.does(*(f"page Ann = Again {n}." for n in range(10)))
    assert "Tea later?" in ann.does("page/recall Cy")


def test_waiting_pages_are_capped_by_sender(game, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_WAITING_FROM_ONE", 1)
    ann.leave()
    bob.does("page Ann = One.")
    assert "pages of yours" in bob.cannot("page Ann = Two.")
    cy.does("page Ann = Mine.")
    assert "Mine." in game.login("Ann").greeting
