from tests.scenes.conftest import ann, bob, contest, cy, roll, start
from tests.world.conftest import settled

__all__ = ["ann", "bob", "contest", "cy", "roll", "settled", "start"]
