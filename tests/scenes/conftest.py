import pytest

from tests.world.conftest import ann, bea, bob, contest, cy, roll, settled

__all__ = ["ann", "bea", "bob", "contest", "cy", "roll", "settled"]


@pytest.fixture
def start():
    """The first player starts a scene, and the others join it. Returns its number."""

    def start(host, *guests, pace="live"):
        host.does("scene/start The Vault")
        key = host.state["scenes"]["focus"]
        if pace == "slow":
            host.does("scene/pace slow")
        for guest in guests:
            host.does(f"scene/invite {guest.state['room']['you']}")
            guest.does(f"scene/join {key}")
        for each in (host, *guests):
            each.read()
        return key

    return start


def listed(player, key):
    """A scene's entry in what a player's client was last sent."""
    return next(each for each in player.state["scenes"]["scenes"] if each["id"] == key)
