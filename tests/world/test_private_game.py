"""`web.private` alone makes a game private."""

import re

from django.test import Client

from tests.stage import PASSWORD
from world.characters import lookup


def test_only_an_invitation_lets_anyone_sign_up(game):
    assert "account/invite" in game.admin.does("tune web.private = on")
    browser, stranger = Client(headers={"host": "localhost"}), game.connect()
    assert "Create and play" not in browser.get("/login/").text
    assert "except by invitation" in browser.post("/signup/", {"name": "Bob", "password": PASSWORD}).text
    assert "invitation <code>" in stranger.does("look")
    assert "Sign-ups are closed" in stranger.cannot(f"create Bob {PASSWORD}")
    assert lookup.named("Bob") is None

    code = re.search(r"\w{4}-\w{4}-\w{4}", game.admin.does("account/invite For Bob"))[0]
    stranger.does(f"invitation {code}", f"create Bob {PASSWORD}")
    assert lookup.named("Bob")


def test_a_connection_reads_nothing_until_it_logs_in(game, ann):
    game.admin.does("help/set lore = The duke is a wolf.")
    stranger = game.connect()
    assert "Ann" in stranger.does("who") and "wolf" in stranger.does("help lore")
    game.admin.does("tune web.private = on")
    for line in ("who", "who A", "help", "help lore"):
        assert "This game is private" in stranger.cannot(line)
    assert "Ann" in ann.does("who") and "wolf" in ann.does("help lore")
