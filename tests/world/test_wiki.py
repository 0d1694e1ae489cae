"""Subjects as a wiki."""

import io

import pytest
from PIL import Image

from tests.crawl import browser, logged_in, whole_site
from world.models import Revision, Subject


@pytest.fixture
def pier(ann):
    ann.does("subject/add the old pier", "subject/desc old pier = # Rot%r%rIt is **rotten**. <b>Keep off</b>")
    return Subject.objects.get(name="the old pier").pk


def test_a_page_is_markdown_above_the_facts_and_html_stays_text(bob, pier, settled):
    settled(bob, "The old pier is sound.")
    screen, page = bob.does("about old pier"), browser().get(f"/subjects/{pier}/").content.decode()
    assert screen.index("It is rotten.") < screen.index("is sound")
    assert "<strong>rotten</strong>" in page and "&lt;b&gt;Keep off" in page and page.count("<h1") == 1


def test_history_says_who_changed_what_and_a_revert_goes_back(ann, bob, pier):
    bob.does("about old pier", "subject/desc old pier = It is gone.")
    history = ann.does("subject/history old pier")
    assert "Bob" in history and "Added: It is gone." in history
    ann.does("subject/revert old pier = 1")
    assert "rotten" in bob.does("about old pier")


def test_two_edits_at_once_lose_neither(ann, bob, cy, pier):
    refused = cy.cannot("subject/desc old pier = Cy's words.")
    assert "rotten" in refused and "Cy's words." in refused
    site = logged_in("Bob")
    cy.does("subject/desc old pier = Cy's words.")
    second = site.post(f"/subjects/{pier}/edit/", {"text": "From Bob.", "version": 1}).content.decode()
    assert "Cy&#x27;s words." in second and "From Bob." in second and Revision.objects.count() == 2
    assert site.post(f"/subjects/{pier}/edit/", {"text": "Both.", "version": 2}).status_code == 302


def test_a_characters_page_is_its_players_and_staff_can_protect_any(game, ann, bob, pier):
    assert "their player's" in bob.cannot("subject/desc Ann = A fool.")
    ann.does("subject/desc me = A climber.")
    assert "for staff" in ann.cannot("subject/protect old pier")
    game.admin.does("subject/protect old pier")
    assert "protected" in ann.cannot("subject/revert old pier = 1")


def test_a_purge_removes_a_trolls_revisions_and_picture_and_what_others_wrote_returns(game, ann, bob, pier):
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    picture.seek(0)
    logged_in("Bob").post(f"/subjects/{pier}/edit/", {"text": "Vileness.", "version": 1, "picture": picture})
    assert browser().get(f"/subjects/{pier}/picture.webp")["Content-Type"] == "image/webp"
    game.admin.does("purge/confirm Bob = Spam.")
    game.wait("5s")
    assert "Vileness" not in whole_site(browser()) and "rotten" in ann.does("about old pier")
    assert browser().get(f"/subjects/{pier}/picture.webp").status_code == 404


def test_a_name_that_keeps_appearing_is_offered_as_a_subject(ann, settled):
    for text in (
        "Malone saw it. Rain fell.",
        "They paid Malone's rent in the rain.",
        "Rain or not, I trust Malone.",
    ):
        assert "subject/add" not in ann.read()
        settled(ann, text)
    assert "subject/add Malone" in ann.read() and "no page: Malone." in ann.does("subjects")


def test_a_purge_takes_an_accounts_sentences_out_of_later_revisions(game, bob, cy, pier):
    bob.does("about old pier", "subject/desc old pier = It is long. A slur.")
    cy.does("about old pier", "subject/desc old pier = It is long. A slur. Gulls nest there.")
    game.admin.does("purge/confirm Bob = Trolling.")
    game.wait("1m")
    assert "Gulls nest there." in (page := cy.does("about old pier")) and "slur" not in page
