"""Lock functions. Evennia's LOCK_FUNC_MODULES setting points here."""

from typing import Any


def meets_condition(character: Any, door: Any, *args: object, **kwargs: object) -> bool:
    """Whether a character meets the condition that a builder gave an exit's lock."""
    from world.triggers import locks  # Evennia reads this module before the game's can be loaded

    return hasattr(character, "person") and locks.lets_pass(
        door.db_location_id, door.db.condition, character.person
    )
