import pytest

from tests.game.table import rounds
from world.models import Fact


@pytest.fixture
def ann(game):
    return game.usual_player("Ann", "city", "chargen/quick burglar")


@pytest.fixture
def bob(game):
    return game.usual_player("Bob", "city", "chargen/quick bruiser")


@pytest.fixture
def cy(game):
    return game.usual_player("Cy", "city", "chargen/quick bruiser")


@pytest.fixture
def bea(game):
    """A builder, in a rocket room of her own that the square leads to, with a second to the north."""
    bea = game.usual_player("Bea", "city", "chargen/quick burglar")
    game.usual_player.does(game.admin, "role Bea = builder", "share Gantry = Bea")
    game.usual_player.does(bea, "dig/teleport Den = den, out", "tunnel n = Attic")
    return bea


@pytest.fixture
def roll(game):
    """Both sides say ready, and the rounds fall as written. Returns the second player's screen."""

    def roll(winners, first, second):
        drawn = [face for each in first.conflict["rolls"] for face in each["faces"]]
        game.load_dice(drawn + rounds(winners, *(side["dice"] for side in first.conflict["sides"])))
        first.does("ready")
        return second.does("ready")

    return roll


@pytest.fixture
def contest(ann, bob, roll):
    """Bob narrates, Ann objects with one Trait, and the rounds fall as written."""

    def contest(winners, narration="narrate The vault is shut.", trait="Climber"):
        bob.does(narration)
        ann.does("challenge Bob/physical = The vault is open.")
        bob.does("agree")
        ann.does(f"bid {trait}")
        return roll(winners, ann, bob)

    return contest


@pytest.fixture
def settled(game):
    """Someone narrates, and the time to object passes."""

    def settled(author, text):
        author.does(f"narrate {text}")
        game.wait("30m")

    return settled


def stands(reader, fact):
    reader.does(f"fact {fact}")
    return reader.state["fact"]["stands"]


@pytest.fixture
def columns_of_0_2(monkeypatch):
    """Lets a migration of that release read today's facts."""
    monkeypatch.setattr(Fact, "voided", property(lambda fact: "No." * fact.is_void), raising=False)
    monkeypatch.setattr(Fact, "superseded", property(lambda fact: fact.status == "changed"), raising=False)
    monkeypatch.setattr(
        Fact, "set_aside", property(lambda fact: not (fact.was_ever_true or fact.is_void)), raising=False
    )
