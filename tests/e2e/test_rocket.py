"""rocket over real telnet, with real dice."""

import itertools

import pytest

from game import dice
from game.clock import DAY, HOUR


@pytest.mark.quick
def test_a_challenge_with_a_supporter_and_a_loan_goes_on_across_a_restart(own_server):
    server = own_server().start()
    names = {"Ann": "burglar", "Bob": "bruiser", "Cy": "bruiser"}
    ann, bob, cy = (server.player(name, "city", f"chargen/quick {kind}") for name, kind in names.items())
    bob.do("narrate The vault is shut.")
    ann.do("challenge Bob/physical = The vault is open.")
    bob.do("bid Brawler, Iron Jaw, Second Wind")
    cy.do("support Ann = Brawler")
    cy.do("lend Ann = Old Revolver")
    ann.do("bid Climber")
    commitment = ann.conflict["commitment"]
    cy.do("pub Back soon.")
    cy.do("page Bob = Go easy.")

    assert server.stop() == 0
    server.start()
    ann, bob, cy, admin = (server.login(name) for name in (*names, "admin"))
    assert "Back soon." in bob.do("pub") and "Go easy." in bob.do("page/last")
    admin.do("tune clock.speed = 0")
    assert [side["dice"] for side in ann.conflict["sides"]] == [3, 4]
    ann.do("bid Old Revolver")
    ann.do("ready")
    assert "Rounds: " in bob.do("ready")

    conflict, now = bob.conflict, bob.state["Clock"]["now"]
    faces = [face for roll in conflict["rolls"] for face in roll["faces"]]
    assert dice.commitment(conflict["seed"]) == commitment
    assert faces == list(itertools.islice(dice.seeded(conflict["seed"]), len(faces)))
    lock = {"basic": 2, "critical": 14, "total": 60}[conflict["margin"]] * DAY
    assert bob.state["Fact"]["locked_until"] == pytest.approx(now + lock)

    loser, lost = (
        (bob, ["Brawler", "Iron Jaw", "Second Wind"])
        if conflict["winner"] == "Ann"
        else (cy, ["Brawler", "Old Revolver"])
    )
    loser.sync()
    returns = {each["name"]: each["returns"] for each in loser.state["Sheet"]["traits"] if each["returns"]}
    assert returns == {name: pytest.approx(now + HOUR * place) for place, name in enumerate(lost, start=1)}
    admin.do("tune clock.speed = 3600")
    for place, name in enumerate(lost, start=1):
        loser.expect(f"{name} is back.")
        loser.until(lambda place=place: len(loser.traits("lost")) <= len(lost) - place)
    assert len(loser.traits("ready")) == 17


def test_deadlines_end_a_conflict_that_nobody_attends_to(server, admin, fresh):
    ann, bob = (server.player(fresh(name), "city", "chargen/quick") for name in ("Ann", "Bob"))
    admin.do("tune timer.step = 1s")
    bob.do("narrate The tram is late.")
    ann.do(f"challenge {bob.name}/social = It is early.")
    ann.expect("by standing orders")
    admin.do("tune/reset timer.step")
    ann.until(lambda: ann.conflict["phase"] == "closed")
    assert ann.conflict["fact"]


def test_a_piece_is_stolen_bid_and_home_again_after_a_game_week(server, admin, fresh):
    ann, bob = (server.player(fresh(name), "city", "chargen/quick bruiser") for name in ("Ann", "Bob"))
    admin.do(f"sheet/set {ann.name}/stealth = One, Two, Three, Four, Five, Six")  # seven dice always beat one
    ann.do(f"sabotage {bob.name} = Old Revolver")
    ann.do("bid all")
    bob.do("ready")
    ann.do("ready")
    assert "is stolen by" in ann.do("spoils steal Old Revolver")
    ann.do(f"attack {bob.name}/physical")
    assert f"bids {bob.name}'s Old Revolver" in ann.do(f"bid {bob.name}’s Old Revolver")
    ann.do("ready")
    bob.do("ready")
    admin.do("clock/advance 6d23h")
    bob.sync()
    assert bob.traits("stolen") == ["Old Revolver"]
    admin.do("clock/advance 1h")
    bob.expect("Old Revolver is home.")
    ann.expect("has gone home.")
