"""What happens on the boards."""

from game.conflict import Person
from world.core.events import Event
from world.models import Post


class PostMade(Event, frozen=True):
    who: Person
    post: Post
