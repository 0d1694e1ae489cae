"""A slow scene among players who are never connected together, on a real server."""

import contextlib
import re
import urllib.error
import urllib.request

import pytest

from tests.e2e.harness import PASSWORD


def test_three_players_who_never_meet_settle_a_fact_across_a_restart(own_server):
    server = own_server().start()
    admin = server.login("admin")
    read = dict.fromkeys(("Ann", "Bob", "Cy"), "")

    @contextlib.contextmanager
    def visit(name):
        """One of the three is connected, and all that they are shown is added to `read`."""
        client = server.connect()
        client.name = name
        client.send(f"connect {name} {PASSWORD}")
        read[name] += client.expect("Here:")

        def do(*lines):
            for line in lines:
                read[name] += client.sync()
                client.send(line)
                read[name] += (screen := client.sync())
            return screen

        client.does = do
        read[name] += (greeting := client.sync())
        client.greeting = greeting
        yield client
        leave(client)

    def leave(client):
        client.send("quit")
        client.expect("Goodbye")
        assert client.name not in admin.do("who")

    for name in read:
        leave(server.player(name, "city", "chargen/quick bruiser"))
    admin.do(f"sheet/set Ann/physical = {', '.join('ABCDEFGHIJKL')}")  # thirteen dice always beat two
    admin.do("sheet/set Bob/physical = Brawler")

    with visit("Bob") as bob:
        bob.does("scene/start The Vault", "scene/pace slow", "scene/invite Ann, Cy")
        bob.does(":hums a hushed tune.", "narrate The vault is shut.")
    with visit("Cy") as cy:
        assert "invited to The Vault" in cy.greeting
        cy.does("scene/join 1", "say A hushed hello.")
    with visit("Ann") as ann:
        ann.does("scene/join 1", "challenge Bob/physical = The vault is open.")
    with visit("Bob") as bob:
        assert "your move" in bob.greeting
        bob.does("scene 1", "bid all", "ready")

    server.stop()
    admin = server.start().login("admin")
    di = server.player("Di", "city", "chargen/quick bruiser")
    with visit("Cy") as cy:
        cy.does("scene 1", "support Ann = Brawler", "lend Ann = Old Revolver")
        di.do("attack Cy/social")
        di.do("bid all")
        di.do("ready")
        assert " wins, by a" in cy.does("scene room = bid all", "scene room = ready") + di.do(
            "ready"
        ) + di.do("conflict")
        assert (di.conflict["scene"], di.conflict["phase"]) == (None, "closed")
    for line in (
        "recap 60",
        "scene 1",
        "scene/read 1",
        "scene 1 = recap",
        "conflict 1",
        "history Ann",
        "facts",
        "scenes",
    ):
        assert not re.search("hushed|vault is", di.do(line))
    for path in ("scenes/1/", "scenes/1/story.txt", "conflicts/1/"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(f"http://127.0.0.1:{server.port + 1}/{path}")
    with visit("Ann") as ann:
        assert "Fact 9 is written, as a secret. Its lock ends in 60 days" in ann.does(
            "scene 1", "bid all", "ready"
        )
    for name in ("Bob", "Cy"):
        with visit(name) as player:
            player.does("scene 1", "scene 1")
            assert player.state["Scenes"]["scenes"][0]["unread"] == 0

    everything = [
        "hums a hushed tune",
        "narrates, #",
        "A hushed hello",
        "Ann challenges Bob",
        "Bob bids Brawler",
    ]
    everything += [
        "Cy supports Ann",
        "Cy lends Old Revolver",
        "Ann bids A,",
        "Ann wins, by a Total",
        "Fact 9 is written",
    ]
    for name, text in read.items():
        assert {each: text.count(each) for each in everything} == dict.fromkeys(everything, 1), (
            f"{name}:\n{text}"
        )
    assert "vault is" not in di.do("fact 9") and "locked until" in server.login("Ann").do("fact 9")
    assert "Traceback" not in server.log()


def test_a_line_pasted_behind_a_mistyped_focus_does_not_reach_the_room(server, fresh):
    ann, bob = (server.player(fresh(name), "city") for name in ("Ann", "Bob"))
    ann.send("scene 987654\r\nsay My secret.\r\nsay And another.")
    assert ann.sync().count("was not sent") == 2
    ann.do("say For everyone.")
    assert "secret" not in bob.expect("For everyone.")
