"""Rooms' recaps, reports and logs."""

import re

from django.test import Client

from tests.game.table import rounds


def page(key=1):
    return Client().get(f"/logs/{key}/")


def test_a_result_that_came_while_away_is_shown_once(game, ann, bob):
    ann.does("say Hello.", "attack Bob/physical", "bid all", "ready")
    bob.leave()
    game.load_dice(rounds("aaa", 4, 6))
    game.wait("10m")
    assert game.login("Bob").greeting.count("by a Total margin") == 1


def test_walking_out_ends_the_right_to_read_on_and_a_dropped_connection_does_not(game, ann, bob, cy):
    eve = game.player("Eve", "city")
    bob.does("say Before.")
    ann.does("home")
    eve.leave()
    bob.does("say Secret.", "home")
    cy.does("home")
    assert "Before." in (recap := ann.does("city", "recap")) and "Secret." not in recap
    assert "Secret." in game.login("Eve").does("recap")


def test_a_flood_hides_nothing_from_a_recap_or_a_report(game, ann, bob):
    bob.does("say A rude line.", *(f"ooc {number}" for number in range(70)))
    assert "A rude line." in ann.does("recap")
    bob.does(*(f"say {number}" for number in range(250)))
    ann.does("report Bob = Rude.")
    assert "A rude line." in game.admin.does("request 1")


def test_a_passer_by_neither_stops_a_log_nor_holds_it_up_nor_is_published_unasked(game, ann, bob):
    ann.does("log/start Night", "say Hers.")
    bob.does("say His.")
    eve = game.player("Eve", "city", "say Oops.")
    assert "for its players" in eve.cannot("log/stop")
    assert "awaits Bob." in ann.does("log/stop", "log/publish")
    bob.does("log/publish")
    assert "His." in page().text and "Oops." not in page().text
    assert re.findall(r"\b(?:Ann|Bob|Eve)\b", Client().get("/logs/").text) == ["Ann", "Bob"]
    eve.does("log/publish")
    assert "Oops." in page().text


def test_a_withdrawn_narration_shows_as_withdrawn(ann):
    ann.does("log/start", "narrate I own the bank.", "withdraw", "log/stop", "log/publish")
    assert "took back a narration" in page().text and "own the bank" not in page().text


def test_someone_whom_a_triggers_line_names_has_a_say(game, ann, bob):
    game.admin.does('trigger/add Gantry = on command "pull cord" then emit "{actor} looks guilty."')
    ann.does("log/start")
    bob.does("pull cord")
    assert "awaits Bob" in ann.does("log/stop", "log/publish")


def test_a_log_that_staff_took_down_stays_down_until_they_allow_it(game, ann):
    ann.does("log/start", "say Rude.", "log/stop", "log/publish")
    game.admin.does("log/unpublish 1")
    assert "Staff took" in ann.cannot("log/publish") and page().status_code == 404
    game.admin.does("log/publish 1")
    assert "on the web" in ann.does("log/publish")


def test_a_bare_unpublish_means_the_latest_log_that_is_published(ann):
    ann.does("log/start One", "log/stop", "log/publish", "log/start Two", "log/stop")
    assert "keeps log 1 private" in ann.does("log/unpublish") and page().status_code == 404


def test_deleting_an_accounts_only_character_takes_their_lines_off_the_web(game, ann, bob):
    ann.does("log/start", "say Hers.")
    bob.does("say His.", "log/stop", "log/publish")
    ann.does("log/publish")
    game.admin.does("destroy/force Bob")
    assert "Hers." in page().text and "His." not in page().text


def test_a_log_is_paged(ann):
    ann.does("log/start", *(f"say Line {number}." for number in range(50)), "log/stop", "log/publish")
    assert ann.does("log 1").count("Line ") == page().text.count("Line ") == 40
    assert ann.does(ann.last[-1].command).count("Line ") == 10
