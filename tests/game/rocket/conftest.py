import pytest

from game.rocket import narrative
from game.rocket.rules import Rocket
from tests.game.table import Play, rounds


class RocketPlay(Play):
    def trait(self, name, trait, owner=None):
        return next(
            each
            for each in self.state(name)["traits"]
            if each["name"] == trait and each.get("owner") == owner
        )

    def having(self, name, status):
        return [each["name"] for each in self.state(name)["traits"] if each["status"] == status]

    def challenge(self, acting="Ann", resisting="Bob", attribute="physical", agreed=True):
        self.open(acting, resisting, narrative.challenge, attribute, "It is open.", "It is shut.")
        if agreed:
            self.play(f"{resisting}: agree")

    def roll(self, winners):
        """Both sides say ready, and the rounds fall as written."""
        acting, resisting = self.conflict.principals
        self.play(f"{acting.name}: ready", f"{resisting.name}: ready", dice=rounds(winners, *self.sizes()))


def new_table():
    return RocketPlay(Rocket(), Ann="burglar", Bob="bruiser", Cy="bruiser", Di="grifter")


@pytest.fixture
def table():
    return new_table()
