"""What a new game begins with."""

from pathlib import Path

from game.worldfile import WorldSpec
from world.models import Profile
from world.presence import accounts
from world.stage import accounts as stage
from world.worldfiles import importing

OWNER = "admin"
WORLD = Path(__file__).parents[1] / "starter.toml"


def is_new() -> bool:
    """Whether the game has no owner yet. It may have been given a world."""
    return not Profile.objects.filter(roster_entry=None).exists()


def create(world: WorldSpec | None, password: str) -> None:
    """Make the owner, and first a world if one is given, all or nothing."""
    with stage.creating():
        if world:
            importing.apply(world)
        accounts.create(OWNER, accounts.hash_password(password), owner=True)
