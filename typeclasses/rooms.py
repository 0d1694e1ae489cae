from evennia.objects.objects import DefaultRoom
from evennia.typeclasses.attributes import AttributeProperty

from world.building import digging
from world.models import Subject
from world.stage import atlas, rooms
from world.subjects import sources


class _WithPlainDefault(AttributeProperty):  # type: ignore[type-arg]
    """An Attribute whose default cannot be changed in place. Evennia would copy an empty one at every reading."""

    def _get_and_cache_default(self, instance: object) -> object:
        return self._default


class Room(DefaultRoom):
    """A place, which plays one ruleset or none."""

    id: int
    ruleset = _WithPlainDefault("", autocreate=False)
    difficulty = _WithPlainDefault(None, autocreate=False)

    def at_object_post_creation(self) -> None:
        sources.note(Subject.Kind.ROOM, self.id, self.db_key)

    def at_rename(self, oldname: str, newname: str) -> None:
        sources.note(Subject.Kind.ROOM, self.id, newname)
        atlas.changed()

    def at_object_delete(self) -> bool:
        if self.id == rooms.lobby():
            return False
        digging.forget_room(self.id)
        sources.forget(Subject.Kind.ROOM, self.id)
        return True

    def clear_contents(self) -> None:
        """Send everyone to the lobby. Evennia's own fallback is whatever object has the id 2."""
        for each in self.contents:
            rooms.teleport(each.id, rooms.lobby(), forced=True)
