"""What a new game begins with."""

from pathlib import Path

from game.worldfile import WorldSpec
from world.building import worlds
from world.models import Profile
from world.presence import accounts
from world.stage import accounts as stage

OWNER = "admin"
WORLD = Path(__file__).parents[1] / "starter.toml"


def is_new() -> bool:
    return not Profile.objects.exists()


def create(world: WorldSpec, password: str) -> None:
    """Make a world and its owner, all or nothing."""
    with stage.creating():
        worlds.apply(world)
        accounts.create(OWNER, accounts.hash_password(password), owner=True)
